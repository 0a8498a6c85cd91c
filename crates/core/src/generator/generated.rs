//! What generating gives.

use std::ops::RangeInclusive;

use crate::geometry::{GeometryError, Rules, Size};
use crate::puzzle::{Board, Puzzle};
use crate::rating::{Difficulty, Rating, Technique};

/// A puzzle that a [`Generator`](crate::Generator) made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Generated {
    /// The clues, with their rules and any regions or cages.
    pub puzzle: Puzzle,
    /// Their only solution.
    pub solution: Board,
    /// How hard the puzzle is, if it has a rating and a difficulty or a technique was asked for.
    pub difficulty: Option<Difficulty>,
}

/// Why a generator made no puzzle.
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
    /// Some seconds of work found no puzzle whose hardest step is this technique.
    #[error(
        "found no puzzle whose hardest step is {0}: with these settings they are rare or do not \
         exist; try another seed, or ask for fewer clues or less symmetry"
    )]
    TechniqueNotFound(Technique),
    /// No step of this technique rates within the difficulty that was asked for.
    #[error(
        "{0} rates {lowest} to {highest}, which is outside the difficulty that was asked for",
        lowest = .0.ratings().start(),
        highest = .0.ratings().end()
    )]
    TechniqueOutOfRange(Technique),
    /// A rule does not exist at the size.
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    /// The size has no ratings, and a technique or a difficulty other than easy was asked for.
    #[error("the rating scale is for 9x9 boards only: at {0}x{0}, the only difficulty is easy")]
    NoScale(Size),
    /// Killers have no ratings, and a technique or a difficulty other than easy was asked for.
    #[error("a killer has no rating or techniques: its only difficulty is easy")]
    NoKillerScale,
    /// The first setting has no meaning together with the second.
    #[error("{0} does not apply to {1}")]
    Inapplicable(&'static str, &'static str),
    /// The pattern gave no puzzle.
    #[error(transparent)]
    Pattern(#[from] PatternFault),
    /// No full grid obeys the rules.
    #[error("no full {0}x{0} grid obeys the rules {1}; leave out a rule")]
    NoGrid(Size, Rules),
    /// Some seconds of work found no full grid that obeys the rules, nor a proof that none does.
    #[error(
        "found no full {0}x{0} grid that obeys the rules {1}: they are rare or do not exist; \
         leave out a rule"
    )]
    GridNotFound(Size, Rules),
}

/// Why a [`Pattern`](crate::Pattern) gave no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternFault {
    /// It has the first number of clues, and no puzzle has fewer than the second.
    #[error("the pattern allows no puzzle: one solution needs at least {1} clues, and it has {0}")]
    TooFewClues(usize, usize),
    /// These two rows have no clue, and could trade places in any solution.
    #[error(
        "the pattern allows no puzzle: rows {0} and {1} have no clue, so they could be swapped"
    )]
    EmptyRows(usize, usize),
    /// These two columns have no clue, and could trade places in any solution.
    #[error(
        "the pattern allows no puzzle: columns {0} and {1} have no clue, so they could be swapped"
    )]
    EmptyColumns(usize, usize),
    /// The search used up its work, which takes some seconds.
    #[error(
        "found no puzzle {}for the pattern in the work of {millions} million tries; \
         try another seed, or {}",
        if *.is_graded { "of that difficulty " } else { "" },
        if *.is_graded { "widen the difficulty" } else { "add clues where they are sparse" },
        millions = PatternFault::BUDGET / 1_000_000
    )]
    NotFound {
        /// Whether a difficulty or a technique was asked for.
        is_graded: bool,
    },
}

impl PatternFault {
    /// The work after which a pattern is given up. A unit is that of trying one 9×9 board.
    pub(super) const BUDGET: u64 = 20_000_000;
}

/// A puzzle, or why it could not be made.
pub(super) type Made = Result<Generated, GenerateError>;
