//! An order of the nine columns, as the indices of a byte shuffle.
//!
//! One shuffle puts a row's digits in that order, and a second labels them. The bytes are laid out
//! so that the two halves of the result, laid over each other, are a [`TiedTriple`] for each stack:
//!
//! ```text
//! first half    2 0 5 3 8 6 . .
//! second half   1 . 4 . 7 . . .     moved up by four bits
//! ```

use super::permutation::{Labels, ORDERS_OF_THREE, Order, UNSEEN};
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

/// The labels of a stack in one row, with four bits to each and the first highest.
pub(super) type Triple = u16;

/// A set of indices into [`ORDERS_OF_THREE`].
pub(super) type Orders = u8;

/// The set of just the order that changes nothing.
pub(super) const UNCHANGED: Orders = 1;

/// Which neighbours among three things may still trade places. Bit 0 is for the first two.
pub(super) type Ties = u8;

pub(super) const ALL_TIED: Ties = 0b11;

/// For each set of ties, the orders that move only tied things.
pub(super) const ALLOWED_ORDERS: [Orders; 4] = [UNCHANGED, 0b00_0011, 0b00_0101, 0b11_1111];

/// A [`Triple`] with the [`Ties`] of its columns above it.
pub(super) type TiedTriple = u16;

pub(super) const TIES_SHIFT: u32 = 12;

/// The smallest that a stack can make its part of a row.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// With [`UNSEEN`] for each new digit.
    pub(super) labels: Triple,
    /// The orders of the columns that give it. They differ only in where the new digits go.
    pub(super) orders: Orders,
    /// The ties that are left between its equal labels.
    pub(super) ties: Ties,
}

impl Outline {
    #[inline(always)]
    pub(super) fn of(stack: TiedTriple) -> Self {
        static ALL: [Outline; 4 << TIES_SHIFT] = {
            let (mut all, mut stack) = ([Outline { labels: 0, orders: 0, ties: 0 }; _], 0);
            while stack < all.len() {
                all[stack] = Outline::search(stack as TiedTriple);
                stack += 1;
            }
            all
        };
        ALL[usize::from(stack) % ALL.len()]
    }

    const fn search(stack: TiedTriple) -> Self {
        /// Swapping equal labels changes nothing, unless they stand for new digits.
        const fn is_needless(labels: [u8; 3], left: u8, right: u8) -> bool {
            let label: u8 = labels[left as usize];
            left > right && label == labels[right as usize] && label != UNSEEN
        }
        let labels: [u8; 3] = [(stack >> 8) as u8 & 0xf, stack as u8 >> 4, stack as u8 & 0xf];
        let ties = (stack >> TIES_SHIFT) as Ties;
        let allowed: Orders = ALLOWED_ORDERS[ties as usize];
        let (mut smallest, mut index) = (Self { labels: Triple::MAX, orders: 0, ties }, 0);
        while allowed >> index != 0 {
            let [a, b, c] = ORDERS_OF_THREE[index];
            let ordered = triple([labels[a as usize], labels[b as usize], labels[c as usize]]);
            if allowed >> index & 1 == 1
                && ordered <= smallest.labels
                && !is_needless(labels, a, b)
                && !is_needless(labels, b, c)
            {
                let others: Orders = if ordered < smallest.labels { 0 } else { smallest.orders };
                smallest = Self { labels: ordered, orders: others | 1 << index, ties };
            }
            index += 1;
        }
        let changes: Triple = smallest.labels ^ smallest.labels >> 4;
        smallest.ties &= (changes & 0xf0 == 0) as Ties | ((changes & 0xf == 0) as Ties) << 1;
        smallest
    }
}

const fn triple([a, b, c]: [u8; 3]) -> Triple {
    (a as Triple) << 8 | (b as Triple) << 4 | c as Triple
}

/// The ties of equal neighbours.
#[inline(always)]
pub(super) fn ties_among<T: Eq>([a, b, c]: [T; 3]) -> Ties {
    Ties::from(a == b) | Ties::from(b == c) << 1
}

/// Sorts the things that are tied, and leaves the others in their places.
#[inline(always)]
pub(super) fn sort_tied<T: Copy + Ord>([mut a, mut b, mut c]: [T; 3], ties: Ties) -> [T; 3] {
    if ties & 0b01 != 0 {
        (a, b) = (a.min(b), a.max(b));
    }
    if ties & 0b10 != 0 {
        (b, c) = (b.min(c), b.max(c));
    }
    if ties == ALL_TIED {
        (a, b) = (a.min(b), a.max(b));
    }
    [a, b, c]
}

/// The things in the order that has the index `order`.
#[inline(always)]
pub(super) fn pick<T: Copy>(items: [T; 3], order: usize) -> [T; 3] {
    let [a, b, c] = ORDERS_OF_THREE[order];
    [items[usize::from(a)], items[usize::from(b)], items[usize::from(c)]]
}
