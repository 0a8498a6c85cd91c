//! A supply of consecutive numbers, for work that has no input.

use std::ops::Range;

use super::supply::{Batch, Chunk, Supply, Turn};

/// Enough for a job to keep the vector lanes full, and few enough to share out evenly.
const AT_ONCE: u64 = 1024;

/// About the size of a puzzle and its solution, both as results and as text.
const BYTES_A_NUMBER: u64 = 400;

pub struct Numbers(pub Range<u64>);

pub struct NumberBatch(pub Range<u64>);

impl Supply for Numbers {
    type Chunk = NumberBatch;

    fn take(&mut self) -> Turn<NumberBatch> {
        let taken = self.0.start..self.0.end.min(self.0.start.saturating_add(AT_ONCE));
        self.0.start = taken.end;
        if taken.is_empty() { Turn::Exhausted } else { Turn::Ready(NumberBatch(taken)) }
    }
}

impl Chunk for NumberBatch {
    type Carry = ();
    type Batch = Self;

    fn weight(&self) -> u64 {
        self.items() as u64 * BYTES_A_NUMBER
    }

    fn into_batch(self) -> Self {
        self
    }
}

impl Batch for NumberBatch {
    fn items(&self) -> usize {
        (self.0.end - self.0.start) as usize
    }
}
