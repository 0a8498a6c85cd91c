//! What a puzzle is charged, and stopping early.

use std::time::{Duration, Instant};

use numplace_core::{
    Algorithm, Board, Cancel, Count, Effort, Geometry, Goal, Grid, Measured, Minimality, Outcome,
    Puzzle, Rules, Size, Solver, Symmetry,
};

use crate::samples::{BOTH_RULES, lane_solvers, mixed, on_threads, proper, solver_with, under};
use crate::{heavy_tails, oracle};

#[test]
fn work_depends_on_the_puzzle_alone() {
    for rules in BOTH_RULES {
        // The sparse grids come first, so that a batch starts on the others in ascending order.
        let tails = heavy_tails::grids(rules);
        let puzzles =
            [mixed(9, 60, 5..15), proper(rules, 60), tails, mixed(10, 60, 20..50)].concat();
        let puzzles = under(rules, &puzzles);
        let work = |solved: Measured<Outcome<Board>>| match solved.value {
            Outcome::Multiple(_) => None,
            _ => Some(solved.effort.work),
        };
        let alone = Solver::default().measured();
        let expected: Vec<Option<u64>> = puzzles.iter().map(|it| work(alone.solve(it))).collect();
        assert!(!expected.contains(&Some(0)) && expected.iter().flatten().any(|&work| work > 6000));
        for (solver, threads) in lane_solvers().iter().zip([1, 3, 2].into_iter().cycle()) {
            let solved = on_threads(threads, || solver.measured().solve_batch(&puzzles));
            assert_eq!(Vec::from_iter(solved.into_iter().map(work)), expected, "{solver:?}");
        }
    }
}

/// Only the hardest classic puzzles get the guess that foresees hidden singles, and each back end
/// has instructions of its own for it.
#[test]
fn the_hardest_puzzles_take_the_same_work_on_every_back_end() {
    let hardest: Grid =
        "98.7..6..75..4......3..8.7.5....7.3...94.........2.1..3.......1.9...5.8...52....6"
            .parse()
            .unwrap();
    let puzzles = Grid::scrambled_batch(&[hardest; 12], Rules::Classic, 1);
    let work_of = |solver: &Solver| {
        let solved = solver.measured().solve_batch(&under(Rules::Classic, &puzzles));
        for (puzzle, it) in puzzles.iter().zip(&solved) {
            let solution = oracle::solutions(puzzle, Rules::Classic, 1)[0];
            assert_eq!(it.value, Outcome::Unique(solution.into()));
        }
        Vec::from_iter(solved.iter().map(|it| it.effort.work))
    };
    let works: Vec<Vec<u64>> = lane_solvers().iter().map(work_of).collect();
    assert!(works.iter().all(|work| *work == works[0]), "{works:?}");
}

#[test]
fn shared_times_are_in_proportion_to_work() {
    let puzzles = under(Rules::Diagonal, &proper(Rules::Diagonal, 500));
    let searched = Solver::default().search_some(Duration::MAX, &puzzles, Goal::Verdict);
    let mut total = Effort::default();
    searched.iter().for_each(|it| total += it.effort);
    assert!(total.time() > Duration::ZERO);
    for it in &searched {
        let share = total.time().mul_f64(it.effort.work as f64 / total.work as f64);
        assert!(it.effort.time().abs_diff(share) <= share / 100, "{:?}", it.effort);
    }
}

/// No speed is assumed: the sum is held between two clocks that run around the same call.
#[test]
fn times_add_up_to_the_time_spent() {
    let puzzles = [proper(Rules::Diagonal, 600), heavy_tails::grids(Rules::Diagonal)].concat();
    for solver in lane_solvers().iter().take(2) {
        on_threads(1, || {
            let (wall, thread) = (Instant::now(), thread_time());
            let solved = solver.measured().solve_batch(&puzzles);
            let (thread, wall) = (thread_time() - thread, wall.elapsed());
            let sum: Duration = solved.iter().map(|it| it.effort.time()).sum();
            assert!(thread * 2 / 3 < sum && sum <= wall, "{thread:?}, {sum:?}, {wall:?}");
        });
    }
}

#[cfg(target_os = "linux")]
fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap()
}

#[cfg(not(target_os = "linux"))]
fn thread_time() -> Duration {
    Duration::ZERO
}

/// Both sides of the comparison are processor time, so no speed is assumed.
#[test]
fn a_search_that_times_out_is_not_run_twice() {
    let rules = "diagonal+anti-knight+anti-king+disjoint".parse().unwrap();
    let geometry = Geometry::new(Size::MAX, rules).unwrap();
    let puzzles = vec![Puzzle::new(geometry, Board::empty(Size::MAX)).unwrap(); 2];
    let timeout = Duration::from_millis(100);
    on_threads(1, || {
        let start = thread_time();
        let solved = Solver::default().timeout(timeout).measured().solve_batch(&puzzles);
        let spent = thread_time() - start;
        assert!(solved.iter().all(|it| it.value == Outcome::Timeout));
        let reported: Duration = solved.iter().map(|it| it.effort.time()).sum();
        assert!(reported > timeout && spent < reported * 3 / 2, "{spent:?}, {reported:?}");
    });
}

/// Makes a `call` that would never end, and cancels it from another thread.
fn cancelled<T>(solver: Solver, call: impl FnOnce(Solver) -> T) -> T {
    let cancel = Cancel::new();
    let solver = solver.cancel_on(&cancel);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(10));
            cancel.cancel();
        });
        call(solver)
    })
}

#[test]
fn cancelling_ends_endless_calls() {
    for algorithm in [Algorithm::Simd, Algorithm::Singles, Algorithm::Backtrack] {
        let solver = solver_with(algorithm);
        let counts = cancelled(solver, |solver| solver.count_batch(&[Grid::EMPTY; 200], None));
        assert!(counts.len() == 200 && counts.iter().all(|it| matches!(it, Count::AtLeast(_))));
    }
    let mut listed = cancelled(Solver::default(), |solver| {
        let mut solutions = solver.solutions(&Grid::EMPTY);
        solutions.by_ref().for_each(drop);
        solutions
    });
    assert!(listed.next().is_none() && !listed.is_finished());
}

#[test]
fn a_cancelled_solver_claims_nothing() {
    let (cancel, puzzles) = (Cancel::new(), proper(Rules::Diagonal, 3));
    cancel.cancel();
    let solver = Solver::default().cancel_on(&cancel);
    assert_eq!(solver.solve_batch(&puzzles), [Outcome::Cancelled; 3]);
    assert_eq!(solver.count(&puzzles[0], None), Count::AtLeast(0));
    assert_eq!(solver.minimality(&puzzles[0], Symmetry::None), Minimality::Unfinished);
}
