//! Notices: things that the user should hear of, though no record is damaged.

use std::borrow::Cow;
use std::fmt;

/// Something in a source that may not have been read as its author meant, such as a puzzle in a
/// comment. Unlike a [`Malformed`](crate::Malformed), it does not take the place of a record. It
/// displays the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    pub(crate) line: u64,
    kind: NoticeKind,
    cause: Cow<'static, str>,
}

/// The broad kinds of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoticeKind {
    /// Something looks like a puzzle, but is in no record.
    PassedOver,
    /// The grids are spaced unevenly, so that a row may be missing or extra. The records from the
    /// notice's line on may then be made of two puzzles' rows.
    MayBeShifted,
    /// A file in a folder of puzzles is empty, or all NULs.
    EmptySource,
    /// Text that is not Unicode was decoded by a guess.
    GuessedEncoding,
    /// A record names other rules than those that were chosen for it.
    OtherRules,
    /// A record lacks a field that its source has.
    DroppedField,
    /// An answer belongs to no puzzle, and so cannot be verified.
    UnpairedAnswer,
}

/// A notice about `line`. The `cause` is a clause in lower case, with no full stop.
pub fn notice(line: u64, kind: NoticeKind, cause: impl Into<Cow<'static, str>>) -> Notice {
    Notice { line, kind, cause: cause.into() }
}

impl Notice {
    /// The line that it is about, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What it is about, broadly.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }

    /// The message without its line. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}
