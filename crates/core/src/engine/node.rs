//! A node of the search tree: the digits that each cell may still hold.

use crate::geometry::CELLS;
use crate::puzzle::Grid;

/// A set of digits. Bit 0 stands for the digit 1, bit 8 for 9.
pub(crate) type Digits = u16;

pub(crate) const ALL_DIGITS: Digits = 0x1ff;

/// The cells, rounded up to whole vectors of the widest kind.
pub(crate) const PADDED_CELLS: usize = CELLS.next_multiple_of(32);

/// The candidates of each cell, in reading order. The padding is zero.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Node(pub(crate) [Digits; PADDED_CELLS]);

impl Node {
    /// No candidates anywhere.
    pub(crate) const BLANK: Self = Self([0; PADDED_CELLS]);

    #[inline(always)]
    pub(crate) fn new(puzzle: &Grid) -> Self {
        let mut node = Self::BLANK;
        for (candidates, &digit) in node.0.iter_mut().zip(&puzzle.0) {
            *candidates = if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) };
        }
        node
    }

    /// The node in which `cell` may hold anything but `digit`.
    pub(crate) fn excluding(mut self, cell: usize, digit: u8) -> Self {
        self.0[cell] = ALL_DIGITS ^ 1 << (digit - 1);
        self
    }

    pub(crate) fn allows(&self, cell: usize, digit: u8) -> bool {
        self.0[cell] >> (digit - 1) & 1 == 1
    }

    /// The number of candidates in all cells.
    pub(crate) fn candidates(&self) -> u32 {
        self.0.iter().map(|digits| digits.count_ones()).sum()
    }

    /// The grid of the cells that have one candidate.
    pub(crate) fn placed(&self) -> Grid {
        let digit = |set: Digits| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 };
        Grid(std::array::from_fn(|cell| digit(self.0[cell])))
    }

    /// The cells with more than one candidate, in reading order.
    #[inline(always)]
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| self.0[cell] != lowest(self.0[cell]))
    }
}

/// The set of just the lowest digit.
#[inline(always)]
pub(crate) const fn lowest(digits: Digits) -> Digits {
    digits & digits.wrapping_neg()
}

/// The positions of the set bits, ascending.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let position = rest.trailing_zeros() as usize;
        rest &= rest.checked_sub(1)?;
        Some(position)
    })
}
