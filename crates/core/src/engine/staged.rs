//! The default search, in stages: the lanes do nearly everything, and hand over what outlasts its
//! budget.

use std::time::Duration;

use super::counting;
use super::escalation::{WORK_A_GUESS, escalate};
use super::finding::Finding;
use super::lanes::{Branch, Order, Plan, Report, Roots};
use super::node::Node;
use super::searcher::Searcher;
use super::settings::Goal;
use crate::geometry::Geometry;

/// How long the finished results of a batch may wait while its large counts are completed. Then the
/// batch is cut short, and the caller must offer the rest again, so a shorter time would waste work.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// Searches the first of `roots`, and as many more as start within `quantum`.
pub(super) fn search<const N: usize>(
    searcher: Searcher<'_>,
    roots: Roots<'_, N>,
    goal: Goal,
    quantum: Duration,
) -> Vec<Finding<N>> {
    let order = if goal == Goal::Verdict { Order::Adaptive } else { Order::Fastest };
    let plan = Plan { order, quantum, ..Plan::new(searcher, roots, goal.limit(), searcher.budget) };
    let mut report = plan.search();
    if goal == Goal::Verdict {
        retry_unambiguous(plan, &mut report);
    }

    let Report { mut findings, mut set_aside, .. } = report;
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

/// Starts over, in the fastest order, where an ascending search did not meet two solutions. Only the
/// time of the first try is kept, so the work on a proper puzzle does not depend on its neighbours.
fn retry_unambiguous<const N: usize>(plan: Plan<'_, N>, report: &mut Report<N>) {
    let is_wasted = |finding: &Finding<N>| finding.is_ascending && finding.solutions < 2;
    let Some((places, retried)) =
        search_again(plan, &report.findings, is_wasted, Order::Fastest, 2)
    else {
        return;
    };
    report.set_aside.retain(|&(index, _)| !report.findings[index].is_ascending);
    report.set_aside.extend(retried.set_aside.into_iter().map(|(at, rest)| (places[at], rest)));
    for (index, mut finding) in places.into_iter().zip(retried.findings) {
        finding.effort.nanos += report.findings[index].effort.nanos;
        report.findings[index] = finding;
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
    let Some((places, report)) = search_again(plan, findings, is_due, Order::Ascending, 1) else {
        return;
    };
    for (&index, smallest) in places.iter().zip(report.findings) {
        let finding = &mut findings[index];
        (finding.solution, finding.timed_out) = (smallest.solution, smallest.timed_out);
        finding.effort += smallest.effort;
    }
    for (at, _) in report.set_aside {
        let root = plan.roots.node(places[at]);
        start_over(plan.searcher.only(places[at]), &root, Goal::Verdict, &mut findings[places[at]]);
    }
}

/// Searches again the roots whose findings are `wanted`, if any are. Returns their places among
/// the findings, and a report with a finding for each.
fn search_again<const N: usize>(
    plan: Plan<'_, N>,
    findings: &[Finding<N>],
    wanted: impl Fn(&Finding<N>) -> bool,
    order: Order,
    limit: u64,
) -> Option<(Vec<usize>, Report<N>)> {
    let places: Vec<usize> = (0..findings.len()).filter(|&at| wanted(&findings[at])).collect();
    if places.is_empty() {
        return None;
    }
    let nodes: Vec<Node<N>> = places.iter().map(|&index| plan.roots.node(index)).collect();
    let geometries: Vec<&Geometry> =
        places.iter().map(|&index| plan.searcher.geometry_of(index)).collect();
    let searcher = plan.searcher.with_geometries(&geometries);
    let again = Plan::new(searcher, Roots::Nodes(&nodes), limit, plan.budget);
    let mut report = Plan { order, ..again }.search();
    report.findings.resize(places.len(), Finding::UNFINISHED);
    Some((places, report))
}
