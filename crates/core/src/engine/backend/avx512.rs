//! AVX-512 (F and BW, so every server CPU since Skylake): 32 lanes.

use std::arch::x86_64::__m512i;

use pulp::x86::{V3, V4};

use super::instructions::{Instructions, LaneSet, NIBBLE_COUNTS};

impl Instructions for V4 {
    type Register = __m512i;
    type Narrow = V3;

    #[inline(always)]
    fn narrow(self) -> V3 {
        *self
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(
            #[inline(always)]
            || {
                // This aligns the frame, as for AVX2.
                std::hint::black_box(&mut std::mem::MaybeUninit::<__m512i>::uninit());
                work()
            },
        )
    }

    #[inline(always)]
    fn splat(self, value: u16) -> __m512i {
        self.avx512f._mm512_set1_epi16(value.cast_signed())
    }

    operations! {
        fn and(self, a, b) = self.avx512f._mm512_and_si512(a, b);
        fn or(self, a, b) = self.avx512f._mm512_or_si512(a, b);
        fn xor(self, a, b) = self.avx512f._mm512_xor_si512(a, b);
        fn without(self, a, b) = self.avx512f._mm512_andnot_si512(b, a);
        fn add(self, a, b) = self.avx512bw._mm512_add_epi16(a, b);
        fn saturating_sub(self, a, b) = self.avx512bw._mm512_subs_epu16(a, b);
        fn min(self, a, b) = self.avx512bw._mm512_min_epi16(a, b);
        fn where_zero(self, a, test) = self.avx512bw._mm512_maskz_mov_epi16(self.zero_lanes(test), a);
        fn where_any(self, a, test) = self.avx512bw._mm512_maskz_mov_epi16(!self.zero_lanes(test), a);
        fn interleave_low(self, a, b) = self.avx512bw._mm512_unpacklo_epi16(a, b);
        fn interleave_high(self, a, b) = self.avx512bw._mm512_unpackhi_epi16(a, b);
        fn count_digits(self, a) = {
            let (words, table) = (self.avx512bw, pulp::cast([NIBBLE_COUNTS; 4]));
            let low = words._mm512_shuffle_epi8(table, self.and(a, self.splat(0xf)));
            let high = words._mm512_shuffle_epi8(table, words._mm512_srli_epi16::<4>(a));
            self.add(self.add(low, high), words._mm512_srli_epi16::<8>(a))
        };
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m512i) -> LaneSet {
        self.avx512bw._mm512_testn_epi16_mask(a, a)
    }
}
