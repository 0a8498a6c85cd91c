//! The vector type in which the engine is written.
//!
//! Everything that touches a vector must inline into a function that has the back end's
//! instructions enabled. That is why the engine uses `#[inline(always)]` and plain loops: a
//! closure that stayed out of line would turn each operation into a call.
//!
//! Without optimisation, though, a function's frame holds every temporary of all that is inlined
//! into it. So single operations are just `#[inline]`, which any optimiser obeys, and large pieces
//! of work run [`apart`](crate::engine::backend::apart).

use std::ops::{Add, BitAnd, BitOr, BitXor};

use pulp::bytemuck;

use crate::engine::backend::{
    BLOCK_WORDS, BoxInstructions, Instructions, LaneSet, WordInstructions,
};

/// One 16-bit value for each lane: usually a set of digits, sometimes a count.
#[derive(Clone, Copy)]
pub(super) struct Vector<I: Instructions> {
    instructions: I,
    register: I::Register,
}

/// Defines methods that pass two vectors to one of the back end's operations.
macro_rules! forward {
    ($($visibility:vis fn $method:ident = $operation:ident;)*) => {$(
        #[inline]
        $visibility fn $method(self, other: Self) -> Self {
            Self { register: self.instructions.$operation(self.register, other.register), ..self }
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $operation:ident),*) => {$(
        impl<I: Instructions> $operator for Vector<I> {
            type Output = Self;
            forward! { fn $method = $operation; }
        }
    )*};
}

operators!(BitAnd::bitand = and, BitOr::bitor = or, BitXor::bitxor = xor, Add::add = add);

impl<I: Instructions> Vector<I> {
    pub(super) const LANES: usize = size_of::<I::Register>() / size_of::<u16>();
    pub(super) const ALL_LANES: LaneSet = LaneSet::MAX >> (LaneSet::BITS as usize - Self::LANES);

    forward! {
        pub(super) fn without = without;
        pub(super) fn saturating_sub = saturating_sub;
        pub(super) fn min = min;
        pub(super) fn where_zero = where_zero;
        pub(super) fn where_any = where_any;
        pub(super) fn interleave_low = interleave_low;
        pub(super) fn interleave_high = interleave_high;
    }

    #[inline(always)]
    pub(super) fn zero(instructions: I) -> Self {
        Self { instructions, register: instructions.splat(0) }
    }

    #[inline(always)]
    pub(super) fn instructions(self) -> I {
        self.instructions
    }

    /// A vector of the same kind with `value` in every lane.
    #[inline]
    pub(super) fn constant(self, value: u16) -> Self {
        Self { register: self.instructions.splat(value), ..self }
    }

    /// A vector of the same kind with the vector number `index` of `values`.
    #[inline(always)]
    pub(super) fn load(mut self, values: &[u16], index: usize) -> Self {
        self.lanes_mut().copy_from_slice(&values[index * Self::LANES..][..Self::LANES]);
        self
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> &[u16] {
        bytemuck::cast_slice(std::slice::from_ref(&self.register))
    }

    #[inline(always)]
    pub(super) fn lanes_mut(&mut self) -> &mut [u16] {
        bytemuck::cast_slice_mut(std::slice::from_mut(&mut self.register))
    }

    #[inline(always)]
    pub(super) fn without_lowest(self) -> Self {
        self & (self + self.constant(u16::MAX))
    }

    /// The digit in the lanes that have exactly one, and nothing in the rest.
    #[inline(always)]
    pub(super) fn single(self) -> Self {
        // `self ^ less` has the lowest bit and all below it. Any higher bit makes `less` larger.
        let less = self + self.constant(u16::MAX);
        (self ^ less).saturating_sub(less)
    }

    /// Without the `spare` digits, in the lanes that have any other. For up to nine digits.
    #[inline(always)]
    pub(super) fn shedding(self, spare: Self) -> Self {
        self.without(spare.where_any(self.without(spare)))
    }

    /// Only the `wanted` digits in the lanes that have any of them; the rest are unchanged.
    #[inline(always)]
    pub(super) fn narrowed_to(self, wanted: Self) -> Self {
        let kept: Self = self & wanted;
        kept | self.where_zero(kept)
    }

    /// The same as [`count`](Self::count), for up to 16 digits.
    #[inline(always)]
    pub(super) fn count_wide(self) -> Self {
        let mut high: Self = self;
        for lane in high.lanes_mut() {
            *lane >>= 8;
        }
        (self & self.constant(0xff)).count() + high.count()
    }

    /// The number of digits in each lane, of up to nine.
    #[inline(always)]
    pub(super) fn count(self) -> Self {
        Self { register: self.instructions.count_digits(self.register), ..self }
    }

    /// The lowest digit in each lane, as a number from 1.
    #[inline(always)]
    pub(super) fn lowest_digit(self) -> Self {
        (self ^ (self + self.constant(u16::MAX))).count_wide()
    }

    /// The highest digit in each lane, as a number from 1.
    #[inline(always)]
    pub(super) fn highest_digit(mut self) -> Self {
        for lane in self.lanes_mut() {
            *lane |= *lane >> 1;
            *lane |= *lane >> 2;
            *lane |= *lane >> 4;
            *lane |= *lane >> 8;
        }
        self.count_wide()
    }

    /// The set of the digits from the number in each lane to that in `highest`.
    #[inline(always)]
    pub(super) fn digits_up_to(mut self, highest: Self) -> Self {
        for (lane, highest) in self.lanes_mut().iter_mut().zip(highest.lanes()) {
            let from: u16 = u16::MAX << (lane.wrapping_sub(1) % 16);
            *lane = from & !(u16::MAX << 1 << (highest.wrapping_sub(1) % 16));
        }
        self
    }

    #[inline(always)]
    pub(super) fn zero_lanes(self) -> LaneSet {
        self.instructions.zero_lanes(self.register)
    }

    #[inline(always)]
    pub(super) fn lanes_equal_to(self, value: u16) -> LaneSet {
        (self ^ self.constant(value)).zero_lanes()
    }
}

impl<I: WordInstructions> Vector<I> {
    forward! {
        pub(super) fn add_words = add_words;
        pub(super) fn multiply_words = multiply_words;
    }

    #[inline]
    pub(super) fn shift_words_right(self, bits: u8) -> Self {
        Self { register: self.instructions.shift_words_right(self.register, bits), ..self }
    }

    #[inline]
    pub(super) fn rotate_words(self) -> Self {
        Self { register: self.instructions.rotate_words(self.register), ..self }
    }

    #[inline]
    pub(super) fn add_blocks(self) -> Self {
        Self { register: self.instructions.add_blocks(self.register), ..self }
    }

    /// A vector of the same kind whose blocks are filled with the first of `words`, one to each.
    #[inline]
    pub(super) fn word_by_block(self, words: &[u32]) -> Self {
        self.with_blocks(bytemuck::cast([
            [words[0]; BLOCK_WORDS],
            [words[words.len() - 1]; BLOCK_WORDS],
        ]))
    }

    /// A vector of the same kind with `lanes` in each block.
    #[inline]
    pub(super) fn repeat_block(self, lanes: &[u16; 8]) -> Self {
        self.with_blocks(bytemuck::cast([*lanes; 2]))
    }

    #[inline(always)]
    fn with_blocks(self, lanes: [u16; 16]) -> Self {
        self.load(&lanes, 0)
    }
}

impl<I: BoxInstructions> Vector<I> {
    /// For each box, the values of the two others in its band, or else in its stack.
    #[inline]
    pub(super) fn other_boxes<const IN_BAND: bool>(self) -> [Self; 2] {
        let Self { instructions, register } = self;
        let (first, second) = if IN_BAND {
            let first: I::Register = instructions.next_in_band(register);
            (first, instructions.next_in_band(first))
        } else {
            let first: I::Register = instructions.next_in_stack(register);
            (first, instructions.next_in_stack(first))
        };
        [Self { instructions, register: first }, Self { instructions, register: second }]
    }
}

/// Repeats `$body` with the constant `$index` set to each number of a range, so that small arrays
/// live in registers.
macro_rules! unrolled {
    (for $index:ident in 0..3 $body:block) => { unrolled!(@each $index [0 1 2] $body) };
    (for $index:ident in 0..9 $body:block) => { unrolled!(@each $index [0 1 2 3 4 5 6 7 8] $body) };
    (for ($outer:ident, $inner:ident) in 3 x 3 $body:block) => {
        unrolled!(for $outer in 0..3 { unrolled!(for $inner in 0..3 $body) })
    };
    (for ($outer:ident, $inner:ident) in 3 x 9 $body:block) => {
        unrolled!(for $outer in 0..3 { unrolled!(for $inner in 0..9 $body) })
    };
    (@each $index:ident [$($value:literal)*] $body:block) => {{
        $({ const $index: usize = $value; $body })*
    }};
}

pub(super) use unrolled;

/// The two numbers of `0..3` that are not `index`.
#[inline(always)]
pub(super) const fn others(index: usize) -> [usize; 2] {
    [(index + 1) % 3, (index + 2) % 3]
}
