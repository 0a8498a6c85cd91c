//! What the [`search`](super::search) needs of the rules.

use super::plan::Branch;
use super::vector::Vector;
use crate::engine::backend::{Instructions, LaneSet};
use crate::engine::node::{Digits, Node, Solution, lowest};
use crate::engine::searcher::Care;
use crate::engine::searcher::Searcher;

/// The state of the lanes after a round.
pub(super) struct Survey<I: Instructions> {
    /// The lanes whose node has no solution.
    pub(super) dead: LaneSet,
    /// The lanes whose node is a solution.
    pub(super) solved: LaneSet,
    /// The number of candidates left in each lane.
    pub(super) candidates: Vector<I>,
}

/// A candidate to try. The search comes back to the node without it.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) cell: usize,
    pub(super) digit: Digits,
}

impl Guess {
    #[inline(always)]
    pub(super) fn lowest_of<const N: usize>(node: &Node<N>, cell: usize) -> Self {
        Self { cell, digit: lowest(node.0[cell]) }
    }
}

/// Holds a node in each lane, and narrows them all at once. Its methods must be
/// `#[inline(always)]`, and what they find for a node must not depend on the other lanes.
pub(super) trait Deducer<I: Instructions> {
    /// A lane guesses once a round removes no more candidates than this. Riding on to the fixpoint
    /// would cost more rounds than the spared guesses are worth.
    fn stall(&self) -> u16;

    /// Gives `lane` the geometry of root number `search`.
    fn adopt(&mut self, lane: usize, searcher: Searcher<'_>, search: usize);

    fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>);

    /// Leaves the padding of `node` zero, if it was.
    fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>);

    fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits;

    /// Plays a round. Only the `busy` lanes hold nodes.
    fn play(&mut self, busy: LaneSet) -> Survey<I>;

    /// The guess that promises the smallest tree for `branch`, which stalled in `lane`.
    fn best_guess<const N: usize>(&self, lane: usize, branch: &Branch<N>, care: Care) -> Guess;

    /// Reads a lane that has one candidate in every cell.
    #[inline(always)]
    fn read_solution<const N: usize>(&self, lane: usize, solution: &mut Solution<N>) {
        let mut node: Node<N> = Node::BLANK;
        self.read_node(lane, &mut node);
        node.write_solution(solution);
    }
}
