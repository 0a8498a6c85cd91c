//! Results that come with their cost.

use super::search::count_goal;
use super::{Count, Effort, Outcome, Solvable, Solver};
use crate::engine::{Goal, Searched};
use crate::geometry::Rules;

/// A result, with the rules under which it holds and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Measured<T> {
    /// What the same call on a [`Solver`] returns.
    pub value: T,
    /// The rules of the solver or of the puzzle, or those that [`RuleChoice::Auto`](crate::RuleChoice::Auto) chose.
    pub rules: Rules,
    /// The guesses, the work and the time.
    pub effort: Effort,
}

impl<T> Measured<T> {
    pub(super) fn of<D>(searched: &Searched<D>, value: T) -> Self {
        Self { value, rules: searched.rules, effort: searched.effort }
    }
}

/// A [`Solver`] whose results are [`Measured`]. [`Solver::measured`] makes one.
#[derive(Clone, Debug)]
pub struct MeasuredSolver(pub(super) Solver);

impl Solver {
    /// The same solver, with results that tell their rules and their cost.
    ///
    /// ```
    /// use numplace_core::{Count, Grid, Solver};
    ///
    /// let counted = Solver::default().measured().count(&Grid::EMPTY, Some(100));
    /// assert_eq!(counted.value, Count::AtLeast(100));
    /// println!("{} guesses in {:?}", counted.effort.guesses, counted.effort.time());
    /// ```
    pub fn measured(&self) -> MeasuredSolver {
        MeasuredSolver(self.clone())
    }
}

impl MeasuredSolver {
    /// See [`Solver::solve`].
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Measured<Outcome<P::Digits>> {
        outcome(self.0.search_one(puzzle, Goal::Verdict))
    }

    /// See [`Solver::solve_batch`].
    pub fn solve_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Measured<Outcome<P::Digits>>> {
        self.0.search_all(puzzles, Goal::Verdict, outcome)
    }

    /// See [`Solver::solve_any`].
    pub fn solve_any<P: Solvable>(&self, puzzle: &P) -> Measured<Outcome<P::Digits>> {
        outcome(self.0.search_one(puzzle, Goal::Any))
    }

    /// See [`Solver::solve_any_batch`].
    pub fn solve_any_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Measured<Outcome<P::Digits>>> {
        self.0.search_all(puzzles, Goal::Any, outcome)
    }

    /// See [`Solver::count`].
    pub fn count<P: Solvable>(&self, puzzle: &P, limit: Option<u64>) -> Measured<Count> {
        count(self.0.search_one(puzzle, count_goal(limit)))
    }

    /// See [`Solver::count_batch`].
    pub fn count_batch<P: Solvable>(
        &self,
        puzzles: &[P],
        limit: Option<u64>,
    ) -> Vec<Measured<Count>> {
        self.0.search_all(puzzles, count_goal(limit), count)
    }
}

pub(super) fn outcome<D>(searched: Searched<D>) -> Measured<Outcome<D>> {
    Measured { value: searched.outcome, rules: searched.rules, effort: searched.effort }
}

pub(super) fn count<D>(searched: Searched<D>) -> Measured<Count> {
    Measured::of(&searched, searched.count)
}
