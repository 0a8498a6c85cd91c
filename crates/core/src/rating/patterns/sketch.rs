//! Positions for tests, drawn by rubbing marks out of an empty grid.

use std::sync::Arc;

use crate::geometry::{Geometry, Rules, Size};
use crate::puzzle::Grid;
use crate::rating::deduction::{Effect, Findings};
use crate::rating::position::{Mark, MarkTable, Marks, Position, Topology};
use crate::rating::scale::Rating;

/// Reads a list such as `5 r1c23, 67 r45c9`: each of the digits, in each of the rows and columns.
pub fn marks(text: &str) -> Marks {
    let mut marks = Marks::default();
    for item in text.split_terminator(", ") {
        let parts: Vec<&str> = item.split(['r', 'c']).map(str::trim).collect();
        let numbers = |part: usize| parts[part].bytes().map(|byte| usize::from(byte - b'1'));
        for cell in numbers(1).flat_map(|row| numbers(2).map(move |column| row * 9 + column)) {
            numbers(0).for_each(|digit| marks.insert(Mark::new(cell, digit)));
        }
    }
    marks
}

/// A grid with no digit placed, and with all marks but those `gone`.
pub struct Sketch(Position, Arc<Topology>);

impl Sketch {
    pub fn new(rules: impl Into<Rules>, gone: &str) -> Self {
        let topology = Topology::of(&Geometry::new(Size::NINE, rules.into()).unwrap());
        let mut position = Position::new(&Grid::EMPTY, &topology);
        position.marks = position.marks - marks(gone);
        Self(position, topology)
    }

    pub fn classic(gone: &str) -> Self {
        Self::new(Rules::Classic, gone)
    }

    /// Asserts that `find` places just these marks, and removes none.
    #[track_caller]
    pub fn places(&self, find: impl Fn(&MarkTable, &mut Findings), expected: &str) {
        assert_eq!(self.effects(find), (marks(expected), Marks::default()));
    }

    /// Asserts that `find` removes just these marks, and places none.
    #[track_caller]
    pub fn removes(&self, find: impl Fn(&MarkTable, &mut Findings), expected: &str) {
        assert_eq!(self.effects(find), (Marks::default(), marks(expected)));
    }

    fn effects(&self, find: impl Fn(&MarkTable, &mut Findings)) -> (Marks, Marks) {
        let (mut placed, mut removed) = (Marks::default(), Marks::default());
        let mut findings = Findings::new(Rating::MAX);
        find(&MarkTable::new(&self.0, &self.1), &mut findings);
        for deduction in findings.finish() {
            match deduction.effect {
                Effect::Place(mark) => placed.insert(mark),
                Effect::Remove(marks) => removed = removed | marks,
            }
        }
        (placed, removed)
    }
}
