//! What the lanes are asked, and what they answer.

use std::time::Duration;

use crate::engine::finding::{Finding, Ratio};
use crate::engine::node::{LARGE, Node, SMALL, Solution};
use crate::engine::searcher::Searcher;
use crate::geometry::CELLS;
use crate::puzzle::{Grid, Puzzle};

/// A part of a search tree that has yet to be visited.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch<const N: usize = SMALL> {
    pub(crate) node: Node<N>,
    /// The number of candidates that `node` had after its latest round.
    pub(super) candidates: u16,
}

impl<const N: usize> Branch<N> {
    /// The candidates that a node is taken to have had before its first round.
    pub(super) const ALL_CANDIDATES: u16 =
        if N == SMALL { 9 * CELLS as u16 } else { 16 * LARGE as u16 };

    #[inline(always)]
    pub(crate) const fn new(node: Node<N>) -> Self {
        Self { node, candidates: Self::ALL_CANDIDATES }
    }

    /// The same branches in nodes with other room.
    pub(crate) fn resize_all<const M: usize>(branches: &[Branch<M>]) -> Vec<Self> {
        branches
            .iter()
            .map(|it| Self { node: it.node.resized(), candidates: it.candidates })
            .collect()
    }
}

/// Where searches start.
#[derive(Clone, Copy)]
pub(crate) enum Roots<'a, const N: usize> {
    /// A search for each puzzle.
    Puzzles(&'a [&'a Puzzle]),
    /// A search for each grid.
    Grids(&'a [Grid]),
    /// A search for each node.
    Nodes(&'a [Node<N>]),
    /// One search through all of the branches, which are started in order.
    Frontier(&'a [Branch<N>]),
}

impl<'a, const N: usize> Roots<'a, N> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Puzzles(puzzles) => puzzles.len(),
            Self::Grids(grids) => grids.len(),
            Self::Nodes(nodes) => nodes.len(),
            Self::Frontier(branches) => branches.len(),
        }
    }

    /// The root, if it is nothing but 9×9 givens.
    #[inline(always)]
    pub(super) fn grid(self, index: usize) -> Option<&'a Grid> {
        match self {
            Self::Puzzles(puzzles) if puzzles[index].marks().is_none() => {
                puzzles[index].givens().as_grid()
            }
            Self::Grids(grids) => Some(&grids[index]),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn node(self, index: usize) -> Node<N> {
        match self {
            Self::Puzzles(puzzles) => Node::of_puzzle(puzzles[index]),
            Self::Grids(grids) => Node::new(&grids[index]),
            Self::Nodes(nodes) => nodes[index],
            Self::Frontier(branches) => branches[index].node,
        }
    }
}

/// The order in which a search tries cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Whichever makes the tree small.
    Fastest,
    /// Reading order, in one lane, so that the first solution found is the smallest.
    Ascending,
    /// Ascending while most of the searches so far have reached their limit, and else fastest.
    Adaptive,
}

/// A batch of searches.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a, const N: usize> {
    pub(crate) searcher: Searcher<'a>,
    pub(crate) roots: Roots<'a, N>,
    pub(crate) order: Order,
    /// Whether to report every solution, in [`Report::listed`].
    pub(crate) lists: bool,
    /// A search ends when it has this many solutions.
    pub(crate) limit: u64,
    /// A search in the fastest order is set aside when it has guessed this often.
    pub(crate) budget: u64,
    /// No search starts after this long.
    pub(crate) quantum: Duration,
}

impl<'a, const N: usize> Plan<'a, N> {
    /// A plan to visit up to `limit` solutions below every root, in the fastest order.
    pub(crate) fn new(
        searcher: Searcher<'a>,
        roots: Roots<'a, N>,
        limit: u64,
        budget: u64,
    ) -> Self {
        let (order, lists, quantum) = (Order::Fastest, false, Duration::MAX);
        Self { searcher, roots, order, lists, limit, budget, quantum }
    }
}

/// The results of a [`Plan`].
#[derive(Default)]
pub(crate) struct Report<const N: usize> {
    /// What each search that started found, in order. There is at least one, given any root.
    pub(crate) findings: Vec<Finding<N>>,
    /// The searches that ran out of budget, each with the branches that it had yet to visit.
    pub(crate) set_aside: Vec<(usize, Vec<Branch<N>>)>,
    pub(crate) listed: Vec<Solution<N>>,
}

impl<const N: usize> Report<N> {
    /// The finding of a plan with one search, and the branches that it has yet to visit.
    pub(crate) fn only(&mut self) -> (Finding<N>, Vec<Branch<N>>) {
        let frontier = self.set_aside.pop().map_or_else(Vec::new, |(_, frontier)| frontier);
        (self.findings.pop().unwrap_or(Finding::NOTHING), frontier)
    }

    /// Charges `time` to the searches in proportion to their work.
    pub(super) fn share(&mut self, time: Duration) {
        let work: u64 = self.findings.iter().map(|finding| finding.effort.work).sum();
        let per_step = Ratio::new(time.as_nanos() as u64, work);
        for Finding { effort, .. } in &mut self.findings {
            effort.nanos = per_step.times(effort.work);
        }
    }
}
