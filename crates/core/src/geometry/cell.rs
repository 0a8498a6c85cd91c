//! A position in a grid.

use std::fmt;

/// The number of cells in a grid.
pub const CELLS: usize = 81;

/// A position in a grid. It parses and displays as `r1c1` to `r9c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in a row and a column, if both are from 1 to 9.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        match (row, column) {
            (1..=9, 1..=9) => Some(Self((row - 1) * 9 + column - 1)),
            _ => None,
        }
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CELLS).map(Self::at)
    }

    /// The cell at `index` in reading order, which must be below [`CELLS`].
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The place in reading order, from 0 to 80, as in [`Grid::digits`](crate::Grid::digits).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 1 at the top to 9.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 at the left to 9.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}
