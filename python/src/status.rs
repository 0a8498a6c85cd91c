//! The statuses of the command's reports.

use std::fmt;

use numplace::{Count, Grid, Outcome, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unique,
    Multiple,
    Solved,
    Unsolvable,
    Conflict,
    Timeout,
}

impl Status {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(_) => Self::Multiple,
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Conflict(_) => Self::Conflict,
            // A cancelled call raises an exception, so only a timeout is seen.
            _ => Self::Timeout,
        }
    }

    pub fn of_count(puzzle: &Grid, rules: Rules, count: Count, limit: Option<u64>) -> Self {
        match count {
            Count::Exact(0) if puzzle.is_valid(rules) => Self::Unsolvable,
            Count::Exact(0) => Self::Conflict,
            Count::Exact(1) => Self::Unique,
            Count::AtLeast(found) if Some(found) != limit => Self::Timeout,
            Count::AtLeast(1) => Self::Solved,
            Count::Exact(_) | Count::AtLeast(_) => Self::Multiple,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Conflict => "conflict",
            Self::Timeout => "timeout",
        })
    }
}
