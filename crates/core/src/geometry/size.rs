//! The size of a board, and the shape of its boxes.

use std::fmt;
use std::str::FromStr;

use super::cell::Cell;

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
        (0..self.cells()).map(move |cell| self.cell_at(cell))
    }

    /// The place of `square` in reading order, from 0, if it is on the board.
    #[inline]
    pub fn index_of(self, square: Cell) -> Option<usize> {
        let (row, column) = (usize::from(square.row()) - 1, usize::from(square.column()) - 1);
        (row.max(column) < self.side()).then_some(row * self.side() + column)
    }

    /// The square at place `cell` in reading order, which must be on the board.
    pub(crate) fn cell_at(self, cell: usize) -> Cell {
        Cell::at(cell / self.side(), cell % self.side())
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

/// How a digit is written: `1` to `9` and `A` to `G`, or `.` for the blank 0.
#[inline]
pub const fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => digit.wrapping_add(b'A' - 10),
    }
}
