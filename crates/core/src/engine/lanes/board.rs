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
use crate::engine::backend::{Instructions, apart};
use crate::engine::node::{Digits, Node};
use crate::geometry::CELLS;

/// The lanes in a 128-bit block, and so the side of a tile.
pub(super) const TILE: usize = 8;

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

    /// A vector of zeros.
    #[inline(always)]
    pub(super) fn none(&self) -> Vector<I> {
        self.0[0].constant(0)
    }

    /// Lends the board by cell. `work` must be `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn by_cell<T>(&mut self, work: impl FnOnce(&mut Cells<I>) -> T) -> T {
        transpose(&mut self.0);
        let result = work(&mut self.0);
        transpose(&mut self.0);
        result
    }

    #[inline(always)]
    pub(super) fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>) {
        read(&self.0, lane, &mut node.0);
    }

    #[inline(always)]
    pub(super) fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>) {
        write(&mut self.0, lane, &node.0);
    }

    #[inline(always)]
    pub(super) fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits {
        candidates_mut(&mut self.0, lane, cell)
    }
}

/// One cell of a lane, in tiles that are by node.
#[inline(always)]
pub(super) fn candidates_mut<I: Instructions>(
    tiles: &mut [Vector<I>],
    lane: usize,
    cell: usize,
) -> &mut Digits {
    let (vector, start) = locate::<I>(lane);
    &mut tiles[cell / TILE * TILE + vector].lanes_mut()[start + cell % TILE]
}

/// Copies the cells of a lane out of tiles that are by node.
#[inline(always)]
pub(super) fn read<I: Instructions>(tiles: &[Vector<I>], lane: usize, cells: &mut [Digits]) {
    let (vector, start) = locate::<I>(lane);
    let blocks = cells[..tiles.len()].as_chunks_mut::<TILE>().0;
    for (block, tile) in blocks.iter_mut().zip(tiles.as_chunks::<TILE>().0) {
        block.copy_from_slice(&tile[vector].lanes()[start..start + TILE]);
    }
}

/// Copies the cells of a lane into tiles that are by node.
#[inline(always)]
pub(super) fn write<I: Instructions>(tiles: &mut [Vector<I>], lane: usize, cells: &[Digits]) {
    let (vector, start) = locate::<I>(lane);
    let blocks = cells[..tiles.len()].as_chunks::<TILE>().0;
    for (block, tile) in blocks.iter().zip(tiles.as_chunks_mut::<TILE>().0) {
        tile[vector].lanes_mut()[start..start + TILE].copy_from_slice(block);
    }
}

/// Which vector of each tile holds a lane's block, and where in it the block starts.
#[inline(always)]
fn locate<I: Instructions>(lane: usize) -> (usize, usize) {
    (lane % TILE, lane % Vector::<I>::LANES / TILE * TILE)
}

/// Turns either layout into the other.
#[inline(always)]
pub(super) fn transpose<I: Instructions>(tiles: &mut [Vector<I>]) {
    apart!(tiles[0].instructions(), {
        for tile in tiles.as_chunks_mut::<TILE>().0 {
            *tile = riffle(riffle(riffle(*tile)));
        }
    });
}

/// A perfect shuffle of the values in each block of `N` vectors. Three in a row transpose a tile.
#[inline(always)]
pub(super) fn riffle<I: Instructions, const N: usize>(vectors: [Vector<I>; N]) -> [Vector<I>; N] {
    let mut shuffled = vectors;
    for row in 0..N / 2 {
        shuffled[2 * row] = vectors[row].interleave_low(vectors[row + N / 2]);
        shuffled[2 * row + 1] = vectors[row].interleave_high(vectors[row + N / 2]);
    }
    shuffled
}
