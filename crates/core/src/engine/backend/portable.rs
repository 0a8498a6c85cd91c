//! Any CPU: 8 lanes in plain arrays, which the compiler maps to whatever vectors the target has.

use super::bytes::ByteShuffle;
use super::instructions::{Instructions, LaneSet};
use super::words::WordInstructions;

const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

/// A register whose lane number `$lane` holds `$value`. It is spelled out because thousands of
/// inlined loops take the optimiser minutes.
macro_rules! lanes {
    (|$lane:ident| $value:expr) => { lanes!($lane [0 1 2 3 4 5 6 7] $value) };
    ($lane:ident [$($number:literal)*] $value:expr) => {
        [$({ const $lane: usize = $number; $value }),*]
    };
}

impl Instructions for Portable {
    type Register = [u16; LANES];
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> [u16; LANES] {
        [value; LANES]
    }

    operations! {
        fn and(self, a, b) = lanes!(|I| a[I] & b[I]);
        fn or(self, a, b) = lanes!(|I| a[I] | b[I]);
        fn xor(self, a, b) = lanes!(|I| a[I] ^ b[I]);
        fn without(self, a, b) = lanes!(|I| a[I] & !b[I]);
        fn add(self, a, b) = lanes!(|I| a[I].wrapping_add(b[I]));
        fn saturating_sub(self, a, b) = lanes!(|I| a[I].saturating_sub(b[I]));
        fn min(self, a, b) = lanes!(|I| a[I].min(b[I]));
        fn where_zero(self, a, test) = lanes!(|I| a[I] & u16::from(test[I] == 0).wrapping_neg());
        fn where_any(self, a, test) = lanes!(|I| a[I] & u16::from(test[I] != 0).wrapping_neg());
        fn interleave_low(self, a, b) = lanes!(|I| [a, b][I % 2][I / 2]);
        fn interleave_high(self, a, b) = lanes!(|I| [a, b][I % 2][LANES / 2 + I / 2]);
        fn count_digits(self, a) = lanes!(|I| a[I].count_ones() as u16);
    }

    #[inline(always)]
    fn zero_lanes(self, a: [u16; LANES]) -> LaneSet {
        (0..LANES).fold(0, |set, lane| set | LaneSet::from(a[lane] == 0) << lane)
    }
}

impl ByteShuffle for Portable {}

impl WordInstructions for Portable {}
