//! A node of the search tree: the digits that each cell may still hold.

use std::cmp::Ordering;

use crate::geometry::{CELLS, Size};
use crate::puzzle::{Board, DigitSet, Grid, Puzzle};

/// A set of digits. Bit 0 stands for the digit 1.
pub(crate) type Digits = u16;

/// The digits of a 9×9 board.
pub(crate) const ALL_DIGITS: Digits = 0x1ff;

/// The room in a node for boards up to 9×9: their cells, rounded up to whole vectors of the widest
/// kind. The searches are generic over the room `N`, which is this or [`LARGE`].
pub(crate) const SMALL: usize = CELLS.next_multiple_of(32);

/// The room in a node for any board.
pub(crate) const LARGE: usize = Size::MAX.cells();

/// The candidates of each cell, in reading order. The padding is zero.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Node<const N: usize = SMALL>(pub(crate) [Digits; N]);

/// The digit of each cell, in reading order. The padding is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Solution<const N: usize = SMALL>(pub(crate) [u8; N]);

impl<const N: usize> Ord for Solution<N> {
    /// Eight cells at a time. The derived order calls `memcmp`, which slows a listing's sort.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        const { assert!(N.is_multiple_of(8)) };
        let mut words = self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0);
        let differing = words.find(|(a, b)| a != b);
        differing
            .map_or(Ordering::Equal, |(&a, &b)| u64::from_be_bytes(a).cmp(&u64::from_be_bytes(b)))
    }
}

impl<const N: usize> PartialOrd for Solution<N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> Node<N> {
    /// No candidates anywhere.
    pub(crate) const BLANK: Self = Self([0; N]);

    #[inline(always)]
    pub(crate) fn new(puzzle: &Grid) -> Self {
        let mut node = Self::of_givens(&puzzle.0[..CELLS - 1], ALL_DIGITS);
        // The last cell is stored with its padding. Loading them from two stores would stall.
        let last: Digits = candidates_of(puzzle.0[CELLS - 1], ALL_DIGITS);
        let block: [Digits; 8] = pulp::cast(u128::from(last).to_le_bytes());
        node.0[CELLS - 1..][..block.len()].copy_from_slice(&block.map(Digits::from_le));
        node
    }

    /// The root of a puzzle that fits.
    #[inline(always)]
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Self {
        let Some(marks) = puzzle.marks() else { return Self::of_board(puzzle.givens()) };
        let mut node = Self::BLANK;
        node.0.iter_mut().zip(marks).for_each(|(digits, set)| *digits = set.bits());
        node
    }

    #[inline(always)]
    pub(crate) fn of_board(board: &Board) -> Self {
        match board.as_grid() {
            Some(grid) => Self::new(grid),
            None => Self::of_givens(board.digits(), DigitSet::all(board.size()).bits()),
        }
    }

    #[inline(always)]
    fn of_givens(givens: &[u8], all: Digits) -> Self {
        let mut node = Self::BLANK;
        for (candidates, &digit) in node.0.iter_mut().zip(givens) {
            *candidates = candidates_of(digit, all);
        }
        node
    }

    /// The node of a 9×9 board in which `cell` may hold anything but `digit`.
    pub(crate) fn excluding(mut self, cell: usize, digit: u8) -> Self {
        self.0[cell] = ALL_DIGITS ^ 1 << (digit - 1);
        self
    }

    /// The same node with other room, in which its board must fit.
    pub(crate) fn resized<const M: usize>(&self) -> Node<M> {
        Node(std::array::from_fn(|cell| self.0.get(cell).copied().unwrap_or(0)))
    }

    pub(crate) fn allows(&self, cell: usize, digit: u8) -> bool {
        self.0[cell] >> (digit - 1) & 1 == 1
    }

    /// The number of candidates in all cells.
    pub(crate) fn candidates(&self) -> u32 {
        self.0.iter().map(|digits| digits.count_ones()).sum()
    }

    /// The digits of a node that has one candidate in every cell.
    #[inline(always)]
    pub(crate) fn write_solution(&self, solution: &mut Solution<N>) {
        for (digit, &single) in solution.0.iter_mut().zip(&self.0) {
            // A float's exponent is the one logarithm that every instruction set vectorises.
            *digit = ((f32::from(single).to_bits() >> 23) as u8).saturating_sub(126);
        }
    }

    /// The cells with more than one candidate, in reading order.
    #[inline(always)]
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..N).filter(|&cell| self.0[cell] != lowest(self.0[cell]))
    }
}

impl<const N: usize> Solution<N> {
    pub(crate) const BLANK: Self = Self([0; N]);

    #[inline(always)]
    pub(crate) fn grid(&self) -> Grid {
        Grid(*self.0.first_chunk().unwrap_or(&[0; CELLS]))
    }

    #[inline(always)]
    pub(crate) fn board(&self, size: Size) -> Board {
        if N == SMALL {
            Board::inline(size, self.grid())
        } else {
            Board::from_padded(size, &self.0)
        }
    }
}

/// A part of a search tree that has yet to be visited.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch<const N: usize = SMALL> {
    pub(crate) node: Node<N>,
    /// The number of candidates that `node` had after its latest round.
    pub(super) candidates: u16,
}

impl<const N: usize> Branch<N> {
    /// The candidates that a node is taken to have had before its first round.
    pub(super) const ALL_CANDIDATES: u16 =
        if N == SMALL { 9 * CELLS as u16 } else { 16 * LARGE as u16 };

    #[inline(always)]
    pub(crate) const fn new(node: Node<N>) -> Self {
        Self { node, candidates: Self::ALL_CANDIDATES }
    }

    /// The same branches in nodes with other room.
    pub(crate) fn resize_all<const M: usize>(branches: &[Branch<M>]) -> Vec<Self> {
        branches
            .iter()
            .map(|it| Self { node: it.node.resized(), candidates: it.candidates })
            .collect()
    }
}

/// The candidates of a cell with this given, or for a blank `all`.
#[inline(always)]
const fn candidates_of(given: u8, all: Digits) -> Digits {
    if given == 0 { all } else { 1 << (given - 1) }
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
