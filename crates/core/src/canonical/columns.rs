//! An order of the nine columns, as the indices of a byte shuffle.
//!
//! One shuffle puts a row's digits in that order, and a second labels them. The bytes are laid out
//! so that the two halves of the result, laid over each other, are a [`TiedTriple`] for each stack:
//!
//! ```text
//! first half    2 0 5 3 8 6 . .
//! second half   1 . 4 . 7 . . .     moved up by four bits
//! ```

use super::labels::Labels;
use super::threes::{ALL_TIED, Outline, TIES_SHIFT, TiedTriple};
use super::transform::{ORDERS_OF_THREE, Order};
use crate::engine::ByteShuffle;

/// The digits of a row, and then blanks.
pub(super) type Row = [u8; 16];

/// The byte of each place in a row.
const BYTES: [usize; 9] = [1, 8, 0, 3, 10, 2, 5, 12, 4];

/// What the other bytes hold. It is the index of a blank in a [`Row`], and of such a byte too.
const SPARE: u8 = 15;

/// A stack that moves: the place that it comes from, and the index of the order of its columns.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) order: usize,
}

/// For each place and [`Move`] to it, the indices of the bytes there, and [`SPARE`] elsewhere.
static MOVES: [[[u128; 6]; 3]; 3] = {
    let (mut moves, mut index) = ([[[0; 6]; 3]; 3], 0);
    while index < 3 * 3 * 6 {
        let (to, from, order) = (index / 18, index / 6 % 3, index % 6);
        let (mut bytes, mut column) = ([SPARE; 16], 0);
        while column < 3 {
            let source: usize = from * 3 + ORDERS_OF_THREE[order][column] as usize;
            (bytes[BYTES[to * 3 + column]], column) = (BYTES[source] as u8, column + 1);
        }
        (moves[to][from][order], index) = (u128::from_le_bytes(bytes), index + 1);
    }
    moves
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    indices: [u8; 16],
    /// Sixteen bits for each stack, with its ties where a [`TiedTriple`] has them.
    ties: u64,
}

impl Columns {
    /// In the grid's order, and tied within each stack.
    pub(super) const TIED: Self = {
        let (mut indices, mut column) = ([SPARE; 16], 0);
        while column < BYTES.len() {
            (indices[BYTES[column]], column) = (column as u8, column + 1);
        }
        Self { indices, ties: ((ALL_TIED as u64) << TIES_SHIFT) * 0x1_0001_0001 }
    };

    pub(super) fn order(&self) -> Order {
        BYTES.map(|byte| self.indices[byte])
    }

    /// The digits of `row` in the stack at `place`.
    pub(super) fn digits(&self, row: &Row, place: usize) -> [u8; 3] {
        [0, 1, 2].map(|column| self.digit(row, place * 3 + column))
    }

    /// The digit of `row` in the column at `place`.
    #[inline(always)]
    pub(super) fn digit(&self, row: &Row, place: usize) -> u8 {
        row[usize::from(self.indices[BYTES[place]] & 0xf)]
    }

    /// The labels of `row` so far, stack by stack.
    #[inline(always)]
    pub(super) fn read(
        &self,
        cpu: impl ByteShuffle,
        row: &Row,
        labels: &Labels,
    ) -> [TiedTriple; 3] {
        let digits: [u8; 16] = cpu.shuffle_bytes(*row, self.indices);
        let halves = u128::from_le_bytes(cpu.shuffle_bytes(labels.by_digit(), digits));
        let stacks: u64 = halves as u64 | ((halves >> 64) as u64) << 4 | self.ties;
        [stacks as TiedTriple, (stacks >> 16) as TiedTriple, (stacks >> 32) as TiedTriple]
    }

    #[inline(always)]
    pub(super) fn moved(&self, cpu: impl ByteShuffle, moves: [Move; 3]) -> Self {
        let sources = |to: usize| MOVES[to][moves[to].from][moves[to].order];
        let sources: u128 = sources(0) & sources(1) & sources(2);
        // Only tied stacks trade places, and they have the same ties within.
        Self { indices: cpu.shuffle_bytes(self.indices, sources.to_le_bytes()), ..*self }
    }

    /// Unties the columns that the labels of the latest row tell apart.
    #[inline(always)]
    pub(super) fn untie(&mut self, [a, b, c]: [TiedTriple; 3]) {
        let ties = |stack: TiedTriple| u64::from(Outline::of(stack).ties) << TIES_SHIFT;
        self.ties = ties(a) | ties(b) << 16 | ties(c) << 32;
    }
}
