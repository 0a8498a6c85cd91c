//! Rating puzzles whose only solution is known, as it is to the generator and the command.

use std::ops::RangeInclusive;

use super::explain::Explanation;
use super::problem::Problem;
use super::rater::Rater;
use super::scale::{Difficulty, Opening, Rating};
use crate::geometry::{Geometry, RuleChoice};
use crate::puzzle::{Board, Conflict, Puzzle};

impl Rater {
    /// Rates a puzzle whose only solution is known, if it is 9×9.
    #[doc(hidden)]
    pub fn rate_solved_puzzle(&self, puzzle: &Puzzle, solution: &Board) -> Option<Difficulty> {
        Some(self.problem(puzzle, solution)?.climb(Rating::MAX, &self.watch()).0)
    }

    /// The difficulty of a 9×9 puzzle whose only solution is known, unless it proves to be outside
    /// `ratings`. No technique above them is tried.
    #[doc(hidden)]
    pub fn rate_puzzle_within(
        &self,
        puzzle: &Puzzle,
        solution: &Board,
        ratings: &RangeInclusive<Rating>,
    ) -> Option<Difficulty> {
        self.climb_within(&self.problem(puzzle, solution)?, ratings)
    }

    /// Rates the opening of a puzzle whose only solution is known, if it is 9×9.
    #[doc(hidden)]
    pub fn rate_solved_opening(&self, puzzle: &Puzzle, solution: &Board) -> Option<Opening> {
        Some(self.problem(puzzle, solution)?.opening(&self.watch()))
    }

    /// Explains a puzzle whose only solution is known, if it is 9×9.
    #[doc(hidden)]
    pub fn explain_solved_puzzle(&self, puzzle: &Puzzle, solution: &Board) -> Option<Explanation> {
        Some(self.explanation(&self.problem(puzzle, solution)?))
    }

    /// The puzzle under the rules by which `solution` was found.
    fn problem<'a>(&self, puzzle: &'a Puzzle, solution: &'a Board) -> Option<Problem<'a>> {
        let (givens, digits) = (puzzle.givens().as_grid()?, solution.as_grid()?);
        let own: &Geometry = puzzle.geometry();
        let is_relaxed: bool =
            self.choice == RuleChoice::Auto && Conflict::find(solution, own).is_some();
        let geometry: &Geometry = if is_relaxed { &own.without_diagonals() } else { own };
        Some(Problem::new(geometry, givens, puzzle.marks(), digits))
    }
}
