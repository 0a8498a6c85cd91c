//! Pencil marks, sets of them, and facts about them.

use std::array;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::bits::{Cells, Nine, bits, cells};
use crate::geometry::CELLS;
use crate::puzzle::Grid;

/// The number of different marks.
pub const MARKS: usize = CELLS * 9;

/// A digit that a cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    cell: u8,
    digit: u8,
}

impl Mark {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }

    pub const fn cell(self) -> usize {
        self.cell as usize
    }

    pub const fn digit(self) -> usize {
        self.digit as usize
    }

    /// A number of its own, below [`MARKS`].
    pub const fn index(self) -> usize {
        self.cell() * 9 + self.digit()
    }

    pub const fn on(self) -> Fact {
        Fact { mark: self, is_on: true }
    }

    pub const fn off(self) -> Fact {
        Fact { mark: self, is_on: false }
    }
}

/// That a mark is right (on) or wrong (off).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub mark: Mark,
    pub is_on: bool,
}

impl Fact {
    pub const fn opposite(self) -> Self {
        Self { is_on: !self.is_on, ..self }
    }

    /// A number of its own, below twice [`MARKS`].
    pub const fn index(self) -> usize {
        self.mark.index() * 2 + self.is_on as usize
    }
}

/// A set of marks. Indexing by a digit gives its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks([Cells; 9]);

impl Marks {
    /// The digits that stand in `grid`.
    pub fn of(grid: &Grid) -> Self {
        let mut by_value = [0; 10];
        for (cell, &value) in grid.digits().iter().enumerate() {
            by_value[usize::from(value)] |= 1 << cell;
        }
        Self::by_digit(|digit| by_value[digit + 1])
    }

    pub fn by_digit(cells_of: impl FnMut(usize) -> Cells) -> Self {
        Self(array::from_fn(cells_of))
    }

    /// Each of `digits` in each of `cells`.
    pub fn product(cells: Cells, digits: Nine) -> Self {
        let mut marks = Self::default();
        bits(digits).for_each(|digit| marks[digit] = cells);
        marks
    }

    pub fn insert(&mut self, mark: Mark) {
        self[mark.digit()] |= 1 << mark.cell();
    }

    pub fn contains(&self, mark: Mark) -> bool {
        self[mark.digit()] >> mark.cell() & 1 == 1
    }

    /// The cells that have a mark.
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    /// The digits that have a mark.
    pub fn digits(&self) -> Nine {
        (0..9).fold(0, |digits, digit| digits | Nine::from(self[digit] != 0) << digit)
    }

    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    /// The cells that have just `N` marks.
    pub fn cells_with<const N: usize>(&self) -> Cells {
        let (mut at_least, mut more) = ([0; N], 0);
        for cells in self.0 {
            let mut carry = cells;
            for reached in &mut at_least {
                (*reached, carry) = (*reached | carry, *reached & cells);
            }
            more |= carry;
        }
        at_least[N - 1] & !more
    }

    pub fn iter(&self) -> impl Iterator<Item = Mark> {
        (0..9).flat_map(|digit| cells(self[digit]).map(move |cell| Mark::new(cell, digit)))
    }
}

impl From<Mark> for Marks {
    fn from(mark: Mark) -> Self {
        Self::product(1 << mark.cell(), 1 << mark.digit())
    }
}

impl Index<usize> for Marks {
    type Output = Cells;

    fn index(&self, digit: usize) -> &Cells {
        &self.0[digit]
    }
}

impl IndexMut<usize> for Marks {
    fn index_mut(&mut self, digit: usize) -> &mut Cells {
        &mut self.0[digit]
    }
}

impl BitAnd for Marks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] & other[digit])
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] | other[digit])
    }
}

impl Sub for Marks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] & !other[digit])
    }
}
