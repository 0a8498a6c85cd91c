//! The candidates from which a solver starts.

use crate::puzzle::{DigitSet, Puzzle};

impl Puzzle {
    /// The candidates of each cell, in reading order: the digits that the puzzle
    /// [allows](Self::allowed) there, less those that a given rules out. A given keeps its digit.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Rules};
    ///
    /// let givens: Board = "1..4..1..1..4..1".parse()?;
    /// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
    /// assert_eq!(puzzle.candidates()[1].to_string(), "23");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self) -> Vec<DigitSet> {
        let givens: &[u8] = self.givens().digits();
        let mut candidates: Vec<DigitSet> =
            (0..givens.len()).map(|it| self.allowed_at(it)).collect();
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for peer in self.geometry().peers_of(cell).filter(|&peer| givens[peer] == 0) {
                candidates[peer] = candidates[peer].without(digit);
            }
        }
        candidates
    }
}
