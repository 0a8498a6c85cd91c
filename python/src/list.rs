//! Listing solutions.

use numplace::{Count, Puzzle, PuzzleSolutions, RuleSet, Solver};
use numpy::PyArray1;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::Column;
use crate::batch::Batch;
use crate::solve::{solver, status_of_count};

/// The first solutions of one puzzle.
struct List {
    status: &'static str,
    /// The solutions, end to end.
    cells: Vec<u8>,
    is_cut: bool,
    rules: RuleSet,
}

impl List {
    fn new(solver: &Solver, puzzle: &Puzzle, limit: usize) -> Self {
        let mut solutions: PuzzleSolutions = solver.puzzle_solutions(puzzle);
        let mut cells: Vec<u8> = Vec::new();
        solutions.by_ref().take(limit).for_each(|solution| cells.extend(solution.digits()));
        let listed = (cells.len() / puzzle.size().cells()) as u64;
        // Looking one further tells a list that fits the limit exactly from one that is cut.
        let count: Count = match solutions.next() {
            Some(_) => Count::AtLeast(listed + 1),
            None if solutions.is_finished() => Count::Exact(listed),
            None => Count::AtLeast(listed),
        };
        let (rules, sought) = (solutions.rules(), (limit as u64).checked_add(1));
        let status = status_of_count(puzzle, rules, count, sought);
        Self { status, cells, is_cut: matches!(count, Count::AtLeast(_)), rules }
    }
}

/// The status, the solutions end to end, whether the list is cut, and the rules.
type Fields<'py> = (&'static str, Column<'py, u8>, bool, &'static str);

#[pyfunction]
pub fn solutions_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    limit: Option<usize>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<Vec<Fields<'py>>> {
    let (solver, limit) = (solver(batch.choice, timeout)?, limit.unwrap_or(usize::MAX));
    let parts: Vec<Vec<List>> = batch.in_parts(py, threads, |part| {
        let solver: Solver = solver.clone().cancel_on(part.cancel);
        Ok(part.puzzles.par_iter().map(|puzzle| List::new(&solver, puzzle, limit)).collect())
    })?;
    let to_fields = |List { status, cells, is_cut, rules }: List| {
        (status, PyArray1::from_vec(py, cells), is_cut, rules.name())
    };
    Ok(parts.into_iter().flatten().map(to_fields).collect())
}
