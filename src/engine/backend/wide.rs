//! For tests: 32 lanes on any CPU, as four portable blocks. AVX-512 has this shape.

use super::instructions::{Instructions, LaneSet};
use super::portable::Portable;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wide;

/// Defines operations that work block by block. They stay out of line, to be quick to compile.
macro_rules! by_block {
    ($($name:ident($($operand:ident),*)),*) => {$(
        #[inline(never)]
        fn $name(self, $($operand: Self::Register),*) -> Self::Register {
            std::array::from_fn(|block| Portable.$name($($operand[block]),*))
        }
    )*};
}

impl Instructions for Wide {
    type Register = [[u16; 8]; 4];

    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn splat(self, value: u16) -> Self::Register {
        [[value; 8]; 4]
    }

    by_block! {
        and(a, b), or(a, b), xor(a, b), without(a, b), add(a, b), saturating_sub(a, b), min(a, b),
        where_zero(a, test), where_any(a, test), count_digits(a),
        interleave_low(a, b), interleave_high(a, b)
    }

    fn zero_lanes(self, a: Self::Register) -> LaneSet {
        a.iter().rev().fold(0, |lanes, &block| lanes << 8 | Portable.zero_lanes(block))
    }
}

mod tests {
    use std::num::NonZeroU64;
    use std::time::Duration;

    use crate::engine::backend::{Backend, Token};
    use crate::engine::{Finding, Goal, Searcher, Settings, Timing};
    use crate::puzzle::{Grid, Rules};

    /// The sample puzzles as they are, with a clue less, and with a digit changed.
    fn puzzles(samples: &str) -> Vec<Grid> {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut puzzles: Vec<Grid> = samples.lines().flat_map(str::parse).take(120).collect();
        for (index, Grid(digits)) in puzzles.iter_mut().enumerate() {
            let clues: Vec<usize> = (0..digits.len()).filter(|&cell| digits[cell] != 0).collect();
            let clue = &mut digits[rng.choice(clues).unwrap()];
            *clue = [*clue, 0, rng.u8(1..=9)][index % 3];
        }
        puzzles
    }

    #[test]
    fn thirty_two_lanes_find_what_eight_do() {
        for (rules, samples) in [
            (Rules::Diagonal, include_str!("../../../data/minimal.txt")),
            (Rules::Classic, include_str!("../../../data/classic.txt")),
        ] {
            let puzzles = puzzles(samples);
            assert!(puzzles.len() > 64);
            for goal in [Goal::Verdict, Goal::Count(NonZeroU64::new(50).unwrap())] {
                let summary = |found: &Finding| {
                    let has_solution = goal == Goal::Verdict && found.solutions > 0;
                    let work = (found.solutions < 2).then_some(found.effort.work);
                    (found.solutions, has_solution.then_some(found.solution), work)
                };
                let search = |token, timing| -> Vec<_> {
                    let settings =
                        &Settings { backend: Backend(token), timing, ..Settings::default() };
                    let findings =
                        Searcher { rules, settings }.search(Duration::MAX, &puzzles, goal);
                    findings.iter().map(summary).collect()
                };
                let expected = search(Token::Portable, Timing::Shared);
                assert_eq!(search(Token::Wide, Timing::Shared), expected);
                assert_eq!(search(Token::Wide, Timing::Isolated), expected);
            }
        }
    }
}
