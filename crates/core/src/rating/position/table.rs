//! The marks that are left, and their index by cell and by unit.

use std::ops::Deref;
use std::{array, iter};

use super::marks::{ALL_CELLS, ALL_NINE, Cells, Mark, Marks, Nine, bits, cells};
use super::topology::{MOST_UNITS, Topology};
use crate::geometry::CELLS;
use crate::puzzle::Grid;

/// The empty cells and their marks. It is light, so that placing a digit is cheap.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub marks: Marks,
    pub empty: Cells,
}

impl Position {
    /// Every mark that the `givens` do not rule out.
    pub fn new(givens: &Grid, topology: &Topology) -> Self {
        let mut position = Self { marks: Marks::by_digit(|_| ALL_CELLS), empty: ALL_CELLS };
        let givens = Marks::of(givens);
        for digit in 0..9 {
            position.place_all(digit, givens[digit], topology);
        }
        position
    }

    pub fn place(&mut self, mark: Mark, topology: &Topology) {
        self.place_all(mark.digit(), 1 << mark.cell(), topology);
    }

    pub fn place_all(&mut self, digit: usize, places: Cells, topology: &Topology) {
        self.marks[digit] &= !cells(places).fold(0, |seen, cell| seen | topology.peers[cell]);
        self.empty &= !places;
        self.marks = Marks::by_digit(|digit| self.marks[digit] & !places);
    }

    pub fn is_solved(&self) -> bool {
        self.empty == 0
    }
}

/// Nine marks of which just one is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The digits of a cell.
    Cell(u8),
    /// The places of a digit in a unit.
    Unit { unit: u8, digit: u8 },
}

impl Group {
    pub const fn cell(cell: usize) -> Self {
        Self::Cell(cell as u8)
    }

    pub const fn unit(unit: usize, digit: usize) -> Self {
        Self::Unit { unit: unit as u8, digit: digit as u8 }
    }
}

/// A position, and what is left of each [`Group`].
#[derive(Clone, Debug)]
pub struct MarkTable<'a> {
    pub topology: &'a Topology,
    position: Position,
    /// The digits of each cell.
    pub digits: [Nine; CELLS],
    /// The spots of each digit, by unit and then by digit.
    pub spots: [[Nine; 9]; MOST_UNITS],
    /// For each unit, the digits that may be in a pattern there: all of them, but in a
    /// [`fork`](Self::fork) only those that have lost a spot since.
    pub changed: [Nine; MOST_UNITS],
}

impl<'a> MarkTable<'a> {
    pub fn new(position: &Position, topology: &'a Topology) -> Self {
        let mut table = Self {
            topology,
            position: *position,
            digits: [0; CELLS],
            spots: [[0; 9]; MOST_UNITS],
            changed: [ALL_NINE; MOST_UNITS],
        };
        for digit in 0..9 {
            for cell in cells(position.marks[digit]) {
                table.digits[cell] |= 1 << digit;
                for home in &topology.homes[cell] {
                    table.spots[home.unit][digit] |= home.spot;
                }
            }
        }
        table
    }

    /// A copy in which to follow an assumption. Patterns are looked for only where the copy comes to
    /// differ, so this table must have none of the kinds that will be looked for.
    pub fn fork(&self) -> Self {
        Self { changed: [0; MOST_UNITS], ..*self }
    }

    /// Removes `mark`, and tells whether it was the last of some group.
    #[inline]
    pub fn remove(&mut self, mark: Mark) -> bool {
        let (cell, digit) = (mark.cell(), mark.digit());
        self.position.marks[digit] &= !(1 << cell);
        self.digits[cell] &= !(1 << digit);
        let mut was_last = self.digits[cell] == 0;
        for home in &self.topology.homes[cell] {
            self.spots[home.unit][digit] &= !home.spot;
            self.changed[home.unit] |= 1 << digit;
            was_last |= self.spots[home.unit][digit] == 0;
        }
        was_last
    }

    /// The digits of each cell along a unit.
    pub fn digits_along(&self, unit: usize) -> [Nine; 9] {
        array::from_fn(|spot| self.digits[self.topology.cell(unit, spot)])
    }

    /// The digits that some cells have between them.
    pub fn digits_in(&self, set: Cells) -> Nine {
        cells(set).fold(0, |digits, cell| digits | self.digits[cell])
    }

    /// The spots of a unit's empty cells.
    pub fn open_spots(&self, unit: usize) -> Nine {
        self.spots[unit].iter().fold(0, |open, spots| open | spots)
    }

    pub fn groups(&self) -> impl Iterator<Item = Group> + use<'a> {
        let in_unit = |unit| (0..9).map(move |digit| Group::unit(unit, digit));
        cells(self.empty).map(Group::cell).chain(self.topology.all_units().flat_map(in_unit))
    }

    /// The groups that `mark` is in, with its cell first.
    #[inline]
    pub fn groups_of(&self, mark: Mark) -> impl Iterator<Item = Group> + use<'a> {
        let homes = self.topology.homes[mark.cell()].iter();
        let in_units = homes.map(move |home| Group::unit(home.unit, mark.digit()));
        iter::once(Group::cell(mark.cell())).chain(in_units)
    }

    /// The marks that are left in a group.
    #[inline]
    pub fn members(&self, group: Group) -> impl Iterator<Item = Mark> + Clone {
        bits(self.left_in(group)).map(move |index| match group {
            Group::Cell(cell) => Mark::new(cell.into(), index),
            Group::Unit { unit, digit } => {
                Mark::new(self.topology.cell(unit.into(), index), digit.into())
            }
        })
    }

    /// The digits or spots that are left in a group.
    #[inline]
    pub fn left_in(&self, group: Group) -> Nine {
        match group {
            Group::Cell(cell) => self.digits[usize::from(cell)],
            Group::Unit { unit, digit } => self.spots[usize::from(unit)][usize::from(digit)],
        }
    }

    /// Adds all nine marks of a group to `marks`.
    pub fn add_group(&self, group: Group, marks: &mut Marks) {
        match group {
            Group::Cell(cell) => (0..9).for_each(|digit| marks[digit] |= 1 << cell),
            Group::Unit { unit, digit } => {
                marks[digit.into()] |= self.topology.masks[usize::from(unit)];
            }
        }
    }
}

impl Deref for MarkTable<'_> {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}
