//! A small number for each digit of three cells, one in each band, as a single vector.
//!
//! A 32-bit word holds the numbers of up to five digits of one cell, in fields of six bits. A block
//! has a word for each band, and one to spare. The nine digits take two blocks:
//!
//! ```text
//!   band 0      band 1      band 2      spare       band 0      band 1      band 2      spare
//! [ 1 2 3 4 5 | 1 2 3 4 5 | 1 2 3 4 5 | .       ] [ . 6 7 8 9 | . 6 7 8 9 | . 6 7 8 9 | .       ]
//! ```
//!
//! A back end with one block in a vector takes the two in turn.

use std::ops::{Add, BitAnd, BitOr};

use super::vector::Vector;
use crate::engine::backend::WordInstructions;

/// The blocks that the nine digits take.
pub(super) const BLOCKS: usize = 2;

/// 1 in every field of a word.
const ONES: u32 = 0x0104_1041;

/// For each block, the digits that it holds.
const DIGITS: [u32; BLOCKS] = [0b0_0001_1111, 0b1_1110_0000];

/// For each block, the factor that lays copies of its digits side by side, so that one digit of
/// each copy falls on the lowest bit of a field.
const SPREAD: [u32; BLOCKS] = [0x10_8421, 0x1_0842];

/// A field that passes 63 spills into the next. That is rare, and only makes for a worse guess.
#[derive(Clone, Copy)]
pub(super) struct Tally<I: WordInstructions>(Vector<I>);

impl<I: WordInstructions> Tally<I> {
    #[inline(always)]
    pub(super) fn zero(none: Vector<I>) -> Self {
        Self(none)
    }

    /// 1 for each candidate, in the blocks from `first_block` on. Every block of `cells` has the
    /// candidates of a cell in the low half of each word.
    #[inline(always)]
    pub(super) fn of_candidates(cells: Vector<I>, first_block: usize) -> Self {
        let digits: Vector<I> = cells & cells.word_by_block(&DIGITS[first_block..]);
        let copies: Vector<I> = digits.multiply_words(cells.word_by_block(&SPREAD[first_block..]));
        Self(copies) & Self(cells).constant(1)
    }

    /// `number` for every digit.
    #[inline(always)]
    pub(super) fn constant(self, number: u32) -> Self {
        Self(self.0.word_by_block(&[number * ONES; BLOCKS]))
    }

    /// Turns each 1 into a field with all bits set.
    #[inline(always)]
    pub(super) fn to_mask(self) -> Self {
        Self(self.0.multiply_words(self.0.word_by_block(&[0b11_1111; BLOCKS])))
    }

    /// For each band, the sum over the two others.
    #[inline(always)]
    pub(super) fn in_other_bands(self) -> Self {
        Self(self.0.rotate_words()) + Self(self.0.rotate_words().rotate_words())
    }

    /// Turns each 2 into 2, each 3 into 1, and any other number up to 9 into 0.
    #[inline(always)]
    pub(super) fn scarcity(self) -> Self {
        let (twos, fours) = (self.0.shift_words_right(1), self.0.shift_words_right(2));
        let is_two_or_three: Self = Self(twos.without(fours)) & self.constant(1);
        is_two_or_three + Self(is_two_or_three.0.without(self.0))
    }

    /// The sum of each word's fields, in the word's top eight bits. The other bits mean nothing.
    #[inline(always)]
    pub(super) fn total(self) -> Vector<I> {
        // Neighbours are added first, in fields twice as wide. A product then adds up those three.
        const WIDE_ONES: u32 = 0x0100_1001;
        let even: Vector<I> = self.0.word_by_block(&[0b11_1111 * WIDE_ONES; BLOCKS]);
        let wide: Vector<I> = (self.0 & even).add_words(self.0.shift_words_right(6) & even);
        wide.multiply_words(self.0.word_by_block(&[WIDE_ONES; BLOCKS]))
    }
}

impl<I: WordInstructions> Add for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add_words(other.0))
    }
}

impl<I: WordInstructions> BitAnd for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<I: WordInstructions> BitOr for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
