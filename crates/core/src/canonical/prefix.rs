//! The top rows of a classic symmetry, and what they settle about the columns and the labels.
//!
//! Columns of a stack that have been equal so far are *tied*, and so are equal stacks: a later
//! row may still reorder them. Sorting only tied things, by label, makes a row smallest and keeps
//! the rows above. Only digits that have no label yet leave a choice, as each order labels them
//! differently.

use super::columns::{
    ALL_TIED, ALLOWED_ORDERS, Columns, Move, Orders, Outline, Row, TIES_SHIFT, TiedTriple, Ties,
    Triple, UNCHANGED, pick, sort_tied, ties_among,
};
use super::permutation::{Labels, Permutation, UNSEEN};
use crate::engine::{ByteShuffle, members};

/// A choice of the top rows, with an order of the columns that makes them smallest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    pub(super) transposes: bool,
    pub(super) placed_rows: u16,
    /// The same rows in order, with four bits to each and the latest lowest.
    rows: u64,
    columns: Columns,
    stack_ties: Ties,
    labels: Labels,
}

impl Prefix {
    /// The prefix of no rows, in which everything is tied.
    pub(super) fn new(transposes: bool) -> Self {
        let (columns, labels) = (Columns::TIED, Labels::NONE);
        Self { transposes, placed_rows: 0, rows: 0, columns, stack_ties: ALL_TIED, labels }
    }

    /// The set of rows that can come next: the rest of a band that is begun, or else all the rest.
    #[inline(always)]
    pub(super) fn open_rows(&self) -> u16 {
        let rest_of_band: u16 = 0b111 << ((self.rows & 0xf) as u8 / 3 * 3) & !self.placed_rows;
        let is_begun: bool = self.placed_rows != 0 && rest_of_band != 0;
        if is_begun { rest_of_band } else { 0x1ff & !self.placed_rows }
    }

    /// The labels that `row` would have as the next, as a number with [`UNSEEN`] for each new one.
    /// Rows that repeat no digit compare as their outlines do.
    #[inline(always)]
    pub(super) fn outline(&self, cpu: impl ByteShuffle, row: &Row) -> u64 {
        let [a, b, c] = self.outlines(cpu, row);
        whole_row(sort_tied([a.labels, b.labels, c.labels], self.stack_ties))
    }

    #[inline(always)]
    fn outlines(&self, cpu: impl ByteShuffle, row: &Row) -> [Outline; 3] {
        let [a, b, c] = self.columns.read(cpu, row, &self.labels);
        [Outline::of(a), Outline::of(b), Outline::of(c)]
    }

    /// Offers each way to append `row`, which has `number`, that may be smallest.
    #[inline(always)]
    pub(super) fn extend(
        &self,
        cpu: impl ByteShuffle,
        (number, row): (usize, &Row),
        longer: &mut Smallest<Self>,
    ) {
        let outlines: [Outline; 3] = self.outlines(cpu, row);
        let orders = |place: usize| self.column_orders(row, place, outlines[place].orders);
        let column_orders: [Orders; 3] = [orders(0), orders(1), orders(2)];
        let (sorted, stack_orders) = match self.stack_ties {
            0 => ([0, 1, 2], UNCHANGED),
            _ => self.sort_stacks(row, outlines),
        };
        for order in members(stack_orders) {
            let [left, middle, right] = pick(sorted, order);
            let outline: u64 = whole_row([left, middle, right].map(|place| outlines[place].labels));
            for first in members(column_orders[left]) {
                for second in members(column_orders[middle]) {
                    for third in members(column_orders[right]) {
                        let moves = [(left, first), (middle, second), (right, third)]
                            .map(|(from, order)| Move { from, order });
                        let (labels, next) = self.followed_by(cpu, (number, row), moves, outline);
                        longer.offer(labels, next);
                    }
                }
            }
        }
    }

    /// Those of a stack's `orders` that are worth trying.
    #[inline(always)]
    fn column_orders(&self, row: &Row, place: usize, orders: Orders) -> Orders {
        let first: Orders = orders & orders.wrapping_neg();
        if first == orders {
            return first;
        }
        // Where the new digits are all the same, so are the rows that the orders give.
        let digits: [u8; 3] = self.columns.digits(row, place);
        let first_row: [u8; 3] = pick(digits, first.trailing_zeros() as usize);
        if members(orders).all(|order| pick(digits, order) == first_row) { first } else { orders }
    }

    /// The places of the stacks once the tied ones are sorted, and the orders of those that may make
    /// `row` smallest.
    #[inline(always)]
    fn sort_stacks(&self, row: &Row, outlines: [Outline; 3]) -> ([usize; 3], Orders) {
        let key = |place: usize| usize::from(outlines[place].labels) << 2 | place;
        let [a, b, c] = sort_tied([key(0), key(1), key(2)], self.stack_ties);
        let sorted: [usize; 3] = [a & 0b11, b & 0b11, c & 0b11];

        // Neighbours that agree up to a new digit must be tried both ways round.
        let [a, b, c] = [a, b, c].map(|key| up_to_a_new_digit((key >> 2) as Triple));
        let has_new: Ties = Ties::from(a.is_some()) | Ties::from(b.is_some()) << 1;
        let open: Ties = self.stack_ties & ties_among([a, b, c]) & has_new;
        let alike = || ties_among(sorted.map(|place| self.columns.digits(row, place)));
        let has_choice: bool = open != 0 && open & !alike() != 0;
        (sorted, if has_choice { ALLOWED_ORDERS[usize::from(open)] } else { UNCHANGED })
    }

    /// The labels of `row` as a number, and the prefix that ends in it, once the `moves` are made.
    /// They give the row this `outline`.
    #[inline(always)]
    fn followed_by(
        &self,
        cpu: impl ByteShuffle,
        (number, row): (usize, &Row),
        moves: [Move; 3],
        outline: u64,
    ) -> (u64, Self) {
        let (mut columns, mut labels) = (self.columns.moved(cpu, moves), self.labels);
        let triples =
            |stacks: [TiedTriple; 3]| stacks.map(|stack| stack & !(Triple::MAX << TIES_SHIFT));
        for place in new_places(outline) {
            labels.introduce(columns.digit(row, place));
        }
        let stacks: [TiedTriple; 3] = columns.read(cpu, row, &labels);
        columns.untie(stacks);
        let next = Self {
            transposes: self.transposes,
            placed_rows: self.placed_rows | 1 << number,
            rows: self.rows << 4 | number as u64,
            columns,
            stack_ties: self.stack_ties & ties_among(triples(stacks)),
            labels,
        };
        (whole_row(triples(stacks)), next)
    }

    /// The permutation of a prefix that has all nine rows.
    pub(super) fn to_permutation(self) -> Permutation {
        Permutation {
            transposes: self.transposes,
            rows: std::array::from_fn(|place| (self.rows >> (4 * (8 - place))) as u8 & 0xf),
            columns: self.columns.order(),
            digits: self.labels.complete(),
        }
    }
}

/// The places of the new digits in the outline of a row, from the left.
#[inline(always)]
fn new_places(outline: u64) -> impl Iterator<Item = usize> {
    // Of all labels, only `UNSEEN` has both of its two highest bits.
    let mut new: u64 = outline & outline << 1 & 0x8_8888_8888;
    std::iter::from_fn(move || {
        let bit: u32 = new.checked_ilog2()?;
        new ^= 1 << bit;
        Some(8 - bit as usize / 4)
    })
}

/// The labels as far as the first new digit, if there is one, and then zeros.
#[inline(always)]
fn up_to_a_new_digit(labels: Triple) -> Option<Triple> {
    let is_new = |&shift: &u32| labels >> shift & 0xf == Triple::from(UNSEEN);
    [8, 4, 0].into_iter().find(is_new).map(|shift| labels >> shift << shift)
}

#[inline(always)]
fn whole_row([a, b, c]: [Triple; 3]) -> u64 {
    u64::from(a) << 24 | u64::from(b) << 12 | u64::from(c)
}

/// Enough items for most puzzles, so that a list seldom grows.
const USUAL_ITEMS: usize = 16;

/// Of the items that it is offered, those that share the smallest key.
pub(super) struct Smallest<T> {
    key: u64,
    pub(super) items: Vec<T>,
}

impl<T> Smallest<T> {
    pub(super) fn new() -> Self {
        Self { key: u64::MAX, items: Vec::with_capacity(USUAL_ITEMS) }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, key: u64, item: T) {
        if key <= self.key {
            self.items.truncate(if key < self.key { 0 } else { usize::MAX });
            self.key = key;
            self.items.push(item);
        }
    }

    pub(super) fn clear(&mut self) {
        self.key = u64::MAX;
        self.items.clear();
    }
}
