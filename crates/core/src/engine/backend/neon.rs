//! NEON, the AArch64 baseline: 8 lanes.

use std::arch::aarch64::uint16x8_t;

use pulp::aarch64::Neon;

use super::instructions::{Instructions, LaneSet};

impl Instructions for Neon {
    type Register = uint16x8_t;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> uint16x8_t {
        pulp::cast([value; 8])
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
        fn count_digits(self, a) = self.neon.vpaddlq_u8(self.neon.vcntq_u8(pulp::cast(a)));
    }

    #[inline(always)]
    fn zero_lanes(self, a: uint16x8_t) -> LaneSet {
        let bits: uint16x8_t = pulp::cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
        self.neon.vaddvq_u16(self.where_zero(bits, a)).into()
    }
}
