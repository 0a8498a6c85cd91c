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

    /// The columns of a report that has no header, if `row` could be a row of one.
    pub fn columns_of_headless(row: &[&str]) -> Option<Vec<&'static str>> {
        let fits = |names: &Vec<&str>| {
            let fits = |(name, field): (&&str, &&str)| match *name {
                "index" => field.parse::<u64>().is_ok(),
                "rules" => field.is_empty() || field.parse::<numplace::Rules>().is_ok(),
                "status" => Status::named(field).is_some(),
                _ => true,
            };
            names.len() == row.len() && names.iter().zip(row).all(fits)
        };
        let reports = [Self::Solve, Self::Count, Self::Rate, Self::Enumerate];
        reports.into_iter().map(|it| it.default_columns().split(',').collect()).find(fits)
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
