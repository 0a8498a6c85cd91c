//! The candidates of one cell.

use std::fmt;

use crate::geometry::{Size, symbol};

/// A set of digits from 1 to 16. It displays as its digits, such as `137`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);

    /// Every digit of a board of `size`.
    #[inline]
    pub const fn all(size: Size) -> Self {
        Self(u16::MAX >> (u16::BITS as usize - size.side()))
    }

    /// Just `digit`, or nothing if it is not from 1 to 16.
    #[inline]
    pub const fn only(digit: u8) -> Self {
        Self(if matches!(digit, 1..=16) { 1 << (digit - 1) } else { 0 })
    }

    /// The set with digit 1 for bit 0, and so on.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The set as a number, with bit 0 for digit 1.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the set has `digit`.
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// This set less `digit`.
    #[must_use]
    pub const fn without(self, digit: u8) -> Self {
        Self(self.0 & !Self::only(digit).0)
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub const fn single(self) -> Option<u8> {
        if self.0.is_power_of_two() { Some(self.0.trailing_zeros() as u8 + 1) } else { None }
    }

    /// The digits, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=16).filter(move |&digit| self.contains(digit))
    }
}

impl FromIterator<u8> for DigitSet {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |bits, digit| bits | Self::only(digit).0))
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|digit| char::from(symbol(digit))).collect::<String>())
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DigitSet({self})")
    }
}
