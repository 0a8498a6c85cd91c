//! What a back end must provide.

use pulp::bytemuck::Pod;

use super::bytes::ByteShuffle;
use super::words::WordInstructions;

/// A set of lanes, with bit 0 for the first.
pub(crate) type LaneSet = u32;

/// The number of bits set in each value from 0 to 15: a table for byte shuffles.
#[cfg(target_arch = "x86_64")]
pub(super) const NIBBLE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// An instruction set. Operations work lane by lane, and must be `#[inline(always)]`.
pub(crate) trait Instructions: Copy {
    /// 8, 16 or 32 lanes of 16 bits.
    type Register: Pod;
    /// The instructions for work that fills no more than 16 lanes: these, or narrower ones that the
    /// same CPU has.
    type Narrow: WordInstructions + ByteShuffle;

    fn narrow(self) -> Self::Narrow;

    /// Runs `work` in a function that is compiled with these instructions.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;

    /// The same, in a function that is never merged with its caller. See [`apart`](super::apart).
    #[inline(never)]
    fn enabled_apart<T>(self, work: impl FnOnce() -> T) -> T {
        self.enabled(work)
    }

    fn splat(self, value: u16) -> Self::Register;
    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Wraps around.
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn saturating_sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// For values below 2¹⁵.
    fn min(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// `a` where `test` is zero, and zero elsewhere.
    fn where_zero(self, a: Self::Register, test: Self::Register) -> Self::Register;
    /// `a` where `test`, which is below 2¹⁵, is not zero, and zero elsewhere.
    fn where_any(self, a: Self::Register, test: Self::Register) -> Self::Register;
    /// The number of bits set, none of which is above bit 8.
    fn count_digits(self, a: Self::Register) -> Self::Register;
    /// Interleaves the low halves of each 128-bit block of `a` and `b`.
    fn interleave_low(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Interleaves the high halves of each 128-bit block of `a` and `b`.
    fn interleave_high(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn zero_lanes(self, a: Self::Register) -> LaneSet;
}
