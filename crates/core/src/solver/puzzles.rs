//! The solver's calls for puzzles that carry their own rules.

use super::measured::{count, outcome};
use super::search::count_goal;
use super::{Count, Measured, MeasuredSolver, PuzzleOutcome, Solver};
use crate::engine::Goal;
use crate::geometry::RuleSet;
use crate::puzzle::Puzzle;

/// A [`Puzzle`] is searched under its own rules, whatever those of the solver are. A solver that is
/// made from [`RuleChoice::Auto`](crate::RuleChoice::Auto) drops the diagonals of a puzzle that has
/// no solution with them. A batch may mix sizes and rules.
impl Solver {
    /// [`solve`](Self::solve) under the puzzle's own rules.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, PuzzleOutcome, Solver};
    ///
    /// let givens: Board = ".......4.3....2.".parse()?;
    /// let puzzle = Puzzle::new(Geometry::new(givens.size(), "diagonal".parse()?)?, givens)?;
    /// let solution: Board = "1432321423414123".parse()?;
    /// assert_eq!(Solver::default().solve_puzzle(&puzzle), PuzzleOutcome::Unique(solution));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_puzzle(&self, puzzle: &Puzzle) -> PuzzleOutcome {
        self.search_one(puzzle, Goal::Verdict).outcome
    }

    /// [`solve_puzzle`](Self::solve_puzzle) for each puzzle.
    pub fn solve_puzzles(&self, puzzles: &[Puzzle]) -> Vec<PuzzleOutcome> {
        self.search_all(&each(puzzles), Goal::Verdict, |searched| searched.outcome)
    }

    /// [`solve_any`](Self::solve_any) under the puzzle's own rules.
    pub fn solve_any_puzzle(&self, puzzle: &Puzzle) -> PuzzleOutcome {
        self.search_one(puzzle, Goal::Any).outcome
    }

    /// [`solve_any_puzzle`](Self::solve_any_puzzle) for each puzzle.
    pub fn solve_any_puzzles(&self, puzzles: &[Puzzle]) -> Vec<PuzzleOutcome> {
        self.search_all(&each(puzzles), Goal::Any, |searched| searched.outcome)
    }

    /// [`count`](Self::count) under the puzzle's own rules.
    pub fn count_puzzle(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        self.search_one(puzzle, count_goal(limit)).count
    }

    /// [`count_puzzle`](Self::count_puzzle) for each puzzle.
    pub fn count_puzzles(&self, puzzles: &[Puzzle], limit: Option<u64>) -> Vec<Count> {
        self.search_all(&each(puzzles), count_goal(limit), |searched| searched.count)
    }
}

impl MeasuredSolver {
    /// See [`Solver::solve_puzzle`].
    pub fn solve_puzzle(&self, puzzle: &Puzzle) -> Measured<PuzzleOutcome, RuleSet> {
        outcome(self.0.search_one(puzzle, Goal::Verdict))
    }

    /// See [`Solver::solve_puzzles`].
    pub fn solve_puzzles(&self, puzzles: &[Puzzle]) -> Vec<Measured<PuzzleOutcome, RuleSet>> {
        self.0.search_all(&each(puzzles), Goal::Verdict, outcome)
    }

    /// See [`Solver::solve_any_puzzle`].
    pub fn solve_any_puzzle(&self, puzzle: &Puzzle) -> Measured<PuzzleOutcome, RuleSet> {
        outcome(self.0.search_one(puzzle, Goal::Any))
    }

    /// See [`Solver::solve_any_puzzles`].
    pub fn solve_any_puzzles(&self, puzzles: &[Puzzle]) -> Vec<Measured<PuzzleOutcome, RuleSet>> {
        self.0.search_all(&each(puzzles), Goal::Any, outcome)
    }

    /// See [`Solver::count_puzzle`].
    pub fn count_puzzle(&self, puzzle: &Puzzle, limit: Option<u64>) -> Measured<Count, RuleSet> {
        count(self.0.search_one(puzzle, count_goal(limit)))
    }

    /// See [`Solver::count_puzzles`].
    pub fn count_puzzles(
        &self,
        puzzles: &[Puzzle],
        limit: Option<u64>,
    ) -> Vec<Measured<Count, RuleSet>> {
        self.0.search_all(&each(puzzles), count_goal(limit), count)
    }
}

fn each(puzzles: &[Puzzle]) -> Vec<&Puzzle> {
    puzzles.iter().collect()
}
