//! A reordering of the rows, columns and digits of a 9×9 grid.

use crate::puzzle::Grid;

/// For each of nine rows or columns, the one that it is taken from. Both count from 0.
pub(super) type Order = [u8; 9];

/// The six orders of three things. The first changes nothing.
pub(super) const ORDERS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A symmetry of some rules, with a relabelling of the digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Permutation {
    /// Whether rows and columns trade places, before they are put in order.
    pub(super) transposes: bool,
    pub(super) rows: Order,
    pub(super) columns: Order,
    /// What each digit becomes.
    pub(super) digits: [u8; 10],
}

impl Permutation {
    /// The permutation that changes nothing.
    pub(crate) const IDENTITY: Self = {
        let order: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        Self::symmetry(false, order, order)
    };

    /// The permutation that moves cells and keeps their digits.
    pub(super) const fn symmetry(transposes: bool, rows: Order, columns: Order) -> Self {
        Self { transposes, rows, columns, digits: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }
    }

    /// The grid that `grid` becomes.
    pub(crate) fn apply(&self, grid: &Grid) -> Grid {
        let mut image = Grid::EMPTY;
        for (row, cells) in image.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = self.digit(grid.0[self.source(row, column)]);
            }
        }
        image
    }

    /// The permutation that undoes this one.
    #[must_use]
    pub(crate) fn inverse(&self) -> Self {
        let (rows, columns) = (invert(self.rows), invert(self.columns));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { transposes: self.transposes, rows, columns, digits: invert(self.digits) }
    }

    /// The index that the digit at index `cell` goes to.
    pub(crate) fn cell(&self, cell: usize) -> usize {
        self.inverse().source(cell / 9, cell % 9)
    }

    /// What `digit` becomes. A blank, or a number above 9, stays as it is.
    #[inline]
    pub(crate) fn digit(&self, digit: u8) -> u8 {
        self.digits.get(usize::from(digit)).copied().unwrap_or(digit)
    }

    /// The index of the cell that goes to a row and a column, which count from 0.
    #[inline]
    pub(super) const fn source(&self, row: usize, column: usize) -> usize {
        let (row, column) = (self.rows[row] as usize, self.columns[column] as usize);
        if self.transposes { column * 9 + row } else { row * 9 + column }
    }
}

fn invert<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (index, image) in (0..).zip(permutation) {
        inverse[usize::from(image)] = index;
    }
    inverse
}

/// Stands for the label of a digit that has not appeared. Like that label, it exceeds all others.
pub(super) const UNSEEN: u8 = 0xf;

/// The labels of the digits that have appeared so far. A blank's is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Labels {
    /// It has room for any four bits, which spares a bounds check.
    by_digit: [u8; 16],
    next: u8,
}

impl Labels {
    pub(super) const NONE: Self = {
        let mut by_digit = [UNSEEN; 16];
        by_digit[0] = 0;
        Self { by_digit, next: 1 }
    };

    /// The label of each digit, or [`UNSEEN`].
    #[inline(always)]
    pub(super) fn by_digit(&self) -> [u8; 16] {
        self.by_digit
    }

    #[inline]
    fn get(&self, digit: u8) -> u8 {
        self.by_digit[usize::from(digit & 0xf)]
    }

    /// The label of `digit`, which is the next one if it had none.
    #[inline]
    pub(super) fn assign(&mut self, digit: u8) -> u8 {
        let label = self.get(digit).min(self.next);
        self.next += u8::from(label == self.next);
        self.by_digit[usize::from(digit & 0xf)] = label;
        label
    }

    /// Does what [`assign`](Self::assign) does, to the whole table at once. A store of one byte would
    /// stall the next load of [`by_digit`](Self::by_digit).
    #[inline(always)]
    pub(super) fn introduce(&mut self, digit: u8) {
        for (other, label) in (0..).zip(&mut self.by_digit) {
            *label = (*label).min(if other == digit { self.next } else { UNSEEN });
        }
        self.next += u8::from(self.by_digit.iter().fold(false, |any, &it| any | (it == self.next)));
    }

    /// What each digit becomes. Those that never appeared take the labels that are left.
    pub(super) fn complete(mut self) -> [u8; 10] {
        std::array::from_fn(|digit| self.assign(digit as u8))
    }
}
