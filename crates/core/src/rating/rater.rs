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
use crate::puzzle::{Conflict, Grid};
use crate::solver::{Outcome, Solver};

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

/// A puzzle that has no rating, because it is not known to have exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", match .0 {
    Outcome::Multiple(_) => SEVERAL_SOLUTIONS,
    Outcome::Conflict(_) | Outcome::Unsolvable => NO_SOLUTION,
    _ => STOPPED,
})]
pub struct Unrated(Outcome);

impl Unrated {
    /// What solving the puzzle gave.
    pub const fn outcome(&self) -> Outcome {
        self.0
    }
}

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
    /// is then [`Unrated`], with [`Outcome::Cancelled`].
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { solver: self.solver.cancel_on(cancel), cancel: Some(cancel.clone()), ..self }
    }

    /// Finds how hard `puzzle` is.
    ///
    /// # Errors
    ///
    /// If it does not have exactly one solution.
    pub fn rate(&self, puzzle: &Grid) -> Result<Difficulty, Unrated> {
        Ok(self.rate_solved(puzzle, &only_solution(self.solver.solve(puzzle))?))
    }

    /// Does what [`rate`](Self::rate) does for each puzzle, on the current rayon pool.
    pub fn rate_batch(&self, puzzles: &[Grid]) -> Vec<Result<Difficulty, Unrated>> {
        self.batch(puzzles, Self::rate_solved)
    }

    /// The steps that solve `puzzle`. Each is found when it is asked for.
    ///
    /// # Errors
    ///
    /// If the puzzle does not have exactly one solution.
    pub fn explain(&self, puzzle: &Grid) -> Result<Explanation, Unrated> {
        Ok(self.explain_solved(puzzle, &only_solution(self.solver.solve(puzzle))?))
    }

    /// Does what [`explain`](Self::explain) does for each puzzle, on the current rayon pool.
    pub fn explain_batch(&self, puzzles: &[Grid]) -> Vec<Result<Explanation, Unrated>> {
        self.batch(puzzles, Self::explain_solved)
    }

    /// Rates a puzzle whose only solution is known.
    fn rate_solved(&self, puzzle: &Grid, solution: &Grid) -> Difficulty {
        self.grid_problem(puzzle, solution).climb(Rating::MAX, &self.watch()).0
    }

    /// Explains a puzzle whose only solution is known.
    fn explain_solved(&self, puzzle: &Grid, solution: &Grid) -> Explanation {
        self.explanation(&self.grid_problem(puzzle, solution))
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

    fn batch<T: Send>(
        &self,
        puzzles: &[Grid],
        work: impl Fn(&Self, &Grid, &Grid) -> T + Sync,
    ) -> Vec<Result<T, Unrated>> {
        Self::spread(puzzles, self.solver.solve_batch(puzzles), |puzzle, outcome| {
            let outcome = if self.is_cancelled() { Outcome::Cancelled } else { outcome };
            Ok(work(self, puzzle, &only_solution(outcome)?))
        })
    }

    /// The puzzle under the rules by which `solution` was found.
    fn grid_problem<'a>(&self, puzzle: &'a Grid, solution: &'a Grid) -> Problem<'a> {
        let rules: Rules = match self.choice {
            RuleChoice::Fixed(rules) => rules,
            RuleChoice::Auto => match Conflict::find(solution, Rules::Diagonal) {
                None => Rules::Diagonal,
                Some(_) => Rules::Classic,
            },
        };
        Problem::new(&rules.into(), puzzle, None, solution)
    }
}

fn only_solution(outcome: Outcome) -> Result<Grid, Unrated> {
    match outcome {
        Outcome::Unique(solution) => Ok(solution),
        _ => Err(Unrated(outcome)),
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
        let puzzle: Grid =
            "1.3.56.....6...12......25....5....78.39.7.......6...3..6.91.8.4........7.8..2...."
                .parse()
                .unwrap();
        let solution = only_solution(rater.solver.solve(&puzzle)).unwrap();
        let difficulty = rater.rate_solved(&puzzle, &solution);
        for rating in (0..=u8::MAX).filter_map(Rating::from_tenths) {
            for ratings in [Rating::MIN..=rating, rating..=rating, rating..=Rating::MAX] {
                let expected = ratings.contains(&difficulty.rating).then_some(difficulty);
                assert_eq!(
                    rater.climb_within(&rater.grid_problem(&puzzle, &solution), &ratings),
                    expected
                );
            }
        }
    }
}
