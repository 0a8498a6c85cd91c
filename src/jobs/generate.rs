//! Making puzzles.

use std::ops::Range;
use std::time::Duration;

use numplace::{GenerateError, Generated, Generator, Puzzle};

use super::examine::Examine;
use super::verdict::Verdict;
use crate::pipeline::{Job, NumberBatch};

/// How many puzzles one call makes if they must also be rated. Rating takes a thousand times as
/// long as making, so a larger share would leave other threads idle.
const RATED_AT_ONCE: usize = 4;

/// Makes the same `numbers` with each generator in turn. Its items are the places in the output,
/// from 0.
pub struct Generate {
    pub generators: Vec<Generator>,
    pub numbers: Range<u64>,
    /// What else to find out about each puzzle.
    pub examine: Examine,
}

/// A new puzzle, and what is known of it.
pub type Made = Result<(Puzzle, Verdict), GenerateError>;

impl Generate {
    fn describe(&self, made: Generated) -> (Puzzle, Verdict) {
        let Generated { puzzle, solution, difficulty, .. } = made;
        let mut verdict = Verdict::unique(solution);
        if let Some(difficulty) = difficulty {
            verdict.add_difficulty(difficulty);
        }
        self.examine.add_to(&puzzle, &mut verdict);
        (puzzle, verdict)
    }
}

impl Job<NumberBatch> for Generate {
    type Result = Made;

    fn run(&self, batch: &NumberBatch, span: Range<usize>, _: Duration) -> (usize, Vec<Made>) {
        let place: u64 = batch.0.start + span.start as u64;
        let each: u64 = self.numbers.end - self.numbers.start;
        let generator: &Generator = &self.generators[(place / each) as usize];
        let most = if self.examine.rate.is_some() { RATED_AT_ONCE } else { usize::MAX };
        let first: u64 = self.numbers.start + place % each;
        let end: u64 = self.numbers.end.min(first.saturating_add(span.len().min(most) as u64));
        let generated = generator.generate_some(first..end);
        (generated.len(), generated.into_iter().map(|made| Ok(self.describe(made?))).collect())
    }
}
