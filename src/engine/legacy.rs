//! The engine as the jobs in `batch` call it.

use std::time::Duration;

use super::{Algorithm, Backend, Finding, Goal, Probe, Searcher, Settings, Timing};
use crate::puzzle::{Conflict, Grid, Rules};

/// An algorithm and its settings.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    /// The rules that solutions obey.
    pub rules: Rules,
    /// The search to run.
    pub algorithm: Algorithm,
    /// The instruction set, for [`Algorithm::Simd`].
    pub backend: Backend,
    /// The timing asked for. [`Engine::timing`] gives the one in effect.
    pub preferred_timing: Timing,
    /// The time allowed for each puzzle.
    pub timeout: Duration,
}

impl Engine {
    /// The fastest engine for `rules`, with no timeout.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            algorithm: Algorithm::Simd,
            backend: Backend::default(),
            preferred_timing: Timing::Shared,
            timeout: Duration::MAX,
        }
    }

    /// The timing in effect: only the lanes can share.
    pub fn timing(&self) -> Timing {
        match self.algorithm {
            Algorithm::Simd => self.preferred_timing,
            Algorithm::Singles | Algorithm::Backtrack => Timing::Isolated,
        }
    }

    fn with<T>(&self, work: impl FnOnce(Searcher<'_>) -> T) -> T {
        let Self { rules, algorithm, backend, preferred_timing: timing, timeout } = *self;
        let settings = Settings { algorithm, backend, timing, timeout, ..Settings::default() };
        work(Searcher { rules, settings: &settings })
    }

    /// Searches every puzzle.
    pub fn search(&self, puzzles: &[Grid], goal: Goal) -> Vec<Finding> {
        self.search_for(Duration::MAX, puzzles, goal)
    }

    /// Searches the first puzzle, and as many more as start within `quantum`.
    pub fn search_for(&self, quantum: Duration, puzzles: &[Grid], goal: Goal) -> Vec<Finding> {
        self.with(|searcher| searcher.search(quantum, puzzles, goal))
    }

    /// Searches one puzzle.
    pub fn search_alone(&self, puzzle: &Grid, goal: Goal) -> Finding {
        self.search(&[*puzzle], goal)[0]
    }

    pub(crate) fn search_alternatives(&self, probes: impl Iterator<Item = Probe>) -> Vec<Finding> {
        self.with(|searcher| searcher.probe(probes))
    }
}

/// An outcome of a search that cannot be cancelled.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Unique(Grid),
    Multiple(Grid),
    Solved(Grid),
    Unsolvable,
    Conflict(Conflict),
    Timeout,
}

impl Outcome {
    pub(crate) fn new(puzzle: &Grid, rules: Rules, goal: Goal, finding: &Finding) -> Self {
        use super::outcome::Outcome as Full;
        match Full::new(puzzle, &Searcher { rules, settings: &Settings::default() }, goal, finding)
        {
            Full::Unique(grid) => Self::Unique(grid),
            Full::Multiple(grid) => Self::Multiple(grid),
            Full::Solved(grid) => Self::Solved(grid),
            Full::Unsolvable => Self::Unsolvable,
            Full::Conflict(conflict) => Self::Conflict(conflict),
            Full::Timeout | Full::Cancelled => Self::Timeout,
        }
    }

    pub(crate) fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid) | Self::Solved(grid) => Some(grid),
            Self::Unsolvable | Self::Conflict(_) | Self::Timeout => None,
        }
    }
}
