//! Rating puzzles that carry their own rules.

use super::explain::Explanation;
use super::rater::{NO_SOLUTION, Rater, SEVERAL_SOLUTIONS, STOPPED};
use super::scale::{Difficulty, Opening};
use crate::geometry::Size;
use crate::puzzle::{Board, Puzzle};
use crate::solver::{Outcome, Solvable};

/// Why a [`Puzzle`] has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// The puzzle is not 9×9.
    #[error("the rating scale is defined for 9x9 puzzles only, not for {0}x{0}")]
    Size(Size),
    /// The puzzle is not known to have exactly one solution. This is what solving it gave.
    #[error("{}", match .0 {
        Outcome::Multiple(_) => SEVERAL_SOLUTIONS,
        Outcome::Conflict(_) | Outcome::Unsolvable => NO_SOLUTION,
        _ => STOPPED,
    })]
    Outcome(Outcome<Board>),
}

/// These calls follow the puzzle's own rules, regions and pencil marks. A rater made from
/// [`RuleChoice::Auto`](crate::RuleChoice::Auto) drops the diagonal rule of a puzzle that has no solution with it.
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
impl Rater {
    /// Checks that puzzles of `size` can be rated.
    ///
    /// # Errors
    ///
    /// For any size but 9.
    pub fn check_size(size: Size) -> Result<(), Unrated> {
        if size == Size::NINE { Ok(()) } else { Err(Unrated::Size(size)) }
    }

    /// Finds how hard `puzzle` is.
    ///
    /// # Errors
    ///
    /// If it is not 9×9, or does not have exactly one solution.
    pub fn rate<P: Solvable>(&self, puzzle: &P) -> Result<Difficulty, Unrated> {
        self.solve_then(puzzle, Self::rate_solved_puzzle)
    }

    /// Does what [`rate`](Self::rate) does for each, on the current rayon pool.
    pub fn rate_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Difficulty, Unrated>> {
        self.solve_all_then(puzzles, Self::rate_solved_puzzle)
    }

    /// Finds how hard it is to make a start on `puzzle`.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn rate_opening<P: Solvable>(&self, puzzle: &P) -> Result<Opening, Unrated> {
        self.solve_then(puzzle, Self::rate_solved_opening)
    }

    /// Does what [`rate_opening`](Self::rate_opening) does for each, on the current rayon pool.
    pub fn rate_openings<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Opening, Unrated>> {
        self.solve_all_then(puzzles, Self::rate_solved_opening)
    }

    /// The steps that solve `puzzle`. Each is found when it is asked for.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn explain<P: Solvable>(&self, puzzle: &P) -> Result<Explanation, Unrated> {
        self.solve_then(puzzle, Self::explain_solved_puzzle)
    }

    /// Does what [`explain`](Self::explain) does for each, on the current rayon pool.
    pub fn explain_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Result<Explanation, Unrated>> {
        self.solve_all_then(puzzles, Self::explain_solved_puzzle)
    }

    fn solve_then<P: Solvable, T>(&self, puzzle: &P, work: Work<T>) -> Result<T, Unrated> {
        let puzzle: &Puzzle = &puzzle.to_puzzle(self.solver.first_rules());
        Self::check_size(puzzle.size())?;
        self.work_if_unique(puzzle, self.solver.solve(puzzle), work)
    }

    fn solve_all_then<P: Solvable, T: Send>(
        &self,
        puzzles: &[P],
        work: Work<T>,
    ) -> Vec<Result<T, Unrated>> {
        let rules = self.solver.first_rules();
        if puzzles.iter().any(|puzzle| puzzle.to_puzzle(rules).size() != Size::NINE) {
            // Solving a puzzle of another size could take long, and all for nothing.
            let one = |puzzle: &P, ()| self.solve_then(puzzle, work);
            return Self::spread(puzzles, vec![(); puzzles.len()], one);
        }
        Self::spread(puzzles, self.solver.solve_batch(puzzles), |puzzle, outcome| {
            let outcome = if self.is_cancelled() { Outcome::Cancelled } else { outcome };
            self.work_if_unique(&puzzle.to_puzzle(rules), outcome.map(Into::into), work)
        })
    }

    fn work_if_unique<T>(
        &self,
        puzzle: &Puzzle,
        outcome: Outcome<Board>,
        work: Work<T>,
    ) -> Result<T, Unrated> {
        let Outcome::Unique(solution) = &outcome else {
            return Err(Unrated::Outcome(outcome));
        };
        work(self, puzzle, solution).ok_or(Unrated::Size(puzzle.size()))
    }
}

/// What is done with a puzzle and its only solution. It gives nothing unless they are 9×9.
type Work<T> = fn(&Rater, &Puzzle, &Board) -> Option<T>;
