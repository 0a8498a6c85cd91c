//! The top rows of a classic symmetry, and what they settle about the columns and the labels.
//!
//! Columns of a stack that have been equal so far are *tied*, and so are equal stacks: a later
//! row may still reorder them. Tied things share a *rank*, which is the first of their places.
//! Sorting by rank and then by label therefore makes a row smallest and keeps the rows above.
//! Only digits that have no label yet leave a choice, as each order labels them differently.

use super::labels::{Labels, UNSEEN};
use super::transform::{ORDERS_OF_THREE, Order, Transform};

/// The digits of a row. It has room for any four bits, which spares a bounds check.
pub(super) type Row = [u8; 16];

/// A column and its cell in one row. From the top, four bits each: rank, label, digit, column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u16);

impl Slot {
    const fn new(rank: u8, column: u8) -> Self {
        Self((rank as u16) << 12 | column as u16)
    }

    const fn holding(self, label: u8, digit: u8) -> Self {
        Self(self.0 | (label as u16) << 8 | (digit as u16) << 4)
    }

    const fn rank_and_label(self) -> u16 {
        self.0 >> 8
    }

    const fn rank_and_digit(self) -> u16 {
        self.0 & 0xf0f0
    }

    const fn label(self) -> u8 {
        (self.0 >> 8) as u8 & 0xf
    }

    const fn digit(self) -> u8 {
        (self.0 >> 4) as u8 & 0xf
    }

    const fn column(self) -> u8 {
        self.0 as u8 & 0xf
    }
}

/// A stack in one row. From the top, two bits of rank, three labels, and two bits of its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct StackKey(u16);

impl StackKey {
    fn new(rank: u8, slots: [Slot; 3], place: usize) -> Self {
        let key =
            slots.iter().fold(u16::from(rank), |key, slot| key << 4 | u16::from(slot.label()));
        Self(key << 2 | place as u16)
    }

    const fn rank(self) -> u16 {
        self.0 >> 14
    }

    const fn labels(self) -> u16 {
        self.0 >> 2 & 0xfff
    }

    const fn place(self) -> usize {
        self.0 as usize & 3
    }
}

/// A row, with its columns in order as far as the known labels decide.
#[derive(Clone, Copy, Debug)]
pub(super) struct SortedRow {
    row: u8,
    /// The sorted slots of each stack, with the stacks where the prefix has them.
    slots: [[Slot; 3]; 3],
    stacks: [StackKey; 3],
}

impl SortedRow {
    /// The row's labels as a number, with [`UNSEEN`] for each new one. Rows that repeat no digit
    /// compare as their outlines do.
    #[inline]
    pub(super) fn outline(&self) -> u64 {
        self.stacks.iter().fold(0, |outline, stack| outline << 12 | u64::from(stack.labels()))
    }

    /// The orders of the stacks that may make the row smallest.
    #[inline]
    fn stack_orders(&self) -> &'static [[u8; 3]] {
        let slots = |place: usize| self.slots[self.stacks[place].place()];
        let is_open = |left: usize| {
            self.stacks[left].rank() == self.stacks[left + 1].rank()
                && std::iter::zip(slots(left), slots(left + 1))
                    .find(|(a, b)| a.label() != b.label() || a.label() == UNSEEN)
                    .is_some_and(|(a, b)| a.label() == b.label())
        };
        let differs =
            |left: usize| slots(left).map(Slot::digit) != slots(left + 1).map(Slot::digit);
        orders([is_open(0), is_open(1)], differs)
    }
}

/// The orders of a stack's sorted columns that may make the row smallest.
#[inline]
fn column_orders(slots: [Slot; 3]) -> &'static [[u8; 3]] {
    let is_open = |left: usize| {
        (slots[left].rank_and_label() == slots[left + 1].rank_and_label())
            & (slots[left].label() == UNSEEN)
    };
    orders([is_open(0), is_open(1)], |left| slots[left].digit() != slots[left + 1].digit())
}

/// The orders of three things, where `open` tells which neighbours may trade places. There is no
/// need to try them unless one of those `differs` from the next.
#[inline]
fn orders(open: [bool; 2], differs: impl Fn(usize) -> bool) -> &'static [[u8; 3]] {
    match open {
        [true, true] if differs(0) || differs(1) => &ORDERS_OF_THREE,
        [true, false] if differs(0) => &[[0, 1, 2], [1, 0, 2]],
        [false, true] if differs(1) => &[[0, 1, 2], [0, 2, 1]],
        _ => &[[0, 1, 2]],
    }
}

/// Sorts without a branch.
#[inline]
fn sorted<T: Copy + Ord>([a, b, c]: [T; 3]) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}

/// A choice of the top rows, with an order of the columns that makes them smallest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    pub(super) transposes: bool,
    /// The set of the first `length` of `rows`.
    pub(super) placed_rows: u16,
    rows: Order,
    length: u8,
    /// The slots hold no cell.
    columns: [[Slot; 3]; 3],
    stack_ranks: [u8; 3],
    labels: Labels,
}

impl Prefix {
    /// The prefix of no rows, in which everything is tied.
    pub(super) fn new(transposes: bool) -> Self {
        Self {
            transposes,
            placed_rows: 0,
            rows: [0; 9],
            length: 0,
            columns: [0, 3, 6].map(|first| [0, 1, 2].map(|offset| Slot::new(0, first + offset))),
            stack_ranks: [0; 3],
            labels: Labels::NONE,
        }
    }

    /// The set of rows that can come next: the rest of a band that is begun, or else all the rest.
    #[inline]
    pub(super) fn open_rows(&self) -> u16 {
        let allowed = match self.length % 3 {
            0 => 0x1ff,
            _ => 0b111 << (self.rows[usize::from(self.length) - 1] / 3 * 3),
        };
        allowed & !self.placed_rows
    }

    #[inline]
    pub(super) fn sort(&self, row: usize, digits: &Row) -> SortedRow {
        let fill = |slot: Slot| {
            let digit = digits[usize::from(slot.column())];
            slot.holding(self.labels.get(digit), digit)
        };
        let mut slots = self.columns;
        for stack in &mut slots {
            *stack = sorted([fill(stack[0]), fill(stack[1]), fill(stack[2])]);
        }
        let key = |place: usize| StackKey::new(self.stack_ranks[place], slots[place], place);
        SortedRow { row: row as u8, slots, stacks: sorted([key(0), key(1), key(2)]) }
    }

    /// Offers each way to append `row` that may be smallest, with the row's labels as a number.
    #[inline]
    pub(super) fn extend(&self, row: &SortedRow, mut offer: impl FnMut(u64, Self)) {
        for &order in row.stack_orders() {
            let stacks = pick(row.stacks, order);
            let slots = |place: usize| row.slots[stacks[place].place()];
            let (left, middle, right) = (slots(0), slots(1), slots(2));
            for &first in column_orders(left) {
                for &second in column_orders(middle) {
                    for &third in column_orders(right) {
                        let slots = [pick(left, first), pick(middle, second), pick(right, third)];
                        let mut longer = *self;
                        offer(longer.append(row.row, &slots), longer);
                    }
                }
            }
        }
    }

    /// Labels the row, and unties what it tells apart. Returns its labels as a number.
    #[inline]
    fn append(&mut self, row: u8, slots: &[[Slot; 3]; 3]) -> u64 {
        self.rows[usize::from(self.length)] = row;
        self.length += 1;
        self.placed_rows |= 1 << row;

        let mut labels = [0; 3];
        for (place, stack) in slots.iter().enumerate() {
            let ranks = ranks(stack.map(Slot::rank_and_digit));
            for (index, slot) in stack.iter().enumerate() {
                labels[place] = labels[place] << 4 | u64::from(self.labels.assign(slot.digit()));
                self.columns[place][index] = Slot::new(ranks[index], slot.column());
            }
        }
        self.stack_ranks = ranks([0, 1, 2].map(|place| (self.stack_ranks[place], labels[place])));
        labels[0] << 24 | labels[1] << 12 | labels[2]
    }

    /// The transform of a prefix that has all nine rows.
    pub(super) fn to_transform(self) -> Transform {
        Transform {
            transposes: self.transposes,
            rows: self.rows,
            columns: std::array::from_fn(|place| self.columns[place / 3][place % 3].column()),
            digits: self.labels.complete(),
        }
    }
}

#[inline]
fn pick<T: Copy>(items: [T; 3], [a, b, c]: [u8; 3]) -> [T; 3] {
    [items[usize::from(a)], items[usize::from(b)], items[usize::from(c)]]
}

/// The ranks of three things, of which equal neighbours are tied.
#[inline]
fn ranks<T: Eq>([a, b, c]: [T; 3]) -> [u8; 3] {
    let second = u8::from(a != b);
    [0, second, if b == c { second } else { 2 }]
}
