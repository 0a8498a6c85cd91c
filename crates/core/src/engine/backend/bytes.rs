//! Looking up sixteen bytes at once.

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
    use crate::engine::backend::{Backend, Instructions, Kernel};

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
