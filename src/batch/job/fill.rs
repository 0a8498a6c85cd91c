//! Random choices, and random full grids.
//!
//! A seed must give the same puzzles everywhere and in every release. So all choices come from
//! the ChaCha8 stream, which is fixed by its specification, by methods that are fixed here; and
//! none depends on which solution an engine happens to find first.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::puzzle::{CELLS, Grid, Rules};

/// The random choices for one puzzle.
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64, puzzle_number: u64) -> Self {
        let mut key: [u8; 32] = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(puzzle_number);
        Self(stream)
    }

    /// A number below `bound`. With bounds up to 81, the bias is under one in fifty million.
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A full grid that obeys `rules`.
    pub(super) fn full_grid(&mut self, rules: Rules) -> Grid {
        // A fill that has gone astray takes longer to back out of than to start again.
        const PLACEMENTS: u32 = 300;
        loop {
            let mut grid = Grid::EMPTY;
            if self.fill(&mut grid, &[0x1ff; CELLS], rules, &mut { PLACEMENTS }) {
                return grid;
            }
        }
    }

    /// Tries the digits of the most constrained blank cell in random order.
    fn fill(
        &mut self,
        grid: &mut Grid,
        candidates: &[u16; CELLS],
        rules: Rules,
        budget: &mut u32,
    ) -> bool {
        let blanks = (0..CELLS).filter(|&cell| grid.0[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return true;
        };
        let mut untried: u16 = candidates[cell];
        while untried != 0 && *budget > 0 {
            *budget -= 1;
            let skipped: usize = self.below(untried.count_ones() as usize);
            let bit: u32 = (0..skipped).fold(untried, |rest, _| rest & (rest - 1)).trailing_zeros();
            untried ^= 1 << bit;

            let mut narrowed: [u16; CELLS] = *candidates;
            rules.peers()[cell].iter().for_each(|&peer| narrowed[peer] &= !(1 << bit));
            grid.0[cell] = bit as u8 + 1;
            if self.fill(grid, &narrowed, rules, budget) {
                return true;
            }
        }
        grid.0[cell] = 0;
        false
    }
}
