//! Counting the solutions of one puzzle on every thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::Scope;

use super::escalation::escalate;
use super::lanes::{Order, Plan, Report, Roots};
use super::node::Node;
use super::{Effort, Finding, Goal, Searcher};

/// The guesses between two looks at the shared count and the clock: a few milliseconds.
const SLICE: u64 = 16_384;

/// Adds the solutions below `frontier` to `finding`, up to `limit` in all.
pub(super) fn resume(
    engine: &Searcher<'_>,
    frontier: Vec<Node>,
    limit: u64,
    finding: &mut Finding,
) {
    let count = SharedCount {
        engine,
        limit,
        start: Instant::now(),
        timeout: engine.settings.timeout.saturating_sub(finding.effort.time()),
        solutions: finding.solutions.into(),
        guesses: 0.into(),
        nanos: 0.into(),
        timed_out: false.into(),
    };
    rayon::scope(|scope| count.explore(frontier, scope));
    finding.solutions = count.solutions.into_inner().min(limit);
    finding.timed_out = count.timed_out.into_inner() && finding.solutions < limit;
    finding.effort +=
        Effort { guesses: count.guesses.into_inner(), work: 0, nanos: count.nanos.into_inner() };
}

struct SharedCount<'a> {
    engine: &'a Searcher<'a>,
    limit: u64,
    start: Instant,
    timeout: Duration,
    solutions: AtomicU64,
    guesses: AtomicU64,
    /// The time spent, summed over the threads.
    nanos: AtomicU64,
    timed_out: AtomicBool,
}

impl SharedCount<'_> {
    /// Searches `nodes` for a slice, and offers what is left to the pool in two halves.
    fn explore<'scope>(&'scope self, nodes: Vec<Node>, scope: &Scope<'scope>) {
        let wanted: u64 = self.limit.saturating_sub(self.solutions.load(Relaxed));
        if wanted == 0 || nodes.is_empty() {
            return;
        }
        if self.start.elapsed() > self.timeout || self.engine.settings.is_cancelled() {
            return self.timed_out.store(true, Relaxed);
        }
        let plan = Plan {
            roots: Roots::Frontier(&nodes),
            searcher: self.engine,
            lists: false,
            order: Order::Fastest,
            limit: wanted,
            budget: SLICE,
            quantum: Duration::MAX,
        };
        let Report { findings, set_aside, .. } = plan.search();
        let Finding { solutions, mut effort, .. } = findings[0];
        self.solutions.fetch_add(solutions, Relaxed);

        for (_, mut frontier) in set_aside {
            // A barren slice suggests dead subtrees, which learning refutes far sooner.
            if solutions < SLICE / 64 {
                frontier.retain(|node| {
                    let mut probe = Finding::NOTHING;
                    escalate(self.engine, node, Goal::Any, &mut probe);
                    effort += probe.effort;
                    !probe.is_refuted()
                });
            }
            let second_half: Vec<Node> = frontier.split_off(frontier.len() / 2);
            for half in [frontier, second_half] {
                scope.spawn(move |scope| self.explore(half, scope));
            }
        }
        self.guesses.fetch_add(effort.guesses, Relaxed);
        self.nanos.fetch_add(effort.nanos, Relaxed);
    }
}
