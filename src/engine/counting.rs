//! Counting the solutions of one puzzle on every thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::Scope;

use super::escalation::escalate;
use super::finding::Finding;
use super::lanes::{Branch, Plan, Roots};
use super::node::Node;
use super::searcher::Searcher;
use super::settings::Goal;
use crate::puzzle::Grid;

/// The guesses between two looks at the shared count: about a millisecond.
const SLICE: u64 = 4096;

/// A slice with fewer solutions than this is probably lost in subtrees that have none.
const BARREN: u64 = SLICE / 16;

/// Adds the solutions below `frontier` to `finding`, up to `limit` in all.
pub(super) fn resume(
    searcher: Searcher<'_>,
    frontier: Vec<Branch>,
    limit: u64,
    finding: &mut Finding,
) {
    let count = SharedCount { searcher, limit, total: Mutex::new(*finding) };
    rayon::scope(|scope| count.explore(frontier, scope));
    *finding = *lock(&count.total);
    finding.timed_out &= finding.solutions < limit;
}

/// Splits `node` by the first cell in which a solution differs from `solution`. The parts that are
/// nearest to it come first: they are small, and likely to have solutions too.
pub(super) fn around(node: &Node, solution: &Grid) -> Vec<Branch> {
    let (mut parts, mut agreeing) = (Vec::new(), *node);
    for cell in node.open_cells() {
        let (mut differing, digit) = (agreeing, 1 << (solution.0[cell] - 1));
        differing.0[cell] ^= digit;
        agreeing.0[cell] = digit;
        parts.push(Branch::new(differing));
    }
    parts.push(Branch::new(agreeing));
    parts.reverse();
    parts
}

struct SharedCount<'a> {
    searcher: Searcher<'a>,
    limit: u64,
    /// Its time is summed over the threads, and that is the time to which the timeout applies.
    total: Mutex<Finding>,
}

impl SharedCount<'_> {
    /// Searches `frontier` for a slice, and offers what is left to the pool in two parts.
    fn explore<'scope>(&'scope self, frontier: Vec<Branch>, scope: &Scope<'scope>) {
        let Some(wanted) = self.wanted() else { return };
        let plan = Plan::new(self.searcher, Roots::Frontier(&frontier), wanted, SLICE);
        let (slice, mut rest) = plan.search().only();
        self.add(&slice);

        let first = if slice.solutions < BARREN {
            self.find_live_branch(&mut rest)
        } else {
            rest.drain(..rest.len() / 2).collect()
        };
        // This thread takes up first what it spawns last.
        for part in [rest, first].into_iter().filter(|part| !part.is_empty()) {
            scope.spawn(move |scope| self.explore(part, scope));
        }
    }

    /// Takes the widest branches from `frontier` until the learning search finds a solution in one,
    /// and splits that one around the solution.
    fn find_live_branch(&self, frontier: &mut Vec<Branch>) -> Vec<Branch> {
        frontier.sort_by_cached_key(|branch| branch.node.candidates());
        while let Some(branch) = frontier.pop()
            && self.wanted().is_some()
        {
            let spent = lock(&self.total).effort.nanos;
            let mut any = Finding::NOTHING;
            any.effort.nanos = spent;
            escalate(self.searcher, &branch.node, Goal::Any, &mut any);
            any.effort.nanos -= spent;
            self.add(&Finding { solutions: 0, ..any });
            if any.solutions > 0 {
                return around(&branch.node, &any.solution);
            }
        }
        Vec::new()
    }

    /// The solutions that are still wanted, unless the count is over. The caller has work left.
    fn wanted(&self) -> Option<u64> {
        let (settings, mut total) = (self.searcher.settings, lock(&self.total));
        total.timed_out |= total.effort.time() > settings.timeout || settings.is_cancelled();
        (total.solutions < self.limit && !total.timed_out).then(|| self.limit - total.solutions)
    }

    fn add(&self, part: &Finding) {
        let mut total = lock(&self.total);
        total.solutions = total.solutions.saturating_add(part.solutions).min(self.limit);
        total.timed_out |= part.timed_out;
        total.effort += part.effort;
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
