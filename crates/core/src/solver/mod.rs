//! The library's front door to the engine.

mod measured;
mod mending;
mod search;
mod solutions;
mod subject;
mod verify;

use std::time::Duration;

pub use measured::{Measured, MeasuredSolver};
pub use mending::{Clue, Edit, MendError, Minimality, SpareClues, Suggestion};
pub(crate) use mending::{Group, Thinning};
use search::count_goal;
pub use solutions::Solutions;
pub use subject::Solvable;
pub use verify::WrongAnswer;

use crate::cancel::Cancel;
pub use crate::engine::{Count, Effort, Outcome};
use crate::engine::{Goal, Settings};
use crate::geometry::{RuleChoice, Rules};

/// Solves and counts puzzles, with the fastest instructions of this CPU.
///
/// A solver holds only its settings, so it is cheap to make, clone or share. Each `_batch`
/// call does for many puzzles what its namesake does for one, on the current rayon pool, and is
/// several times faster than a loop even on one thread.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    /// A solver with no timeout, whose `rules` are for grids: a puzzle has its own.
    /// To choose the rules for each puzzle, convert a [`RuleChoice`].
    pub fn new(rules: Rules) -> Self {
        RuleChoice::Fixed(rules).into()
    }

    /// Gives up on a puzzle once it has taken `timeout` of [processor time](Effort::time). Only
    /// counting and listing are likely to need this.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Ends every call within 50 ms of `cancel` being thrown. What is unfinished by then is
    /// [`Outcome::Cancelled`], [`Count::AtLeast`] or [`Minimality::Unfinished`].
    #[must_use]
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = Some(cancel.clone());
        self
    }

    /// Finds whether `puzzle` has no solution, one or several. The outcome depends on the puzzle
    /// and the rules alone, and is never [`Outcome::Solved`].
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Outcome<P::Digits> {
        self.search_one(puzzle, Goal::Verdict).outcome
    }

    /// [`solve`](Self::solve) for each puzzle.
    pub fn solve_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Outcome<P::Digits>> {
        self.search_all(puzzles, Goal::Verdict, |searched| searched.outcome)
    }

    /// Stops at the first solution, as [`Outcome::Solved`]. Which one that is may differ between
    /// CPUs, batches and releases.
    pub fn solve_any<P: Solvable>(&self, puzzle: &P) -> Outcome<P::Digits> {
        self.search_one(puzzle, Goal::Any).outcome
    }

    /// [`solve_any`](Self::solve_any) for each puzzle.
    pub fn solve_any_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Outcome<P::Digits>> {
        self.search_all(puzzles, Goal::Any, |searched| searched.outcome)
    }

    /// Counts the solutions of `puzzle`, and stops at `limit` if there is one. A large count uses
    /// every thread of the current rayon pool.
    pub fn count<P: Solvable>(&self, puzzle: &P, limit: Option<u64>) -> Count {
        self.search_one(puzzle, count_goal(limit)).count
    }

    /// [`count`](Self::count) for each puzzle.
    pub fn count_batch<P: Solvable>(&self, puzzles: &[P], limit: Option<u64>) -> Vec<Count> {
        self.search_all(puzzles, count_goal(limit), |searched| searched.count)
    }

    #[doc(hidden)]
    pub fn with_settings(settings: Settings) -> Self {
        Self { settings }
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl From<RuleChoice> for Solver {
    fn from(choice: RuleChoice) -> Self {
        Self::with_settings(Settings { choice, ..Settings::default() })
    }
}
