//! One grid, from and to Python's values.

use std::fmt::Display;

use numplace::{Cell, Grid, Reader};
use numpy::ndarray::aview2;
use numpy::{PyArray2, PyUntypedArray, PyUntypedArrayMethods, ToPyArray};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyString};

use crate::batch::{Grids, cells_of};
use crate::options::value_error;

/// An array of shape (9, 9).
pub type GridArray<'py> = Bound<'py, PyArray2<u8>>;

pub fn to_array<'py>(py: Python<'py>, grid: &Grid) -> GridArray<'py> {
    aview2(grid.digits().as_chunks::<9>().0).to_pyarray(py)
}

#[pyfunction]
pub fn to_string(puzzle: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(to_grid(puzzle)?.to_string())
}

#[pyfunction]
pub fn parse<'py>(puzzle: &Bound<'py, PyAny>) -> PyResult<GridArray<'py>> {
    Ok(to_array(puzzle.py(), &to_grid(puzzle)?))
}

/// Fills `grids` with some puzzles of a batch, the first of which has the index `first`.
#[pyfunction]
pub fn parse_into(puzzles: &Bound<'_, PyAny>, mut grids: Grids<'_>, first: usize) -> PyResult<()> {
    let py = puzzles.py();
    for (index, (cells, puzzle)) in
        (first..).zip(cells_of(&mut grids)?.iter_mut().zip(puzzles.try_iter()?))
    {
        py.check_signals()?;
        match to_grid(&puzzle?) {
            Ok(grid) => *cells = *grid.digits(),
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                return Err(value_error(format_args!("puzzles[{index}]: {}", error.value(py))));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Reads text, an array, 81 integers or nine rows of nine. All else is a `ValueError`.
pub fn to_grid(puzzle: &Bound<'_, PyAny>) -> PyResult<Grid> {
    let py = puzzle.py();
    if let Ok(text) = puzzle.cast::<PyString>() {
        from_text(&text.to_string_lossy())
    } else if let Ok(bytes) = puzzle.cast::<PyBytes>() {
        from_text(&String::from_utf8_lossy(bytes.as_bytes()))
    } else if puzzle.is_instance_of::<PyList>() {
        from_sequence(puzzle)
    } else if puzzle.hasattr(intern!(py, "as_py"))? {
        // An item of a PyArrow array.
        to_grid(&puzzle.call_method0(intern!(py, "as_py"))?)
    } else if puzzle.hasattr(intern!(py, "__array__"))? {
        let array = puzzle.call_method0(intern!(py, "__array__"))?.cast_into::<PyUntypedArray>()?;
        match array.shape() {
            // Python's integers hold the values of every type exactly.
            [81] | [9] | [9, 9] => from_sequence(&array.call_method0(intern!(py, "tolist"))?),
            _ => Err(wrong_shape(format_args!("shape {}", array.getattr("shape")?))),
        }
    } else {
        from_sequence(puzzle)
    }
}

/// One line holds the 81 cells. Several lines may have any layout that a file may have.
fn from_text(text: &str) -> PyResult<Grid> {
    let line = text.trim_end_matches(['\r', '\n']);
    if !line.contains('\n') {
        return line.parse().map_err(value_error);
    }
    let records: Result<Vec<_>, _> = Reader::new(text.as_bytes()).take(2).collect();
    match &records.map_err(value_error)?[..] {
        [record] => Ok(*record.puzzle()),
        [] => Err(value_error("the text holds no puzzle")),
        _ => Err(value_error("the text holds more than one puzzle")),
    }
}

fn from_sequence(puzzle: &Bound<'_, PyAny>) -> PyResult<Grid> {
    let mut values = Vec::with_capacity(81);
    match length(puzzle)? {
        Some(81) => push_items(puzzle, 81, &mut values)?,
        Some(9) => {
            for (number, row) in (1..=9).zip(puzzle.try_iter()?) {
                let row = row?;
                match length(&row)? {
                    Some(9) => push_items(&row, 9, &mut values)?,
                    Some(other) => {
                        return Err(wrong_shape(format_args!("{other} cells in row {number}")));
                    }
                    None => return Err(wrong_shape(format_args!("{row:?} for row {number}"))),
                }
            }
        }
        Some(other) => return Err(wrong_shape(format_args!("{other} items"))),
        None => return Err(wrong_shape(format_args!("{puzzle:?}"))),
    }
    if values.len() != 81 {
        return Err(wrong_shape(format_args!("{} cells", values.len())));
    }
    let mut grid = Grid::EMPTY;
    for (cell, value) in Cell::all().zip(&values) {
        grid.set(cell, to_byte(cell, value)?).map_err(value_error)?;
    }
    Ok(grid)
}

fn length(value: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
    match value.len() {
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Ok(None),
        length => length.map(Some),
    }
}

fn push_items<'py>(
    sequence: &Bound<'py, PyAny>,
    most: usize,
    values: &mut Vec<Bound<'py, PyAny>>,
) -> PyResult<()> {
    sequence.try_iter()?.take(most).try_for_each(|value| value.map(|value| values.push(value)))
}

fn to_byte(cell: Cell, value: &Bound<'_, PyAny>) -> PyResult<u8> {
    let refuse = |kind| Err(value_error(format_args!("{value:?} at {cell} is not {kind}")));
    match value.extract::<u8>() {
        // Python takes them for integers, but a mask of the clues is no puzzle.
        Ok(_) if value.is_instance_of::<PyBool>() => refuse("an integer"),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => refuse("an integer"),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => refuse("a digit"),
        byte => byte,
    }
}

fn wrong_shape(found: impl Display) -> PyErr {
    value_error(format_args!("{found}, where a puzzle has 81 cells or 9 rows of 9"))
}
