//! What a finding means for its puzzle.

use std::fmt;

use super::finding::{Effort, Finding};
use super::settings::{Goal, Settings};
use crate::geometry::Rules;
use crate::puzzle::{Board, Clash, Conflict, Grid};

/// All that one search says about its puzzle: an [`Outcome`] under [`Rules`] for a grid, and a
/// [`PuzzleOutcome`] under a set of rules for a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Searched<O = Outcome, R = Rules> {
    /// After a count, the solution in it is any one.
    pub outcome: O,
    /// The solutions found, up to the goal's limit.
    pub count: Count,
    /// The rules under which the outcome holds.
    pub rules: R,
    /// What the puzzle cost.
    pub effort: Effort,
}

/// Defines the outcomes of grids and of puzzles alike, since they differ only in their contents.
macro_rules! outcome {
    ($(#[$attribute:meta])* $name:ident, $solution:ty, $clash:ty) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
        pub enum $name {
            /// The puzzle has this solution and no other.
            Unique($solution),
            /// The puzzle has two solutions or more, and this is the smallest, read as one number.
            Multiple($solution),
            /// This is a solution, and no other was looked for.
            Solved($solution),
            /// The puzzle has no solution, although no two givens clash.
            Unsolvable,
            /// Two givens clash.
            Conflict($clash),
            /// Time ran out, so nothing is known.
            Timeout,
            /// The search was [cancelled](crate::Solver::cancel_on), so nothing is known.
            Cancelled,
        }

        impl $name {
            /// What `finding` means. `solution` is that of the finding.
            #[inline]
            pub(crate) fn new<const N: usize>(
                settings: &Settings,
                goal: Goal,
                finding: &Finding<N>,
                solution: $solution,
                find_clash: impl FnOnce() -> Option<$clash>,
            ) -> Self {
                let stopped = || if settings.is_cancelled() { Self::Cancelled } else { Self::Timeout };
                match finding.solutions {
                    // Searches refute a clash at once, so only the puzzles that fail look for one.
                    0 => match find_clash() {
                        Some(clash) => Self::Conflict(clash),
                        None if finding.timed_out => stopped(),
                        None => Self::Unsolvable,
                    },
                    _ if finding.timed_out => stopped(),
                    1 if goal.limit() == 1 => Self::Solved(solution),
                    1 => Self::Unique(solution),
                    _ => Self::Multiple(solution),
                }
            }

            /// The solution, if one was found.
            #[inline]
            pub fn solution(&self) -> Option<&$solution> {
                match self {
                    Self::Unique(it) | Self::Multiple(it) | Self::Solved(it) => Some(it),
                    Self::Unsolvable | Self::Conflict(_) | Self::Timeout | Self::Cancelled => None,
                }
            }

            /// The name of the variant in lower case, which is its status in a report.
            pub const fn name(&self) -> &'static str {
                match self {
                    Self::Unique(_) => "unique",
                    Self::Multiple(_) => "multiple",
                    Self::Solved(_) => "solved",
                    Self::Unsolvable => "unsolvable",
                    Self::Conflict(_) => "conflict",
                    Self::Timeout => "timeout",
                    Self::Cancelled => "cancelled",
                }
            }
        }
    };
}

outcome! {
    /// The result of solving a [`Grid`].
    #[derive(Copy)]
    Outcome, Grid, Conflict
}

outcome! {
    /// The result of solving a [`Puzzle`](crate::Puzzle).
    PuzzleOutcome, Board, Clash
}

impl From<Outcome> for PuzzleOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Unique(solution) => Self::Unique(solution.into()),
            Outcome::Multiple(solution) => Self::Multiple(solution.into()),
            Outcome::Solved(solution) => Self::Solved(solution.into()),
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Conflict(conflict) => Self::Conflict(conflict.into()),
            Outcome::Timeout => Self::Timeout,
            Outcome::Cancelled => Self::Cancelled,
        }
    }
}

/// A number of solutions. A lower bound displays with a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Count {
    /// There are exactly this many.
    Exact(u64),
    /// The search stopped here, at its limit or its timeout, or because it was cancelled.
    AtLeast(u64),
}

impl Count {
    #[inline]
    pub(crate) fn new<const N: usize>(goal: Goal, finding: &Finding<N>) -> Self {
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
