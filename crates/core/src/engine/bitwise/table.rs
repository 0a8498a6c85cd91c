//! Nodes, stored by candidate.

use super::node_set::NodeSet;
use crate::engine::node::Node;

/// A digit in a cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    cell: u8,
    digit: u8,
}

impl Candidate {
    /// Digits count from 0.
    #[inline(always)]
    pub(super) fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.cell.into()
    }

    #[inline(always)]
    pub(super) fn digit(self) -> usize {
        self.digit.into()
    }
}

/// A row for each candidate that any of the nodes has.
pub(super) struct Table {
    /// The candidates of all rows.
    pub(super) union: Node,
    pub(super) candidates: Vec<Candidate>,
    /// For each row, the nodes that have its candidate.
    pub(super) holders: Vec<NodeSet>,
}

impl Table {
    pub(super) fn node(&self, index: usize) -> Node {
        let mut node = Node::BLANK;
        for (candidate, holders) in self.candidates.iter().zip(&self.holders) {
            node.0[candidate.cell()] |= u16::from(holders.contains(index)) << candidate.digit();
        }
        node
    }
}
