//! The board, which has a node in each lane, and what the search needs of a [`Deducer`] on it.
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
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{Branch, Digits, Node, Solution, lowest};
use crate::engine::plan::Care;
use crate::geometry::{CELLS, Geometry};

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

/// A perfect shuffle of the values in each block of a tile. Three in a row transpose it.
#[inline(always)]
pub(super) fn riffle<I: Instructions>(vectors: [Vector<I>; TILE]) -> [Vector<I>; TILE] {
    let mut shuffled = vectors;
    for row in 0..TILE / 2 {
        shuffled[2 * row] = vectors[row].interleave_low(vectors[row + TILE / 2]);
        shuffled[2 * row + 1] = vectors[row].interleave_high(vectors[row + TILE / 2]);
    }
    shuffled
}

/// The lanes whose node a round has decided.
pub(super) struct Ended {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
}

/// How quickly the nodes in the lanes are losing candidates.
pub(super) struct Progress<I: Instructions> {
    /// The [`Branch::candidates`] of each lane's node.
    pub(super) candidates: Vector<I>,
    /// A lane has stalled when a round removes no more candidates than this.
    stall: u16,
    pub(super) stalled: LaneSet,
    pub(super) rounds: u64,
}

impl<I: Instructions> Progress<I> {
    #[inline(always)]
    pub(super) fn new(instructions: I, stall: u16) -> Self {
        let candidates: Vector<I> = Vector::zero(instructions).constant(u16::MAX);
        Self { candidates, stall, stalled: 0, rounds: 0 }
    }

    /// Notes a round, which has left each lane this many `candidates`.
    #[inline(always)]
    pub(super) fn note(&mut self, candidates: Vector<I>) {
        let removed: Vector<I> = self.candidates.saturating_sub(candidates);
        self.stalled = removed.saturating_sub(removed.constant(self.stall)).zero_lanes();
        self.candidates = candidates;
        self.rounds += 1;
    }
}

/// Some of a cell's candidates to try. The search comes back to the node without them.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) cell: usize,
    pub(super) digits: Digits,
}

impl Guess {
    #[inline(always)]
    pub(super) fn lowest_of<const N: usize>(node: &Node<N>, cell: usize) -> Self {
        Self { cell, digits: lowest(node.0[cell]) }
    }
}

/// Holds a node in each lane, and narrows them all at once. Its methods must be
/// `#[inline(always)]`, and what they deduce for a node must not depend on the other lanes.
pub(super) trait Deducer<I: Instructions> {
    /// A lane guesses once a round removes no more candidates than this. Riding on to the fixpoint
    /// would cost more rounds than the spared guesses are worth.
    fn stall(&self) -> u16;

    /// Gives `lane` the regions of `geometry`, if it has any.
    fn adopt(&mut self, lane: usize, geometry: &Geometry);

    fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>);

    /// Leaves the padding of `node` zero, if it was.
    fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>);

    fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits;

    /// Plays a round, or more if no lane ends or stalls. Only the `busy` lanes hold nodes.
    fn play(&mut self, busy: LaneSet, progress: &mut Progress<I>) -> Ended;

    /// The guess that promises the smallest tree for `branch`, which stalled in `lane`.
    fn best_guess<const N: usize>(&self, lane: usize, branch: &Branch<N>, care: Care) -> Guess;

    /// Reads a lane that has one candidate in every cell.
    #[inline(always)]
    fn read_solution<const N: usize>(&self, lane: usize, solution: &mut Solution<N>) {
        let mut node: Node<N> = Node::BLANK;
        self.read_node(lane, &mut node);
        node.write_solution(solution);
    }
}
