//! The way into the searches: choosing one, timing it, and holding it to its timeout.

use std::time::{Duration, Instant};

use super::finding::Finding;
use super::lanes::Roots;
use super::meter::Meter;
use super::node::Node;
use super::searcher::Searcher;
use super::settings::{Algorithm, Goal, Settings, Timing};
use super::{backtrack, singles, staged};
use crate::puzzle::{Grid, Puzzle};

impl Searcher<'_> {
    /// Searches the first puzzle, and as many more as start within `quantum`.
    pub(crate) fn search(&self, quantum: Duration, puzzles: &[Grid], goal: Goal) -> Vec<Finding> {
        self.search_roots(quantum, Roots::Grids(puzzles), goal)
    }

    /// The same for puzzles of the searcher's geometries, which must fit in nodes with room `N`.
    pub(crate) fn search_puzzles<const N: usize>(
        &self,
        quantum: Duration,
        puzzles: &[&Puzzle],
        goal: Goal,
    ) -> Vec<Finding<N>> {
        self.search_roots(quantum, Roots::Puzzles(puzzles), goal)
    }

    /// For each probe, looks for a solution with another digit in the probed cell.
    pub(crate) fn probe(&self, probes: impl Iterator<Item = Probe>) -> Vec<Finding> {
        let nodes: Vec<Node> = probes
            .map(|Probe { puzzle, cell, digit }| Node::new(&puzzle).excluding(cell, digit))
            .collect();
        let mut findings =
            self.with_quick_guesses().search_roots(Duration::MAX, Roots::Nodes(&nodes), Goal::Any);
        findings.resize(nodes.len(), Finding::UNFINISHED);
        findings
    }

    fn search_roots<const N: usize>(
        &self,
        quantum: Duration,
        roots: Roots<'_, N>,
        goal: Goal,
    ) -> Vec<Finding<N>> {
        if self.settings.effective_timing() == Timing::Isolated {
            let start = Instant::now();
            let in_time = |&index: &usize| {
                index == 0 || (start.elapsed() < quantum && !self.settings.is_cancelled())
            };
            let admitted = (0..roots.len()).take_while(in_time);
            return admitted
                .map(|index| self.only(index).search_alone(&roots.node(index), goal))
                .collect();
        }
        let mut findings = staged::search(*self, roots, goal, quantum);
        for (index, finding) in findings.iter_mut().enumerate() {
            // A shared time depends on the other puzzles, so a late one gets a second try alone.
            if self.is_late(finding, goal) {
                *finding = self.only(index).search_alone(&roots.node(index), goal);
            }
        }
        findings
    }

    fn search_alone<const N: usize>(&self, root: &Node<N>, goal: Goal) -> Finding<N> {
        let Settings { algorithm, timeout, .. } = *self.settings;
        let mut finding = match algorithm {
            Algorithm::Simd => {
                staged::search(*self, Roots::Nodes(std::slice::from_ref(root)), goal, Duration::MAX)
                    [0]
            }
            Algorithm::Singles => Meter::measure(self.settings, timeout, |meter, finding| {
                singles::search(root, self.geometry(), goal, meter, finding)
            }),
            Algorithm::Backtrack => Meter::measure(self.settings, timeout, |meter, finding| {
                backtrack::search(root, self.geometry(), goal, meter, finding)
            }),
        };
        finding.timed_out |= self.is_late(&finding, goal);
        finding
    }

    /// Whether a result must be withheld for having come after the timeout. A count never is: what
    /// it found is reported either way.
    fn is_late<const N: usize>(&self, finding: &Finding<N>, goal: Goal) -> bool {
        finding.effort.time() > self.settings.timeout && !matches!(goal, Goal::Count(_))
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
