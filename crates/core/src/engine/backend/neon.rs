//! NEON, the AArch64 baseline: 8 lanes.

use std::arch::aarch64::uint16x8_t;

use pulp::aarch64::Neon;
use pulp::cast;

use super::instructions::{ByteShuffle, Instructions, LaneSet, Thrice, WordInstructions};

impl Instructions for Neon {
    type Register = uint16x8_t;
    type Narrow = Self;
    type Folded = Thrice<Self>;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn folded(self) -> Thrice<Self> {
        Thrice(self)
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> uint16x8_t {
        cast([value; 8])
    }

    operations! {
        fn and(self, a, b) = self.neon.vandq_u16(a, b);
        fn or(self, a, b) = self.neon.vorrq_u16(a, b);
        fn xor(self, a, b) = self.neon.veorq_u16(a, b);
        fn without(self, a, b) = self.neon.vbicq_u16(a, b);
        fn add(self, a, b) = self.neon.vaddq_u16(a, b);
        fn saturating_sub(self, a, b) = self.neon.vqsubq_u16(a, b);
        fn min(self, a, b) = self.neon.vminq_u16(a, b);
        fn where_zero(self, a, test) = self.and(a, self.neon.vceqzq_u16(test));
        fn where_any(self, a, test) = self.and(a, self.neon.vtstq_u16(test, test));
        fn interleave_low(self, a, b) = self.neon.vzip1q_u16(a, b);
        fn interleave_high(self, a, b) = self.neon.vzip2q_u16(a, b);
        fn count_digits(self, a) = self.neon.vpaddlq_u8(self.neon.vcntq_u8(cast(a)));
    }

    #[inline(always)]
    fn zero_lanes(self, a: uint16x8_t) -> LaneSet {
        let bits: uint16x8_t = cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
        self.neon.vaddvq_u16(self.where_zero(bits, a)).into()
    }
}

impl WordInstructions for Neon {
    operations! {
        fn add_words(self, a, b) = cast(self.neon.vaddq_u32(cast(a), cast(b)));
        fn multiply_words(self, a, b) = cast(self.neon.vmulq_u32(cast(a), cast(b)));
        fn rotate_words(self, a) = {
            let sources: [u8; 16] = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
            cast(self.neon.vqtbl1q_u8(cast(a), cast(sources)))
        };
    }

    #[inline(always)]
    fn shift_words_right(self, a: uint16x8_t, bits: u8) -> uint16x8_t {
        cast(self.neon.vshlq_u32(cast(a), cast([-i32::from(bits); 4])))
    }
}

impl ByteShuffle for Neon {
    #[inline(always)]
    fn shuffle_bytes(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        cast(self.neon.vqtbl1q_u8(cast(table), cast(indices)))
    }
}
