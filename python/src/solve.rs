//! Solving and counting.

use numplace::{Count, Grid, Measured, Outcome, RuleChoice, Rules, Solver};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::batch::{Column, Grids, Names, in_parts, names};
use crate::grids::{GridArray, to_array, to_grid};
use crate::options::{self, named};
use crate::status::Status;

fn solver(choice: RuleChoice, timeout: Option<f64>) -> PyResult<Solver> {
    Ok(Solver::from(choice).timeout(options::timeout(timeout)?))
}

/// Fixed rules are named only once, and the package broadcasts them.
fn rules_column<'py>(
    py: Python<'py>,
    choice: RuleChoice,
    used: impl ExactSizeIterator<Item = Rules>,
) -> PyResult<Names<'py>> {
    match choice {
        RuleChoice::Fixed(rules) => names(py, [Some(rules)].into_iter()),
        _ => names(py, used.map(Some)),
    }
}

/// The status, the solution, the rules and the detail. No grid takes more than some milliseconds,
/// so this stays on the caller's thread.
#[pyfunction]
pub fn solve<'py>(
    puzzle: &Bound<'py, PyAny>,
    rules: &str,
    first: bool,
    timeout: Option<f64>,
) -> PyResult<(String, Option<GridArray<'py>>, String, Option<String>)> {
    let (py, puzzle) = (puzzle.py(), to_grid(puzzle)?);
    let solver = solver(named("rules", rules)?, timeout)?.measured();
    let Measured { value: outcome, rules, .. } =
        py.detach(|| if first { solver.solve_any(&puzzle) } else { solver.solve(&puzzle) });
    let solution = outcome.solution().map(|solution| to_array(py, solution));
    let detail = match outcome {
        Outcome::Conflict(conflict) => Some(conflict.to_string()),
        _ => None,
    };
    Ok((Status::of(&outcome).to_string(), solution, rules.to_string(), detail))
}

/// The statuses and the rules. Each puzzle is replaced by its solution, or else by an empty grid.
#[pyfunction]
pub fn solve_batch<'py>(
    grids: Grids<'py>,
    rules: &str,
    first: bool,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Names<'py>)> {
    let (py, choice) = (grids.py(), named("rules", rules)?);
    let solver = solver(choice, timeout)?;
    let results = in_parts(grids, threads, |part, _, cancel| {
        let solver = solver.clone().cancel_on(cancel).measured();
        let solved = if first { solver.solve_any_batch(part) } else { solver.solve_batch(part) };
        let keep = |(grid, solved): (&mut Grid, &Measured<Outcome>)| {
            *grid = *solved.value.solution().unwrap_or(&Grid::EMPTY);
            (Status::of(&solved.value), solved.rules)
        };
        part.iter_mut().zip(&solved).map(keep).collect()
    })?;
    Ok((
        names(py, results.iter().map(|&(status, _)| Some(status)))?,
        rules_column(py, choice, results.iter().map(|&(_, rules)| rules))?,
    ))
}

/// The statuses, the counts, whether they are exact, and the rules.
#[pyfunction]
pub fn count_batch<'py>(
    grids: Grids<'py>,
    rules: &str,
    limit: Option<u64>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Column<'py, i64>, Column<'py, bool>, Names<'py>)> {
    let (py, choice) = (grids.py(), named("rules", rules)?);
    let solver = solver(choice, timeout)?;
    let results = in_parts(grids, threads, |part, _, cancel| {
        let counted = solver.clone().cancel_on(cancel).measured().count_batch(part, limit);
        let keep = |(puzzle, Measured { value: count, rules, .. })| {
            (Status::of_count(puzzle, rules, count, limit), count, rules)
        };
        part.iter().zip(counted).map(keep).collect()
    })?;
    let counts = results.iter().map(|&(_, count, _)| count);
    Ok((
        names(py, results.iter().map(|&(status, ..)| Some(status)))?,
        // NumPy turns a sum of signed and unsigned integers into a float.
        PyArray1::from_iter(py, counts.clone().map(|count| count.found().cast_signed())),
        PyArray1::from_iter(py, counts.map(|count| matches!(count, Count::Exact(_)))),
        rules_column(py, choice, results.iter().map(|&(.., rules)| rules))?,
    ))
}
