//! The solver, rater and generator of numplace, with no input or output.
//!
//! The `numplace` crate re-exports the names at the root of this one, and holds the guide to them.
//! They stay compatible from release to release. The modules [`engine`] and [`notation`] serve the
//! other crates of the workspace, and may change.
//!
//! ```
//! use numplace_core::{Grid, Outcome, Rules, Solver};
//!
//! let outcome = Solver::new(Rules::Classic).solve(&Grid::EMPTY);
//! assert!(matches!(outcome, Outcome::Multiple(_)));
//! ```

mod cancel;
mod canonical;
pub mod engine;
mod generator;
mod geometry;
pub mod notation;
mod puzzle;
mod rating;
#[cfg(feature = "serde")]
mod serialise;
mod solver;

pub use cancel::Cancel;
pub use canonical::{NoSymmetries, Transform};
pub use generator::{GenerateError, Generated, Generator};
pub use geometry::{
    Cell, Geometry, GeometryError, ParseCellError, ParseNameError, ParseSizeError, Regions, Rule,
    RuleChoice, Rules, Size, Symmetry, Unit,
};
pub use puzzle::{Board, Conflict, ConflictCause, DigitSet, Grid, ParseGridError, Puzzle};
pub use rating::{
    Candidate, Difficulty, Explanation, Level, Link, Opening, ParseRatingError, Rateable, Rater,
    Rating, Step, Technique, Unrated,
};
pub use solver::{
    Clue, Count, Edit, Effort, Measured, MeasuredSolver, MendError, Minimality, Outcome, Solutions,
    Solvable, Solver, SpareClues, Suggestion, WrongAnswer,
};
