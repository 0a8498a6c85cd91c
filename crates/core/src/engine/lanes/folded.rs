//! A round for a few nodes, which would leave most lanes empty.
//!
//! The three bands of a node are deduced independently, and so are its three stacks. Here each has
//! a lane of its own, so a sweep takes two passes in place of six. It deduces exactly what a plain
//! [`round`](super::round) does. A block of eight lanes holds two nodes, `a` and `b`:
//!
//! ```text
//! by band    a0 b0 a1 b1 a2 b2 .. ..     vector 9r + 3s + c: row r of the band, column c of stack s
//! by stack   a0 a1 a2 .. b0 b1 b2 ..     vector 9r + 3b + c: row r of band b, column c of the stack
//! ```

use super::board::{self, Board, TILE};
use super::chute::{self, Band, Orientation};
use super::deducer::Survey;
use super::round::{SWEEPS, census};
use super::vector::{Vector, unrolled};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{ALL_DIGITS, Node, members};
use crate::geometry::{CELLS, PlainRules};

const BAND_CELLS: usize = CELLS / 3;

/// The cells of a band, rounded up to whole tiles.
const TILED_CELLS: usize = BAND_CELLS.next_multiple_of(TILE);

struct FoldedStack;

impl Orientation for FoldedStack {
    const STEPS: [usize; 3] = [1, 3, 9];
    const HIDDEN_SINGLES: bool = chute::Stack::HIDDEN_SINGLES;
}

/// Whether the `busy` lanes can play a folded round.
#[inline(always)]
pub(super) fn fits<I: Instructions>(rules: PlainRules, busy: LaneSet) -> bool {
    match rules {
        PlainRules::Classic => busy.count_ones() as usize <= Vector::<I>::LANES / 4,
        // A diagonal's deductions reach across the chutes.
        PlainRules::Diagonal => false,
    }
}

/// Plays a round under classic rules.
#[inline(always)]
pub(super) fn play<I: Instructions>(board: &mut Board<I>, busy: LaneSet) -> Survey<I> {
    let none = board.none();
    let (mut cells, mut node) = ([none; TILED_CELLS], <Node>::BLANK);
    for (slot, lane) in members(busy).enumerate() {
        board.read_node(lane, &mut node);
        for band in 0..3 {
            board::write(&mut cells, band_lane(slot, band), &node.0[band * BAND_CELLS..]);
        }
    }
    board::transpose(&mut cells);
    let chutes = sweep(&mut cells);
    board::transpose(&mut cells);

    let mut survey = Survey { dead: 0, solved: 0, candidates: none };
    for (slot, lane) in members(busy).enumerate() {
        // Each band overwrites the padding of the one before.
        for band in 0..3 {
            board::read(&cells, band_lane(slot, band), &mut node.0[band * BAND_CELLS..]);
        }
        board.set_node(lane, &node);
        chutes.report(slot, lane, &mut survey);
    }
    survey
}

/// The lane in which the node in `slot` has a band.
#[inline(always)]
const fn band_lane(slot: usize, band: usize) -> usize {
    slot / 2 * TILE + band * 2 + slot % 2
}

/// The state of each chute after a round.
struct Chutes<I: Instructions> {
    /// By band.
    candidates: Vector<I>,
    /// By band and by stack: the lanes with a contradiction, or a unit that lacks a digit.
    faulty: [LaneSet; 2],
    incomplete: [LaneSet; 2],
}

impl<I: Instructions> Chutes<I> {
    #[inline(always)]
    fn report(&self, slot: usize, lane: usize, survey: &mut Survey<I>) {
        let (first, counts) = (band_lane(slot, 0), self.candidates.lanes());
        let candidates = counts[first] + counts[first + 2] + counts[first + 4];
        let any = |[bands, stacks]: [LaneSet; 2]| {
            bands >> first & 0b10101 | stacks >> (slot * 4) & 0b111 != 0
        };
        let is_full = usize::from(candidates) == CELLS;
        let is_dead = any(self.faulty) | is_full & any(self.incomplete);
        survey.dead |= LaneSet::from(is_dead) << lane;
        survey.solved |= LaneSet::from(is_full & !is_dead) << lane;
        survey.candidates.lanes_mut()[lane] = candidates;
    }
}

#[inline(always)]
fn sweep<I: Instructions>(cells: &mut [Vector<I>; TILED_CELLS]) -> Chutes<I> {
    let [mut in_bands, mut in_stacks, mut columns] = [cells[0].constant(0); 3];
    for sweep in 1..=SWEEPS {
        in_bands = in_bands | chute::deduce::<I, Band>(cells);
        apart!(cells[0].instructions(), turn::<I, 2>(cells));
        in_stacks = in_stacks | chute::deduce::<I, FoldedStack>(cells);
        if sweep == SWEEPS {
            columns = chute::common_digits::<I, FoldedStack>(cells);
        }
        apart!(cells[0].instructions(), turn::<I, 3>(cells));
    }
    let (candidates, emptied) = apart!(cells[0].instructions(), census(&cells[..BAND_CELLS]));
    let complete = [chute::common_digits::<I, Band>(cells), columns];
    Chutes {
        candidates,
        faulty: [!in_bands.zero_lanes() | emptied, !in_stacks.zero_lanes()],
        incomplete: [
            !complete[0].lanes_equal_to(ALL_DIGITS),
            !complete[1].lanes_equal_to(ALL_DIGITS),
        ],
    }
}

/// Two perfect shuffles of four vectors turn bands into stacks, and three more turn them back.
#[inline(always)]
fn turn<I: Instructions, const SHUFFLES: usize>(cells: &mut [Vector<I>; TILED_CELLS]) {
    unrolled!(for (ROW, COLUMN) in 3 x 3 {
        let [a, b, c] = const { [ROW * 9 + COLUMN, ROW * 9 + COLUMN + 3, ROW * 9 + COLUMN + 6] };
        let mut group = [cells[a], cells[b], cells[c], cells[c]];
        for _ in 0..SHUFFLES {
            group = board::riffle(group);
        }
        [cells[a], cells[b], cells[c], _] = group;
    });
}
