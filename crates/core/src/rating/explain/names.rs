//! What the cells, digits and units of the canonical form are called in the caller's puzzle.

use std::collections::BTreeSet;
use std::iter;
use std::sync::Arc;

use super::step::Candidate;
use crate::canonical::Mapping;
use crate::geometry::Cell;
use crate::rating::position::{Cells, Fact, Mark, Marks, Nine, Topology, bits, cells};

#[derive(Clone, Debug)]
pub struct Names {
    back: Mapping,
    topology: Arc<Topology>,
}

impl Names {
    pub fn new(back: Mapping, topology: Arc<Topology>) -> Self {
        Self { back, topology }
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.back.cell(Cell::in_grid(cell))
    }

    pub fn digit(&self, digit: usize) -> u8 {
        self.back.digit(digit as u8 + 1)
    }

    pub fn unit(&self, unit: usize) -> String {
        let Topology { names, masks, .. } = &*self.topology;
        let image: Vec<Cell> = self.cell_list(masks[unit]);
        if unit >= names.len() {
            let lines = |line: fn(Cell) -> u8| {
                list(&Vec::from_iter(BTreeSet::from_iter(image.iter().copied().map(line))), "and")
            };
            let (rows, columns) = (lines(Cell::row), lines(Cell::column));
            return format!("the hidden window (rows {rows}, columns {columns})");
        }
        let image: Cells = image.iter().map(|cell| 1 << cell.grid_index()).sum();
        // A region may have the cells of a line, so a unit that stays in place keeps its name.
        let mut choices = iter::once(unit).chain(0..names.len());
        names[choices.find(|&other| masks[other] == image).unwrap_or(unit)].to_string()
    }

    pub fn candidate(&self, mark: Mark) -> Candidate {
        Candidate { cell: self.cell(mark.cell()), digit: self.digit(mark.digit()) }
    }

    pub fn candidates(&self, marks: &Marks) -> Vec<Candidate> {
        sorted(marks.iter().map(|mark| self.candidate(mark)))
    }

    pub fn cell_list(&self, set: Cells) -> Vec<Cell> {
        sorted(cells(set).map(|cell| self.cell(cell)))
    }

    /// Such as `r1c1, r1c2 and r1c5`, with `word` for the "and".
    pub fn cells(&self, set: Cells, word: &str) -> String {
        list(&self.cell_list(set), word)
    }

    pub fn digits(&self, set: Nine, word: &str) -> String {
        list(&sorted(bits(set).map(|digit| self.digit(digit))), word)
    }

    pub fn units(&self, set: u32) -> String {
        list(&sorted(cells(set.into()).map(|unit| self.unit(unit))), "and")
    }

    /// Such as `r1c1 is not 5`.
    pub fn fact(&self, fact: Fact) -> String {
        let Candidate { cell, digit } = self.candidate(fact.mark);
        format!("{cell} is {}{digit}", if fact.is_on { "" } else { "not " })
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// The items with commas between them, but `word` before the last.
pub fn list(items: &[impl ToString], word: &str) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}
