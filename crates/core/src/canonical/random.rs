//! Seeded random choices.
//!
//! A seed must give the same results everywhere and in every release. So all choices come from
//! ChaCha8, which is fixed by its specification, by methods that are fixed here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What the choices are for. It is part of the key, so that one seed can serve every purpose.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SeedUse {
    Generate,
    Scramble,
    /// Generating under the settings that have this hash.
    GenerateWith(u64),
}

impl SeedUse {
    /// Generating under the settings that a text names. The hash is FNV-1a, which never changes.
    pub(crate) fn generate_with(settings: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self::GenerateWith(settings.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

/// One of a seed's independent streams of choices.
#[derive(Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed_use: SeedUse, seed: u64, stream: u64) -> Self {
        let (purpose, settings): (u8, u64) = match seed_use {
            SeedUse::Generate => (0, 0),
            SeedUse::Scramble => (1, 0),
            SeedUse::GenerateWith(settings) => (2, settings),
        };
        let mut key: [u8; 32] = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = purpose;
        key[16..24].copy_from_slice(&settings.to_le_bytes());
        let mut cipher = ChaCha8Rng::from_seed(key);
        cipher.set_stream(stream);
        Self(cipher)
    }

    /// A number below `bound`. With bounds under 100, the bias is under one in forty million.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub(crate) fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
