//! Damaged records.

mod cause;

use std::fmt;

pub(crate) use cause::Cause;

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

    /// The line on which the damaged record starts, which may be above the line of the damage.
    pub fn first_line(&self) -> u64 {
        self.start
    }

    /// What is wrong, in words, without the line.
    pub fn cause(&self) -> impl fmt::Display + '_ {
        &self.cause
    }

    /// What is wrong, broadly. The message has the details.
    pub fn kind(&self) -> MalformedKind {
        self.cause.kind()
    }

    /// The line of the damage, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Where the reader may have lost its place: the line of the first record that may be shifted.
    ///
    /// Where nothing parts the grids, a lost or extra row shows only at the end, as rows left over.
    /// Any record from that line up to this one may then be made of two puzzles' rows, so this
    /// message explains their conflicts. All other damage is kept to its own record.
    pub fn shifted_from(&self) -> Option<u64> {
        match self.cause {
            Cause::LeftOver { since, .. } => Some(since),
            _ => None,
        }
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
    /// The record names rules that numplace does not know.
    UnknownRules,
    /// It is beyond a limit on length or nesting.
    Limit,
}

/// How sure it is that some damage was once a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confidence {
    /// A README or a source file could hold such text, so it is no sign of a puzzle file.
    Low,
    /// Hardly anything but a puzzle looks like this.
    High,
}

impl Confidence {
    pub(crate) fn high_if(is_high: bool) -> Self {
        if is_high { Self::High } else { Self::Low }
    }
}
