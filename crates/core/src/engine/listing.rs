//! Listing solutions in ascending order.
//!
//! Guessing in reading order would give that order, but makes large trees. So the lanes guess where
//! they like. A *part* of the solutions that they cannot list in one go is split by the digit in its
//! first open cell, and a part that they finish is sorted. No solution is found twice.

use std::time::Duration;

use super::clock::Stopwatch;
use super::escalation::escalate;
use super::node::{Branch, Node, Solution, members};
use super::plan::{Plan, Roots, Searcher};
use super::settings::Goal;
use crate::puzzle::Puzzle;

/// The guesses that a part gets before it is split, at first: few, so that the first solution
/// comes soon.
const FIRST_BUDGET: u64 = 32;

/// The same once many solutions have been asked for. It bounds the solutions that wait in a part.
const LAST_BUDGET: u64 = 2048;

/// The solutions that agree with a prefix.
#[derive(Clone, Debug)]
struct Part<const N: usize> {
    prefix: Node<N>,
    found: Vec<Solution<N>>,
    /// The others are below these branches.
    frontier: Vec<Branch<N>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ascending<const N: usize> {
    /// The parts that are left, with the smallest last.
    parts: Vec<Part<N>>,
    budget: u64,
}

impl<const N: usize> Ascending<N> {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let prefix: Node<N> = Node::of_puzzle(puzzle);
        let whole = Part { prefix, found: Vec::new(), frontier: vec![Branch::new(prefix)] };
        Self { parts: vec![whole], budget: FIRST_BUDGET }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.parts.is_empty()
    }

    /// The next few solutions, with the smallest last. There are none if the list is finished, or
    /// the time that is `spent` passes the timeout, or the search is cancelled.
    pub(crate) fn advance(
        &mut self,
        searcher: &Searcher<'_>,
        spent: &mut Duration,
    ) -> Vec<Solution<N>> {
        let mut solutions = Vec::new();
        while solutions.is_empty()
            && *spent <= searcher.settings.timeout
            && !searcher.settings.is_cancelled()
            && let Some(mut part) = self.parts.pop()
        {
            let mut stopwatch = Stopwatch::start();
            part.search(searcher, self.budget, *spent);
            if part.frontier.is_empty() {
                solutions = part.found;
                solutions.sort_unstable_by(|a, b| b.cmp(a));
                self.budget = LAST_BUDGET.min(self.budget + solutions.len() as u64);
            } else {
                part.split(&mut self.parts);
            }
            *spent += stopwatch.elapsed();
        }
        solutions
    }
}

impl<const N: usize> Part<N> {
    fn search(&mut self, searcher: &Searcher<'_>, budget: u64, spent: Duration) {
        if self.frontier.is_empty() {
            return;
        }
        let plan = Plan::new(
            searcher.with_quick_guesses(),
            Roots::Frontier(&self.frontier),
            u64::MAX,
            budget,
        );
        let mut results = Plan { lists: true, ..plan }.run();
        let (finding, frontier) = results.only();
        if finding.timed_out {
            return;
        }
        self.frontier = frontier;
        self.found.append(&mut results.listed);
        if self.found.is_empty()
            && !self.frontier.is_empty()
            && escalate(*searcher, &self.prefix, Goal::Any, spent).is_refuted()
        {
            self.frontier.clear();
        }
    }

    /// Pushes a part for each digit of the first open cell, with the smallest last.
    fn split(self, parts: &mut Vec<Self>) {
        let Some(cell) = self.prefix.open_cells().next() else { return parts.push(self) };
        let first = parts.len();
        for bit in members(self.prefix.0[cell]) {
            let narrowed = |branch: &Branch<N>| {
                let mut narrowed = *branch;
                narrowed.node.0[cell] &= 1 << bit;
                (narrowed.node.0[cell] != 0).then_some(narrowed)
            };
            let has_digit = |it: &&Solution<N>| usize::from(it.0[cell]) == bit + 1;
            let found: Vec<Solution<N>> = self.found.iter().filter(has_digit).copied().collect();
            let frontier: Vec<Branch<N>> = self.frontier.iter().filter_map(narrowed).collect();
            if !(found.is_empty() && frontier.is_empty()) {
                let mut prefix = self.prefix;
                prefix.0[cell] = 1 << bit;
                parts.push(Self { prefix, found, frontier });
            }
        }
        parts[first..].reverse();
    }
}
