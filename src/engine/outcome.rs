//! What a finding means for its puzzle.

use std::fmt;

use super::{Finding, Goal};
use crate::puzzle::{Conflict, Grid, Rules};

/// The result of solving a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The puzzle has this solution and no other.
    Unique(Grid),
    /// The puzzle has two solutions or more, and this is the smallest as an 81-digit number.
    Multiple(Grid),
    /// This is a solution, and no other was looked for.
    Solved(Grid),
    /// The puzzle has no solution, although no two givens clash.
    Unsolvable,
    /// Two givens clash.
    Conflict(Conflict),
    /// Time ran out, so nothing is known.
    Timeout,
}

impl Outcome {
    #[inline]
    pub(crate) fn new(puzzle: &Grid, rules: Rules, goal: Goal, finding: &Finding) -> Self {
        match finding.solutions {
            // Searches refute a clash at once, so only the puzzles that fail pay to look for one.
            0 => match Conflict::find(puzzle, rules) {
                Some(conflict) => Self::Conflict(conflict),
                None if finding.timed_out => Self::Timeout,
                None => Self::Unsolvable,
            },
            _ if finding.timed_out => Self::Timeout,
            1 if goal.limit() == 1 => Self::Solved(finding.solution),
            1 => Self::Unique(finding.solution),
            _ => Self::Multiple(finding.solution),
        }
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) | Self::Solved(solution) => {
                Some(solution)
            }
            Self::Unsolvable | Self::Conflict(_) | Self::Timeout => None,
        }
    }
}

/// A number of solutions. A lower bound displays with a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are exactly this many.
    Exact(u64),
    /// The search stopped here, at its limit or its timeout.
    AtLeast(u64),
}

impl Count {
    pub(crate) fn new(goal: Goal, finding: &Finding) -> Self {
        if finding.timed_out || finding.solutions >= goal.limit() {
            Self::AtLeast(finding.solutions)
        } else {
            Self::Exact(finding.solutions)
        }
    }

    /// The number of solutions found.
    pub const fn found(self) -> u64 {
        let (Self::Exact(found) | Self::AtLeast(found)) = self;
        found
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(found) => write!(f, "{found}"),
            Self::AtLeast(found) => write!(f, "{found}+"),
        }
    }
}
