//! A fast batch solver for 9×9 Sudoku, under diagonal (Sudoku-X) or classic [`Rules`].
//!
//! # Solve or count one puzzle
//!
//! ```
//! use numplace::{Count, Grid, Outcome, Rules, Solver};
//!
//! let puzzle: Grid =
//!     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
//!         .parse()?;
//!
//! let Outcome::Unique(solution) = Solver::new(Rules::Diagonal).solve(&puzzle) else {
//!     panic!("the puzzle is proper");
//! };
//! assert!(solution.to_string().starts_with("978254361"));
//!
//! assert_eq!(Solver::new(Rules::Classic).count(&puzzle, None), Count::Exact(234));
//! # Ok::<(), numplace::ParseGridError>(())
//! ```
//!
//! # Solve a batch on your own pool
//!
//! Puzzles in a batch share the CPU's vector lanes, so a batch is several times faster than a loop.
//!
//! ```
//! use numplace::{Grid, Outcome, Rules, Solver};
//!
//! let puzzles = vec![Grid::EMPTY; 100];
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
//! let outcomes = pool.install(|| Solver::new(Rules::Classic).solve_batch(&puzzles));
//! assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Multiple(_))));
//! # Ok::<(), rayon::ThreadPoolBuildError>(())
//! ```
//!
//! # Stream records from any reader
//!
//! ```
//! use numplace::{ReadError, Reader};
//!
//! let text = "\
//! ....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.
//! ....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4
//! ";
//! for entry in Reader::new(text.as_bytes()) {
//!     match entry {
//!         Ok(record) => assert_eq!((record.line(), record.puzzle().clues()), (1, 28)),
//!         Err(ReadError::Malformed(damage)) => {
//!             assert_eq!(damage.to_string(), "line 2: 80 cells, where a puzzle has 81");
//!         }
//!         Err(failure) => return Err(failure),
//!     }
//! }
//! # Ok::<(), ReadError>(())
//! ```
//!
//! # Features
//!
//! The default feature `cli` builds the `numplace` command. Turn it off to depend on the library
//! alone.

// The command line's stages are the only users of some of the reader and the engine.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cancel;
mod canonical;
mod engine;
mod generator;
mod puzzle;
mod rating;
mod reader;
mod solver;

#[cfg(feature = "cli")]
#[doc(hidden)]
mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod compare;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod jobs;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod pipeline;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod report;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod select;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod sources;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod stats;

#[doc(hidden)]
pub mod internal;

pub use cancel::Cancel;
pub use canonical::Transform;
pub use generator::{GenerateError, Generated, Generator};
pub use puzzle::{
    Cell, Conflict, Grid, ParseGridError, ParseNameError, RuleChoice, Rules, Symmetry, Unit,
};
pub use rating::{
    Candidate, Difficulty, Explanation, Level, Link, ParseRatingError, Rater, Rating, Step,
    Technique, Unrated,
};
pub use reader::{InputFormat, Malformed, MalformedKind, ReadError, Reader, Record};
pub use solver::{
    Count, Effort, Measured, MeasuredSolver, Minimality, Outcome, Solutions, Solver, WrongAnswer,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
