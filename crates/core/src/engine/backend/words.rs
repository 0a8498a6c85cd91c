//! Operations on 32-bit *words*, each of which is two neighbouring lanes.

use pulp::bytemuck;

use super::instructions::Instructions;

/// The words in a 128-bit block.
pub(crate) const BLOCK_WORDS: usize = 4;

/// An instruction set with one or two blocks in a register. The defaults are for one block.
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
}
