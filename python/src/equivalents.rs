//! Canonical forms and random equivalents.

use numplace::{Board, NoSymmetries, Puzzle, RuleChoice, Solver, Transform};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{GridArray, to_array};
use crate::batch::{Batch, Lone, WRONGLY_ASSUMED};
use crate::options::value_error;
use crate::written::Settled;

#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, puzzle: Lone<'py>) -> PyResult<GridArray<'py>> {
    transform_one(py, puzzle, Puzzle::canonical)
}

#[pyfunction]
pub fn canonical_batch(py: Python<'_>, batch: &Batch, threads: usize) -> PyResult<()> {
    transform_each(py, batch, threads, |puzzle, _| puzzle.canonical_transform())
}

#[pyfunction]
pub fn scramble<'py>(py: Python<'py>, puzzle: Lone<'py>, seed: u64) -> PyResult<GridArray<'py>> {
    transform_one(py, puzzle, |puzzle| puzzle.scrambled(seed))
}

#[pyfunction]
pub fn scramble_batch(py: Python<'_>, batch: &Batch, seed: u64, threads: usize) -> PyResult<()> {
    transform_each(py, batch, threads, |puzzle, index| puzzle.random_transform(seed, index as u64))
}

fn refuse_auto(choice: RuleChoice) -> PyResult<()> {
    match choice {
        RuleChoice::Auto => Err(value_error(
            "rules: auto has no symmetries; choose from diagonal, classic and the other rules",
        )),
        _ => Ok(()),
    }
}

fn transform_one<'py>(
    py: Python<'py>,
    puzzle: Lone<'py>,
    transform: impl FnOnce(&Puzzle) -> Result<Puzzle, NoSymmetries> + Send,
) -> PyResult<GridArray<'py>> {
    let (Settled { puzzle, are_rules_assumed }, choice) = puzzle.settle()?;
    refuse_auto(choice)?;
    let image: PyResult<Puzzle> = py.detach(|| {
        // This refuses the large boards first, whose search could be long.
        let image: Puzzle = transform(&puzzle).map_err(value_error)?;
        let is_wrong: bool = are_rules_assumed && Solver::default().only_classic(&puzzle).is_some();
        if is_wrong { Err(value_error(WRONGLY_ASSUMED)) } else { Ok(image) }
    });
    to_array(py, image?.givens())
}

/// Overwrites each puzzle, by the transform that `choose` picks for it and its index.
fn transform_each(
    py: Python<'_>,
    batch: &Batch,
    threads: usize,
    choose: impl Fn(&Puzzle, usize) -> Result<Transform, NoSymmetries> + Sync,
) -> PyResult<()> {
    refuse_auto(batch.choice)?;
    batch.in_parts(py, threads, |part| {
        let image = |(puzzle, index): (&Puzzle, usize)| match part.cancel.is_cancelled() {
            true => Ok(None),
            false => choose(puzzle, index)
                .map(|transform| transform.apply(puzzle.givens()))
                .map_err(|error| value_error(format_args!("puzzles[{index}]: {error}"))),
        };
        let puzzles = part.puzzles_of_sure_rules(&Solver::default().cancel_on(part.cancel))?;
        let indices = part.first..part.first + puzzles.len();
        let images: Vec<PyResult<Option<Board>>> =
            puzzles.par_iter().zip(indices).map(image).collect();
        let images: Vec<Option<Board>> = images.into_iter().collect::<PyResult<_>>()?;
        part.overwrite(images.iter().map(|image| image.as_ref().map(Board::digits)));
        Ok(())
    })?;
    Ok(())
}
