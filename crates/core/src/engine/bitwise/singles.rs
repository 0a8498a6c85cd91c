//! Naked and hidden singles, in all nodes of a batch at once.

use std::ops::Range;

use super::node_set::NodeSet;
use super::stack::{Candidate, Table};
use crate::engine::backend::{Instructions, apart};
use crate::geometry::{CELLS, PlainRules};

/// A cell that is unsolved in some node, or whose digit differs from node to node.
pub(super) struct OpenCell {
    pub(super) units: CellUnits,
    /// Where its candidates are in the table.
    pub(super) rows: Range<usize>,
    /// The nodes in which it is down to one digit, and has marked that digit as placed in its units.
    pub(super) placed: NodeSet,
}

/// What is known of one digit in one unit.
#[derive(Clone, Copy)]
pub(super) struct Group {
    /// The nodes in which it is placed.
    pub(super) placed: NodeSet,
    /// The nodes in which a [`TALLY`] has met it at least once, and at least twice.
    pub(super) once: NodeSet,
    pub(super) twice: NodeSet,
}

/// By unit and digit.
pub(super) type Groups = [[Group; 9]];

// The kinds of pass. They are numbers because an enum cannot be a const parameter.
/// Places naked singles.
pub(super) const NAKED: u8 = 0;
/// Also counts the cells that are left to each group.
pub(super) const TALLY: u8 = 1;
/// Also places the hidden singles that the tally has shown.
pub(super) const HIDDEN: u8 = 2;

/// Narrows each cell in turn, and places it where one digit is left. Returns the nodes in which no
/// cell is empty.
///
/// A cell loses the digits of its placed peers just before it is placed itself. So placed cells
/// never clash, and a node with every cell placed is a solution.
#[inline(always)]
pub(super) fn pass<const KIND: u8>(
    instructions: impl Instructions,
    cells: &mut [OpenCell],
    table: &mut Table,
    groups: &mut Groups,
) -> NodeSet {
    let alive = apart!(instructions, visit_all::<KIND>(cells, table, groups));
    // The next pass goes the other way, so that a single soon reaches the cells before it.
    cells.reverse();
    alive
}

#[inline(always)]
fn visit_all<const KIND: u8>(
    cells: &mut [OpenCell],
    table: &mut Table,
    groups: &mut Groups,
) -> NodeSet {
    let (mut alive, groups) = (NodeSet::ALL, &mut groups[..UNITS]);
    for cell in cells {
        let candidates = &table.candidates[cell.rows.clone()];
        let holders = &mut table.holders[cell.rows.clone()];
        let filled = match cell.units.len {
            3 => visit::<KIND, 3>(cell, candidates, holders, groups),
            4 => visit::<KIND, 4>(cell, candidates, holders, groups),
            _ => visit::<KIND, 5>(cell, candidates, holders, groups),
        };
        alive = alive & filled;
    }
    alive
}

/// Visits a cell that lies in `N` units. Returns the nodes in which it is not empty.
#[inline(always)]
fn visit<const KIND: u8, const N: usize>(
    cell: &mut OpenCell,
    candidates: &[Candidate],
    holders: &mut [NodeSet],
    groups: &mut Groups,
) -> NodeSet {
    let units: [usize; N] = std::array::from_fn(|index| cell.units.numbers[index].into());
    let [mut once, mut twice, mut has_hidden] = [NodeSet::NONE; 3];
    if KIND == HIDDEN {
        for (candidate, &held) in candidates.iter().zip(&*holders) {
            let mut has_other_cells = NodeSet::ALL;
            for &unit in &units {
                has_other_cells = has_other_cells & groups[unit][candidate.digit()].twice;
            }
            has_hidden = has_hidden | held.without(has_other_cells);
        }
    }
    // A digit goes if a peer has taken it, or if another digit of the cell is a hidden single.
    for (candidate, held) in candidates.iter().zip(&mut *holders) {
        let (mut taken, mut displaced) = (NodeSet::NONE, has_hidden);
        for &unit in &units {
            let group = &groups[unit][candidate.digit()];
            taken = taken | group.placed;
            if KIND == HIDDEN {
                displaced = displaced & group.twice;
            }
        }
        *held = held.without((taken | displaced).without(cell.placed));
        (twice, once) = (twice | once & *held, once | *held);
    }
    cell.placed = once.without(twice);
    for (candidate, &held) in candidates.iter().zip(&*holders) {
        let single = held.without(twice);
        for &unit in &units {
            let group = &mut groups[unit][candidate.digit()];
            group.placed = group.placed | single;
            if KIND == TALLY {
                (group.twice, group.once) = (group.twice | group.once & held, group.once | held);
            }
        }
    }
    once
}

/// The most units under any rules.
pub(super) const UNITS: usize = PlainRules::Diagonal.unit_list().len();

/// The centre lies in a row, a column, a box and both diagonals.
const MOST_A_CELL: usize = 5;

/// The units of one cell, by their places in [`PlainRules::units`].
#[derive(Clone, Copy)]
pub(super) struct CellUnits {
    pub(super) numbers: [u8; MOST_A_CELL],
    pub(super) len: u8,
}

impl CellUnits {
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.len.into()].iter().map(|&number| number.into())
    }

    #[inline(always)]
    pub(super) fn is_on_diagonal(&self) -> bool {
        self.len > 3
    }
}

/// Each cell with its units, in the order in which to guess. Those with the most units come first,
/// as in the lanes.
pub(super) fn cells_in_order(rules: PlainRules) -> Vec<(usize, CellUnits)> {
    let none = CellUnits { numbers: [0; MOST_A_CELL], len: 0 };
    let mut cells: Vec<(usize, CellUnits)> = (0..CELLS).map(|cell| (cell, none)).collect();
    for (number, unit) in (0..).zip(rules.units()) {
        for cell in unit.indices() {
            let units = &mut cells[cell].1;
            units.numbers[usize::from(units.len)] = number;
            units.len += 1;
        }
    }
    cells.sort_by_key(|(_, units)| std::cmp::Reverse(units.len));
    cells
}
