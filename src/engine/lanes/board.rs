//! The board: one search node in each lane, in either of two layouts.
//!
//! Deductions want one vector for each cell. Moving a node in or out wants its cells side by
//! side. Transposing each 8×8 tile turns either layout into the other:
//!
//! ```text
//!            by cell (`Cells`)                          by node (`Board`)
//!            lanes a to h       lanes i to p            block 0            block 1
//! vector 0   a0 b0 c0 .. h0  |  i0 j0 k0 .. p0          a0 a1 a2 .. a7  |  i0 i1 i2 .. i7
//! vector 1   a1 b1 c1 .. h1  |  i1 j1 k1 .. p1   <=>    b0 b1 b2 .. b7  |  j0 j1 j2 .. j7
//!   ..
//! vector 7   a7 b7 c7 .. h7  |  i7 j7 k7 .. p7          h0 h1 h2 .. h7  |  p0 p1 p2 .. p7
//! vector 8   a8 b8 c8 .. h8  |  i8 j8 k8 .. p8          a8 a9 .. .. a15 |  i8 i9 .. .. i15
//!   ..
//! ```
//!
//! Here `b7` is the candidates of cell 7 in the node of lane `b`. By node, a lane is loaded or
//! saved with 11 block moves instead of 81 scattered ones.

use super::vector::Vector;
use crate::engine::backend::Instructions;
use crate::engine::node::{Digits, Node};
use crate::puzzle::{CELLS, Grid};

/// The lanes in a 128-bit block, and so the side of a tile.
const TILE: usize = 8;

/// The cells, rounded up to whole tiles.
const TILED_CELLS: usize = CELLS.next_multiple_of(TILE);

/// The board by cell: the candidates of each cell, in all lanes.
pub(super) type Cells<I> = [Vector<I>; TILED_CELLS];

/// The board by node.
pub(super) struct Board<I: Instructions>([Vector<I>; TILED_CELLS]);

impl<I: Instructions> Board<I> {
    #[inline(always)]
    pub(super) fn new(instructions: I) -> Self {
        Self([Vector::zero(instructions); TILED_CELLS])
    }

    /// Lends the board by cell. `work` must be `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn by_cell<T>(&mut self, work: impl FnOnce(&mut Cells<I>) -> T) -> T {
        self.transpose();
        let result: T = work(&mut self.0);
        self.transpose();
        result
    }

    #[inline(always)]
    fn transpose(&mut self) {
        for tile in self.0.as_chunks_mut::<TILE>().0 {
            *tile = riffle(riffle(riffle(*tile)));
        }
    }

    #[inline(always)]
    pub(super) fn node(&self, lane: usize) -> Node {
        let (vector, start) = Self::locate(lane);
        let mut node = Node::BLANK;
        for (tile, block) in node.0[..TILED_CELLS].chunks_exact_mut(TILE).enumerate() {
            block.copy_from_slice(&self.0[tile * TILE + vector].lanes()[start..start + TILE]);
        }
        node
    }

    /// The grid of a lane that has one candidate in every cell.
    #[inline(always)]
    pub(super) fn solution(&self, lane: usize) -> Grid {
        let (vector, start) = Self::locate(lane);
        let mut digits: [u8; TILED_CELLS] = [0; TILED_CELLS];
        for (tile, digits) in digits.chunks_exact_mut(TILE).enumerate() {
            let block: &[Digits] = &self.0[tile * TILE + vector].lanes()[start..start + TILE];
            for (digit, &single) in digits.iter_mut().zip(block) {
                // A float's exponent is the one logarithm that every instruction set vectorises.
                *digit = ((f32::from(single).to_bits() >> 23) as u8).wrapping_sub(126);
            }
        }
        Grid(std::array::from_fn(|cell| digits[cell]))
    }

    #[inline(always)]
    pub(super) fn set_node(&mut self, lane: usize, node: &Node) {
        let (vector, start) = Self::locate(lane);
        for (tile, block) in node.0[..TILED_CELLS].chunks_exact(TILE).enumerate() {
            self.0[tile * TILE + vector].lanes_mut()[start..start + TILE].copy_from_slice(block);
        }
    }

    #[inline(always)]
    pub(super) fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits {
        let (vector, start) = Self::locate(lane);
        &mut self.0[cell / TILE * TILE + vector].lanes_mut()[start + cell % TILE]
    }

    /// Which vector of each tile holds a lane's block, and where in it the block starts.
    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        (lane % TILE, lane % Vector::<I>::LANES / TILE * TILE)
    }
}

/// A perfect shuffle of a tile's 64 values. Three in a row transpose it.
#[inline(always)]
fn riffle<I: Instructions>(tile: [Vector<I>; TILE]) -> [Vector<I>; TILE] {
    let mut shuffled: [Vector<I>; TILE] = tile;
    for row in 0..TILE / 2 {
        shuffled[2 * row] = tile[row].interleave_low(tile[row + TILE / 2]);
        shuffled[2 * row + 1] = tile[row].interleave_high(tile[row + TILE / 2]);
    }
    shuffled
}
