//! The way into the searches. The default one goes in stages: the lanes do nearly everything, and
//! hand over what outlasts its budget.

use std::slice;
use std::time::Duration;

use super::clock::{Meter, Stopwatch};
use super::escalation::{WORK_A_GUESS, escalate};
use super::finding::Finding;
use super::node::{Branch, Node};
use super::plan::{Order, Plan, Results, Roots, Searcher};
use super::settings::{Algorithm, Goal, Timing};
use super::sums::{Reach, Sums};
use super::{baselines, counting};
use crate::geometry::Geometry;
use crate::puzzle::Grid;

/// A batch is cut short when its slow puzzles have held back the finished ones for this long. The
/// rest must then be searched again, so a shorter time would waste work.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// The guesses that a killer gets before all of its sums are derived, which takes as long as a
/// dozen rounds.
const KILLER_BUDGET: u64 = 8;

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

impl Searcher<'_> {
    /// For each probe, looks for a solution with another digit in the probed cell.
    pub(crate) fn probe(&self, probes: impl Iterator<Item = Probe>) -> Vec<Finding> {
        let nodes: Vec<Node> = probes
            .map(|Probe { puzzle, cell, digit }| Node::new(&puzzle).excluding(cell, digit))
            .collect();
        let mut findings =
            self.with_quick_guesses().search(Duration::MAX, Roots::Nodes(&nodes), Goal::Any);
        findings.resize(nodes.len(), Finding::UNFINISHED);
        findings
    }

    /// Searches the first of `roots`, and as many more as start within `quantum`.
    pub(crate) fn search<const N: usize>(
        &self,
        quantum: Duration,
        roots: Roots<'_, N>,
        goal: Goal,
    ) -> Vec<Finding<N>> {
        let mut findings: Vec<Finding<N>> = Vec::new();
        if self.settings.effective_timing() == Timing::Shared && self.geometry().cages().is_none() {
            findings = in_stages(*self, roots, goal, quantum);
        } else {
            let mut spent = Duration::ZERO;
            for index in 0..roots.len() {
                findings.push(self.only(index).search_alone(&roots.node(index), goal));
                spent += findings[index].effort.time();
                if spent >= quantum || self.settings.is_cancelled() {
                    break;
                }
            }
        }
        // A result that came after the timeout is withheld. A count reports what it found anyway.
        if !matches!(goal, Goal::Count(_)) {
            let timeout = u64::try_from(self.settings.timeout.as_nanos()).unwrap_or(u64::MAX);
            findings.iter_mut().for_each(|it| it.timed_out |= it.effort.nanos > timeout);
        }
        findings
    }

    fn search_alone<const N: usize>(self, root: &Node<N>, goal: Goal) -> Finding<N> {
        let baseline = match self.settings.algorithm {
            Algorithm::Simd if self.geometry().cages().is_some() => {
                return killer(self, root, goal);
            }
            Algorithm::Simd => {
                return in_stages(self, Roots::Nodes(slice::from_ref(root)), goal, Duration::MAX)
                    [0];
            }
            Algorithm::Singles => baselines::singles,
            Algorithm::Backtrack => baselines::backtrack,
        };
        Meter::measure(self.settings, self.settings.timeout, |meter, finding| {
            baseline(root, self.geometry(), goal, meter, finding)
        })
    }
}

/// Tries a killer with the sums of single units. If that is not enough, starts over with them all.
fn killer<const N: usize>(searcher: Searcher<'_>, root: &Node<N>, goal: Goal) -> Finding<N> {
    let (mut stopwatch, roots) = (Stopwatch::start(), Roots::Nodes(slice::from_ref(root)));
    let sums: Option<Sums> = Sums::of(searcher.geometry(), Reach::Units);
    let plan = Plan::new(searcher.with_sums(sums.as_ref()), roots, goal.limit(), KILLER_BUDGET);
    let (mut first, frontier) = plan.run().only();
    let is_enough: bool = frontier.is_empty() && (goal != Goal::Verdict || first.solutions < 2);
    let sums = if is_enough { None } else { Sums::of(searcher.geometry(), Reach::Areas) };
    first.effort.nanos = stopwatch.elapsed().as_nanos() as u64;
    if is_enough {
        return first;
    }
    let mut finding = in_stages(searcher.with_sums(sums.as_ref()), roots, goal, Duration::MAX)[0];
    finding.effort += first.effort;
    finding
}

/// Searches the first of `roots`, and as many more as start within `quantum`.
fn in_stages<const N: usize>(
    searcher: Searcher<'_>,
    roots: Roots<'_, N>,
    goal: Goal,
    quantum: Duration,
) -> Vec<Finding<N>> {
    let order = if goal == Goal::Verdict { Order::Adaptive } else { Order::Fastest };
    let plan = Plan { order, quantum, ..Plan::new(searcher, roots, goal.limit(), searcher.budget) };
    let mut results = plan.run();
    if goal == Goal::Verdict {
        retry_unambiguous(plan, &mut results);
    }

    let Results { mut findings, mut set_aside, .. } = results;
    set_aside.sort_by_key(|&(index, _)| index);
    let mut held = Duration::ZERO;
    for (index, frontier) in set_aside {
        if held > quantum.max(LONGEST_HOLD) {
            findings.truncate(index);
            break;
        }
        finish(searcher.only(index), &roots.node(index), frontier, goal, &mut findings[index]);
        held += findings[index].effort.time();
    }
    if goal == Goal::Verdict {
        find_smallest(plan, &mut findings);
    }
    findings
}

/// Starts over, in the fastest order, where an ascending search did not meet two solutions. The
/// first try is charged its time but not its work, which depends on the rest of the batch.
fn retry_unambiguous<const N: usize>(plan: Plan<'_, N>, results: &mut Results<N>) {
    let is_wasted =
        |finding: &Finding<N>| finding.is_ascending && finding.solutions < 2 && !finding.timed_out;
    let Some((places, retried)) =
        search_again(plan, &results.findings, is_wasted, Order::Fastest, 2)
    else {
        return;
    };
    results.set_aside.retain(|&(index, _)| !results.findings[index].is_ascending);
    results.set_aside.extend(retried.set_aside.into_iter().map(|(at, rest)| (places[at], rest)));
    for (index, mut finding) in places.into_iter().zip(retried.findings) {
        finding.effort.nanos += results.findings[index].effort.nanos;
        results.findings[index] = finding;
    }
}

/// Finishes a search that was set aside with `frontier` still to visit.
fn finish<const N: usize>(
    searcher: Searcher<'_>,
    root: &Node<N>,
    mut frontier: Vec<Branch<N>>,
    goal: Goal,
    finding: &mut Finding<N>,
) {
    if finding.solutions < 2 {
        // How far the lanes came depends on their number, but the budget does not.
        finding.effort.work = searcher.budget * WORK_A_GUESS;
        start_over(searcher, root, goal, finding);
        if finding.solutions < 2 || goal.limit() <= 2 || finding.timed_out {
            return;
        }
        // The lanes were lost, so the count starts over from where a solution is known to be.
        (frontier, finding.solutions) = (counting::around(root, &finding.solution), 0);
    }
    counting::resume(searcher, frontier, goal.limit(), finding);
}

/// Replaces `finding` by that of an escalated search, but keeps its effort.
fn start_over<const N: usize>(
    searcher: Searcher<'_>,
    root: &Node<N>,
    goal: Goal,
    finding: &mut Finding<N>,
) {
    let spent = finding.effort;
    *finding = escalate(searcher, root, goal, spent.time());
    finding.effort += spent;
}

/// Gives each search that met two solutions the smallest, unless it has that already.
fn find_smallest<const N: usize>(plan: Plan<'_, N>, findings: &mut [Finding<N>]) {
    let is_due = |it: &Finding<N>| it.solutions > 1 && !it.is_ascending && !it.timed_out;
    let Some((places, results)) = search_again(plan, findings, is_due, Order::Ascending, 1) else {
        return;
    };
    for (&index, smallest) in places.iter().zip(results.findings) {
        let finding = &mut findings[index];
        (finding.solution, finding.timed_out) = (smallest.solution, smallest.timed_out);
        finding.effort += smallest.effort;
    }
    for (at, _) in results.set_aside {
        let root = plan.roots.node(places[at]);
        start_over(plan.searcher.only(places[at]), &root, Goal::Verdict, &mut findings[places[at]]);
    }
}

/// Searches again the roots whose findings are `wanted`, if any are. Returns their places among
/// the findings, and results with a finding for each.
fn search_again<const N: usize>(
    plan: Plan<'_, N>,
    findings: &[Finding<N>],
    wanted: impl Fn(&Finding<N>) -> bool,
    order: Order,
    limit: u64,
) -> Option<(Vec<usize>, Results<N>)> {
    let places: Vec<usize> = (0..findings.len()).filter(|&at| wanted(&findings[at])).collect();
    if places.is_empty() {
        return None;
    }
    let nodes: Vec<Node<N>> = places.iter().map(|&index| plan.roots.node(index)).collect();
    let geometries: Vec<&Geometry> =
        places.iter().map(|&index| plan.searcher.geometry_of(index)).collect();
    let searcher = plan.searcher.with_geometries(&geometries);
    let again = Plan::new(searcher, Roots::Nodes(&nodes), limit, plan.budget);
    let mut results = Plan { order, ..again }.run();
    results.findings.resize(places.len(), Finding::UNFINISHED);
    Some((places, results))
}
