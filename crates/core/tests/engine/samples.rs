//! The puzzles and the solvers that the tests put together.

use std::ops::Range;

use fastrand::Rng;
use numplace_core::{Algorithm, Backend, Board, Grid, Puzzle, Rules, Settings, Solver, Timing};

use crate::oracle;
use crate::support::minimal_puzzles;

pub const BOTH_RULES: [Rules; 2] = [Rules::Diagonal, Rules::Classic];

pub fn under(rules: Rules, grids: &[Grid]) -> Vec<Puzzle> {
    grids.iter().map(|&grid| Puzzle::from_grid(grid, rules)).collect()
}

pub fn grid(board: Board) -> Grid {
    *board.as_grid().unwrap()
}

/// Minimal puzzles, which have one solution each.
pub fn proper(rules: Rules, count: usize) -> Vec<Grid> {
    let classic = || include_str!("../../../../data/classic.txt").lines().take(count).collect();
    let lines = if rules == Rules::Diagonal { minimal_puzzles(count) } else { classic() };
    lines.into_iter().map(|line| line.parse().unwrap()).collect()
}

/// Parts of solutions, half of them with a digit changed. They have no, one or several solutions,
/// or clashing givens.
pub fn mixed(seed: u64, count: usize, clues: Range<usize>) -> Vec<Grid> {
    let solutions: Vec<Grid> = proper(Rules::Diagonal, 20)
        .iter()
        .flat_map(|puzzle| oracle::solutions(puzzle, Rules::Diagonal, 1))
        .collect();
    let mut rng = Rng::with_seed(seed);
    let part = |solution: &Grid| {
        let (mut digits, mut cells) = (*solution.digits(), Vec::from_iter(0..81));
        rng.shuffle(&mut cells);
        cells[rng.usize(clues.clone())..].iter().for_each(|&cell| digits[cell] = 0);
        if rng.bool() {
            digits[rng.usize(..81)] = rng.u8(1..=9);
        }
        Grid::try_from(digits).unwrap()
    };
    solutions.iter().cycle().take(count).map(part).collect()
}

/// The default search on each back end that this CPU has, in batches and alone.
pub fn lane_solvers() -> Vec<Solver> {
    println!("back ends: {:?}", Backend::available().map(Backend::name).collect::<Vec<_>>());
    let solvers = |backend| {
        [Timing::Shared, Timing::Isolated].map(|timing| {
            Solver::with_settings(Settings { backend, timing, ..Settings::default() })
        })
    };
    Backend::available().flat_map(solvers).collect()
}

pub fn solver_with(algorithm: Algorithm) -> Solver {
    Solver::with_settings(Settings { algorithm, ..Settings::default() })
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
