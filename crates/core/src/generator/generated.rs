//! What generating gives.

use std::ops::RangeInclusive;

use crate::puzzle::Grid;
use crate::rating::{Difficulty, Rating};

/// A puzzle that a [`Generator`](crate::Generator) made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// Their only solution.
    pub solution: Grid,
    /// How hard the puzzle is, if a [`difficulty`](crate::Generator::difficulty) was asked for.
    pub difficulty: Option<Difficulty>,
}

/// Why a [`Generator`](crate::Generator) made no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The switch of [`cancel_on`](crate::Generator::cancel_on) was thrown.
    #[error("generating was cancelled")]
    Cancelled,
    /// Some seconds of work found no puzzle within these ratings.
    #[error(
        "found no puzzle rated {} to {}: with these settings they are rare or do not exist; \
         widen the range, or ask for fewer clues or less symmetry",
        .0.start(),
        .0.end()
    )]
    NotFound(RangeInclusive<Rating>),
}
