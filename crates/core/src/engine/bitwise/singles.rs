//! Naked and hidden singles, in all nodes of a batch at once.

use std::ops::Range;

use super::node_set::NodeSet;
use super::table::{Candidate, Table};
use super::units::{CellUnits, UNITS};
use crate::engine::backend::{Instructions, apart};

/// A cell that does not have one and the same digit in all nodes.
pub(super) struct OpenCell {
    pub(super) units: CellUnits,
    /// Where its candidates are in the table.
    pub(super) rows: Range<usize>,
    /// The nodes in which it has one candidate, which its groups know of.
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
