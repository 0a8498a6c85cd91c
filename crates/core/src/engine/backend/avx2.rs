//! AVX2: 16 lanes.

use std::arch::x86_64::__m256i;

use pulp::x86::V3;

use super::bytes::ByteShuffle;
use super::instructions::{Instructions, LaneSet, NIBBLE_COUNTS};
use super::words::WordInstructions;

impl Instructions for V3 {
    type Register = __m256i;
    type Narrow = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(
            #[inline(always)]
            || {
                // A register in memory makes the compiler align the frame. Otherwise a spill may
                // straddle two pages, which is very slow.
                std::hint::black_box(&mut std::mem::MaybeUninit::<__m256i>::uninit());
                work()
            },
        )
    }

    #[inline(always)]
    fn splat(self, value: u16) -> __m256i {
        self.avx._mm256_set1_epi16(value.cast_signed())
    }

    operations! {
        fn and(self, a, b) = self.avx2._mm256_and_si256(a, b);
        fn or(self, a, b) = self.avx2._mm256_or_si256(a, b);
        fn xor(self, a, b) = self.avx2._mm256_xor_si256(a, b);
        fn without(self, a, b) = self.avx2._mm256_andnot_si256(b, a);
        fn add(self, a, b) = self.avx2._mm256_add_epi16(a, b);
        fn saturating_sub(self, a, b) = self.avx2._mm256_subs_epu16(a, b);
        fn min(self, a, b) = self.avx2._mm256_min_epi16(a, b);
        fn where_zero(self, a, test) = self.and(a, self.avx2._mm256_cmpeq_epi16(test, self.splat(0)));
        fn where_any(self, a, test) = self.avx2._mm256_sign_epi16(a, test);
        fn interleave_low(self, a, b) = self.avx2._mm256_unpacklo_epi16(a, b);
        fn interleave_high(self, a, b) = self.avx2._mm256_unpackhi_epi16(a, b);
        fn count_digits(self, a) = {
            let (avx2, table) = (self.avx2, pulp::cast([NIBBLE_COUNTS; 2]));
            let low = avx2._mm256_shuffle_epi8(table, self.and(a, self.splat(0xf)));
            let high = avx2._mm256_shuffle_epi8(table, avx2._mm256_srli_epi16::<4>(a));
            self.add(self.add(low, high), avx2._mm256_srli_epi16::<8>(a))
        };
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m256i) -> LaneSet {
        let [low, high] = pulp::cast(self.avx2._mm256_cmpeq_epi16(a, self.splat(0)));
        self.sse2._mm_movemask_epi8(self.sse2._mm_packs_epi16(low, high)).cast_unsigned()
    }
}

impl WordInstructions for V3 {
    operations! {
        fn add_words(self, a, b) = self.avx2._mm256_add_epi32(a, b);
        fn multiply_words(self, a, b) = self.avx2._mm256_mullo_epi32(a, b);
        fn rotate_words(self, a) = self.avx2._mm256_shuffle_epi32::<0b11_00_10_01>(a);
        fn add_blocks(self, a) =
            self.add_words(a, self.avx2._mm256_permute4x64_epi64::<0b01_00_11_10>(a));
    }

    #[inline(always)]
    fn shift_words_right(self, a: __m256i, bits: u8) -> __m256i {
        self.avx2._mm256_srl_epi32(a, self.sse2._mm_cvtsi32_si128(bits.into()))
    }
}

impl ByteShuffle for V3 {
    #[inline(always)]
    fn shuffle_bytes(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        pulp::cast(self.ssse3._mm_shuffle_epi8(pulp::cast(table), pulp::cast(indices)))
    }
}
