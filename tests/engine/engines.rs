//! Every engine and back end gives the same verdicts, and they are right.

use std::num::NonZeroU64;
use std::time::Duration;

use fastrand::Rng;
use numplace::internal::{Algorithm, Backend, Engine, Finding, Goal, Timing};
use numplace::{Count, Grid, Outcome, Rules, Solver};

use crate::support::{EXAMPLE, is_solution, minimal_puzzles};

/// Puzzles with no, one and several solutions, and with clashing givens.
fn mixed_puzzles(seed: u64, count: usize, clues: std::ops::Range<usize>) -> Vec<Grid> {
    let mut rng = Rng::with_seed(seed);
    let puzzle = |minimal: &str| {
        let mut digits =
            *Solver::default().solve(&minimal.parse().unwrap()).solution().unwrap().digits();
        let mut cells: Vec<usize> = (0..81).collect();
        rng.shuffle(&mut cells);
        cells[rng.usize(clues.clone())..].iter().for_each(|&cell| digits[cell] = 0);
        if rng.bool() {
            digits[rng.usize(..81)] = rng.u8(1..=9);
        }
        Grid::try_from(digits).unwrap()
    };
    minimal_puzzles(count).into_iter().map(puzzle).collect()
}

/// The lane engine on each back end that this CPU has, in batches and alone.
pub fn lane_engines(rules: Rules) -> Vec<Engine> {
    println!("back ends: {:?}", Backend::available().map(Backend::name).collect::<Vec<_>>());
    let engines = |backend| {
        [Timing::Shared, Timing::Isolated].map(|preferred_timing| Engine {
            backend,
            preferred_timing,
            ..Engine::new(rules)
        })
    };
    Backend::available().flat_map(engines).collect()
}

fn scalar(algorithm: Algorithm, rules: Rules) -> Engine {
    Engine { algorithm, ..Engine::new(rules) }
}

fn verdicts(engine: &Engine, puzzles: &[Grid]) -> Vec<(u64, Option<Grid>)> {
    let verdict = |it: &Finding| (it.solutions, (it.solutions > 0).then_some(it.solution));
    engine.search(puzzles, Goal::Verdict).iter().map(verdict).collect()
}

#[test]
fn lanes_agree_with_the_reference() {
    let puzzles = mixed_puzzles(1, 600, 20..82);
    for rules in [Rules::Diagonal, Rules::Classic] {
        let expected = verdicts(&scalar(Algorithm::Singles, rules), &puzzles);
        for solutions in 0..=2 {
            assert!(expected.iter().filter(|(count, _)| *count == solutions).count() >= 30);
        }
        for engine in lane_engines(rules) {
            assert_eq!(verdicts(&engine, &puzzles), expected, "{engine:?}");
            for ((puzzle, any), (count, _)) in
                puzzles.iter().zip(engine.search(&puzzles, Goal::Any)).zip(&expected)
            {
                let is_valid = is_solution(
                    &puzzle.to_string(),
                    &any.solution.to_string(),
                    rules == Rules::Diagonal,
                );
                assert_eq!(
                    (any.solutions, is_valid),
                    (*count.min(&1), *count > 0),
                    "{puzzle} on {engine:?}"
                );
            }
        }
    }
}

/// Plain backtracking meets solutions in ascending order, so this proves the others' smallest.
#[test]
fn the_reference_agrees_with_plain_backtracking() {
    let puzzles = mixed_puzzles(2, 200, 28..50);
    for rules in [Rules::Diagonal, Rules::Classic] {
        let expected = verdicts(&scalar(Algorithm::Backtrack, rules), &puzzles);
        assert_eq!(verdicts(&scalar(Algorithm::Singles, rules), &puzzles), expected);
        for (puzzle, solution) in
            puzzles.iter().zip(expected).filter_map(|(puzzle, (_, it))| Some((puzzle, it?)))
        {
            assert!(is_solution(
                &puzzle.to_string(),
                &solution.to_string(),
                rules == Rules::Diagonal
            ));
        }
    }
}

#[test]
fn back_ends_agree_on_sparse_grids() {
    let puzzles = mixed_puzzles(3, 300, 0..20);
    for rules in [Rules::Diagonal, Rules::Classic] {
        let engines = lane_engines(rules);
        let expected = verdicts(&engines[0], &puzzles);
        for engine in &engines[1..] {
            assert_eq!(verdicts(engine, &puzzles), expected, "{engine:?}");
        }
    }
}

#[test]
fn counts_agree_with_the_reference() {
    let (puzzles, goal) =
        (mixed_puzzles(4, 40, 24..30), Goal::Count(NonZeroU64::new(30_000).unwrap()));
    let counts = |engine: &Engine| {
        engine.search(&puzzles, goal).iter().map(|it| it.solutions).collect::<Vec<_>>()
    };
    let expected = counts(&scalar(Algorithm::Singles, Rules::Classic));
    // These outlast the lanes' budget, and are counted on every thread.
    assert!(
        expected.iter().any(|count| (5_000..30_000).contains(count)) && expected.contains(&30_000)
    );
    for engine in lane_engines(Rules::Classic) {
        assert_eq!(counts(&engine), expected, "{engine:?}");
    }
}

#[test]
fn a_batch_is_solved_as_its_puzzles_are_alone() {
    let (puzzles, solver) = (mixed_puzzles(5, 5000, 18..60), Solver::default());
    let alone: Vec<Outcome> = puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| solver.solve_batch(&puzzles)), alone);
    }
    assert_eq!(solver.solve_batch(&[]), []);
}

#[test]
fn counts_know_whether_they_are_exact() {
    let (puzzle, solver) = (EXAMPLE.parse().unwrap(), Solver::new(Rules::Classic));
    let counts = [0, 233, 234, 235].map(|limit| solver.count(&puzzle, Some(limit)));
    assert_eq!(
        counts,
        [Count::AtLeast(0), Count::AtLeast(233), Count::AtLeast(234), Count::Exact(234)]
    );
    assert!(matches!(solver.solve_any(&puzzle), Outcome::Solved(_)));
    assert!(matches!(
        solver.timeout(Duration::from_millis(5)).count(&Grid::EMPTY, None),
        Count::AtLeast(_)
    ));
}
