//! Turning Python's puzzles into arrays and text.

use numplace::{Board, Puzzle};
use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Column, GridArray, Grids, flags, size_of, to_array};
use crate::batch::{Batch, Extras, PART};
use crate::options::{self, naming};
use crate::pool;
use crate::written::{Extra, Parts, Written};

#[pyfunction]
pub fn parse<'py>(puzzle: &Bound<'py, PyAny>, size: usize) -> PyResult<GridArray<'py>> {
    to_array(puzzle.py(), &Written::parse(puzzle, options::size(size)?)?.into_givens()?)
}

#[pyfunction]
pub fn to_string(puzzle: &Bound<'_, PyAny>, size: usize) -> PyResult<String> {
    let written = Written::parse(puzzle, options::size(size)?)?;
    match written.extra.as_deref() {
        Some(Extra { marks: Some(_), parts }) if parts.is_empty() => {
            Ok(written.settle(Parts::default())?.puzzle.to_string())
        }
        _ => Ok(written.into_givens()?.to_string()),
    }
}

/// Fills `grids` with some puzzles of a batch, the first of which has the index `first`. Without
/// `extras`, a puzzle that is more than its givens is refused.
#[pyfunction]
pub fn parse_into(
    puzzles: &Bound<'_, PyAny>,
    mut grids: Grids<'_>,
    first: usize,
    mut extras: Option<PyRefMut<'_, Extras>>,
) -> PyResult<()> {
    let (py, size) = (puzzles.py(), size_of(&grids)?);
    let targets = grids.as_slice_mut()?.chunks_mut(size.cells());
    for (index, (cells, puzzle)) in (first..).zip(targets.zip(puzzles.try_iter()?)) {
        py.check_signals()?;
        let givens = Written::parse(&puzzle?, size).and_then(|written| match &mut extras {
            Some(extras) => {
                extras.0.extend(written.extra.map(|extra| (index, extra)));
                Ok(written.givens)
            }
            None => written.into_givens(),
        });
        let givens: Board = givens.map_err(naming(py, format_args!("puzzles[{index}]")))?;
        cells.copy_from_slice(givens.digits());
    }
    Ok(())
}

/// Fills `grids`, which are zeros, with `answers`. Returns which of them are no grid of digits.
#[pyfunction]
pub fn parse_answers<'py>(
    answers: &Bound<'py, PyAny>,
    mut grids: Grids<'py>,
) -> PyResult<Column<'py, bool>> {
    let (py, size) = (answers.py(), size_of(&grids)?);
    let mut are_illegible: Vec<bool> = Vec::new();
    for (cells, answer) in grids.as_slice_mut()?.chunks_mut(size.cells()).zip(answers.try_iter()?) {
        py.check_signals()?;
        match Written::parse(&answer?, size).and_then(Written::into_givens) {
            Ok(board) => {
                cells.copy_from_slice(board.digits());
                are_illegible.push(false);
            }
            Err(error) if error.is_instance_of::<PyValueError>(py) => are_illegible.push(true),
            Err(error) => return Err(error),
        }
    }
    Ok(PyArray1::from_vec(py, are_illegible))
}

/// Copies contiguous bytes into `grids`, and returns whether all were digits. On one thread, the
/// page faults of a copy would take longer than solving does on many.
#[pyfunction]
pub fn copy_digits(
    bytes: PyReadonlyArrayDyn<'_, u8>,
    mut grids: Grids<'_>,
    threads: usize,
) -> PyResult<bool> {
    let (py, size) = (grids.py(), size_of(&grids)?);
    let (source, target, part) = (bytes.as_slice()?, grids.as_slice_mut()?, PART * size.cells());
    pool::run(py, threads, |cancel| {
        Ok(source.par_chunks(part).zip(target.par_chunks_mut(part)).all(|(source, target)| {
            target.copy_from_slice(source);
            let highest: u8 = target.iter().fold(0, |highest, &byte| byte.max(highest));
            !cancel.is_cancelled() && usize::from(highest) <= size.side()
        }))
    })
}

/// A flag for each digit of each cell of each puzzle.
#[pyfunction]
pub fn candidates_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    threads: usize,
) -> PyResult<Column<'py, bool>> {
    let parts: Vec<Vec<bool>> = batch.in_parts(py, threads, |part| {
        Ok(flags(batch.size, part.puzzles()?.iter().flat_map(Puzzle::candidates)).collect())
    })?;
    Ok(PyArray1::from_vec(py, parts.concat()))
}
