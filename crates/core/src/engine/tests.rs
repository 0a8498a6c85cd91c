//! Tests of what no public call can be sure to reach.

use std::num::NonZeroU64;
use std::task::Poll;
use std::time::Duration;

use super::baselines;
use super::bitwise::Stack;
use super::clock::Meter;
use super::escalation::escalate;
use super::learning::Learner;
use super::node::{Branch, Node};
use super::{Backend, Finding, Goal, Roots, Searcher, Settings, Timing, bitwise};
use crate::geometry::{Cages, Geometry, PlainRules, Rules, Size};
use crate::puzzle::{Board, Grid};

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
        (PlainRules::Diagonal, include_str!("../../../../data/minimal.txt")),
        (PlainRules::Classic, include_str!("../../../../data/classic.txt")),
    ] {
        let puzzles = puzzles(samples);
        assert!(puzzles.len() > 64);
        for goal in [Goal::Verdict, Goal::Count(NonZeroU64::new(50).unwrap())] {
            let summary = |found: &Finding| {
                let has_solution = goal == Goal::Verdict && found.solutions > 0;
                let work = (found.solutions < 2).then_some(found.effort.work);
                (found.solutions, has_solution.then_some(found.solution), work)
            };
            let search = |backend, timing| -> Vec<_> {
                let settings = &Settings { backend, timing, ..Settings::default() };
                let findings = Searcher::of_rules(settings, rules).search(
                    Duration::MAX,
                    Roots::Grids(&puzzles),
                    goal,
                );
                findings.iter().map(summary).collect()
            };
            let expected = search("portable".parse().unwrap(), Timing::Shared);
            assert_eq!(search(Backend::WIDE, Timing::Shared), expected);
            assert_eq!(search(Backend::WIDE, Timing::Isolated), expected);
        }
    }
}

#[test]
fn a_bitwise_count_can_be_split_and_turned_into_branches_at_any_point() {
    let puzzle: Grid =
        ".......................2.3......3.2...1.4......5....6..3......4.7..8...962...7..."
            .parse()
            .unwrap();
    let settings = &Settings::default();
    let mut stacks = vec![Stack::new(vec![Branch::new(Node::new(&puzzle))])];
    let (mut rng, mut solutions) = (fastrand::Rng::with_seed(2), 0);
    while let Some(mut stack) = stacks.pop() {
        solutions +=
            bitwise::count(settings, PlainRules::Classic, &mut stack, u64::MAX, rng.u64(1..1000))
                .solutions;
        let later = stack.split_off();
        let rebuilt = Stack::new(later.into_frontier());
        stacks.extend([rebuilt, stack].into_iter().filter(|stack| !stack.is_empty()));
    }
    assert_eq!(solutions, 17_204);
}

/// The lanes decide nearly every killer before the learning search has a turn.
#[test]
fn the_learning_search_and_its_shortcuts_obey_cages() {
    let (mut rng, settings, mut counts) =
        (fastrand::Rng::with_seed(4), &Settings::default(), [0; 3]);
    for size in [4, 6].repeat(150).into_iter().flat_map(Size::new) {
        let (side, cells) = (size.side(), Vec::from_iter(size.all_cells()));
        let cages = (0..rng.usize(1..=side)).map(|_| {
            let len = rng.usize(1..side);
            let sum = (len * (side + 1) / 2 + rng.usize(..3) - 1) * usize::from(rng.u8(..5) > 0);
            let first = rng.usize(..cells.len() - 2 * side + 1);
            (sum as u16, rng.choose_multiple(cells[first..][..2 * side].iter().copied(), len))
        });
        let geometry = Geometry::new(size, Rules::Diagonal).unwrap();
        let geometry = &geometry.with_cages(Cages::new(size, cages).unwrap()).unwrap();
        let root: Node = Node::of_board(&Board::empty(size));
        let expected = Meter::measure(settings, Duration::MAX, |meter, finding| {
            baselines::singles(&root, geometry, Goal::Verdict, meter, finding)
        });
        counts[expected.solutions as usize] += 1;

        let found =
            escalate(Searcher::new(settings, &[geometry]), &root, Goal::Verdict, Duration::ZERO);
        assert_eq!((found.solutions, found.solution), (expected.solutions, expected.solution));
        let learned: Finding = Meter::measure(settings, Duration::MAX, |meter, finding| {
            let mut learner = Learner::new(&root, geometry);
            while finding.solutions < 2
                && let Poll::Ready(Some(solution)) = learner.solve(None, u64::MAX, meter)?
            {
                let other = |cell| !learner.placing(cell, solution.0[cell]);
                learner.require_one_of(Vec::from_iter((0..size.cells()).map(other)));
                finding.add_solution(solution);
            }
            Ok(())
        });
        assert_eq!(learned.solutions, expected.solutions, "{geometry:?}");
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}
