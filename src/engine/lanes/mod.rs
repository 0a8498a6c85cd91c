//! Depth-first search with a different node in each vector lane.
//!
//! [`search`] drives it: a [`round`] applies the deductions of [`chute`] and [`diagonal`] to the
//! whole [`board`] at once, and a lane that stalls guesses at the cell that [`branch`] picks.

mod board;
mod branch;
mod chute;
mod diagonal;
mod round;
mod search;
mod vector;

use std::time::Duration;

use super::backend::{Instructions, Kernel};
use super::node::Node;
use super::{Finding, Searcher};
use crate::puzzle::Grid;

/// Where searches start.
#[derive(Clone, Copy)]
pub(super) enum Roots<'a> {
    /// A search for each puzzle.
    Puzzles(&'a [Grid]),
    /// A search for each node.
    Nodes(&'a [Node]),
    /// One search through all of the nodes.
    Frontier(&'a [Node]),
}

impl Roots<'_> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Puzzles(puzzles) => puzzles.len(),
            Self::Nodes(nodes) => nodes.len(),
            Self::Frontier(nodes) => nodes.len().min(1),
        }
    }

    /// The node at which search number `index` starts.
    #[inline(always)]
    pub(super) fn node(self, index: usize) -> Node {
        match self {
            Self::Puzzles(puzzles) => Node::new(&puzzles[index]),
            Self::Nodes(nodes) | Self::Frontier(nodes) => nodes[index],
        }
    }
}

/// The order in which a search tries cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Whichever makes the tree small.
    Fastest,
    /// Reading order, in one lane, so that the first solution found is the smallest.
    Ascending,
}

/// A batch of searches.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) roots: Roots<'a>,
    pub(super) searcher: &'a Searcher<'a>,
    pub(super) order: Order,
    /// A search ends when it has this many solutions.
    pub(super) limit: u64,
    /// A search is set aside when it has guessed this often.
    pub(super) budget: u64,
    /// Whether to report every solution.
    pub(super) lists: bool,
    /// No search starts after this long.
    pub(super) quantum: Duration,
}

/// The results of a [`Plan`].
pub(super) struct Report {
    /// What each search that started found, in order. There is at least one, given any root.
    pub(super) findings: Vec<Finding>,
    /// The searches that ran out of budget, each with the nodes that it had yet to visit.
    pub(super) set_aside: Vec<(usize, Vec<Node>)>,
    pub(super) listed: Vec<Grid>,
}

impl Plan<'_> {
    pub(super) fn search(self) -> Report {
        self.searcher.settings.backend.run(self)
    }
}

impl Kernel for Plan<'_> {
    type Output = Report;

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Report {
        search::run(instructions, self)
    }
}
