//! Counts and lists of solutions are the oracle's.

use std::time::Duration;

use numplace_core::{Count, Grid, Puzzle, Rules, Solver};

use crate::oracle;
use crate::samples::{BOTH_RULES, grid, lane_solvers, mixed, on_threads, under};
use crate::support::{EXAMPLE, EXAMPLE_SOLUTION};

/// A count of more solutions than this outlasts the lanes' budget, and goes on bitwise.
const LARGE: usize = 5000;

/// The example's solution without the cells that are `blank`.
fn without(blank: impl Fn(usize, u8) -> bool) -> Grid {
    let digits = *EXAMPLE_SOLUTION.parse::<Grid>().unwrap().digits();
    let kept: [u8; 81] =
        std::array::from_fn(|at| if blank(at, digits[at]) { 0 } else { digits[at] });
    Grid::try_from(kept).unwrap()
}

#[test]
fn counts_are_right_on_any_number_of_threads() {
    for (rules, clues) in [(Rules::Diagonal, 15..19), (Rules::Classic, 22..27)] {
        let (puzzles, limit) = (mixed(6, 14, clues), 20_000);
        let counts: Vec<usize> =
            puzzles.iter().map(|puzzle| oracle::solutions(puzzle, rules, limit).len()).collect();
        assert!(counts.iter().any(|count| (LARGE..limit).contains(count)), "{counts:?}");
        assert!(counts.contains(&limit), "{counts:?}");
        let count = |&found: &usize| match found < limit {
            true => Count::Exact(found as u64),
            false => Count::AtLeast(found as u64),
        };
        let expected: Vec<Count> = counts.iter().map(count).collect();
        for (solver, threads) in lane_solvers().iter().zip([1, 3].into_iter().cycle()) {
            let counts = on_threads(threads, || {
                solver.count_batch(&under(rules, &puzzles), Some(limit as u64))
            });
            assert_eq!(counts, expected, "{solver:?}");
        }
    }
}

/// Digits that no clue uses can be swapped, so each of the oracle's solutions with those digits
/// fixed in the first row stands for 5! others. The count is large enough to be shared out.
#[test]
fn a_large_count_is_exact() {
    let fixed = without(|cell, digit| cell >= 9 && digit <= 5);
    let expected = oracle::solutions(&fixed, Rules::Classic, usize::MAX).len() as u64 * 120;
    assert!(expected > 50_000, "{expected}");
    let puzzle = Puzzle::from_grid(without(|_, digit| digit <= 5), Rules::Classic);
    for threads in [1, 4] {
        let count = on_threads(threads, || Solver::default().count(&puzzle, None));
        assert_eq!(count, Count::Exact(expected));
    }
}

#[test]
fn counts_know_whether_they_are_exact() {
    let puzzle = Puzzle::from_grid(EXAMPLE.parse().unwrap(), Rules::Classic);
    let counts = [0, 233, 234, 235].map(|limit| Solver::default().count(&puzzle, Some(limit)));
    assert_eq!(
        counts,
        [Count::AtLeast(0), Count::AtLeast(233), Count::AtLeast(234), Count::Exact(234)]
    );
}

#[test]
fn a_count_that_times_out_has_taken_its_timeout() {
    let timeout = Duration::from_millis(20);
    for threads in [1, 3] {
        let solver = Solver::default().timeout(timeout).measured();
        let counted = on_threads(threads, || solver.count(&Grid::EMPTY, None));
        assert!(matches!(counted.value, Count::AtLeast(_)) && counted.effort.time() >= timeout);
    }
}

#[test]
fn solutions_are_listed_in_order() {
    for rules in BOTH_RULES {
        let mut longest = 0;
        for puzzle in mixed(7, 16, if rules == Rules::Diagonal { 18..26 } else { 25..32 }) {
            let expected = oracle::solutions(&puzzle, rules, LARGE);
            if expected.len() < LARGE {
                let mut listed = Solver::default().solutions(&Puzzle::from_grid(puzzle, rules));
                assert_eq!(Vec::from_iter(listed.by_ref().map(grid)), expected, "{puzzle}");
                assert!(listed.is_finished());
                longest = longest.max(expected.len());
            }
        }
        assert!(longest > 500, "{longest}");
        let first = Solver::new(rules).solutions(&Grid::EMPTY).next();
        assert_eq!(first, oracle::smallest(&Grid::EMPTY, rules));
    }
}
