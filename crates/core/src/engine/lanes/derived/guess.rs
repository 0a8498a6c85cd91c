//! The choice of a guess in any geometry. It works on one node, whose cells are spread across the
//! vectors, and scores cells as the [9×9 guess](crate::engine::lanes::guess) does.

use super::tables::Tables;
use crate::engine::backend::Instructions;
use crate::engine::lanes::board::{Guess, TILE};
use crate::engine::lanes::guess::{sum_each, weight_of};
use crate::engine::lanes::vector::Vector;
use crate::engine::node::{Digits, LARGE, Node, SMALL};

/// The cells that are scored on a large board, where rounds are dear. A small one gets one tile.
const LARGE_CONTENDERS: usize = 4 * TILE;

/// The most vectors that a node takes, which is with the narrowest back end.
const MOST_VECTORS: usize = LARGE / TILE;

/// A set of cells.
type CellSet = [u128; 2];

/// Among the open cells with the fewest candidates, the one where a guess sets off the most.
/// `regions` has the number of each cell's region, if the node is a jigsaw's.
#[inline(always)]
pub(super) fn most_influential<I: Instructions, const N: usize>(
    none: Vector<I>,
    node: &Node<N>,
    tables: &Tables,
    regions: Option<&[u16; LARGE]>,
) -> Guess {
    let vectors: usize = N / Vector::<I>::LANES;
    let [mut counts, mut weights] = [[none; MOST_VECTORS]; 2];
    for index in 0..vectors {
        let digits: Vector<I> = none.load(&node.0, index);
        counts[index] = if N == SMALL { digits.count() } else { digits.count_wide() };
        weights[index] = weight_of(counts[index]);
    }
    let mut contenders: CellSet = with_fewest(&counts[..vectors]);

    let mut best: u32 = 0;
    for _ in 0..if N == SMALL { 1 } else { LARGE_CONTENDERS / TILE } {
        let (mut cells, mut scores) = ([0; TILE], [none; TILE]);
        let mut cell: u8 = 0;
        for (place, score) in cells.iter_mut().zip(&mut scores) {
            cell = match take_first::<N>(&mut contenders) {
                Some(next) => next,
                // On a small board, scoring the last again costs less than an unpredictable jump.
                None if N == SMALL => cell,
                None => break,
            };
            *place = cell;
            let digits: Vector<I> = none.constant(node.0[usize::from(cell).min(N - 1)]);
            let peers: &[Digits; LARGE] = &tables.peer_masks[usize::from(cell)];
            for (index, &weight) in weights[..vectors].iter().enumerate() {
                let mut seen: Vector<I> = none.load(peers, index);
                if let Some(numbers) = regions {
                    let other =
                        none.load(numbers, index) ^ none.constant(numbers[usize::from(cell)]);
                    seen = seen | digits.where_zero(other);
                }
                let shared: Vector<I> = digits & seen & none.load(&node.0, index);
                *score = *score + weight.without(weight.where_zero(shared));
            }
        }
        for (total, cell) in sum_each(scores).into_iter().zip(cells) {
            best = best.max(u32::from(total) << u8::BITS | u32::from(cell));
        }
        if contenders == [0; 2] {
            break;
        }
    }
    Guess::lowest_of(node, usize::from(best as u8))
}

/// The open cells with the lowest of `counts`.
#[inline(always)]
fn with_fewest<I: Instructions>(counts: &[Vector<I>]) -> CellSet {
    let mut cells: CellSet = [0; 2];
    for fewest in 2..=Digits::BITS as u16 {
        for (index, count) in counts.iter().enumerate() {
            let first: usize = index * Vector::<I>::LANES;
            cells[first / 128] |= u128::from(count.lanes_equal_to(fewest)) << (first % 128);
        }
        if cells != [0; 2] {
            break;
        }
    }
    cells
}

#[inline(always)]
fn take_first<const N: usize>(cells: &mut CellSet) -> Option<u8> {
    let half = usize::from(N > 128 && cells[0] == 0);
    let rest: u128 = cells[half];
    cells[half] = rest & rest.wrapping_sub(1);
    (rest != 0).then_some((half as u32 * 128 + rest.trailing_zeros()) as u8)
}
