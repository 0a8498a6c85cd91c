//! Groups of cells that hold each digit once.

use std::fmt;

use super::cell::Cell;
use super::rule::Rule;
use super::size::Size;

/// Cells that hold each digit once. Numbers run from 1, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Unit {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box.
    Box(u8),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// A region of a jigsaw.
    Region(u8),
    /// One of the units that a rule adds, such as a window of [`Rule::Windoku`].
    Added(Rule, u8),
}

impl Unit {
    /// The unit's cells on a 9×9 board, in reading order. A unit with no such number has none, and
    /// nor has a region, which only its [`Geometry`](super::Geometry) knows.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.squares(Size::NINE)
    }

    pub(super) fn squares(self, size: Size) -> impl Iterator<Item = Cell> {
        size.all_cells().enumerate().filter_map(move |(cell, square)| {
            let (row, column) = (square.row(), square.column());
            let is_inside: bool = match self {
                Self::Row(number) => row == number,
                Self::Column(number) => column == number,
                Self::Box(number) => {
                    size.box_of(cell).is_some_and(|it| it + 1 == usize::from(number))
                }
                Self::MainDiagonal => row == column,
                Self::AntiDiagonal => usize::from(row + column) == size.side() + 1,
                Self::Region(_) => false,
                Self::Added(rule, number) => rule.unit_has(number, size, square),
            };
            is_inside.then_some(square)
        })
    }

    /// The places of the cells of a unit of [`Rules`](super::Rules), in reading order.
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
            Self::Region(_) | Self::Added(..) => panic!("not a unit of `Rules`"),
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
            Self::Region(number) => write!(f, "region {number}"),
            Self::Added(rule, number) => rule.describe_unit(*number, f),
        }
    }
}
