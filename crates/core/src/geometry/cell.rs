//! A position on a board of any size.

use std::fmt;
use std::str::FromStr;

/// The number of cells in a grid.
pub const CELLS: usize = 81;

/// A position on a board. It parses and displays as `r1c1` to `r16c16`, and cells
/// are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

/// Text that names no [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a cell of the board by its row and column, such as r4c7")]
#[non_exhaustive]
pub struct ParseCellError;

impl Cell {
    /// The cell in a row and a column, if both are from 1 to 16.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        match (row, column) {
            (1..=16, 1..=16) => Some(Self { row, column }),
            _ => None,
        }
    }

    /// The cell in a row and a column that count from 0, and are below 16.
    pub(super) const fn at(row: usize, column: usize) -> Self {
        Self { row: row as u8 + 1, column: column as u8 + 1 }
    }

    /// The row, from 1 at the top.
    #[inline]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 1 at the left.
    #[inline]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The cell at `index` in the reading order of a 9×9 grid.
    pub(crate) const fn in_grid(index: usize) -> Self {
        Self::at(index / 9, index % 9)
    }

    /// The place in reading order of a cell that lies in a 9×9 grid.
    pub(crate) const fn grid_index(self) -> usize {
        (self.row as usize - 1) * 9 + self.column as usize - 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let parse = || {
            let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Self::new(row.parse().ok()?, column.parse().ok()?)
        };
        parse().ok_or(ParseCellError)
    }
}
