//! Rating puzzles that carry their own rules.

use super::explain::Explanation;
use super::rater::{NO_SOLUTION, Rater, SEVERAL_SOLUTIONS, STOPPED};
use super::scale::{Difficulty, Opening};
use crate::geometry::Size;
use crate::puzzle::{Board, Puzzle};
use crate::solver::PuzzleOutcome;

/// Why a [`Puzzle`] has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnratedPuzzle {
    /// The puzzle is not 9×9.
    #[error("the rating scale is defined for 9x9 puzzles only, not for {0}x{0}")]
    Size(Size),
    /// The puzzle is not known to have exactly one solution. This is what solving it gave.
    #[error("{}", match .0 {
        PuzzleOutcome::Multiple(_) => SEVERAL_SOLUTIONS,
        PuzzleOutcome::Conflict(_) | PuzzleOutcome::Unsolvable => NO_SOLUTION,
        _ => STOPPED,
    })]
    Outcome(PuzzleOutcome),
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
/// let mut steps = Rater::default().explain_puzzle(&puzzle)?;
/// assert!(steps.next().is_some_and(|step| step.technique().is_single()));
///
/// // A position is a puzzle of pencil marks, and its explanation goes on from there.
/// let position = Puzzle::from_marks(puzzle.geometry().clone(), &steps.candidates())?;
/// assert!(Rater::default().explain_puzzle(&position)?.next().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Rater {
    /// Checks that puzzles of `size` can be rated.
    ///
    /// # Errors
    ///
    /// For any size but 9.
    pub fn check_size(size: Size) -> Result<(), UnratedPuzzle> {
        if size == Size::NINE { Ok(()) } else { Err(UnratedPuzzle::Size(size)) }
    }

    /// Finds how hard `puzzle` is.
    ///
    /// # Errors
    ///
    /// If it is not 9×9, or does not have exactly one solution.
    pub fn rate_puzzle(&self, puzzle: &Puzzle) -> Result<Difficulty, UnratedPuzzle> {
        self.solve_then(puzzle, Self::rate_solved_puzzle)
    }

    /// Does what [`rate_puzzle`](Self::rate_puzzle) does for each, on the current rayon pool.
    pub fn rate_puzzles(&self, puzzles: &[Puzzle]) -> Vec<Result<Difficulty, UnratedPuzzle>> {
        self.solve_all_then(puzzles, Self::rate_solved_puzzle)
    }

    /// Finds how hard it is to make a start on `puzzle`.
    ///
    /// # Errors
    ///
    /// As for [`rate_puzzle`](Self::rate_puzzle).
    pub fn rate_opening(&self, puzzle: &Puzzle) -> Result<Opening, UnratedPuzzle> {
        self.solve_then(puzzle, Self::rate_solved_opening)
    }

    /// Does what [`rate_opening`](Self::rate_opening) does for each, on the current rayon pool.
    pub fn rate_openings(&self, puzzles: &[Puzzle]) -> Vec<Result<Opening, UnratedPuzzle>> {
        self.solve_all_then(puzzles, Self::rate_solved_opening)
    }

    /// The steps that solve `puzzle`. Each is found when it is asked for.
    ///
    /// # Errors
    ///
    /// As for [`rate_puzzle`](Self::rate_puzzle).
    pub fn explain_puzzle(&self, puzzle: &Puzzle) -> Result<Explanation, UnratedPuzzle> {
        self.solve_then(puzzle, Self::explain_solved_puzzle)
    }

    /// Does what [`explain_puzzle`](Self::explain_puzzle) does for each, on the current rayon pool.
    pub fn explain_puzzles(&self, puzzles: &[Puzzle]) -> Vec<Result<Explanation, UnratedPuzzle>> {
        self.solve_all_then(puzzles, Self::explain_solved_puzzle)
    }

    fn solve_then<T>(&self, puzzle: &Puzzle, work: Work<T>) -> Result<T, UnratedPuzzle> {
        Self::check_size(puzzle.size())?;
        self.work_if_unique(puzzle, self.solver.solve_puzzle(puzzle), work)
    }

    fn solve_all_then<T: Send>(
        &self,
        puzzles: &[Puzzle],
        work: Work<T>,
    ) -> Vec<Result<T, UnratedPuzzle>> {
        if puzzles.iter().any(|puzzle| puzzle.size() != Size::NINE) {
            // Solving a puzzle of another size could take long, and all for nothing.
            let one = |puzzle: &Puzzle, ()| self.solve_then(puzzle, work);
            return Self::spread(puzzles, vec![(); puzzles.len()], one);
        }
        Self::spread(puzzles, self.solver.solve_puzzles(puzzles), |puzzle, outcome| {
            let outcome = if self.is_cancelled() { PuzzleOutcome::Cancelled } else { outcome };
            self.work_if_unique(puzzle, outcome, work)
        })
    }

    fn work_if_unique<T>(
        &self,
        puzzle: &Puzzle,
        outcome: PuzzleOutcome,
        work: Work<T>,
    ) -> Result<T, UnratedPuzzle> {
        let PuzzleOutcome::Unique(solution) = &outcome else {
            return Err(UnratedPuzzle::Outcome(outcome));
        };
        work(self, puzzle, solution).ok_or(UnratedPuzzle::Size(puzzle.size()))
    }
}

/// What is done with a puzzle and its only solution. It gives nothing unless they are 9×9.
type Work<T> = fn(&Rater, &Puzzle, &Board) -> Option<T>;
