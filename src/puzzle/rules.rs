//! Rule sets, as lists of units: groups of nine cells that hold each digit once.

use std::fmt;
use std::sync::LazyLock;

use super::CELLS;

/// Which groups of cells must hold each digit once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Sudoku-X: rows, columns, boxes and both long diagonals.
    #[default]
    Diagonal,
    /// Rows, columns and boxes.
    Classic,
}

impl Rules {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Classic => "classic",
        }
    }

    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        let diagonals: &[Unit] = match self {
            Self::Diagonal => &[Unit::MainDiagonal, Unit::AntiDiagonal],
            Self::Classic => &[],
        };
        [Unit::Row, Unit::Column, Unit::Box]
            .into_iter()
            .flat_map(|unit| (1..=9).map(unit))
            .chain(diagonals.iter().copied())
    }

    /// Whether two different cells share a unit.
    pub(crate) const fn are_peers(self, a: usize, b: usize) -> bool {
        let ([a_row, a_column], [b_row, b_column]) = ([a / 9, a % 9], [b / 9, b % 9]);
        let same_box: bool = a_row / 3 == b_row / 3 && a_column / 3 == b_column / 3;
        let same_diagonal: bool = (a_row == a_column && b_row == b_column)
            || (a_row + a_column == 8 && b_row + b_column == 8);
        let linked: bool = match self {
            Self::Diagonal => same_diagonal,
            Self::Classic => false,
        };
        a != b && (a_row == b_row || a_column == b_column || same_box || linked)
    }

    /// For each cell, the other cells that share a unit with it.
    pub(crate) fn peers(self) -> &'static Peers {
        static DIAGONAL: LazyLock<Peers> = LazyLock::new(|| Rules::Diagonal.list_peers());
        static CLASSIC: LazyLock<Peers> = LazyLock::new(|| Rules::Classic.list_peers());
        match self {
            Self::Diagonal => &DIAGONAL,
            Self::Classic => &CLASSIC,
        }
    }

    fn list_peers(self) -> Peers {
        std::array::from_fn(|cell| (0..CELLS).filter(|&peer| self.are_peers(cell, peer)).collect())
    }
}

pub(crate) type Peers = [Vec<usize>; CELLS];

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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
    /// The index of the unit's cell number `position`, from 0 to 8.
    const fn cell(self, position: usize) -> usize {
        match self {
            Self::Row(row) => (row as usize - 1) * 9 + position,
            Self::Column(column) => position * 9 + column as usize - 1,
            Self::Box(number) => {
                let index: usize = number as usize - 1;
                (index / 3 * 3 + position / 3) * 9 + index % 3 * 3 + position % 3
            }
            Self::MainDiagonal => position * 10,
            Self::AntiDiagonal => (position + 1) * 8,
        }
    }

    pub(crate) const fn cells(self) -> [usize; 9] {
        let (mut cells, mut position) = ([0; 9], 0);
        while position < 9 {
            cells[position] = self.cell(position);
            position += 1;
        }
        cells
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
