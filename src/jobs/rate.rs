//! Rating the puzzles that have one solution.

use std::ops::RangeInclusive;
use std::time::Duration;

use numplace::{Difficulty, Opening, Outcome, Puzzle, Rater, Rating};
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
    /// Whether to rate the opening too: the first step, and the steps up to the first placement.
    pub finds_opening: bool,
}

impl Rate {
    /// Rates every puzzle, for a column.
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, range: Rating::MIN..=Rating::MAX, is_timed: false, finds_opening: false }
    }

    /// Adds what `verdict` lacks. Only a 9×9 puzzle with one solution gets a rating.
    pub(super) fn run(&self, puzzle: &Puzzle, verdict: &mut Verdict) {
        let mut stopwatch = Stopwatch::start();
        let rater = Rater::default().timeout(self.timeout);
        let difficulty: Option<Difficulty> = match &verdict.outcome {
            _ if verdict.difficulty().is_some() => verdict.difficulty(),
            Some(Outcome::Unique(solution)) if self.range == (Rating::MIN..=Rating::MAX) => {
                rater.rate_solved_puzzle(puzzle, solution)
            }
            Some(Outcome::Unique(solution)) => {
                rater.rate_puzzle_within(puzzle, solution, &self.range)
            }
            Some(Outcome::Solved(_)) => rater.rate(puzzle).ok(),
            _ => return,
        };
        let opening: Option<Opening> = (verdict.solution())
            .filter(|_| self.finds_opening && difficulty.is_some())
            .and_then(|solution| rater.rate_solved_opening(puzzle, solution));
        if self.is_timed {
            verdict.effort.add_time(stopwatch.elapsed());
        }
        let Some(difficulty) = difficulty else { return };
        let is_exact = difficulty.is_exact && opening.is_none_or(|it| it.is_exact);
        if !is_exact && matches!(verdict.status(), Some(Status::Unique | Status::Solved)) {
            verdict.remark(Remark::Unfinished);
        }
        verdict.add_difficulty(difficulty);
        if let Some(opening) = opening {
            verdict.add_opening(opening);
        }
    }
}
