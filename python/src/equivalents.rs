//! Canonical forms and random equivalents.

use numplace::{Board, NoSymmetries, Puzzle, PuzzleTransform, RuleChoice};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{GridArray, to_array};
use crate::batch::Batch;
use crate::options::{Lone, value_error};

#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, puzzle: Lone<'py>) -> PyResult<GridArray<'py>> {
    let (puzzle, choice) = puzzle.settle()?;
    refuse_auto(choice)?;
    to_array(py, py.detach(|| puzzle.canonical()).map_err(value_error)?.givens())
}

#[pyfunction]
pub fn canonical_batch(py: Python<'_>, batch: &Batch, threads: usize) -> PyResult<()> {
    transform_each(py, batch, threads, |puzzle, _| PuzzleTransform::to_canonical(puzzle))
}

/// This is over sooner than the interpreter lock could change hands.
#[pyfunction]
pub fn scramble<'py>(py: Python<'py>, puzzle: Lone<'py>, seed: u64) -> PyResult<GridArray<'py>> {
    let (puzzle, choice) = puzzle.settle()?;
    refuse_auto(choice)?;
    to_array(py, puzzle.scrambled(seed).map_err(value_error)?.givens())
}

#[pyfunction]
pub fn scramble_batch(py: Python<'_>, batch: &Batch, seed: u64, threads: usize) -> PyResult<()> {
    transform_each(py, batch, threads, |puzzle, index| {
        PuzzleTransform::random(puzzle, seed, index as u64)
    })
}

fn refuse_auto(choice: RuleChoice) -> PyResult<()> {
    match choice {
        RuleChoice::Auto => Err(value_error(
            "rules: auto has no symmetries; choose from diagonal, classic and the other rules",
        )),
        _ => Ok(()),
    }
}

/// Overwrites each puzzle, by the transform that `choose` picks for it and its index.
fn transform_each(
    py: Python<'_>,
    batch: &Batch,
    threads: usize,
    choose: impl Fn(&Puzzle, usize) -> Result<PuzzleTransform, NoSymmetries> + Sync,
) -> PyResult<()> {
    refuse_auto(batch.choice)?;
    batch.in_parts(py, threads, |part| {
        let image = |(puzzle, index): (&Puzzle, usize)| match part.cancel.is_cancelled() {
            true => Ok(None),
            false => choose(puzzle, index)
                .map(|transform| transform.apply(puzzle.givens()))
                .map_err(|error| value_error(format_args!("puzzles[{index}]: {error}"))),
        };
        let indices = part.first..part.first + part.puzzles.len();
        let images: Vec<PyResult<Option<Board>>> =
            part.puzzles.par_iter().zip(indices).map(image).collect();
        let images: Vec<Option<Board>> = images.into_iter().collect::<PyResult<_>>()?;
        part.overwrite(images.iter().map(Option::as_ref));
        Ok(())
    })?;
    Ok(())
}
