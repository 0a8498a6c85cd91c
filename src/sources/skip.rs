//! The reasons for passing over a file.

use std::fmt;

use numplace_reader::stages::{Packaging, Rejection};

/// Why a walk passed over an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Hidden,
    Special,
    Output,
    OwnReport,
    NoPuzzle,
    Unopenable(Packaging),
}

impl Skip {
    /// Whether puzzles may have gone unread, so that the user should hear of it in any case.
    pub fn may_hold_puzzles(self) -> bool {
        matches!(self, Self::Unopenable(_))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "hidden",
            Self::Special => "not a regular file",
            Self::Output => "the output of this run",
            Self::OwnReport => "a numplace report",
            Self::NoPuzzle => "nothing like a puzzle in it",
            Self::Unopenable(packaging) => return packaging.fmt(f),
        })
    }
}

impl From<Rejection> for Skip {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::NoPuzzle => Self::NoPuzzle,
            Rejection::Unopenable(packaging) => Self::Unopenable(packaging),
        }
    }
}
