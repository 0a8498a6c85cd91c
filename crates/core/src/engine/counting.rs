//! Counting the solutions of one puzzle on every thread.
//!
//! The count goes on in slices. How many guesses the latest slice took for a solution decides what
//! comes next: a [`bitwise`] count where solutions are dense, the lanes where they are sparse, and
//! the learning search where there seem to be none.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::Scope;

use super::bitwise;
use super::bitwise::Stack;
use super::escalation::escalate;
use super::finding::Finding;
use super::node::{Branch, Node, Solution};
use super::plan::{Plan, Roots, Searcher};
use super::settings::Goal;
use crate::geometry::PlainRules;

/// The guesses in a slice of the lanes.
const LANE_SLICE: u64 = 1024;

/// The guesses in a bitwise slice, whose first solutions may be some dozens of rounds away.
const BITWISE_SLICE: u64 = 16_384;

/// At up to this many guesses a solution in the lanes, a bitwise count is quicker.
const DENSE: u64 = 8;

/// At this many guesses a solution, a search is probably lost in subtrees that have none.
const BARREN: u64 = 64;

/// For fewer solutions than this, a bitwise count would spend most of its rounds on getting there.
const FEWEST_BITWISE: u64 = 4096;

/// Adds the solutions below `frontier` to `finding`, up to `limit` in all.
pub(super) fn resume<const N: usize>(
    searcher: Searcher<'_>,
    frontier: Vec<Branch<N>>,
    limit: u64,
    finding: &mut Finding<N>,
) {
    let (total, is_part_on_offer) = (Mutex::new(*finding), AtomicBool::new(false));
    let count = SharedCount { searcher, limit, total, is_part_on_offer };
    rayon::scope(|scope| {
        if let Some(rules) = count.bitwise_rules(finding) {
            count.count_bitwise(rules, Stack::new(Branch::resize_all(&frontier)), scope);
        } else {
            count.count_in_lanes(frontier, scope);
        }
    });
    *finding = *lock(&count.total);
    finding.timed_out &= finding.solutions < limit;
}

/// Splits `node` by the first cell in which a solution differs from `solution`. The parts that are
/// nearest to it come first: they are small, and likely to have solutions too.
pub(super) fn around<const N: usize>(node: &Node<N>, solution: &Solution<N>) -> Vec<Branch<N>> {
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

struct SharedCount<'a, const N: usize> {
    searcher: Searcher<'a>,
    limit: u64,
    /// Its time is summed over the threads, and that is the time to which the timeout applies.
    total: Mutex<Finding<N>>,
    /// Whether a part of a bitwise count waits for a thread to take it.
    is_part_on_offer: AtomicBool,
}

impl<const N: usize> SharedCount<'_, N> {
    /// Searches `frontier` for a slice, and passes on what is left.
    fn count_in_lanes<'scope>(&'scope self, frontier: Vec<Branch<N>>, scope: &Scope<'scope>) {
        let Some(wanted) = self.wanted() else { return };
        let searcher: Searcher<'_> = self.searcher.with_quick_guesses();
        let plan = Plan::new(searcher, Roots::Frontier(&frontier), wanted, LANE_SLICE);
        let (slice, mut rest) = plan.run().only();
        self.add(&slice);
        if let Some(rules) = self.bitwise_rules(&slice) {
            return self.count_bitwise(rules, Stack::new(Branch::resize_all(&rest)), scope);
        }
        let first = if is_barren(&slice) {
            self.find_live_branch(&mut rest, slice.effort.work)
        } else {
            rest.drain(..rest.len() / 2).collect()
        };
        // This thread takes up first what it spawns last.
        for part in [rest, first].into_iter().filter(|part| !part.is_empty()) {
            scope.spawn(move |scope| self.count_in_lanes(part, scope));
        }
    }

    /// The rules for a bitwise count, if it has them and would be quicker than the lanes.
    fn bitwise_rules(&self, latest: &Finding<N>) -> Option<PlainRules> {
        self.searcher.geometry().as_plain().filter(|_| {
            latest.effort.guesses / DENSE < latest.solutions
                && self.wanted().is_some_and(|wanted| wanted >= FEWEST_BITWISE)
        })
    }

    fn count_bitwise<'scope>(
        &'scope self,
        rules: PlainRules,
        mut stack: Stack,
        scope: &Scope<'scope>,
    ) {
        while !stack.is_empty()
            && let Some(wanted) = self.wanted()
        {
            let slice =
                bitwise::count(self.searcher.settings, rules, &mut stack, wanted, BITWISE_SLICE);
            self.add(&slice);
            if is_barren(&slice) && !stack.is_empty() {
                let frontier: Vec<Branch<N>> = Branch::resize_all(&stack.into_frontier());
                return scope.spawn(move |scope| self.count_in_lanes(frontier, scope));
            }
            // Each part ends in rounds that are nearly empty, so only one is on offer at a time.
            if rayon::current_num_threads() > 1 && !self.is_part_on_offer.swap(true, Relaxed) {
                let later = stack.split_off();
                scope.spawn(move |scope| {
                    self.is_part_on_offer.store(false, Relaxed);
                    self.count_bitwise(rules, later, scope);
                });
            }
        }
    }

    /// Takes the widest branches from `frontier` until the learning search finds a solution in one,
    /// and splits that one around the solution. It takes no more once it has done its `work`.
    fn find_live_branch(&self, frontier: &mut Vec<Branch<N>>, mut work: u64) -> Vec<Branch<N>> {
        frontier.sort_by_cached_key(|branch| branch.node.candidates());
        while work > 0
            && self.wanted().is_some()
            && let Some(branch) = frontier.pop()
        {
            let spent = lock(&self.total).effort.time();
            let any = escalate(self.searcher, &branch.node, Goal::Any, spent);
            self.add(&Finding { solutions: 0, ..any });
            if any.solutions > 0 {
                return around(&branch.node, &any.solution);
            }
            work = work.saturating_sub(any.effort.work);
        }
        Vec::new()
    }

    /// The solutions that are still wanted, unless the count is over. The caller has work left.
    fn wanted(&self) -> Option<u64> {
        let (settings, mut total) = (self.searcher.settings, lock(&self.total));
        total.timed_out |= total.effort.time() > settings.timeout || settings.is_cancelled();
        (total.solutions < self.limit && !total.timed_out).then(|| self.limit - total.solutions)
    }

    fn add<const M: usize>(&self, part: &Finding<M>) {
        let mut total = lock(&self.total);
        total.solutions = total.solutions.saturating_add(part.solutions).min(self.limit);
        total.timed_out |= part.timed_out;
        total.effort += part.effort;
    }
}

fn is_barren<const N: usize>(slice: &Finding<N>) -> bool {
    slice.solutions < slice.effort.guesses / BARREN
}

fn lock<const N: usize>(total: &Mutex<Finding<N>>) -> MutexGuard<'_, Finding<N>> {
    total.lock().unwrap_or_else(PoisonError::into_inner)
}
