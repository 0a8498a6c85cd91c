//! Putting three things in order, when only those that are tied may move.

use super::labels::UNSEEN;
use super::transform::ORDERS_OF_THREE;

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
