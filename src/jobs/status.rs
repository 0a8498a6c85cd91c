//! The one word that sums up a record.

use std::fmt;

use numplace::Board;
use numplace::Outcome;

/// Declares the statuses, each beside its name. Reports of every release must stay readable, so
/// none is ever removed or renamed.
macro_rules! statuses {
    ($($status:ident = $name:literal,)*) => {
        /// Every record of a report gets exactly one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Status { $($status),* }

        impl Status {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$status),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$status => $name),* }
            }
        }
    };
}

statuses! {
    Unique = "unique",
    Multiple = "multiple",
    Solved = "solved",
    Unsolvable = "unsolvable",
    Conflict = "conflict",
    Timeout = "timeout",
    WrongAnswer = "wrong-answer",
    NoAnswer = "no-answer",
    NotMinimal = "not-minimal",
    Duplicate = "duplicate",
    Unsupported = "unsupported",
    Malformed = "malformed",
    Unreadable = "unreadable",
}

impl Status {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    #[inline]
    pub const fn of(outcome: &Outcome<Board>) -> Self {
        match outcome {
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(_) => Self::Multiple,
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Conflict(_) => Self::Conflict,
            _ => Self::Timeout,
        }
    }

    /// Whether the record is not a puzzle at all.
    pub const fn is_bad_input(self) -> bool {
        matches!(self, Self::Malformed | Self::Unreadable)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
