//! The library's front door to rating.

use std::ops::RangeInclusive;
use std::time::Duration;

use rayon::prelude::*;

use super::explain::Explanation;
use super::path::Halt;
use super::problem::Problem;
use super::scale::{Difficulty, Rating};
use super::watch::Watch;
use crate::cancel::Cancel;
use crate::geometry::{RuleChoice, Rules};
use crate::solver::Solver;

/// About how many tasks a large batch is cut into: many, as one puzzle can take a million times as
/// long as the next, but so few that a cancelled batch runs through them at once.
const TASKS: usize = 4096;

/// Rates and explains puzzles on the scale of Sudoku Explainer.
///
/// A puzzle is solved without guessing, with the easiest technique that helps at each step, and
/// rates as its hardest step. Equivalent puzzles get the same difficulty, on any machine.
///
/// ```
/// use numplace_core::{Grid, Rater, Rules};
///
/// let puzzle: Grid =
///     "5.........41..2..8......3...59.1....2...784.1.......3..7...6.....38...5..1.2...86"
///         .parse()?;
/// let rater = Rater::new(Rules::Classic);
/// let difficulty = rater.rate(&puzzle)?;
/// println!("{difficulty} is {}", difficulty.rating.level());
///
/// for step in rater.explain(&puzzle)?.take(3) {
///     println!("{} {}: {step}", step.rating(), step.technique());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rater {
    pub(super) choice: RuleChoice,
    pub(super) solver: Solver,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
}

pub(super) const SEVERAL_SOLUTIONS: &str = "the puzzle has several solutions";
pub(super) const NO_SOLUTION: &str = "the puzzle has no solution";
pub(super) const STOPPED: &str = "the rater was stopped before the puzzle was solved";

impl Rater {
    /// A rater with no timeout. To choose the rules for each puzzle, convert a [`RuleChoice`].
    pub fn new(rules: Rules) -> Self {
        RuleChoice::Fixed(rules).into()
    }

    /// Gives up on each puzzle after `timeout` of processor time, with a lower bound or an
    /// unfinished explanation.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up as at a timeout once `cancel` is thrown. A puzzle whose rating has not been begun
    /// is then [`Unrated`](crate::Unrated), with [`Outcome::Cancelled`](crate::Outcome::Cancelled).
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { solver: self.solver.cancel_on(cancel), cancel: Some(cancel.clone()), ..self }
    }

    pub(super) fn climb_within(
        &self,
        problem: &Problem,
        ratings: &RangeInclusive<Rating>,
    ) -> Option<Difficulty> {
        let (difficulty, end) = problem.climb(*ratings.end(), &self.watch());
        match end {
            Ok(()) => ratings.contains(&difficulty.rating).then_some(difficulty),
            Err(Halt::Stopped) => Some(difficulty),
            Err(Halt::TooHard) => None,
        }
    }

    pub(super) fn explanation(&self, problem: &Problem) -> Explanation {
        Explanation::new(problem, self.timeout, self.cancel.clone())
    }

    /// Starts the time of one puzzle.
    pub(super) fn watch(&self) -> Watch<'_> {
        Watch::start(self.timeout, self.cancel.as_ref())
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Does `work` on each puzzle and its outcome, on the current rayon pool.
    pub(super) fn spread<P: Sync, O: Send, T: Send>(
        puzzles: &[P],
        outcomes: Vec<O>,
        work: impl Fn(&P, O) -> T + Sync,
    ) -> Vec<T> {
        let tasks = puzzles.par_iter().zip(outcomes).with_max_len(puzzles.len() / TASKS + 1);
        tasks.map(|(puzzle, outcome)| work(puzzle, outcome)).collect()
    }
}

impl From<RuleChoice> for Rater {
    fn from(choice: RuleChoice) -> Self {
        Self { choice, solver: choice.into(), timeout: None, cancel: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_admits_just_the_puzzles_that_rate_within_it() {
        let rater = Rater::new(Rules::Classic);
        let grid: crate::Grid =
            "1.3.56.....6...12......25....5....78.39.7.......6...3..6.91.8.4........7.8..2...."
                .parse()
                .unwrap();
        let puzzle = crate::Puzzle::from_grid(grid, Rules::Classic);
        let solution = rater.solver.solve(&puzzle).solution().unwrap().clone();
        let difficulty = rater.rate(&puzzle).unwrap();
        for rating in (0..=u8::MAX).filter_map(Rating::from_tenths) {
            for ratings in [Rating::MIN..=rating, rating..=rating, rating..=Rating::MAX] {
                let expected = ratings.contains(&difficulty.rating).then_some(difficulty);
                assert_eq!(rater.rate_puzzle_within(&puzzle, &solution, &ratings), expected);
            }
        }
    }
}
