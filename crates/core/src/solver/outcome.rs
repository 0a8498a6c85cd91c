//! What a search says about its puzzle.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::engine::{Effort, Finding, Goal, Settings};
use crate::geometry::{ParseNameError, Rules};
use crate::puzzle::{Conflict, Grid};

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
    /// The puzzle has no solution, although it has no conflict.
    Unsolvable,
    /// Two givens clash, or a cage is impossible.
    Conflict(Conflict),
    /// Time ran out, so nothing is known.
    Timeout,
    /// The search was [cancelled](crate::Solver::cancel_on), so nothing is known.
    Cancelled,
}

impl<D> Outcome<D> {
    /// What `finding` means. `solution` is that of the finding.
    #[inline]
    pub(super) fn new<const N: usize>(
        settings: &Settings,
        goal: Goal,
        finding: &Finding<N>,
        solution: D,
        find_conflict: impl FnOnce() -> Option<Conflict>,
    ) -> Self {
        let stopped = || if settings.is_cancelled() { Self::Cancelled } else { Self::Timeout };
        match finding.solutions {
            // Searches refute a conflict at once, so only the puzzles that fail look for one.
            0 => match find_conflict() {
                Some(conflict) => Self::Conflict(conflict),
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

    /// The word for the outcome in a report. A cancelled search is a timeout there.
    #[inline]
    pub const fn status(&self) -> Status {
        match self {
            Self::Unique(_) => Status::Unique,
            Self::Multiple(_) => Status::Multiple,
            Self::Solved(_) => Status::Solved,
            Self::Unsolvable => Status::Unsolvable,
            Self::Conflict(_) => Status::Conflict,
            Self::Timeout | Self::Cancelled => Status::Timeout,
        }
    }

    /// The name of the variant in lower case.
    pub fn name(&self) -> &'static str {
        if matches!(self, Self::Cancelled) { "cancelled" } else { self.status().name() }
    }

    /// Whether the puzzle is proved to have no solution.
    #[inline]
    pub const fn is_refuted(&self) -> bool {
        matches!(self, Self::Unsolvable | Self::Conflict(_))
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
    pub(super) fn new<const N: usize>(goal: Goal, finding: &Finding<N>) -> Self {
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

/// A result, with the rules under which it holds and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Measured<T> {
    /// What the same call on a [`Solver`](crate::Solver) returns.
    pub value: T,
    /// The rules of the solver or of the puzzle, or those that
    /// [`RuleChoice::Auto`](crate::RuleChoice::Auto) chose.
    pub rules: Rules,
    /// The guesses, the work and the time.
    pub effort: Effort,
}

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

impl<D> Searched<D> {
    /// A search that never started.
    pub(super) fn cancelled(rules: Rules) -> Self {
        Self {
            outcome: Outcome::Cancelled,
            count: Count::AtLeast(0),
            rules,
            effort: Effort::default(),
        }
    }

    /// The same result, with its solution converted.
    pub(super) fn map<T>(self, convert: impl FnOnce(D) -> T) -> Searched<T> {
        let Self { outcome, count, rules, effort } = self;
        Searched { outcome: outcome.map(convert), count, rules, effort }
    }

    #[inline]
    pub(super) fn measured_outcome(self) -> Measured<Outcome<D>> {
        Measured { value: self.outcome, rules: self.rules, effort: self.effort }
    }

    #[inline]
    pub(super) fn measured_count(self) -> Measured<Count> {
        Measured { value: self.count, rules: self.rules, effort: self.effort }
    }
}

/// The one word that sums up a record of a report. It parses and displays as that word, such as
/// `wrong-answer`.
// Reports of every release must stay readable, so none is ever removed or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// The puzzle has exactly one solution.
    Unique,
    /// It has several.
    Multiple,
    /// It has a solution, and no other was looked for.
    Solved,
    /// It has none.
    Unsolvable,
    /// It has a [`Conflict`].
    Conflict,
    /// Time ran out.
    Timeout,
    /// The answer beside it is not its solution.
    WrongAnswer,
    /// An answer is required, and there is none.
    NoAnswer,
    /// It must be minimal, and has a spare clue.
    NotMinimal,
    /// It is equivalent to an earlier puzzle.
    Duplicate,
    /// What was asked for does not apply to it, or its rules are unknown.
    Unsupported,
    /// The record is not a puzzle.
    Malformed,
    /// Its source could not be read.
    Unreadable,
}

impl Status {
    /// Every status, in the order of a summary.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The word in reports.
    #[inline]
    pub fn name(self) -> &'static str {
        self.into()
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

impl FromStr for Status {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let found = Self::ALL.into_iter().find(|status| status.name() == name);
        found.ok_or_else(|| ParseNameError::new(name, Self::ALL.map(Self::name)))
    }
}
