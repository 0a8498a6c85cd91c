//! Rating the puzzles that have one solution.

use std::ops::RangeInclusive;
use std::time::Duration;

use numplace::{Difficulty, Grid, Outcome, Rater, Rating};
use numplace_core::engine::Stopwatch;

use super::remark::Remark;
use super::status::Status;
use super::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Rate {
    pub timeout: Duration,
    /// A puzzle that proves to be outside this range is left unrated, which saves time.
    pub range: RangeInclusive<Rating>,
    /// Whether the time of rating counts as the puzzle's, beside that of solving.
    pub is_timed: bool,
}

impl Rate {
    /// Rates every puzzle, for a column.
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, range: Rating::MIN..=Rating::MAX, is_timed: false }
    }

    pub(super) fn run(&self, puzzle: &Grid, verdict: &mut Verdict) {
        let mut stopwatch = Stopwatch::start();
        let rater = Rater::new(verdict.rules).timeout(self.timeout);
        let difficulty: Option<Difficulty> = match &verdict.outcome {
            Some(Outcome::Unique(solution)) if self.range == (Rating::MIN..=Rating::MAX) => {
                Some(rater.rate_solved(puzzle, solution))
            }
            Some(Outcome::Unique(solution)) => rater.rate_within(puzzle, solution, &self.range),
            Some(Outcome::Solved(_)) => rater.rate(puzzle).ok(),
            _ => return,
        };
        if self.is_timed {
            verdict.effort.add_time(stopwatch.elapsed());
        }
        let Some(difficulty) = difficulty else { return };
        if !difficulty.is_exact && matches!(verdict.status(), Some(Status::Unique | Status::Solved))
        {
            verdict.remark(Remark::Unfinished);
        }
        verdict.add_difficulty(difficulty);
    }
}
