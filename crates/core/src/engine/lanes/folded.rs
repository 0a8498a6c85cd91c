//! Rounds for a few classic nodes, which would leave most lanes empty.
//!
//! A *folded* node has a lane for each box, and so takes nine vectors: one for each place in a box.
//! All three bands are then narrowed at once, and all three stacks. That deduces exactly what a plain
//! round does, with an eighth of the instructions.

use super::board::{Board, Ended, Progress};
use super::chute::{Band, Orientation, SWEEPS, Stack, census, narrow_triad};
use super::vector::{Vector, others, unrolled};
use crate::engine::backend::{BoxInstructions, Instructions, LaneSet, apart};
use crate::engine::node::{ALL_DIGITS, Node, members};
use crate::geometry::CELLS;

/// With more nodes than this, or than a quarter of the lanes, a plain round is quicker.
const MOST_NODES: usize = 4;

/// The candidates at each place of every box, in reading order.
type Folded<B> = [Vector<B>; 9];

#[inline(always)]
pub(super) fn fits<I: Instructions>(busy: LaneSet) -> bool {
    busy.count_ones() as usize <= MOST_NODES.min(Vector::<I>::LANES / 4)
}

/// Plays rounds until one of the `busy` lanes ends or stalls.
#[inline(always)]
pub(super) fn play<I: Instructions>(
    board: &mut Board<I>,
    busy: LaneSet,
    progress: &mut Progress<I>,
) -> Ended {
    let (none, mut node): (Vector<I>, Node) = (board.none(), Node::BLANK);
    let instructions: I = none.instructions();
    let mut nodes = [[Vector::zero(instructions.folded()); 9]; MOST_NODES];
    for (folded, lane) in nodes.iter_mut().zip(members(busy)) {
        board.read_node(lane, &mut node);
        for number in 0..9 {
            for (place, vector) in folded.iter_mut().enumerate() {
                vector.lanes_mut()[I::Folded::LANES[number]] = node.0[cell_of(number, place)];
            }
        }
    }

    let mut ended = Ended { dead: 0, solved: 0 };
    loop {
        let mut candidates: Vector<I> = none;
        for (folded, lane) in nodes.iter_mut().zip(members(busy)) {
            let left: Option<u16> = apart!(instructions, round(folded));
            ended.dead |= LaneSet::from(left.is_none()) << lane;
            ended.solved |= LaneSet::from(left == Some(CELLS as u16)) << lane;
            candidates.lanes_mut()[lane] = left.unwrap_or(0);
        }
        progress.note(candidates);
        if (ended.dead | ended.solved | progress.stalled) & busy != 0 {
            break;
        }
    }

    for (folded, lane) in nodes.iter().zip(members(busy)) {
        for number in 0..9 {
            for (place, vector) in folded.iter().enumerate() {
                node.0[cell_of(number, place)] = vector.lanes()[I::Folded::LANES[number]];
            }
        }
        board.set_node(lane, &node);
    }
    ended
}

/// The cell at `place` in the box with `number`, all from 0.
#[inline(always)]
const fn cell_of(number: usize, place: usize) -> usize {
    (number / 3 * 3 + place / 3) * 9 + number % 3 * 3 + place % 3
}

/// Returns the number of candidates that are left, or `None` on a contradiction.
#[inline(always)]
fn round<B: BoxInstructions>(node: &mut Folded<B>) -> Option<u16> {
    let (mut cells, mut faults) = (*node, node[0].constant(0));
    for _ in 0..SWEEPS {
        faults = faults | narrow::<B, true>(&mut cells) | narrow::<B, false>(&mut cells);
    }
    *node = cells;
    let (in_box, emptied) = census(&cells);
    let [second, third] = in_box.other_boxes::<true>();
    let in_band: Vector<B> = in_box + second + third;
    let [second, third] = in_band.other_boxes::<false>();
    let candidates: u16 = (in_band + second + third).lanes()[B::LANES[0]];

    let mut sound: LaneSet = faults.zero_lanes() & !emptied;
    if usize::from(candidates) == CELLS {
        // The last deductions may have filled the grid with a clash that no sweep has seen yet.
        let common = common_digits::<B, true>(&cells) & common_digits::<B, false>(&cells);
        sound &= common.lanes_equal_to(ALL_DIGITS);
    }
    let boxes: LaneSet = B::LANES.iter().map(|lane| 1 << lane).sum();
    (sound & boxes == boxes).then_some(candidates)
}

/// The places of the triad in a row of a box, or else in a column.
const fn triad(is_row: bool, line: usize) -> [usize; 3] {
    if is_row { [3 * line, 3 * line + 1, 3 * line + 2] } else { [line, line + 3, line + 6] }
}

/// What [`chute::deduce`](super::chute::deduce) does, for all the bands or else all the stacks. The
/// other parts of a line are in other lanes.
#[inline(always)]
fn narrow<B: BoxInstructions, const BANDS: bool>(cells: &mut Folded<B>) -> Vector<B> {
    let none: Vector<B> = cells[0].constant(0);
    let [mut held, mut open] = [[none; 3]; 2];
    unrolled!(for LINE in 0..3 {
        let [a, b, c] = const { triad(BANDS, LINE) };
        open[LINE] = cells[a] | cells[b] | cells[c];
        held[LINE] = cells[a].single() | cells[b].single() | cells[c].single();
    });
    let mut open_beside = [[none; 2]; 3];
    unrolled!(for LINE in 0..3 {
        // Here the box is nearer than the rest of the line, and either is enough.
        let [l1, l2] = const { others(LINE) };
        open[LINE] = open[LINE].without(held[l1] | held[l2]);
        open_beside[LINE] = open[LINE].other_boxes::<BANDS>();
    });
    let mut faults: Vector<B> = none;
    unrolled!(for LINE in 0..3 {
        let [l1, l2] = const { others(LINE) };
        let (first, second) = (open_beside[l1], open_beside[l2]);
        let possible: Vector<B> = open[LINE] & ((first[0] & second[1]) | (first[1] & second[0]));
        let [p1, p2] = possible.other_boxes::<BANDS>();
        if LINE == 0 {
            faults = (possible | p1 | p2) ^ none.constant(ALL_DIGITS);
        }
        let [a, b, c] = const { triad(BANDS, LINE) };
        let hidden: bool = if BANDS { Band::HIDDEN_SINGLES } else { Stack::HIDDEN_SINGLES };
        [cells[a], cells[b], cells[c]] =
            narrow_triad([cells[a], cells[b], cells[c]], possible, p1 | p2, hidden);
    });
    faults
}

/// The digits that are in a box, and in each of the rows or else the columns through it.
#[inline(always)]
fn common_digits<B: BoxInstructions, const ROWS: bool>(cells: &Folded<B>) -> Vector<B> {
    let (mut in_box, mut in_lines) = (cells[0].constant(0), cells[0].constant(ALL_DIGITS));
    unrolled!(for LINE in 0..3 {
        let [a, b, c] = const { triad(ROWS, LINE) };
        let present: Vector<B> = cells[a] | cells[b] | cells[c];
        let [second, third] = present.other_boxes::<ROWS>();
        (in_box, in_lines) = (in_box | present, in_lines & (present | second | third));
    });
    in_box & in_lines
}
