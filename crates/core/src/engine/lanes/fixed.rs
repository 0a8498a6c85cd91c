//! The deducer of diagonal and classic 9×9 puzzles, whose geometry is fixed at compile time.

use super::board::{Board, Cells, Deducer, Ended, Guess, Progress};
use super::chute::{self, Anti, Band, Main, SWEEPS, Stack, census};
use super::vector::Vector;
use super::{folded, guess};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{ALL_DIGITS, Branch, Digits, Node, SMALL};
use crate::engine::plan::Care;
use crate::geometry::{CELLS, Geometry, PlainRules};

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
    fn adopt(&mut self, _: usize, _: &Geometry) {}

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
    fn play(&mut self, busy: LaneSet, progress: &mut Progress<I>) -> Ended {
        // A diagonal's deductions reach across the boxes, so they cannot be folded.
        if self.rules == PlainRules::Classic && folded::fits::<I>(busy) {
            let instructions: I = self.board.none().instructions();
            return apart!(instructions, folded::play(&mut self.board, busy, progress));
        }
        let (candidates, ended) = play_round(&mut self.board, self.rules, busy);
        progress.note(candidates);
        ended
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

/// A round is a few branch-free sweeps of deductions, and then a survey. Only the `busy` lanes hold nodes.
#[inline(always)]
fn play_round<I: Instructions>(
    board: &mut Board<I>,
    rules: PlainRules,
    busy: LaneSet,
) -> (Vector<I>, Ended) {
    board.by_cell(
        #[inline(always)]
        |cells| {
            let mut faults = cells[0].constant(0);
            for number in 0..SWEEPS {
                faults = faults | sweep(cells, rules, number == SWEEPS - 1);
            }
            let (candidates, emptied) = apart!(cells[0].instructions(), census(&cells[..CELLS]));
            let alive = busy & faults.zero_lanes() & !emptied;
            let full = alive & candidates.lanes_equal_to(CELLS as u16);
            // The last deductions may have filled the grid with a clash that no sweep has seen yet.
            let solved = if full == 0 { 0 } else { full & complete_lanes(cells, rules) };
            (candidates, Ended { dead: (busy & !alive) | (full & !solved), solved })
        },
    )
}

/// The result is not zero in the lanes that hit a contradiction.
#[inline(always)]
fn sweep<I: Instructions>(cells: &mut Cells<I>, rules: PlainRules, is_last: bool) -> Vector<I> {
    let mut faults = cells[0].constant(0);
    for band in 0..3 {
        faults = faults | chute::deduce::<I, Band>(&mut cells[band * 27..]);
    }
    match rules {
        PlainRules::Diagonal => {
            faults = faults | chute::deduce_diagonal::<I, Main>(cells);
            faults = faults | chute::deduce_diagonal::<I, Anti>(cells);
            // These deductions cost the most, and making them twice in a round finds little more.
            if is_last {
                chute::narrow_off_diagonal::<I, Main>(cells);
                chute::narrow_off_diagonal::<I, Anti>(cells);
            }
        }
        PlainRules::Classic => {}
    }
    for stack in 0..3 {
        faults = faults | chute::deduce::<I, Stack>(&mut cells[stack * 3..]);
    }
    faults
}

/// The lanes in which every unit has all nine digits.
#[inline(always)]
fn complete_lanes<I: Instructions>(cells: &Cells<I>, rules: PlainRules) -> LaneSet {
    let mut common = match rules {
        PlainRules::Diagonal => {
            chute::diagonal_digits::<I, Main>(cells) & chute::diagonal_digits::<I, Anti>(cells)
        }
        PlainRules::Classic => cells[0].constant(ALL_DIGITS),
    };
    for number in 0..3 {
        common = common & chute::common_digits::<I, Band>(&cells[number * 27..]);
        common = common & chute::common_digits::<I, Stack>(&cells[number * 3..]);
    }
    common.lanes_equal_to(ALL_DIGITS)
}
