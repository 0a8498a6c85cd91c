//! The searches. An [`Engine`] takes puzzles and a [`Goal`], and knows nothing of files or formats.

mod backend;
mod backtrack;
mod counting;
mod escalation;
mod finding;
mod lanes;
mod learning;
mod meter;
mod node;
mod outcome;
mod parallel;
mod simd;
mod singles;

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use crate::puzzle::{Conflict, Grid, Rules};
pub use backend::Backend;
pub use finding::{Effort, Finding};
use lanes::Roots;
use meter::Meter;
use node::Node;
pub use outcome::{Count, Outcome};
pub(crate) use parallel::{quantum, spread};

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
    fn limit(self) -> u64 {
        match self {
            Self::Any => 1,
            Self::Verdict => 2,
            Self::Count(limit) => limit.get(),
        }
    }
}

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    /// Puzzles share the lanes, and each is charged its share of the rounds that it took part in.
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

    /// Searches every puzzle.
    pub fn search(&self, puzzles: &[Grid], goal: Goal) -> Vec<Finding> {
        self.search_for(Duration::MAX, puzzles, goal)
    }

    /// Searches the first puzzle, and as many more as start within `quantum`.
    pub fn search_for(&self, quantum: Duration, puzzles: &[Grid], goal: Goal) -> Vec<Finding> {
        if self.timing() == Timing::Isolated {
            let start: Instant = Instant::now();
            let in_time = |&(index, _): &(usize, &Grid)| index == 0 || start.elapsed() < quantum;
            let admitted = puzzles.iter().enumerate().take_while(in_time);
            return admitted.map(|(_, puzzle)| self.search_alone(puzzle, goal)).collect();
        }
        let mut findings: Vec<Finding> = simd::search(self, Roots::Puzzles(puzzles), goal, quantum);
        for (finding, puzzle) in findings.iter_mut().zip(puzzles) {
            // Every puzzle in the lanes pays for a pause of the process, so the late get a retrial.
            if self.is_late(finding, goal) {
                *finding = self.search_alone(puzzle, goal);
            }
        }
        findings
    }

    /// Searches one puzzle between two clock readings.
    pub fn search_alone(&self, puzzle: &Grid, goal: Goal) -> Finding {
        let mut finding: Finding = match self.algorithm {
            Algorithm::Simd => {
                let (start, roots) = (Instant::now(), Roots::Puzzles(std::slice::from_ref(puzzle)));
                let finding: Finding = simd::search(self, roots, goal, Duration::MAX)[0];
                Finding { effort: Effort::new(finding.effort.guesses, start.elapsed()), ..finding }
            }
            Algorithm::Singles => Meter::measure(self.timeout, |meter, finding| {
                singles::search(puzzle, self.rules, goal, meter, finding)
            }),
            Algorithm::Backtrack => Meter::measure(self.timeout, |meter, finding| {
                match Conflict::find(puzzle, self.rules) {
                    Some(_) => Ok(()),
                    None => backtrack::search(puzzle, self.rules, goal, meter, finding),
                }
            }),
        };
        finding.timed_out |= self.is_late(&finding, goal);
        finding
    }

    /// A count that ends late still stands, since it could only be marked as its own lower bound.
    fn is_late(&self, finding: &Finding, goal: Goal) -> bool {
        finding.effort.time() > self.timeout && !matches!(goal, Goal::Count(_))
    }

    /// For each probe, looks for a solution with another digit in the probed cell.
    pub(crate) fn search_alternatives(&self, probes: impl Iterator<Item = Probe>) -> Vec<Finding> {
        let nodes: Vec<Node> = probes
            .map(|Probe { puzzle, cell, digit }| Node::new(&puzzle).excluding(cell, digit))
            .collect();
        simd::search(self, Roots::Nodes(&nodes), Goal::Any, Duration::MAX)
    }
}

/// The question whether `puzzle` can be solved without `digit` in `cell`, given there or not.
///
/// If it cannot, a clue there is redundant. That is much cheaper to ask than whether the solution
/// is still unique, because the known solution need not be found again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) puzzle: Grid,
    pub(crate) cell: usize,
    pub(crate) digit: u8,
}
