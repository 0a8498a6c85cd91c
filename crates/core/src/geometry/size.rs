//! The size of a board, and the cells on it.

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
    const fn at(row: usize, column: usize) -> Self {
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

/// The number of rows, of columns and of digits: from 4 to 16. It parses and displays as that
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// Text that is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is a number from {} to {}", Size::MIN, Size::MAX)]
#[non_exhaustive]
pub struct ParseSizeError;

impl Size {
    /// 4×4.
    pub const MIN: Self = Self(4);
    /// 9×9, which is the default.
    pub const NINE: Self = Self(9);
    /// 16×16. A vector lane has a bit for each of 16 digits.
    pub const MAX: Self = Self(16);

    /// The size with `side` rows, if that is from 4 to 16.
    pub const fn new(side: usize) -> Option<Self> {
        if side >= Self::MIN.side() && side <= Self::MAX.side() {
            Some(Self(side as u8))
        } else {
            None
        }
    }

    /// The size with this many cells, if there is one.
    pub fn with_cells(cells: usize) -> Option<Self> {
        Self::new(cells.isqrt()).filter(|size| size.cells() == cells)
    }

    /// The number of rows, which is also the highest digit.
    #[inline]
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The rows and the columns of a box: as square as can be, and wider than tall. A prime size
    /// has no boxes.
    pub fn box_shape(self) -> Option<(usize, usize)> {
        let side: usize = self.side();
        let rows: usize = (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        Some((rows, side / rows))
    }

    /// Every cell, in reading order.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cells()).map(move |index| self.cell_at(index))
    }

    /// The place of `cell` in reading order, from 0, if it is on the board.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (row, column) = (usize::from(cell.row()) - 1, usize::from(cell.column()) - 1);
        (row.max(column) < self.side()).then_some(row * self.side() + column)
    }

    /// The cell at `index` in reading order, which must be on the board.
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell::at(index / self.side(), index % self.side())
    }

    /// The box of `cell`, from 0 in reading order.
    pub(crate) fn box_of(self, cell: usize) -> Option<usize> {
        let (rows, columns) = self.box_shape()?;
        Some(cell / self.side() / rows * rows + cell % self.side() / columns)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::NINE
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, ParseSizeError> {
        text.parse().ok().and_then(Self::new).ok_or(ParseSizeError)
    }
}
