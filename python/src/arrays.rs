//! The NumPy arrays that calls take and return.

use numplace::{Board, DigitSet, Puzzle, Size, Square};
use numpy::ndarray::aview1;
use numpy::{
    PyArray1, PyArray2, PyArrayMethods, PyReadwriteArray3, PyUntypedArrayMethods, ToPyArray,
};
use pyo3::prelude::*;

use crate::options::{self, value_error};

/// A contiguous array of shape (N, size, size) that the package made, and that a call may overwrite.
pub type Grids<'py> = PyReadwriteArray3<'py, u8>;

/// An array of shape (size, size).
pub type GridArray<'py> = Bound<'py, PyArray2<u8>>;

/// A value for each puzzle, or the values of all puzzles end to end.
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;

pub fn size_of(grids: &Grids<'_>) -> PyResult<Size> {
    options::size(grids.shape()[1])
}

pub fn to_array<'py>(py: Python<'py>, board: &Board) -> PyResult<GridArray<'py>> {
    let side = board.size().side();
    let rows = aview1(board.digits()).into_shape_with_order((side, side)).map_err(value_error)?;
    Ok(rows.to_pyarray(py))
}

/// A flag for each digit of each cell.
pub fn flags(size: Size, cells: impl IntoIterator<Item = DigitSet>) -> impl Iterator<Item = bool> {
    let digits = 1..=size.side() as u8;
    cells.into_iter().flat_map(move |set| digits.clone().map(move |digit| set.contains(digit)))
}

/// The digits that each cell of `puzzle` allows: its pencil marks, its given, or else all.
pub fn allowed(puzzle: &Puzzle) -> impl Iterator<Item = DigitSet> {
    puzzle.size().squares().map(|square| puzzle.allowed(square))
}

/// The givens of `puzzles`, or their pencil marks if any has them. An absent puzzle is all zeros.
pub fn to_puzzle_array<'py>(
    py: Python<'py>,
    size: Size,
    puzzles: &[Option<Puzzle>],
) -> PyResult<Bound<'py, PyAny>> {
    let (count, side) = (puzzles.len(), size.side());
    if puzzles.iter().flatten().any(|puzzle| puzzle.marks().is_some()) {
        let cells = puzzles.iter().flat_map(|puzzle| {
            size.squares()
                .map(move |at| puzzle.as_ref().map_or(DigitSet::EMPTY, |it| it.allowed(at)))
        });
        return Ok(PyArray1::from_iter(py, flags(size, cells))
            .reshape([count, side, side, side])?
            .into_any());
    }
    let empty = Board::empty(size);
    let boards = puzzles.iter().map(|puzzle| puzzle.as_ref().map_or(&empty, Puzzle::givens));
    let cells = boards.flat_map(Board::digits).copied();
    Ok(PyArray1::from_iter(py, cells).reshape([count, side, side])?.into_any())
}

/// A row, a column and a digit.
pub type Candidate = (u8, u8, u8);

/// The row and the column of `square` as they index an array.
pub fn indices(square: impl Into<Square>) -> (u8, u8) {
    let square: Square = square.into();
    (square.row() - 1, square.column() - 1)
}

pub fn candidate(square: impl Into<Square>, digit: u8) -> Candidate {
    let (row, column) = indices(square);
    (row, column, digit)
}
