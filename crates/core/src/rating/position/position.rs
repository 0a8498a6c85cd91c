//! The marks that are left.

use super::bits::{Cells, cells};
use super::marks::{Mark, Marks};
use super::topology::Topology;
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
        let empty: Cells = (1 << CELLS) - 1;
        let mut position = Self { marks: Marks::by_digit(|_| empty), empty };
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
