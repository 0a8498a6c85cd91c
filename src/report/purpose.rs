//! The commands that write a row for each puzzle.

use crate::jobs::Status;

/// The command being run. It decides the default columns, and which statuses are failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solve,
    Check,
    Count,
    /// `rate` and `explain`, which fail on the same puzzles.
    Rate,
    Enumerate,
    Filter,
    Generate,
}

impl Purpose {
    /// Whether a record with `status` makes the command fail.
    #[inline]
    pub fn rejects(self, status: Status) -> bool {
        match status {
            Status::Unique | Status::Solved => false,
            Status::Unsupported | Status::Malformed | Status::Unreadable => true,
            // `filter` is meant to be given bad puzzles, and to drop them.
            _ if self == Self::Filter => false,
            Status::Multiple => matches!(self, Self::Check | Self::Rate),
            _ => true,
        }
    }

    /// The columns of a table. These never change, since programs depend on them.
    pub(super) const fn default_columns(self) -> &'static str {
        match self {
            Self::Solve | Self::Check => {
                "source,line,index,puzzle,clues,rules,status,solution,engine,timing,guesses,time_ns,detail"
            }
            Self::Count => {
                "source,line,index,puzzle,clues,rules,status,count,exact,engine,timing,guesses,time_ns,detail"
            }
            Self::Rate => {
                "source,line,index,puzzle,clues,rules,status,rating,level,technique,time_ns,detail"
            }
            Self::Enumerate => {
                "source,line,index,puzzle,clues,rules,status,number,solution,cut,detail"
            }
            Self::Filter | Self::Generate => "puzzle",
        }
    }
}
