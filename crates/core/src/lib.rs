//! The solver, rater and generator of numplace, with no input or output.
//!
//! The `numplace` crate re-exports all of this one, and holds the guide to it.
//!
//! ```
//! use numplace_core::{Grid, Outcome, Rules, Solver};
//!
//! let outcome = Solver::new(Rules::Classic).solve(&Grid::EMPTY);
//! assert!(matches!(outcome, Outcome::Multiple(_)));
//! ```

mod cancel;
mod canonical;
mod engine;
mod generator;
mod geometry;
mod puzzle;
mod rating;
#[cfg(feature = "serde")]
mod serialise;
mod solver;

/// Sharing work of unknown cost among threads, and timing it, as the `_batch` calls do.
pub mod schedule {
    pub use crate::engine::{Stopwatch, quantum, spread};
}

pub use cancel::Cancel;
pub use canonical::{NoSymmetries, Transform};
pub use engine::{Algorithm, Backend, Effort, Goal, Settings, Timing, UnavailableBackend};
pub use generator::{GenerateError, Generated, Generator, Pattern, PatternFault};
pub use geometry::{
    Cage, CageError, Cages, Cell, Geometry, GeometryError, NamesDigits, ParseCellError,
    ParseNameError, ParseSizeError, Regions, Rule, RuleChoice, Rules, Size, Symmetry, Unit, symbol,
};
pub use puzzle::{
    Board, CageName, Conflict, ConflictCause, DigitSet, Grid, ParseGridError, Puzzle, cell_value,
};
pub use rating::{
    Candidate, Difficulty, Explanation, Level, Link, Opening, ParseRatingError, Rateable, Rater,
    Rating, Step, Technique, Unrated,
};
pub use solver::{
    Answer, Case, Checked, Checks, Clue, Count, Edit, Measured, MeasuredSolver, MendError,
    Minimality, Outcome, Remark, Review, Searched, Solutions, Solvable, Solver, SpareClues, Status,
    Suggestion, WrongAnswer,
};
