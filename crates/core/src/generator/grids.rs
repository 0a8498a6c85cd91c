//! The generator of plain 9×9 grids.

use std::ops::{Range, RangeInclusive};

use super::generated::{GenerateError, Generated, GeneratedPuzzle};
use super::puzzles::PuzzleGenerator;
use crate::cancel::Cancel;
use crate::engine::Backend;
use crate::geometry::{Rules, Size, Symmetry};
use crate::puzzle::{Board, Grid};
use crate::rating::Rating;

/// Makes diagonal or classic 9×9 puzzles that have one solution each. [`PuzzleGenerator`] makes
/// the same ones, and those of other rules and sizes.
///
/// A seed names an endless sequence of puzzles, numbered from 0. A puzzle depends on the settings
/// and its number alone, so it is the same on any machine and any number of threads.
///
/// ```
/// use numplace_core::{Generator, Outcome, Rules, Solver, Symmetry};
///
/// let generator = Generator::new(Rules::Classic, 7).symmetry(Symmetry::Rotational);
/// let made = generator.generate(2)?;
/// assert_eq!(Solver::new(Rules::Classic).solve(&made.puzzle), Outcome::Unique(made.solution));
/// assert_eq!(generator.generate_batch(0..10)?[2], made);
/// # Ok::<(), numplace_core::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator(PuzzleGenerator);

impl Generator {
    /// A generator of minimal puzzles, which need every clue that they have.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self(PuzzleGenerator::new(Size::NINE, rules.into(), seed))
    }

    /// Makes the clues follow a pattern. Each symmetric group of them stays or goes as a whole.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self(self.0.symmetry(symmetry))
    }

    /// Keeps at least `min_clues` clues, or all 81 if it is more.
    ///
    /// A seed has the same solutions at any `min_clues` and any symmetry, so sets that must have
    /// nothing in common need different seeds.
    #[must_use]
    pub fn min_clues(self, min_clues: usize) -> Self {
        Self(self.0.min_clues(min_clues))
    }

    /// Makes only puzzles that a [`Rater`](crate::Rater) puts within `ratings`. They keep the
    /// clues that they need so as not to be harder, and may therefore not be minimal.
    ///
    /// Each range has a sequence of its own, so one seed can serve all the levels of a book.
    ///
    /// ```
    /// use numplace_core::{Generator, Level, Rater, Rules};
    ///
    /// let generator = Generator::new(Rules::Diagonal, 7).difficulty(Level::Medium.ratings());
    /// let made = generator.generate(0)?;
    /// assert_eq!(Rater::new(Rules::Diagonal).rate(&made.puzzle)?.rating.level(), Level::Medium);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, ratings: RangeInclusive<Rating>) -> Self {
        Self(self.0.difficulty(ratings))
    }

    /// Ends every call with [`GenerateError::Cancelled`] within 50 ms of `cancel` being thrown.
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self(self.0.cancel_on(cancel))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Self(self.0.backend(backend))
    }

    /// Makes the puzzle that has `number` in the seed's sequence.
    ///
    /// # Errors
    ///
    /// If the call is cancelled, or the difficulty is too rare to be found.
    pub fn generate(&self, number: u64) -> Result<Generated, GenerateError> {
        self.0.generate(number).map(on_grids)
    }

    /// [`generate`](Self::generate) for each number, on the current rayon pool. Without a
    /// difficulty, it is several times faster than a loop even on one thread.
    ///
    /// # Errors
    ///
    /// If any puzzle fails.
    pub fn generate_batch(&self, numbers: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.0.spread(numbers, on_grids)
    }
}

fn on_grids(GeneratedPuzzle { puzzle, solution, difficulty }: GeneratedPuzzle) -> Generated {
    let grid = |board: &Board| board.as_grid().copied().unwrap_or(Grid::EMPTY);
    Generated { puzzle: grid(puzzle.givens()), solution: grid(&solution), difficulty }
}
