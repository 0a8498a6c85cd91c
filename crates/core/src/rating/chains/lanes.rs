//! One bit for each of the suspects that are followed together.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::rating::position::cells;

/// Wide enough for the marks of nearly any position. The compiler keeps it in vector registers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Lanes([u64; 4]);

impl Lanes {
    pub const COUNT: usize = 256;
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn only(lane: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == lane / 64) << (lane % 64)))
    }

    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// The lanes that are set, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| cells(self.0[word].into()).map(move |bit| word * 64 + bit))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |one, other| one | other)
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }
}
