//! What the reader yields: a record, or the reason why there is none.

use std::{fmt, io};

use super::fields::{Field, Fields};
use crate::puzzle::Grid;

/// A puzzle, and where it stands in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) puzzle: Grid,
    pub(crate) answer: Answer,
    pub(super) fields: Option<Box<Fields>>,
}

impl Record {
    pub(crate) fn new(line: u64, puzzle: Grid) -> Self {
        Self { line, puzzle, answer: Answer::Absent, fields: None }
    }

    /// The line on which the puzzle starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The solution that the source gives beside the puzzle, unverified.
    pub fn answer(&self) -> Option<&Grid> {
        match &self.answer {
            Answer::Given(answer) => Some(answer),
            Answer::Absent | Answer::Illegible => None,
        }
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
pub(crate) enum Answer {
    Absent,
    Given(Box<Grid>),
    Illegible,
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

/// Text that is not a readable puzzle. It displays the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Malformed {
    /// The record's first line.
    pub(crate) start: u64,
    pub(crate) line: u64,
    pub(crate) cause: Cause,
}

impl Malformed {
    pub(crate) fn new(line: u64, cause: Cause) -> Self {
        Self { start: line, line, cause }
    }

    /// What is wrong, broadly. The message has the details.
    pub fn kind(&self) -> MalformedKind {
        match self.cause {
            Cause::Stray(_)
            | Cause::WideCell
            | Cause::Tab
            | Cause::OddBlank
            | Cause::Scientific => MalformedKind::Cell,
            Cause::PencilMarks | Cause::BoardSize(_) | Cause::Binary(_) => {
                MalformedKind::Unsupported
            }
            Cause::EmptyColumn | Cause::Text | Cause::NoPuzzle => MalformedKind::NoPuzzle,
            Cause::Json => MalformedKind::Syntax,
            Cause::LongLine | Cause::More(_) => MalformedKind::Limit,
            _ => MalformedKind::Shape,
        }
    }

    /// The line of the damage, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// The broad kinds of [`Malformed`] record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MalformedKind {
    /// There are too many or too few cells or rows, or they can be read in two ways.
    Shape,
    /// A cell is neither a digit nor a blank.
    Cell,
    /// There is no puzzle where one should be.
    NoPuzzle,
    /// The CSV or JSON around the puzzle is broken.
    Syntax,
    /// It is another kind of puzzle, notation or file.
    Unsupported,
    /// It is beyond a limit on length or nesting.
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0} cells, where a puzzle has 81")]
    Cells(usize),
    #[error("{0} cells run together, with {rest} left over: one of the puzzles is damaged", rest = .0 % 81)]
    RunTogether(usize),
    #[error("the 81 cells are split into uneven groups")]
    UnevenGroups,
    #[error("the row has {0} cells, where 9 are needed")]
    RowWidth(usize),
    #[error("the row is too long: it has spaces beyond its ninth cell, and the others have none")]
    Overhang,
    #[error("stray character {0:?}")]
    Stray(char),
    #[error("a cell holds more than one digit")]
    WideCell,
    #[error("a tab inside a row; write a blank as a space, '.' or '0'")]
    Tab,
    #[error("two rows on one line: a file with no final newline was probably joined to the next")]
    Joined,
    #[error("the row is too long, or laid out unlike the other rows of its grid")]
    OddRow,
    #[error("a stray x, -, _ or * in a grid whose other blanks are written differently")]
    OddBlank,
    #[error("the grid has {}, where 9 are needed", Rows(*.0))]
    RowCount(usize),
    #[error("an empty line among trimmed rows, which may be a blank row; end each row with ';'")]
    GapInBand,
    #[error(
        "{} left over: a row is probably missing or extra after line {since}, or a file with no \
         final newline was joined to the next, so the puzzles in between may be shifted",
        Rows(*rows)
    )]
    LeftOver { rows: usize, since: u64 },
    #[error("this seems to be pencil marks (several candidates a cell), not a puzzle")]
    PencilMarks,
    #[error("this seems to be a {0}x{0} board; only 9x9 is supported")]
    BoardSize(usize),
    #[error("a spreadsheet seems to have turned the puzzle into a number in scientific notation")]
    Scientific,
    #[error("the puzzle column is empty or holds no puzzle")]
    EmptyColumn,
    #[error("invalid JSON")]
    Json,
    #[error("text where a puzzle should be; start a comment with '#'")]
    Text,
    #[error("this seems to be {0}, not puzzle text")]
    Binary(&'static str),
    #[error("the line is longer than {} MiB", super::decode::LINE_LIMIT >> 20)]
    LongLine,
    #[error("{0} more damaged records start here")]
    More(u64),
    #[error("no puzzle in this file")]
    NoPuzzle,
}

impl Cause {
    /// Whether the damaged text has nothing in it but cells, or what became of them.
    pub(crate) fn is_only_cells(self) -> bool {
        matches!(
            self,
            Self::Cells(_)
                | Self::RowWidth(_)
                | Self::RowCount(_)
                | Self::BoardSize(_)
                | Self::Scientific
        )
    }
}

struct Rows(usize);

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} row{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

/// How sure it is that some damage was once a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// Any README or source file may hold the like.
    Faint,
    Clear,
}

impl Likeness {
    pub(crate) fn clear_if(clear: bool) -> Self {
        if clear { Self::Clear } else { Self::Faint }
    }
}
