//! For tests: 32 lanes on any CPU, as four portable blocks. AVX-512 has this shape.

use super::instructions::{Instructions, LaneSet};
use super::portable::Portable;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wide;

/// Defines operations that work block by block. They stay out of line, to be quick to compile.
macro_rules! by_block {
    ($($name:ident($($operand:ident),*)),*) => {$(
        #[inline(never)]
        fn $name(self, $($operand: Self::Register),*) -> Self::Register {
            std::array::from_fn(|block| Portable.$name($($operand[block]),*))
        }
    )*};
}

impl Instructions for Wide {
    type Register = [[u16; 8]; 4];
    type Narrow = Portable;

    #[inline(always)]
    fn narrow(self) -> Portable {
        Portable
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
