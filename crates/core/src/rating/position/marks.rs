//! Sets of cells and digits as bits, and pencil marks.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Range, Sub};
use std::{array, iter};

use crate::geometry::CELLS;
use crate::puzzle::Grid;

/// A set of cells.
pub type Cells = u128;

pub const ALL_CELLS: Cells = (1 << CELLS) - 1;

/// A set of units.
pub type Units = u64;

/// The set of the units in `range`.
pub const fn unit_set(range: Range<usize>) -> Units {
    (1 << range.end) - (1 << range.start)
}

/// A set of digits, or of the spots along a unit.
pub type Nine = u16;

pub const ALL_NINE: Nine = 0x1ff;

pub fn cells(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let cell = (set != 0).then(|| first_cell(set))?;
        set &= set - 1;
        Some(cell)
    })
}

/// The first cell of a set that is not empty.
pub const fn first_cell(set: Cells) -> usize {
    set.trailing_zeros() as usize
}

pub const fn has_several(set: Cells) -> bool {
    set & set.wrapping_sub(1) != 0
}

pub fn units(set: Units) -> impl Iterator<Item = usize> {
    cells(set.into())
}

pub fn bits(mut set: Nine) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// The size of a set. The baseline x86-64 has no instruction for it, so it is looked up.
pub fn count(set: Nine) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut set) = ([0; 512], 0);
        while set < counts.len() {
            counts[set] = set.count_ones() as u8;
            set += 1;
        }
        counts
    };
    COUNTS[usize::from(set) % COUNTS.len()].into()
}

/// Visits each choice of `size` sets whose union has `size` members. Sets of fewer than two members
/// are never chosen. `visit` is given the indices of the chosen sets, and their union.
#[inline(always)]
pub fn subsets(sets: &[Nine; 9], size: usize, mut visit: impl FnMut(Nine, Nine)) {
    if size == 2 {
        return twins(sets, visit);
    }
    let fits = |index: usize| Nine::from((2..=size).contains(&count(sets[index])));
    let choices = (0..9).fold(0, |choices, index| choices | fits(index) << index);
    if count(choices) >= size {
        extend_subset(sets, size, choices, (0, 0), &mut visit);
    }
}

/// [`subsets`] of size 2, which nested chains ask for all the time: two equal sets of two.
#[inline(always)]
fn twins(sets: &[Nine; 9], mut visit: impl FnMut(Nine, Nine)) {
    let mut pairs: Nine =
        (0..9).rfold(0, |all, index| all * 2 + Nine::from(count(sets[index]) == 2));
    while pairs & pairs.wrapping_sub(1) != 0 {
        let first = pairs.trailing_zeros() as usize;
        pairs &= pairs - 1;
        for second in bits(pairs).filter(|&second| sets[second] == sets[first]) {
            visit(1 << first | 1 << second, sets[first]);
        }
    }
}

fn extend_subset(
    sets: &[Nine; 9],
    size: usize,
    mut choices: Nine,
    (chosen, union): (Nine, Nine),
    visit: &mut impl FnMut(Nine, Nine),
) {
    let missing = size - count(chosen);
    while count(choices) >= missing {
        let index = choices.trailing_zeros() as usize;
        choices &= choices - 1;
        let (chosen, union) = (chosen | 1 << index, union | sets[index]);
        if missing == 1 && count(union) == size {
            visit(chosen, union);
        } else if missing > 1 && count(union) <= size {
            extend_subset(sets, size, choices, (chosen, union), visit);
        }
    }
}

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

    /// A number below [`MARKS`] that no other mark has.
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

    /// A number below twice [`MARKS`] that no other fact has.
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
