//! The deducer of diagonal and classic 9×9 puzzles, whose geometry is fixed at compile time.

use super::board::Board;
use super::deducer::{Deducer, Guess, Survey};
use super::plan::Branch;
use super::{folded, guess, round};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{Digits, Node, SMALL};
use crate::engine::searcher::Care;
use crate::engine::searcher::Searcher;
use crate::geometry::PlainRules;

pub(super) struct Fixed<I: Instructions> {
    board: Board<I>,
    rules: PlainRules,
}

impl<I: Instructions> Fixed<I> {
    #[inline(always)]
    pub(super) fn new(instructions: I, rules: PlainRules) -> Self {
        Self { board: Board::new(instructions), rules }
    }
}

impl<I: Instructions> Deducer<I> for Fixed<I> {
    #[inline(always)]
    fn stall(&self) -> u16 {
        16
    }

    #[inline(always)]
    fn adopt(&mut self, _: usize, _: Searcher<'_>, _: usize) {}

    #[inline(always)]
    fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>) {
        self.board.set_node(lane, node);
    }

    #[inline(always)]
    fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>) {
        self.board.read_node(lane, node);
    }

    #[inline(always)]
    fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits {
        self.board.candidates_mut(lane, cell)
    }

    #[inline(always)]
    fn play(&mut self, busy: LaneSet) -> Survey<I> {
        if folded::fits::<I>(self.rules, busy) {
            folded::play(&mut self.board, busy)
        } else {
            round::play(&mut self.board, self.rules, busy)
        }
    }

    #[inline(always)]
    fn best_guess<const N: usize>(&self, _: usize, branch: &Branch<N>, care: Care) -> Guess {
        let Branch { ref node, candidates } = *branch;
        let (none, cells) = (self.board.none(), node.0.first_chunk().unwrap_or(&[0; SMALL]));
        let cell = apart!(
            none.instructions(),
            guess::most_influential(none, cells, candidates, self.rules, care)
        );
        Guess::lowest_of(node, cell)
    }
}
