//! Checking an answer without solving the puzzle.

use super::{Solvable, Solver};
use crate::geometry::{Cell, Geometry, Size, symbol};
use crate::puzzle::{Board, Conflict, Puzzle};

/// Why an answer is not a solution of its [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WrongAnswer {
    /// The answer has this size, and the puzzle another.
    #[error("the answer is {0}x{0}, and the puzzle is not")]
    Size(Size),
    /// The answer leaves this cell blank.
    #[error("the answer is blank at {0}")]
    Blank(Cell),
    /// The answer has another digit in place of a clue.
    #[error("the answer has {} at {cell}, where the clue is {}", written(*.digit), written(*.clue))]
    ChangedClue {
        /// Where the clue stands.
        cell: Cell,
        /// The puzzle's digit.
        clue: u8,
        /// The answer's digit.
        digit: u8,
    },
    /// The answer has a digit that is not among the pencil marks of its cell.
    #[error("the answer has {} at {cell}, which is not a candidate there", written(*.digit))]
    NoCandidate {
        /// Where the digit stands.
        cell: Cell,
        /// The answer's digit.
        digit: u8,
    },
    /// Two digits of the answer clash.
    #[error("in the answer, {0}")]
    Conflict(Conflict),
}

fn written(digit: u8) -> char {
    symbol(digit).into()
}

impl Solver {
    /// Checks that `answer` is a solution of `puzzle`, though perhaps not the only one.
    ///
    /// Nothing is searched, so [`RuleChoice::Auto`](crate::RuleChoice::Auto) accepts a solution
    /// under either of its rules.
    ///
    /// # Errors
    ///
    /// The first cell that is blank or that the puzzle does not allow, or else the first conflict.
    pub fn verify<P: Solvable>(&self, puzzle: &P, answer: &P::Digits) -> Result<(), WrongAnswer> {
        self.verify_board(&puzzle.to_puzzle(self.first_rules()), &answer.clone().into())
    }

    fn verify_board(&self, puzzle: &Puzzle, answer: &Board) -> Result<(), WrongAnswer> {
        let size: Size = puzzle.size();
        if answer.size() != size {
            return Err(WrongAnswer::Size(answer.size()));
        }
        let mut digits = answer.digits().iter().copied().enumerate();
        if let Some((index, digit)) =
            digits.find(|&(index, it)| !puzzle.allowed_at(index).contains(it))
        {
            let cell: Cell = size.cell_at(index);
            return Err(match (digit, puzzle.givens().get(cell)) {
                (0, _) => WrongAnswer::Blank(cell),
                (_, 0) => WrongAnswer::NoCandidate { cell, digit },
                (_, clue) => WrongAnswer::ChangedClue { cell, clue, digit },
            });
        }
        let geometry: &Geometry = puzzle.geometry();
        let loosest: &Geometry =
            if self.is_auto() { &geometry.without_diagonals() } else { geometry };
        Conflict::find(answer, loosest).map_or(Ok(()), |clash| Err(WrongAnswer::Conflict(clash)))
    }
}
