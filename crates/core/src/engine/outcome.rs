//! What a finding means for its puzzle.

use std::fmt;

use super::finding::{Effort, Finding};
use super::settings::{Goal, Searcher};
use crate::geometry::Rules;
use crate::puzzle::{Conflict, Grid};

/// All that one search says about its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Searched {
    /// After a count, the solution in it is any one.
    pub outcome: Outcome,
    /// The solutions found, up to the goal's limit.
    pub count: Count,
    /// The rules under which the outcome holds.
    pub rules: Rules,
    /// What the puzzle cost.
    pub effort: Effort,
}

impl Searched {
    /// What each finding means for its puzzle.
    ///
    /// All are first taken for unique, which is a straight copy. Choosing an outcome as it is
    /// copied stalls the processor, and costs an easy puzzle a twentieth of its time.
    pub(crate) fn all(
        puzzles: &[Grid],
        searcher: &Searcher<'_>,
        goal: Goal,
        findings: &[Finding],
    ) -> Vec<Self> {
        let as_unique = |finding: &Finding| Self {
            outcome: Outcome::Unique(finding.solution),
            count: Count::new(goal, finding),
            rules: searcher.rules,
            effort: finding.effort,
        };
        let mut all: Vec<Self> = findings.iter().map(as_unique).collect();
        for ((searched, finding), puzzle) in all.iter_mut().zip(findings).zip(puzzles) {
            if searched.count != Count::Exact(1) {
                searched.outcome = Outcome::new(puzzle, searcher, goal, finding);
            }
        }
        all
    }

    /// A search that never started.
    pub(crate) fn cancelled(rules: Rules) -> Self {
        let (outcome, count) = (Outcome::Cancelled, Count::AtLeast(0));
        Self { outcome, count, rules, effort: Effort::default() }
    }
}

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
    /// The search was [cancelled](crate::Solver::cancel_on), so nothing is known.
    Cancelled,
}

impl Outcome {
    #[inline]
    pub(crate) fn new(
        puzzle: &Grid,
        searcher: &Searcher<'_>,
        goal: Goal,
        finding: &Finding,
    ) -> Self {
        let stopped =
            || if searcher.settings.is_cancelled() { Self::Cancelled } else { Self::Timeout };
        match finding.solutions {
            // Searches refute a clash at once, so only the puzzles that fail pay to look for one.
            0 => match Conflict::find(puzzle, searcher.rules) {
                Some(conflict) => Self::Conflict(conflict),
                None if finding.timed_out => stopped(),
                None => Self::Unsolvable,
            },
            _ if finding.timed_out => stopped(),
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
            Self::Unsolvable | Self::Conflict(_) | Self::Timeout | Self::Cancelled => None,
        }
    }
}

/// A number of solutions. A lower bound displays with a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are exactly this many.
    Exact(u64),
    /// The search stopped here, at its limit or its timeout, or because it was cancelled.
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
