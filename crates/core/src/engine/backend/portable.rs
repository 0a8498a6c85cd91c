//! The back ends that any CPU can run.

use super::instructions::{ByteShuffle, Instructions, LaneSet, Thrice, WordInstructions};

const LANES: usize = 8;

/// 8 lanes in plain arrays, which the compiler maps to whatever vectors the target has.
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
    type Folded = Thrice<Self>;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn folded(self) -> Thrice<Self> {
        Thrice(self)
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

/// 1 in every lane.
const ONES: u128 = u128::MAX / 0xffff;

/// The top bit of every lane, and the other bits. Sums and differences are made of the other bits,
/// so that nothing is carried from lane to lane.
const TOP: u128 = ONES << 15;
const REST: u128 = !TOP;

/// Whether the first lane in memory is at the high end of the number.
const IS_REVERSED: bool = cfg!(target_endian = "big");

/// The portable back end as it runs without optimisation: 8 lanes packed in one plain number.
///
/// In such a build an intrinsic takes several calls, and an array goes through memory. This is three
/// times as fast as either. With optimisation it is three times slower than the arrays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packed;

impl Instructions for Packed {
    type Register = u128;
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

    #[inline]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> u128 {
        let half = (value as u64 * ONES as u64) as u128;
        half << 64 | half
    }

    operations! {
        fn and(self, a, b) = a & b;
        fn or(self, a, b) = a | b;
        fn xor(self, a, b) = a ^ b;
        fn without(self, a, b) = a & !b;
        fn add(self, a, b) = ((a & REST) + (b & REST)) ^ (a ^ b) & TOP;
        fn saturating_sub(self, a, b) = {
            let (partial, alike) = ((a | TOP) - (b & REST), !(a ^ b));
            (partial ^ alike & TOP) & widened((a & !b | alike & partial) & TOP)
        };
        fn min(self, a, b) = a - self.saturating_sub(a, b);
        fn where_zero(self, a, test) = a & !widened(tops_of_any(test));
        fn where_any(self, a, test) = a & widened((test + REST) & TOP);
        fn interleave_low(self, a, b) =
            if IS_REVERSED { interleaved(b >> 64, a >> 64) } else { interleaved(a, b) };
        fn interleave_high(self, a, b) =
            if IS_REVERSED { interleaved(b, a) } else { interleaved(a >> 64, b >> 64) };
        // Add neighbouring bits, then pairs, then nibbles.
        fn count_digits(self, a) = {
            let pairs = a - (a >> 1 & const { ONES * 0x55 });
            let nibbles = (pairs & const { ONES * 0x133 }) + (pairs >> 2 & const { ONES * 0x33 });
            (nibbles + (nibbles >> 4) + (nibbles >> 8)) & const { ONES * 0xf }
        };
    }

    #[inline(always)]
    fn zero_lanes(self, a: u128) -> LaneSet {
        let mut bits = (tops_of_any(a) ^ TOP) >> 15;
        bits |= bits >> 15;
        bits |= bits >> 30;
        let lanes = (bits | bits >> 60) as u8;
        LaneSet::from(if IS_REVERSED { lanes.reverse_bits() } else { lanes })
    }
}

impl ByteShuffle for Packed {}

impl WordInstructions for Packed {}

/// The top bit of each lane that is not zero.
#[inline(always)]
fn tops_of_any(lanes: u128) -> u128 {
    (((lanes & REST) + REST) | lanes) & TOP
}

/// Fills each lane whose top bit is set. No other bit may be.
#[inline(always)]
fn widened(tops: u128) -> u128 {
    tops | (tops - (tops >> 15))
}

/// The four lanes at the low end of `a` and of `b`, in turns.
#[inline(always)]
fn interleaved(a: u128, b: u128) -> u128 {
    spaced(a as u64) | spaced(b as u64) << 16
}

#[inline(always)]
fn spaced(lanes: u64) -> u128 {
    let pairs = ((lanes >> 32) as u128) << 64 | lanes as u32 as u128;
    (pairs | pairs << 16) & const { u128::MAX / 0xffff_ffff * 0xffff }
}

/// For tests: 32 lanes on any CPU, as four portable blocks. AVX-512 has this shape.
#[derive(Clone, Copy, Debug)]
#[cfg(test)]
pub(super) struct Wide;

/// Defines operations that work block by block. They stay out of line, to be quick to compile.
#[cfg(test)]
macro_rules! by_block {
    ($($name:ident($($operand:ident),*)),*) => {$(
        #[inline(never)]
        fn $name(self, $($operand: Self::Register),*) -> Self::Register {
            std::array::from_fn(|block| Portable.$name($($operand[block]),*))
        }
    )*};
}

#[cfg(test)]
impl Instructions for Wide {
    type Register = [[u16; 8]; 4];
    type Narrow = Portable;
    type Folded = Thrice<Portable>;

    #[inline(always)]
    fn narrow(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn folded(self) -> Thrice<Portable> {
        Thrice(Portable)
    }

    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn splat(self, value: u16) -> Self::Register {
        [[value; 8]; 4]
    }

    by_block! {
        and(a, b), or(a, b), xor(a, b), without(a, b), add(a, b), saturating_sub(a, b), min(a, b),
        where_zero(a, test), where_any(a, test), count_digits(a),
        interleave_low(a, b), interleave_high(a, b)
    }

    fn zero_lanes(self, a: Self::Register) -> LaneSet {
        a.iter().rev().fold(0, |lanes, &block| lanes << 8 | Portable.zero_lanes(block))
    }
}

#[cfg(test)]
mod tests {
    use pulp::cast;

    use super::*;

    #[test]
    fn packed_lanes_do_what_arrays_do() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut lanes = |mask: u16| -> [u16; 8] {
            std::array::from_fn(|_| [0, 1, 0x8000, !0, rng.u16(..)][rng.usize(..5)] & mask)
        };
        macro_rules! check {
            ($($operation:ident($($operand:ident),*)),*) => {$(
                let packed: [u16; 8] = cast(Packed.$operation($(cast($operand)),*));
                assert_eq!(packed, Portable.$operation($($operand),*), stringify!($operation));
            )*};
        }
        for _ in 0..1000 {
            let [a, b, low, digits] = [!0, !0, 0x7fff, 0x1ff].map(&mut lanes);
            check!(and(a, b), or(a, b), xor(a, b), without(a, b), add(a, b), saturating_sub(a, b));
            check!(min(a, b), where_zero(a, b), where_any(a, low), count_digits(digits));
            check!(interleave_low(a, b), interleave_high(a, b));
            assert_eq!(Packed.zero_lanes(cast(a)), Portable.zero_lanes(a));
            assert_eq!(cast::<_, [u16; 8]>(Packed.splat(a[0])), [a[0]; 8]);
        }
    }
}
