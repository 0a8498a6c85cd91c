//! The NumPy arrays that calls take and return.

use numplace::{Board, Cell, DigitSet, Puzzle, Size};
use numpy::ndarray::aview1;
use numpy::{
    PyArray1, PyArray2, PyArrayMethods, PyReadwriteArray3, PyUntypedArrayMethods, ToPyArray,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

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
    puzzle.size().all_cells().map(|cell| puzzle.allowed(cell))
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
            size.all_cells()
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

/// The row and the column of `cell` as they index an array.
pub fn indices(cell: Cell) -> (u8, u8) {
    (cell.row() - 1, cell.column() - 1)
}

pub fn candidate(cell: Cell, digit: u8) -> Candidate {
    let (row, column) = indices(cell);
    (row, column, digit)
}

/// A string or `None` for each puzzle.
pub type Names<'py> = Column<'py, Py<PyAny>>;

/// A name or none for each puzzle of a part, at two bytes each.
#[derive(Default)]
pub struct Labels {
    distinct: Vec<Option<&'static str>>,
    /// Places in `distinct`. There are far fewer rule sets, statuses and techniques than 2¹⁶.
    places: Vec<u16>,
}

impl<T: Into<Option<&'static str>>> FromIterator<T> for Labels {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut distinct: Vec<Option<&'static str>> = Vec::new();
        // The same name twice under two addresses does no harm, and addresses compare faster.
        let address = |name: Option<&str>| name.map(std::ptr::from_ref);
        let place = |name: T| {
            let name: Option<&'static str> = name.into();
            let known = distinct.iter().position(|&other| address(other) == address(name));
            known.unwrap_or_else(|| {
                distinct.push(name);
                distinct.len() - 1
            }) as u16
        };
        let places: Vec<u16> = names.into_iter().map(place).collect();
        Self { distinct, places }
    }
}

/// Joins the labels of some parts. Equal names share one string, so an entry costs only a pointer.
pub fn names<'a, 'py>(
    py: Python<'py>,
    parts: impl IntoIterator<Item = &'a Labels, IntoIter: Clone>,
) -> PyResult<Names<'py>> {
    let parts = parts.into_iter();
    let mut column = Vec::with_capacity(parts.clone().map(|part| part.places.len()).sum());
    for Labels { distinct, places } in parts {
        py.check_signals()?;
        let object = |name: &Option<&str>| match name {
            Some(name) => PyString::intern(py, name).into_any().unbind(),
            None => py.None(),
        };
        let objects: Vec<Py<PyAny>> = distinct.iter().map(object).collect();
        column.extend(places.iter().map(|&place| objects[usize::from(place)].clone_ref(py)));
    }
    Ok(PyArray1::from_vec(py, column))
}
