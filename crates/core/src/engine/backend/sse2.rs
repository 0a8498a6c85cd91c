//! SSE2, the x86-64 baseline: 8 lanes.

use std::arch::x86_64::__m128i;

use pulp::x86::V1;

use super::bytes::ByteShuffle;
use super::instructions::{Instructions, LaneSet};
use super::words::WordInstructions;

impl Instructions for V1 {
    type Register = __m128i;
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> __m128i {
        self.sse2._mm_set1_epi16(value.cast_signed())
    }

    operations! {
        fn and(self, a, b) = self.sse2._mm_and_si128(a, b);
        fn or(self, a, b) = self.sse2._mm_or_si128(a, b);
        fn xor(self, a, b) = self.sse2._mm_xor_si128(a, b);
        fn without(self, a, b) = self.sse2._mm_andnot_si128(b, a);
        fn add(self, a, b) = self.sse2._mm_add_epi16(a, b);
        fn saturating_sub(self, a, b) = self.sse2._mm_subs_epu16(a, b);
        fn min(self, a, b) = self.sse2._mm_min_epi16(a, b);
        fn where_zero(self, a, test) = self.and(a, self.sse2._mm_cmpeq_epi16(test, self.splat(0)));
        fn where_any(self, a, test) = self.without(a, self.sse2._mm_cmpeq_epi16(test, self.splat(0)));
        fn interleave_low(self, a, b) = self.sse2._mm_unpacklo_epi16(a, b);
        fn interleave_high(self, a, b) = self.sse2._mm_unpackhi_epi16(a, b);
        // SSE2 has no byte shuffle: add neighbouring bits, then pairs, then nibbles.
        fn count_digits(self, a) = {
            let sse2 = self.sse2;
            let pairs = sse2._mm_sub_epi16(a, self.and(sse2._mm_srli_epi16::<1>(a), self.splat(0x55)));
            let upper = self.and(sse2._mm_srli_epi16::<2>(pairs), self.splat(0x33));
            let nibbles = self.add(self.and(pairs, self.splat(0x133)), upper);
            sse2._mm_srli_epi16::<12>(sse2._mm_mullo_epi16(nibbles, self.splat(0x1110)))
        };
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m128i) -> LaneSet {
        let zero = self.splat(0);
        let bytes = self.sse2._mm_packs_epi16(self.sse2._mm_cmpeq_epi16(a, zero), zero);
        self.sse2._mm_movemask_epi8(bytes).cast_unsigned()
    }
}

impl ByteShuffle for V1 {}

impl WordInstructions for V1 {
    operations! {
        fn add_words(self, a, b) = self.sse2._mm_add_epi32(a, b);
        // SSE2 multiplies only every other word.
        fn multiply_words(self, a, b) = {
            let sse2 = self.sse2;
            let odd = sse2._mm_mul_epu32(sse2._mm_srli_epi64::<32>(a), sse2._mm_srli_epi64::<32>(b));
            let even = self.and(sse2._mm_mul_epu32(a, b), pulp::cast([u32::MAX, 0, u32::MAX, 0]));
            self.or(even, sse2._mm_slli_epi64::<32>(odd))
        };
        fn rotate_words(self, a) = self.sse2._mm_shuffle_epi32::<0b11_00_10_01>(a);
    }

    #[inline(always)]
    fn shift_words_right(self, a: __m128i, bits: u8) -> __m128i {
        self.sse2._mm_srl_epi32(a, self.sse2._mm_cvtsi32_si128(bits.into()))
    }
}
