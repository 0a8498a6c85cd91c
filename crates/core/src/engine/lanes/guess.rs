//! The choice of the cell to guess at.
//!
//! Only some lanes stall in a round, so this works on one node at a time, with the node's cells
//! spread across the vectors.

use super::board::TILE;
use super::foresight;
use super::vector::Vector;
use crate::engine::backend::{Instructions, apart};
use crate::engine::node::{ALL_DIGITS, Digits, Node, SMALL};
use crate::engine::plan::Care;
use crate::geometry::{CELLS, PlainRules, Unit};

/// The most vectors that a node takes, which is with the narrowest back end.
const MAX_VECTORS: usize = SMALL / 8;

/// The cells that are scored. Scoring more costs more time than the better guesses save.
const CONTENDERS: usize = TILE;

/// A score and its cell are compared as one number, with the cell in this many low bits.
const CELL_BITS: u32 = 7;

/// A peer weighs 1, and 1 more for each candidate that it has fewer than this.
const WIDE_CELL: u16 = 5;

/// The extra weight of a peer with two candidates, which the guess may turn into a single.
const PAIR_BONUS: u16 = 7;

/// A classic node is hard if it has no more cells with two candidates than this.
const FEW_PAIRS: u32 = 5;

/// With more candidates than this, as in a sparse grid or most pencil marks, foresight does harm.
const SPARSE_CANDIDATES: u16 = 280;

const DIAGONALS: u128 = Unit::MainDiagonal.mask() | Unit::AntiDiagonal.mask();

/// For each cell, a node with all digits at the cell's peers and none elsewhere.
type PeerMasks = [Node; CELLS];

static DIAGONAL_PEERS: PeerMasks = peer_masks(PlainRules::Diagonal);
static CLASSIC_PEERS: PeerMasks = peer_masks(PlainRules::Classic);

const fn peer_masks(rules: PlainRules) -> PeerMasks {
    let mut masks = [Node::BLANK; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        if rules.are_peers(pair / CELLS, pair % CELLS) {
            masks[pair / CELLS].0[pair % CELLS] = ALL_DIGITS;
        }
        pair += 1;
    }
    masks
}

/// Among the open cells with the fewest candidates, the one where a guess sets off the most.
///
/// A guess removes a digit from the peers that share one. Each such peer counts, and counts more
/// the closer it is to becoming a single. A hard classic node gets [`foresight`] instead.
///
/// The diagonals are filled before any other cell. A sparse grid seldom fails anywhere else, and a
/// search that comes to them last meets the same contradiction under every earlier guess.
#[inline(always)]
pub(super) fn most_influential<I: Instructions>(
    none: Vector<I>,
    node: &[Digits; SMALL],
    candidates: u16,
    rules: PlainRules,
    care: Care,
) -> usize {
    let vectors = SMALL / Vector::<I>::LANES;
    let mut counts = [none; MAX_VECTORS];
    for (index, count) in counts[..vectors].iter_mut().enumerate() {
        *count = none.load(node, index).count();
    }

    let (masks, diagonals) = match rules {
        PlainRules::Diagonal => (&DIAGONAL_PEERS, DIAGONALS),
        PlainRules::Classic => (&CLASSIC_PEERS, 0),
    };
    let on_diagonals = if diagonals == 0 { 0 } else { diagonals & open_cells(none, node) };
    let eligible = if on_diagonals == 0 { u128::MAX } else { on_diagonals };
    let (mut contenders, mut fewest): (u128, u16) = (0, 1);
    while contenders == 0 && fewest < 9 {
        fewest += 1;
        for (index, count) in counts[..vectors].iter().enumerate() {
            contenders |= u128::from(count.lanes_equal_to(fewest)) << (index * Vector::<I>::LANES);
        }
        contenders &= eligible;
    }
    let may_foresee: bool =
        rules == PlainRules::Classic && care == Care::Thorough && candidates <= SPARSE_CANDIDATES;
    if may_foresee && (fewest == 3 || fewest == 2 && contenders.count_ones() <= FEW_PAIRS) {
        let instructions: I = none.instructions();
        return apart!(instructions, foresight::most_promising(instructions.narrow(), node));
    }

    // Where there are too few contenders, the last is repeated: a jump would be unpredictable.
    let last = 1 << (contenders | 1).ilog2();
    let (mut cells, mut scores) = ([0; CONTENDERS], [none; CONTENDERS]);
    for (cell, score) in cells.iter_mut().zip(&mut scores) {
        let index = contenders.trailing_zeros() as usize;
        contenders = contenders & contenders.wrapping_sub(1) | last;
        let (digits, peers) = (none.constant(node[index]), &masks[index]);
        for (part, &count) in counts[..vectors].iter().enumerate() {
            let shared = digits & none.load(node, part) & none.load(&peers.0, part);
            *score = *score + weight_of(count).where_any(shared);
        }
        *cell = index as u16;
    }
    let (totals, mut best) = (sum_each(scores), 0);
    for contender in 0..CONTENDERS {
        best = best.max(totals[contender] << CELL_BITS | cells[contender]);
    }
    usize::from(best % (1 << CELL_BITS))
}

/// The weight of a peer that has `count` candidates.
#[inline(always)]
pub(super) fn weight_of<I: Instructions>(count: Vector<I>) -> Vector<I> {
    let pair_bonus: Vector<I> = count.constant(PAIR_BONUS).where_zero(count ^ count.constant(2));
    count.constant(WIDE_CELL).saturating_sub(count) + count.constant(1) + pair_bonus
}

/// The sum of the lanes of each vector. Adding up all at once takes far fewer shuffles.
#[inline(always)]
pub(super) fn sum_each<I: Instructions>(mut vectors: [Vector<I>; TILE]) -> [u16; TILE] {
    for half in [4, 2, 1] {
        for index in 0..half {
            let (a, b) = (vectors[index], vectors[index + half]);
            vectors[index] = a.interleave_low(b) + a.interleave_high(b);
        }
    }
    let mut sums = [0; TILE];
    for block in vectors[0].lanes().as_chunks::<TILE>().0 {
        for (sum, part) in sums.iter_mut().zip(block) {
            *sum += part;
        }
    }
    sums
}

/// The first cell with more than one candidate.
#[inline(always)]
pub(super) fn first_open<I: Instructions, const N: usize>(
    none: Vector<I>,
    node: &Node<N>,
) -> usize {
    if let Ok(small) = node.0[..].try_into() {
        return open_cells(none, small).trailing_zeros() as usize;
    }
    node.open_cells().next().unwrap_or(0)
}

#[inline(always)]
fn open_cells<I: Instructions>(none: Vector<I>, node: &[Digits; SMALL]) -> u128 {
    let mut open: u128 = 0;
    for index in 0..SMALL / Vector::<I>::LANES {
        let closed = none.load(node, index).without_lowest().zero_lanes();
        open |= u128::from(closed ^ Vector::<I>::ALL_LANES) << (index * Vector::<I>::LANES);
    }
    open
}
