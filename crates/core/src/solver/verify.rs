//! Checking an answer without solving the puzzle.

use super::Solver;
use crate::geometry::Cell;
use crate::puzzle::{Conflict, Grid};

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

impl Solver {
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
