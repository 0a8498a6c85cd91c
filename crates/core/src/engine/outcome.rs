//! What a finding means for its puzzle.

use std::fmt;

use super::finding::{Effort, Finding};
use super::settings::{Goal, Settings};
use crate::geometry::Rules;
use crate::puzzle::{Conflict, Grid};

/// All that one search says about its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Searched<D> {
    /// After a count, the solution in it is any one.
    pub outcome: Outcome<D>,
    /// The solutions found, up to the goal's limit.
    pub count: Count,
    /// The rules under which the outcome holds.
    pub rules: Rules,
    /// What the puzzle cost.
    pub effort: Effort,
}

/// The result of solving. A solution is a [`Grid`] for a grid, and a [`Board`](crate::Board) for a
/// [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Outcome<D = Grid> {
    /// The puzzle has this solution and no other.
    Unique(D),
    /// The puzzle has two solutions or more, and this is the smallest, read as one number.
    Multiple(D),
    /// This is a solution, and no other was looked for.
    Solved(D),
    /// The puzzle has no solution, although no two givens clash.
    Unsolvable,
    /// Two givens clash.
    Conflict(Conflict),
    /// Time ran out, so nothing is known.
    Timeout,
    /// The search was [cancelled](crate::Solver::cancel_on), so nothing is known.
    Cancelled,
}

impl<D> Outcome<D> {
    /// What `finding` means. `solution` is that of the finding.
    #[inline]
    pub(crate) fn new<const N: usize>(
        settings: &Settings,
        goal: Goal,
        finding: &Finding<N>,
        solution: D,
        find_clash: impl FnOnce() -> Option<Conflict>,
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
    pub fn solution(&self) -> Option<&D> {
        match self {
            Self::Unique(it) | Self::Multiple(it) | Self::Solved(it) => Some(it),
            Self::Unsolvable | Self::Conflict(_) | Self::Timeout | Self::Cancelled => None,
        }
    }

    /// Whether time ran out, or the search was cancelled.
    #[inline]
    pub const fn is_stopped(&self) -> bool {
        matches!(self, Self::Timeout | Self::Cancelled)
    }

    /// The same outcome, with its solution converted.
    #[inline]
    pub fn map<T>(self, convert: impl FnOnce(D) -> T) -> Outcome<T> {
        match self {
            Self::Unique(solution) => Outcome::Unique(convert(solution)),
            Self::Multiple(solution) => Outcome::Multiple(convert(solution)),
            Self::Solved(solution) => Outcome::Solved(convert(solution)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Conflict(conflict) => Outcome::Conflict(conflict),
            Self::Timeout => Outcome::Timeout,
            Self::Cancelled => Outcome::Cancelled,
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
