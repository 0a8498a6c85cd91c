//! What the reader yields: a record, or the reason why there is none.

use std::io;

use numplace_core::Grid;

use super::fields::{Field, Fields};
use super::malformed::Malformed;

/// A grid with this many digits, beside a puzzle, is its answer. A few may be missing.
pub(super) const ANSWER_CLUES: usize = 72;

/// A puzzle, and where it stands in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) puzzle: Grid,
    pub(crate) answer: Answer,
    pub(super) fields: Option<Box<Fields>>,
}

impl Record {
    #[inline]
    pub(crate) fn new(line: u64, puzzle: Grid) -> Self {
        Self { line, puzzle, answer: Answer::Absent, fields: None }
    }

    /// The line on which the puzzle starts, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The solution that the source gives beside the puzzle, unverified.
    #[inline]
    pub fn answer(&self) -> Option<&Grid> {
        match &self.answer {
            Answer::Given(answer) => Some(answer),
            Answer::Absent | Answer::Illegible => None,
        }
    }

    /// Whether the source gives a solution that is no grid, so that [`answer`](Self::answer) has none.
    #[inline]
    pub fn has_illegible_answer(&self) -> bool {
        self.answer == Answer::Illegible
    }

    /// The text of the first field called `name`, if the record is a table's row or a JSON object.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|field| field.0 == name).map(|field| field.1)
    }

    /// The name and text of each field, in the source's order. Text is kept as written, so `007`
    /// stays `007`. A JSON string gives its content, and any other JSON value its source.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns().map(|field| (field.name, field.text))
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields.iter().flat_map(|fields| fields.iter())
    }
}

/// What stands in a record's solution column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The source gives no answer.
    Absent,
    /// The answer, unverified.
    Given(Box<Grid>),
    /// Something that is no grid.
    Illegible,
}

impl Answer {
    /// The answer beside the puzzle of `record`.
    #[inline]
    pub fn of(record: &Record) -> &Self {
        &record.answer
    }
}

impl<'a> Field<'a> {
    /// The fields of `record`, in the source's order.
    pub fn all_of(record: &'a Record) -> impl Iterator<Item = Self> {
        record.columns()
    }
}

impl From<Grid> for Answer {
    fn from(grid: Grid) -> Self {
        Self::Given(Box::new(grid))
    }
}

/// Why a [`Reader`](super::Reader) has no record to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is damaged. Reading goes on after it.
    #[error(transparent)]
    Malformed(#[from] Malformed),
    /// The source failed. Nothing follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One record, read or refused.
pub type Entry = Result<Record, ReadError>;
