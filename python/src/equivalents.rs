//! Canonical forms and random equivalents.

use numplace::{Grid, Rules, Transform};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::batch::{Grids, in_parts};
use crate::grids::{GridArray, to_array, to_grid};
use crate::options::named;

#[pyfunction]
pub fn canonical<'py>(puzzle: &Bound<'py, PyAny>, rules: &str) -> PyResult<GridArray<'py>> {
    let (py, grid, rules) = (puzzle.py(), to_grid(puzzle)?, named("rules", rules)?);
    Ok(to_array(py, &py.detach(|| grid.canonical(rules))))
}

#[pyfunction]
pub fn canonical_batch(grids: Grids<'_>, rules: &str, threads: usize) -> PyResult<()> {
    let rules: Rules = named("rules", rules)?;
    replace_each(grids, threads, |grid, _| grid.canonical(rules))
}

/// This is over sooner than the interpreter lock could change hands.
#[pyfunction]
pub fn scramble<'py>(
    puzzle: &Bound<'py, PyAny>,
    seed: u64,
    rules: &str,
) -> PyResult<GridArray<'py>> {
    Ok(to_array(puzzle.py(), &to_grid(puzzle)?.scrambled(named("rules", rules)?, seed)))
}

#[pyfunction]
pub fn scramble_batch(grids: Grids<'_>, seed: u64, rules: &str, threads: usize) -> PyResult<()> {
    let rules: Rules = named("rules", rules)?;
    replace_each(grids, threads, |grid, index| {
        Transform::random(rules, seed, index as u64).apply(grid)
    })
}

/// Replaces each grid by what `image` makes of it and its index.
fn replace_each(
    grids: Grids<'_>,
    threads: usize,
    image: impl Fn(&Grid, usize) -> Grid + Sync,
) -> PyResult<()> {
    in_parts(grids, threads, |part, first, cancel| {
        let wanted = part.par_iter_mut().enumerate().filter(|_| !cancel.is_cancelled());
        wanted.for_each(|(index, grid)| *grid = image(grid, first + index));
        Vec::<()>::new()
    })?;
    Ok(())
}
