//! Making puzzles.

use std::ops::Range;
use std::time::Duration;

use numplace::{Count, Effort, GenerateError, Generated, Generator, Puzzle, PuzzleOutcome, Rules};
use numplace_core::engine::Searched;

use super::examine::Examine;
use super::verdict::Verdict;
use crate::pipeline::{Job, NumberBatch};

/// How many puzzles one call makes if they must also be rated. Rating takes a thousand times as
/// long as making, so a larger share would leave other threads idle.
const RATED_AT_ONCE: usize = 4;

pub struct Generate {
    pub generator: Generator,
    pub rules: Rules,
    /// What else to find out about each puzzle.
    pub examine: Examine,
}

/// A new puzzle, and what is known of it.
pub type Made = Result<(Puzzle, Verdict), GenerateError>;

impl Generate {
    fn describe(
        &self,
        Generated { puzzle, solution, difficulty, .. }: Generated,
    ) -> (Puzzle, Verdict) {
        let puzzle = Puzzle::from_grid(puzzle, self.rules);
        let mut verdict = Verdict::from(Searched {
            outcome: PuzzleOutcome::Unique(solution.into()),
            count: Count::Exact(1),
            rules: puzzle.rules(),
            effort: Effort::default(),
        });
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
        let most = if self.examine.rate.is_some() { RATED_AT_ONCE } else { usize::MAX };
        let count = span.len().min(most).min(self.generator.at_once());
        let first = batch.0.start + span.start as u64;
        let generated = self.generator.generate_here(first..first + count as u64);
        (count, generated.into_iter().map(|made| Ok(self.describe(made?))).collect())
    }
}
