//! The default engine: the lanes do nearly everything, and hand over what outlasts its budget.

use std::time::{Duration, Instant};

use super::escalation::escalate;
use super::lanes::{Order, Plan, Report, Roots};
use super::node::Node;
use super::{Finding, Goal, Searcher, counting};

/// The guesses after which the lanes give up. The hardest proper puzzles take under a thousand.
const BUDGET: u64 = 2048;

/// The same for the search for the smallest solution, where a guess takes a whole round.
const ASCENDING_BUDGET: u64 = 128;

/// How long finished results may wait for large counts. The searches that are dropped after this
/// start over, which a shorter time would make costly.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// Searches the first of `roots`, and as many more as start within `quantum`.
pub(super) fn search(
    engine: &Searcher<'_>,
    roots: Roots<'_>,
    goal: Goal,
    quantum: Duration,
) -> Vec<Finding> {
    let plan = Plan {
        roots,
        searcher: engine,
        lists: false,
        order: Order::Fastest,
        limit: goal.limit(),
        budget: BUDGET,
        quantum,
    };
    let start: Instant = Instant::now();
    let Report { mut findings, mut set_aside, .. } = plan.search();

    set_aside.sort_by_key(|&(index, _)| index);
    let mut escalated: Vec<usize> = Vec::new();
    for (index, frontier) in set_aside {
        if !escalated.is_empty() && start.elapsed() > quantum.max(LONGEST_HOLD) {
            findings.truncate(index);
            break;
        }
        finish(engine, &roots.node(index), frontier, goal, &mut findings[index]);
        escalated.push(index);
    }
    if goal == Goal::Verdict {
        let ambiguous: Vec<usize> = (0..findings.len())
            .filter(|index| findings[*index].solutions > 1 && !escalated.contains(index))
            .collect();
        find_smallest(engine, roots, &ambiguous, &mut findings);
    }
    findings
}

/// Finishes a search that was set aside with `frontier` still to visit.
fn finish(
    engine: &Searcher<'_>,
    root: &Node,
    frontier: Vec<Node>,
    goal: Goal,
    finding: &mut Finding,
) {
    let found_in_lanes: u64 = finding.solutions;
    if found_in_lanes < 2 {
        escalate(engine, root, goal, finding);
    }
    if finding.solutions >= 2 && goal.limit() > 2 && !finding.timed_out {
        // Escalation's solutions may lie below the frontier, where they will be counted.
        finding.solutions = found_in_lanes;
        counting::resume(engine, frontier, goal.limit(), finding);
    }
}

/// Replaces the solutions of the `ambiguous` searches with their smallest.
fn find_smallest(
    engine: &Searcher<'_>,
    roots: Roots<'_>,
    ambiguous: &[usize],
    findings: &mut [Finding],
) {
    if ambiguous.is_empty() {
        return;
    }
    let nodes: Vec<Node> = ambiguous.iter().map(|&index| roots.node(index)).collect();
    let plan = Plan {
        roots: Roots::Nodes(&nodes),
        searcher: engine,
        lists: false,
        order: Order::Ascending,
        limit: 1,
        budget: ASCENDING_BUDGET,
        quantum: Duration::MAX,
    };
    let report: Report = plan.search();
    for (&index, smallest) in ambiguous.iter().zip(report.findings) {
        findings[index].solution = smallest.solution;
        findings[index].effort += smallest.effort;
    }
    for (position, _) in report.set_aside {
        escalate(engine, &nodes[position], Goal::Verdict, &mut findings[ambiguous[position]]);
    }
}
