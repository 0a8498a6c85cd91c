//! Groups of nine cells that hold each digit once.

use std::fmt;

use super::cell::Cell;

/// Nine cells that hold each digit once. Numbers run from 1 to 9 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A 3×3 box.
    Box(u8),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
}

impl Unit {
    /// The unit's cells, in reading order. A unit whose number is not from 1 to 9 has none.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let exists = !matches!(self, Self::Row(number) | Self::Column(number) | Self::Box(number)
            if !(1..=9).contains(&number));
        exists.then(|| self.indices()).into_iter().flatten().map(Cell::at)
    }

    /// The places of the unit's cells in reading order.
    pub(crate) const fn indices(self) -> [usize; 9] {
        let (mut indices, mut position) = ([0; 9], 0);
        while position < 9 {
            indices[position] = self.index(position);
            position += 1;
        }
        indices
    }

    /// The unit's cells as a set, with bit 0 for the first cell of the grid.
    pub(crate) const fn mask(self) -> u128 {
        let (mut mask, mut position) = (0, 0);
        while position < 9 {
            mask |= 1 << self.index(position);
            position += 1;
        }
        mask
    }

    const fn index(self, position: usize) -> usize {
        match self {
            Self::Row(row) => (row as usize - 1) * 9 + position,
            Self::Column(column) => position * 9 + column as usize - 1,
            Self::Box(number) => {
                let index = number as usize - 1;
                (index / 3 * 3 + position / 3) * 9 + index % 3 * 3 + position % 3
            }
            Self::MainDiagonal => position * 10,
            Self::AntiDiagonal => (position + 1) * 8,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
            Self::Box(number) => write!(f, "box {number}"),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}
