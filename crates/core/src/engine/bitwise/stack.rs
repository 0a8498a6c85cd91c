//! The nodes that a count has yet to visit, in depth-first order.

use std::ops::Range;

use super::node_set;
use super::node_set::{HALF, HalfSet, Move, NodeSet};
use crate::engine::node::{Branch, Node, members};
use crate::geometry::CELLS;

/// What a round has left.
struct Layer {
    table: Table,
    /// The nodes that have yet to be taken.
    left: Range<usize>,
}

/// The nodes that have been taken for a round.
pub(super) struct Parents {
    /// For each cell and digit, the nodes that have that candidate.
    pub(super) holders: Vec<[HalfSet; 9]>,
    /// No other candidate has a holder.
    pub(super) union: Node,
}

pub(crate) struct Stack {
    /// The last is visited first.
    layers: Vec<Layer>,
    /// These come after all layers, and in order.
    waiting: std::vec::IntoIter<Branch>,
}

impl Stack {
    pub(crate) fn new(frontier: Vec<Branch>) -> Self {
        Self { layers: Vec::new(), waiting: frontier.into_iter() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.waiting.len() == 0
    }

    /// Takes away about half of the work: the oldest layer unless it is the only one, and the later
    /// half of the branches.
    pub(crate) fn split_off(&mut self) -> Self {
        let layers = self.layers.drain(..usize::from(self.layers.len() > 1)).collect();
        let mut waiting: Vec<Branch> = std::mem::take(&mut self.waiting).collect();
        let later = waiting.split_off(waiting.len().div_ceil(2));
        self.waiting = waiting.into_iter();
        Self { layers, waiting: later.into_iter() }
    }

    pub(crate) fn into_frontier(self) -> Vec<Branch> {
        let nodes = |Layer { table, left }| left.map(move |index| Branch::new(table.node(index)));
        self.layers.into_iter().rev().flat_map(nodes).chain(self.waiting).collect()
    }

    /// Pushes the nodes of `table` that are `kept`.
    #[inline(always)]
    pub(super) fn push(&mut self, mut table: Table, kept: NodeSet) {
        if !kept.is_empty() {
            node_set::pack(&mut table.holders, kept);
            self.layers.push(Layer { table, left: 0..kept.len() });
        }
    }

    /// Moves as many nodes as fit into `parents`, which must have none. Returns their number.
    #[inline(always)]
    pub(super) fn pop(&mut self, parents: &mut Parents) -> usize {
        let mut taken = 0;
        while taken < HALF {
            if let Some(Layer { table, left }) = self.layers.last_mut() {
                let end = left.end.min(left.start + HALF - taken);
                parents.copy(table, left.start..end, taken);
                (taken, left.start) = (taken + end - left.start, end);
                self.layers.pop_if(|layer| layer.left.is_empty());
            } else if let Some(branch) = self.waiting.next() {
                parents.insert(&branch.node, taken);
                taken += 1;
            } else {
                break;
            }
        }
        taken
    }
}

impl Parents {
    pub(super) fn new() -> Self {
        Self { holders: vec![Default::default(); CELLS], union: Node::BLANK }
    }

    #[inline(always)]
    fn copy(&mut self, table: &Table, nodes: Range<usize>, to: usize) {
        for some in Move::all(nodes, to) {
            for (candidate, holders) in table.candidates.iter().zip(&table.holders) {
                some.copy(holders, &mut self.holders[candidate.cell()][candidate.digit()]);
            }
        }
        self.widen(&table.union);
    }

    fn insert(&mut self, node: &Node, index: usize) {
        for (holders, &digits) in self.holders.iter_mut().zip(&node.0) {
            members(digits).for_each(|digit| holders[digit].insert(index));
        }
        self.widen(node);
    }

    #[inline(always)]
    fn widen(&mut self, node: &Node) {
        for (union, digits) in self.union.0.iter_mut().zip(&node.0) {
            *union |= digits;
        }
    }
}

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

/// Nodes, stored by candidate: a row for each candidate that any of the nodes has.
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
