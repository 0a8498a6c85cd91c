//! The library's front door to rating.

use std::borrow::Cow;
use std::time::Duration;

use rayon::prelude::*;

use super::explain::Explanation;
use super::position::Topology;
use super::rateable::Rateable;
use super::scale::{Difficulty, Opening};
use crate::cancel::Cancel;
use crate::engine::Goal;
use crate::geometry::{RuleChoice, Rules, Size};
use crate::puzzle::{Board, Grid, Puzzle};
use crate::solver::{Outcome, Searched, Solvable, Solver};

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
    solver: Solver,
    timeout: Option<Duration>,
}

/// Why a puzzle has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// The puzzle is not 9×9.
    #[error("the rating scale is defined for 9x9 puzzles only, not for {0}x{0}")]
    Size(Size),
    /// The puzzle has cages, of which the techniques know nothing.
    #[error("a killer has no rating, and cannot be explained")]
    Killer,
    /// The puzzle is not known to have exactly one solution. This is what solving it gave.
    #[error("{}", match .0 {
        Outcome::Multiple(_) => "the puzzle has several solutions",
        Outcome::Conflict(_) | Outcome::Unsolvable => "the puzzle has no solution",
        _ => "the rater was stopped before the puzzle was solved",
    })]
    Outcome(Outcome<Board>),
}

impl Rater {
    /// A rater with no timeout. `rules` are those of a [`Grid`], and a [`Puzzle`] keeps its own. To
    /// choose them for each puzzle, convert a [`RuleChoice`].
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
        Self { solver: self.solver.cancel_on(cancel), ..self }
    }

    /// Checks that puzzles of this size and these rules can be rated.
    ///
    /// # Errors
    ///
    /// For a killer, and for any size but 9.
    #[inline]
    pub fn check(size: Size, rules: Rules) -> Result<(), Unrated> {
        if !rules.allows_relabelling() {
            return Err(Unrated::Killer);
        }
        if size == Size::NINE { Ok(()) } else { Err(Unrated::Size(size)) }
    }

    /// Finds how hard `puzzle` is.
    ///
    /// # Errors
    ///
    /// If [`check`](Self::check) fails, or the puzzle does not have exactly one solution.
    pub fn rate<P: Solvable>(&self, puzzle: &P) -> Result<Difficulty, Unrated> {
        self.solve_then(puzzle, |it| it.rate())
    }

    /// [`rate`](Self::rate) for each puzzle, on the current rayon pool.
    pub fn rate_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Difficulty, Unrated>> {
        self.solve_all_then(puzzles, |it| it.rate())
    }

    /// Finds how hard it is to make a start on `puzzle`.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn opening<P: Solvable>(&self, puzzle: &P) -> Result<Opening, Unrated> {
        self.solve_then(puzzle, |it| it.opening())
    }

    /// [`opening`](Self::opening) for each puzzle, on the current rayon pool.
    pub fn opening_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Opening, Unrated>> {
        self.solve_all_then(puzzles, |it| it.opening())
    }

    /// The steps that solve `puzzle`. Each is found when it is asked for.
    ///
    /// ```
    /// use numplace_core::{Geometry, Puzzle, Rater, Size};
    ///
    /// let givens =
    ///     ".....1......3........548.......39..2..2....3...9....8.96.1.........7...1.......6.";
    /// let puzzle = Puzzle::new(Geometry::new(Size::NINE, "windoku".parse()?)?, givens.parse()?)?;
    /// let mut steps = Rater::default().explain(&puzzle)?;
    /// assert!(steps.next().is_some_and(|step| step.technique().is_single()));
    ///
    /// // A position is a puzzle of pencil marks, and its explanation goes on from there.
    /// let position = Puzzle::from_marks(puzzle.geometry().clone(), &steps.candidates())?;
    /// assert!(Rater::default().explain(&position)?.next().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn explain<P: Solvable>(&self, puzzle: &P) -> Result<Explanation, Unrated> {
        self.solve_then(puzzle, |it| it.explain())
    }

    /// [`explain`](Self::explain) for each puzzle, on the current rayon pool.
    pub fn explain_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Explanation, Unrated>> {
        self.solve_all_then(puzzles, |it| it.explain())
    }

    /// Takes a puzzle that is solved already, so that it is not searched again.
    ///
    /// `solution` must be that of an [`Outcome::Unique`] for `puzzle` under its own rules. With any
    /// other the results mean nothing, and only a [`timeout`](Self::timeout) is sure to end the
    /// search for a step.
    ///
    /// # Errors
    ///
    /// If [`check`](Self::check) fails.
    pub fn solved<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        solution: &'a Board,
    ) -> Result<Rateable<'a>, Unrated> {
        Self::check(puzzle.size(), puzzle.rules())?;
        let as_grid = |board: &'a Board| board.as_grid().ok_or_else(|| Unrated::Size(board.size()));
        let (givens, digits): (&Grid, &Grid) = (as_grid(puzzle.givens())?, as_grid(solution)?);
        Ok(Rateable {
            topology: Topology::of(puzzle.geometry()),
            givens,
            pencil_marks: puzzle.marks(),
            solution: digits,
            timeout: self.timeout,
            cancel: self.solver.settings().cancel.as_ref(),
        })
    }

    fn solve_then<P: Solvable, T>(&self, puzzle: &P, work: Work<T>) -> Result<T, Unrated> {
        let puzzle: &Puzzle = &puzzle.to_puzzle(self.solver.first_rules());
        Self::check(puzzle.size(), puzzle.rules())?;
        let searched = self.solver.search_some(Duration::MAX, &[puzzle], Goal::Verdict).pop();
        self.work_if_unique(puzzle, searched.ok_or(Unrated::Outcome(Outcome::Cancelled))?, work)
    }

    fn solve_all_then<P: Solvable, T: Send>(
        &self,
        puzzles: &[P],
        work: Work<T>,
    ) -> Vec<Result<T, Unrated>> {
        let rules: Rules = self.solver.first_rules();
        let tasks = puzzles.par_iter().with_max_len(puzzles.len() / TASKS + 1);
        let is_refused = |it: Cow<'_, Puzzle>| Self::check(it.size(), it.rules()).is_err();
        if puzzles.iter().map(|puzzle| puzzle.to_puzzle(rules)).any(is_refused) {
            // Solving a puzzle that has no rating could take long, and all for nothing.
            return tasks.map(|puzzle| self.solve_then(puzzle, work)).collect();
        }
        let finish = |(puzzle, searched): (&P, Searched<P::Digits>)| {
            self.work_if_unique(&puzzle.to_puzzle(rules), searched, work)
        };
        tasks.zip(self.solver.search_batch(puzzles, Goal::Verdict)).map(finish).collect()
    }

    fn work_if_unique<T>(
        &self,
        puzzle: &Puzzle,
        searched: Searched<impl Into<Board>>,
        work: Work<T>,
    ) -> Result<T, Unrated> {
        match searched.outcome.map(Into::into) {
            _ if self.solver.settings().is_cancelled() => Err(Unrated::Outcome(Outcome::Cancelled)),
            Outcome::Unique(solution) => {
                self.solved(&puzzle.under(searched.rules), &solution).map(work)
            }
            outcome => Err(Unrated::Outcome(outcome)),
        }
    }
}

/// What is done with a puzzle once it has proved to have one solution.
type Work<T> = fn(Rateable<'_>) -> T;

impl From<RuleChoice> for Rater {
    fn from(choice: RuleChoice) -> Self {
        Self { solver: choice.into(), timeout: None }
    }
}
