//! The one word that sums up a record.

use std::fmt;

use numplace::PuzzleOutcome;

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
    pub const fn of(outcome: &PuzzleOutcome) -> Self {
        match outcome {
            PuzzleOutcome::Unique(_) => Self::Unique,
            PuzzleOutcome::Multiple(_) => Self::Multiple,
            PuzzleOutcome::Solved(_) => Self::Solved,
            PuzzleOutcome::Unsolvable => Self::Unsolvable,
            PuzzleOutcome::Conflict(_) => Self::Conflict,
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
