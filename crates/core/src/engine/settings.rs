//! What a search is asked for, and how it is to go about it.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use super::backend::Backend;
use crate::cancel::Cancel;
use crate::geometry::RuleChoice;

/// What a search must find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any one solution.
    Any,
    /// Whether there are none, one or more, and the smallest.
    Verdict,
    /// The number of solutions, up to a limit.
    Count(NonZeroU64),
}

impl Goal {
    /// The number of solutions at which the search can stop.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::Any => 1,
            Self::Verdict => 2,
            Self::Count(limit) => limit.get(),
        }
    }
}

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Many search nodes at a time, across vector lanes
    #[default]
    Simd,
    /// Backtracking with naked singles
    Singles,
    /// Backtracking without propagation
    Backtrack,
}

impl Algorithm {
    /// Every algorithm, from the fastest to the plainest.
    pub const ALL: [Self; 3] = [Self::Simd, Self::Singles, Self::Backtrack];

    /// The name in flags and reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Simd => "simd",
            Self::Singles => "singles",
            Self::Backtrack => "backtrack",
        }
    }
}

/// How a puzzle's time is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Puzzles share the lanes, and share their batch's time by the work that each took.
    Shared,
    /// Each puzzle runs alone between two clock readings.
    Isolated,
}

impl Timing {
    /// The name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Isolated => "isolated",
        }
    }
}

/// Everything that a [`Solver`](crate::Solver) holds, for a program that compares or times searches.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The rules of a bare grid, and whether a puzzle may lose its diagonals.
    pub choice: RuleChoice,
    /// The search to run.
    pub algorithm: Algorithm,
    /// The instruction set, for [`Algorithm::Simd`].
    pub backend: Backend,
    /// The timing asked for. [`Settings::effective_timing`] gives the one in effect.
    pub timing: Timing,
    /// The time allowed for each puzzle.
    pub timeout: Duration,
    /// How often each puzzle is solved. Its least time is kept.
    pub repeat: NonZeroU32,
    /// A switch that stops every search.
    pub cancel: Option<Cancel>,
}

impl Settings {
    /// The timing in effect: only the lanes can share.
    pub fn effective_timing(&self) -> Timing {
        match self.algorithm {
            Algorithm::Simd => self.timing,
            Algorithm::Singles | Algorithm::Backtrack => Timing::Isolated,
        }
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

impl Default for Settings {
    /// The fastest search under diagonal rules, with no timeout.
    fn default() -> Self {
        Self {
            choice: RuleChoice::default(),
            algorithm: Algorithm::default(),
            backend: Backend::default(),
            timing: Timing::Shared,
            timeout: Duration::MAX,
            repeat: NonZeroU32::MIN,
            cancel: None,
        }
    }
}
