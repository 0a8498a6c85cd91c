//! The marks that are left.

use super::bits::{Cells, cells};
use super::geometry::Geometry;
use super::marks::{Mark, Marks};
use crate::geometry::{CELLS, Rules};
use crate::puzzle::Grid;

/// The empty cells and their marks. It is light, so that placing a digit is cheap.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub geometry: &'static Geometry,
    pub marks: Marks,
    pub empty: Cells,
}

impl Board {
    pub fn new(puzzle: &Grid, rules: Rules) -> Self {
        let empty = (1 << CELLS) - 1;
        let marks = Marks::by_digit(|_| empty);
        let mut board = Self { geometry: Geometry::of(rules), marks, empty };
        let clues = Marks::of(puzzle);
        for digit in 0..9 {
            board.place_all(digit, clues[digit]);
        }
        board
    }

    pub fn place(&mut self, mark: Mark) {
        self.place_all(mark.digit(), 1 << mark.cell());
    }

    pub fn place_all(&mut self, digit: usize, places: Cells) {
        self.marks[digit] &= !cells(places).fold(0, |seen, cell| seen | self.geometry.peers[cell]);
        self.empty &= !places;
        self.marks = Marks::by_digit(|digit| self.marks[digit] & !places);
    }

    pub fn is_solved(&self) -> bool {
        self.empty == 0
    }
}
