//! Every algorithm and back end gives the oracle's verdicts.

use numplace_core::{Algorithm, Board, Grid, Outcome, Rules, Solver};

use crate::oracle;
use crate::samples::{
    BOTH_RULES, grid, lane_solvers, mixed, on_threads, proper, solver_with, under,
};
use crate::support::is_solution;

/// The number of solutions up to two, and the smallest.
type Verdict = (usize, Option<Grid>);

fn expected(puzzles: &[Grid], rules: Rules) -> Vec<Verdict> {
    let verdict = |puzzle: &Grid| match oracle::solutions(puzzle, rules, 2)[..] {
        [_, _] => (2, oracle::smallest(puzzle, rules)),
        ref few => (few.len(), few.first().copied()),
    };
    puzzles.iter().map(verdict).collect()
}

fn check(solver: &Solver, rules: Rules, puzzles: &[Grid], expected: &[Verdict]) {
    let outcomes = solver.solve_batch(&under(rules, puzzles));
    assert_eq!(outcomes.len(), expected.len());
    for ((outcome, expected), puzzle) in outcomes.into_iter().zip(expected).zip(puzzles) {
        let verdict = match outcome.map(grid) {
            Outcome::Unsolvable | Outcome::Conflict(_) => (0, None),
            Outcome::Unique(solution) => (1, Some(solution)),
            Outcome::Multiple(smallest) => (2, Some(smallest)),
            other => panic!("{other:?} for {puzzle}"),
        };
        assert_eq!(verdict, *expected, "{puzzle} on {solver:?}");
    }
}

#[test]
fn the_lanes_and_the_singles_are_right() {
    let puzzles = mixed(1, 400, 20..82);
    for rules in BOTH_RULES {
        let expected = expected(&puzzles, rules);
        for solutions in 0..=2 {
            assert!(expected.iter().filter(|(count, _)| *count == solutions).count() >= 20);
        }
        for solver in lane_solvers().iter().chain([&solver_with(Algorithm::Singles)]) {
            check(solver, rules, &puzzles, &expected);
            for ((puzzle, any), (count, _)) in
                puzzles.iter().zip(solver.solve_any_batch(&under(rules, &puzzles))).zip(&expected)
            {
                let is_valid = |solution: &Board| {
                    is_solution(
                        &puzzle.to_string(),
                        &solution.to_string(),
                        rules == Rules::Diagonal,
                    )
                };
                assert_eq!(any.solution().map(is_valid), (*count > 0).then_some(true), "{puzzle}");
            }
        }
    }
}

#[test]
fn plain_backtracking_is_right() {
    let puzzles = mixed(2, 100, 28..50);
    for rules in BOTH_RULES {
        check(&solver_with(Algorithm::Backtrack), rules, &puzzles, &expected(&puzzles, rules));
    }
}

/// Such a batch is searched in ascending order, and its few proper puzzles a second time.
#[test]
fn sparse_grids_are_judged_right_and_so_are_their_neighbours() {
    for rules in BOTH_RULES {
        let mut puzzles = mixed(3, 60, 0..18);
        puzzles.extend(proper(rules, 10));
        puzzles.extend(mixed(4, 10, 18..30));
        let expected = expected(&puzzles, rules);
        for solver in lane_solvers() {
            check(&solver, rules, &puzzles, &expected);
        }
    }
}

#[test]
fn a_batch_of_grids_is_solved_as_its_puzzles_are_alone() {
    let (puzzles, solver) = (mixed(5, 5000, 18..60), Solver::default());
    let alone: Vec<Outcome> =
        under(Rules::Diagonal, &puzzles).iter().map(|it| solver.solve(it).map(grid)).collect();
    for threads in [1, 3] {
        assert_eq!(on_threads(threads, || solver.solve_batch(&puzzles)), alone);
    }
    assert_eq!(solver.solve_batch::<Grid>(&[]), []);
}
