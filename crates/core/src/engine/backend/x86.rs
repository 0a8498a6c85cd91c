//! The back ends of x86-64.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use pulp::x86::{V1, V3, V4};

use super::instructions::{
    BoxInstructions, ByteShuffle, Instructions, LaneSet, Thrice, WordInstructions,
};

/// The number of bits set in each value from 0 to 15: a table for byte shuffles.
const NIBBLE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// AVX-512 (F and BW, so every server CPU since Skylake): 32 lanes.
impl Instructions for V4 {
    type Register = __m512i;
    type Narrow = V3;
    type Folded = V3;

    #[inline(always)]
    fn narrow(self) -> V3 {
        *self
    }

    #[inline(always)]
    fn folded(self) -> V3 {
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
        fn min(self, a, b) = self.avx512bw._mm512_min_epu16(a, b);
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

/// AVX2: 16 lanes.
impl Instructions for V3 {
    type Register = __m256i;
    type Narrow = Self;
    type Folded = Self;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn folded(self) -> Self {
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
        fn min(self, a, b) = self.avx2._mm256_min_epu16(a, b);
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

/// Each quarter of a register holds a band.
impl BoxInstructions for V3 {
    const LANES: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

    operations! {
        fn next_in_band(self, a) = self.avx2._mm256_shufflehi_epi16::<0b11_00_10_01>(
            self.avx2._mm256_shufflelo_epi16::<0b11_00_10_01>(a),
        );
        fn next_in_stack(self, a) = self.avx2._mm256_permute4x64_epi64::<0b11_00_10_01>(a);
    }
}

impl ByteShuffle for V3 {
    #[inline(always)]
    fn shuffle_bytes(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        pulp::cast(self.ssse3._mm_shuffle_epi8(pulp::cast(table), pulp::cast(indices)))
    }
}

/// SSE2, the baseline: 8 lanes.
impl Instructions for V1 {
    type Register = __m128i;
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
        fn min(self, a, b) = self.sse2._mm_sub_epi16(a, self.saturating_sub(a, b));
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
