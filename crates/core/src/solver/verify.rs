//! Checking an answer without solving the puzzle.

use super::Solver;
use crate::geometry::{Cell, Geometry, Size, Square, symbol};
use crate::puzzle::{Board, Clash, Conflict, Grid, Puzzle};

/// Why an answer is not a solution of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WrongAnswer {
    /// The answer leaves this cell blank.
    #[error("the answer is blank at {0}")]
    Blank(Cell),
    /// The answer has another digit in place of a clue.
    #[error("the answer has {digit} at {cell}, where the clue is {clue}")]
    ChangedClue {
        /// Where the clue stands.
        cell: Cell,
        /// The puzzle's digit.
        clue: u8,
        /// The answer's digit.
        digit: u8,
    },
    /// Two digits of the answer clash.
    #[error("in the answer, {0}")]
    Conflict(Conflict),
}

/// Why an answer is not a solution of its [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerFault {
    /// The answer has this size, and the puzzle another.
    #[error("the answer is {0}x{0}, and the puzzle is not")]
    Size(Size),
    /// The answer leaves this cell blank.
    #[error("the answer is blank at {0}")]
    Blank(Square),
    /// The answer has another digit in place of a clue.
    #[error("the answer has {} at {square}, where the clue is {}", written(*.digit), written(*.clue))]
    ChangedClue {
        /// Where the clue stands.
        square: Square,
        /// The puzzle's digit.
        clue: u8,
        /// The answer's digit.
        digit: u8,
    },
    /// The answer has a digit that is not among the pencil marks of its cell.
    #[error("the answer has {} at {square}, which is not a candidate there", written(*.digit))]
    NoCandidate {
        /// Where the digit stands.
        square: Square,
        /// The answer's digit.
        digit: u8,
    },
    /// Two digits of the answer clash.
    #[error("in the answer, {0}")]
    Conflict(Clash),
}

fn written(digit: u8) -> char {
    symbol(digit).into()
}

impl Solver {
    /// [`verify`](Self::verify) under the puzzle's own rules.
    ///
    /// # Errors
    ///
    /// The first cell that is blank or that the puzzle does not allow, or else the first clash.
    pub fn verify_puzzle(&self, puzzle: &Puzzle, answer: &Board) -> Result<(), AnswerFault> {
        let size: Size = puzzle.size();
        if answer.size() != size {
            return Err(AnswerFault::Size(answer.size()));
        }
        let mut digits = answer.digits().iter().copied().enumerate();
        if let Some((cell, digit)) =
            digits.find(|&(cell, it)| !puzzle.allowed_at(cell).contains(it))
        {
            let square: Square = size.square(cell);
            return Err(match (digit, puzzle.givens().get(square)) {
                (0, _) => AnswerFault::Blank(square),
                (_, 0) => AnswerFault::NoCandidate { square, digit },
                (_, clue) => AnswerFault::ChangedClue { square, clue, digit },
            });
        }
        let geometry: &Geometry = puzzle.geometry();
        let loosest: &Geometry =
            if self.is_auto() { &geometry.without_diagonals() } else { geometry };
        Clash::find(answer, loosest).map_or(Ok(()), |clash| Err(AnswerFault::Conflict(clash)))
    }

    /// Checks that `answer` is a solution of `puzzle`, though perhaps not the only one.
    ///
    /// Nothing is searched, so [`RuleChoice::Auto`](crate::RuleChoice::Auto) accepts a solution
    /// under either of its rules.
    ///
    /// # Errors
    ///
    /// The first cell that is blank or has lost its clue, or else the first clash.
    pub fn verify(&self, puzzle: &Grid, answer: &Grid) -> Result<(), WrongAnswer> {
        for cell in Cell::all() {
            match (puzzle.get(cell), answer.get(cell)) {
                (_, 0) => return Err(WrongAnswer::Blank(cell)),
                (clue @ 1.., digit) if digit != clue => {
                    return Err(WrongAnswer::ChangedClue { cell, clue, digit });
                }
                _ => {}
            }
        }
        let loosest = self.fallback_rules().unwrap_or(self.first_rules());
        answer.conflict(loosest).map_or(Ok(()), |conflict| Err(WrongAnswer::Conflict(conflict)))
    }
}
