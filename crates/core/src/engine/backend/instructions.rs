//! What a back end must provide.

use pulp::bytemuck::{self, Pod};

/// A set of lanes, with bit 0 for the first.
pub(crate) type LaneSet = u32;

/// An instruction set. Operations work lane by lane, and must be `#[inline(always)]`.
pub(crate) trait Instructions: Copy {
    /// Whole blocks of eight lanes, each of 16 bits.
    type Register: Pod;
    /// The instructions for work that fills no more than 16 lanes: these, or narrower ones that the
    /// same CPU has.
    type Narrow: WordInstructions + ByteShuffle;

    /// The instructions for work on one node, with a lane for each of its boxes.
    type Folded: BoxInstructions;

    fn narrow(self) -> Self::Narrow;
    fn folded(self) -> Self::Folded;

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

/// The words in a 128-bit block.
pub(crate) const BLOCK_WORDS: usize = 4;

/// Operations on 32-bit *words*, each of which is two neighbouring lanes. A register has one block
/// or two, and the defaults are for one.
pub(crate) trait WordInstructions: Instructions {
    operations! {
        // Sums and products wrap around.
        fn add_words(self, a, b) = zip_words::<Self>(a, b, u32::wrapping_add);
        fn multiply_words(self, a, b) = zip_words::<Self>(a, b, u32::wrapping_mul);
        // The first three words of each block move down by one place, in a circle.
        fn rotate_words(self, a) = {
            let [first, second, third, last]: [u32; BLOCK_WORDS] = bytemuck::cast(a);
            bytemuck::cast([second, third, first, last])
        };
        // Each block becomes the sum of all the blocks, word by word.
        fn add_blocks(self, a) = a;
    }

    #[inline(always)]
    fn shift_words_right(self, a: Self::Register, bits: u8) -> Self::Register {
        zip_words::<Self>(a, a, |word, _| word >> bits)
    }
}

#[inline(always)]
fn zip_words<I: Instructions>(
    a: I::Register,
    b: I::Register,
    combine: impl Fn(u32, u32) -> u32,
) -> I::Register {
    let (a, b): ([u32; BLOCK_WORDS], [u32; BLOCK_WORDS]) = (bytemuck::cast(a), bytemuck::cast(b));
    let word = |index: usize| combine(a[index], b[index]);
    bytemuck::cast([word(0), word(1), word(2), word(3)])
}

/// An instruction set with a lane for each box of a 9×9 board.
pub(crate) trait BoxInstructions: Instructions {
    /// The lane of each box. The other lanes are spare, and never move to these.
    const LANES: [usize; 9];

    /// Gives each box the value of the next in its band, in a circle.
    fn next_in_band(self, a: Self::Register) -> Self::Register;
    /// Gives each box the value of the next in its stack, in a circle.
    fn next_in_stack(self, a: Self::Register) -> Self::Register;
}

/// Three registers as one, since eight lanes are too few for the boxes. Each register holds a
/// stack, with a band in each word.
#[derive(Clone, Copy)]
pub(crate) struct Thrice<I>(pub(super) I);

/// Defines operations that work on each of the three registers.
macro_rules! thrice {
    ($($name:ident($($operand:ident),*)),*) => {operations! {$(
        fn $name(self, $($operand),*) = [
            self.0.$name($($operand[0]),*),
            self.0.$name($($operand[1]),*),
            self.0.$name($($operand[2]),*),
        ];
    )*}};
}

impl<I: WordInstructions + ByteShuffle> Instructions for Thrice<I> {
    type Register = [I::Register; 3];
    type Narrow = I;
    type Folded = Self;

    #[inline(always)]
    fn narrow(self) -> I {
        self.0
    }

    #[inline(always)]
    fn folded(self) -> Self {
        self
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.enabled(work)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Self::Register {
        [self.0.splat(value); 3]
    }

    thrice! {
        and(a, b), or(a, b), xor(a, b), without(a, b), add(a, b), saturating_sub(a, b), min(a, b),
        where_zero(a, test), where_any(a, test), count_digits(a),
        interleave_low(a, b), interleave_high(a, b)
    }

    #[inline(always)]
    fn zero_lanes(self, [a, b, c]: Self::Register) -> LaneSet {
        self.0.zero_lanes(a) | self.0.zero_lanes(b) << 8 | self.0.zero_lanes(c) << 16
    }
}

impl<I: WordInstructions + ByteShuffle> BoxInstructions for Thrice<I> {
    const LANES: [usize; 9] = [0, 8, 16, 2, 10, 18, 4, 12, 20];

    operations! {
        fn next_in_band(self, a) = [a[1], a[2], a[0]];
        fn next_in_stack(self, a) =
            [self.0.rotate_words(a[0]), self.0.rotate_words(a[1]), self.0.rotate_words(a[2])];
    }
}

/// An instruction set that can look up bytes. The default does so one by one.
pub(crate) trait ByteShuffle: Copy {
    /// The bytes of `table` at the `indices`, which must be below 16.
    #[inline(always)]
    fn shuffle_bytes(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        indices.map(|index| table[usize::from(index & 0xf)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::backend::{Backend, Kernel};

    /// Gives the first block of each operation's result on two blocks, which fill the registers.
    struct Operations([u32; BLOCK_WORDS], [u32; BLOCK_WORDS]);

    impl Kernel for Operations {
        type Output = [[u32; BLOCK_WORDS]; 4];

        #[inline(always)]
        fn run<I: Instructions>(self, instructions: I) -> Self::Output {
            let words = instructions.narrow();
            let [a, b] = [self.0, self.1].map(|block| {
                let blocks = [block; 2];
                let bytes: &[u8] = bytemuck::cast_slice(&blocks);
                bytemuck::pod_read_unaligned(&bytes[..size_of_val(&words.splat(0))])
            });
            let sum = words.add_words(a, b);
            [sum, words.multiply_words(a, b), words.shift_words_right(a, 3), words.rotate_words(a)]
                .map(|result| bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&result)[..16]))
        }
    }

    #[test]
    fn every_back_end_computes_with_whole_words() {
        let (a, b) = ([0xffff, 0x8000_0001, 0x0012_3456, u32::MAX], [1, 0x8000_0002, 0x100, 2]);
        let expected = [
            [0x1_0000, 3, 0x0012_3556, 1],
            [0xffff, 0x8000_0002, 0x1234_5600, 0xffff_fffe],
            [0x1fff, 0x1000_0000, 0x0002_468a, 0x1fff_ffff],
            [0x8000_0001, 0x0012_3456, 0xffff, u32::MAX],
        ];
        for backend in Backend::available() {
            assert_eq!(backend.run(Operations(a, b)), expected, "{backend}");
        }
    }

    struct Lookup([u8; 16]);

    impl Kernel for Lookup {
        type Output = [u8; 16];

        #[inline(always)]
        fn run<I: Instructions>(self, instructions: I) -> [u8; 16] {
            instructions.narrow().shuffle_bytes(*b"abcdefghijklmnop", self.0)
        }
    }

    #[test]
    fn every_back_end_looks_up_bytes() {
        for backend in Backend::available() {
            let indices = [15, 0, 0, 8, 7, 1, 2, 3, 14, 13, 12, 4, 5, 6, 9, 10];
            assert_eq!(&backend.run(Lookup(indices)), b"paaihbcdonmefgjk", "{backend}");
        }
    }
}
