//! A position on a board of any size.

use std::fmt;
use std::str::FromStr;

use super::cell::Cell;

/// A [`Cell`] of a board of any size. It parses and displays as `r1c1` to `r16c16`, and squares
/// are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

/// Text that names no [`Square`], or no [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a cell of the board by its row and column, such as r4c7")]
#[non_exhaustive]
pub struct ParseSquareError;

impl Square {
    /// The square in a row and a column, if both are from 1 to 16.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        match (row, column) {
            (1..=16, 1..=16) => Some(Self { row, column }),
            _ => None,
        }
    }

    /// The square in a row and a column that count from 0, and are below 16.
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

    /// The same position in a 9×9 grid, if it lies inside one.
    pub const fn as_cell(self) -> Option<Cell> {
        Cell::new(self.row, self.column)
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let parse = || {
            let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Self::new(row.parse().ok()?, column.parse().ok()?)
        };
        parse().ok_or(ParseSquareError)
    }
}

impl FromStr for Cell {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        text.parse::<Square>()?.as_cell().ok_or(ParseSquareError)
    }
}
