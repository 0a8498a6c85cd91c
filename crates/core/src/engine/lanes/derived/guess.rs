//! The choice of a guess in any geometry. It works on one node, whose cells are spread across the
//! vectors.

use super::tables::Tables;
use crate::engine::backend::Instructions;
use crate::engine::lanes::board::TILE;
use crate::engine::lanes::deducer::Guess;
use crate::engine::lanes::guess::sum_each;
use crate::engine::lanes::vector::Vector;
use crate::engine::node::{LARGE, Node, members};

/// Among the open cells with the fewest candidates, the one where a guess sets off the most.
#[inline(always)]
pub(super) fn best<I: Instructions, const N: usize>(
    none: Vector<I>,
    node: &Node<N>,
    tables: &Tables,
    regions: Option<&[u16; LARGE]>,
) -> Guess {
    let lanes: usize = Vector::<I>::LANES;
    let vectors: usize = tables.size.cells().div_ceil(lanes).min(N / lanes);
    let [mut counts, mut weights] = [[0_u16; N]; 2];
    let (wide, bonus) = (5_u16, 7);
    let mut fewest = u16::MAX;
    for cell in 0..N {
        let count = node.0[cell].count_ones() as u16;
        counts[cell] = count;
        weights[cell] = wide.saturating_sub(count) + 1 + if count == 2 { bonus } else { 0 };
        fewest = fewest.min(count.wrapping_sub(2));
    }
    let most = TILE;
    let (mut contenders, mut found) = ([0_u8; LARGE], 0);
    for index in 0..vectors {
        for lane in members(none.load(&counts, index).lanes_equal_to(fewest.wrapping_add(2))) {
            contenders[found % LARGE] = (index * lanes + lane) as u8;
            found += 1;
        }
    }
    let mut best: u32 = 0;
    for group in contenders[..found.min(most)].chunks(TILE) {
        let mut scores = [none; TILE];
        for (score, &cell) in scores.iter_mut().zip(group) {
            let cell = usize::from(cell);
            let digits: Vector<I> = none.constant(node.0[cell]);
            for part in 0..vectors {
                let mut peers: Vector<I> = digits & none.load(&tables.peer_masks[cell], part);
                if let Some(numbers) = regions {
                    peers = peers
                        | digits
                            .where_zero(none.load(numbers, part) ^ none.constant(numbers[cell]));
                }
                let weight = none.load(&weights, part);
                *score = *score + (weight ^ weight.where_zero(peers & none.load(&node.0, part)));
            }
        }
        for (&total, &cell) in sum_each(scores).iter().zip(group) {
            best = best.max(u32::from(total) << 8 | u32::from(cell));
        }
    }
    Guess::lowest_of(node, usize::from(best as u8))
}
