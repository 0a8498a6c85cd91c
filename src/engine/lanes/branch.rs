//! The choice of the cell to guess at.
//!
//! Only some lanes stall in a round, so this works on one node at a time, with the node's cells
//! spread across the vectors.

use super::vector::Vector;
use crate::engine::backend::Instructions;
use crate::engine::node::{ALL_DIGITS, Node, PADDED_CELLS};
use crate::puzzle::{CELLS, Rules};

/// The most vectors that a node takes, which is with the narrowest back end.
const MAX_VECTORS: usize = PADDED_CELLS / 8;

/// Scoring more cells than this costs more time than the better guesses save.
const MOST_CONTENDERS: u32 = 10;

/// A peer weighs 1, and 1 more for each candidate that it has fewer than this.
const WIDE_CELL: u16 = 5;

/// The extra weight of a peer with two candidates, which the guess may turn into a single.
const PAIR_BONUS: u16 = 7;

/// For each cell, a node with all digits at the cell's peers and none elsewhere.
type PeerMasks = [Node; CELLS];

static DIAGONAL_PEERS: PeerMasks = peer_masks(Rules::Diagonal);
static CLASSIC_PEERS: PeerMasks = peer_masks(Rules::Classic);

const fn peer_masks(rules: Rules) -> PeerMasks {
    let mut masks: PeerMasks = [Node::BLANK; CELLS];
    let mut pair: usize = 0;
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
/// the closer it is to becoming a single.
#[inline(always)]
pub(super) fn most_influential<I: Instructions>(
    instructions: I,
    node: &Node,
    rules: Rules,
) -> usize {
    let none: Vector<I> = Vector::zero(instructions);
    let vectors: usize = PADDED_CELLS / Vector::<I>::LANES;
    let [mut counts, mut weights] = [[none; MAX_VECTORS]; 2];
    for index in 0..vectors {
        let count: Vector<I> = none.load(&node.0, index).count();
        let pair_bonus: Vector<I> = none.constant(PAIR_BONUS).where_zero(count ^ none.constant(2));
        counts[index] = count;
        weights[index] =
            none.constant(WIDE_CELL).saturating_sub(count) + none.constant(1) + pair_bonus;
    }

    let mut contenders: u128 = 0;
    for fewest in 2..=9 {
        for (index, count) in counts[..vectors].iter().enumerate() {
            contenders |= u128::from(count.lanes_equal_to(fewest)) << (index * Vector::<I>::LANES);
        }
        if contenders != 0 {
            break;
        }
    }

    let masks: &PeerMasks = match rules {
        Rules::Diagonal => &DIAGONAL_PEERS,
        Rules::Classic => &CLASSIC_PEERS,
    };
    let mut best: usize = 0;
    for _ in 0..contenders.count_ones().min(MOST_CONTENDERS) {
        let cell: usize = contenders.trailing_zeros() as usize;
        contenders &= contenders - 1;
        let digits: Vector<I> = none.constant(node.0[cell]);
        let mut score: Vector<I> = none;
        for (index, weight) in weights[..vectors].iter().enumerate() {
            let shared: Vector<I> =
                digits & none.load(&node.0, index) & none.load(&masks[cell].0, index);
            score = score + weight.where_any(shared);
        }
        // With the cell in the low byte, keeping the best takes no unpredictable jump.
        best = best.max(usize::from(score.sum()) << 8 | cell);
    }
    best & 0xff
}
