//! The defence against heavy tails: a search that learns from its contradictions.
//!
//! Some sparse grids have no solution, or a vast subtree without one, for a reason that involves
//! only a few cells. Plain backtracking finds that reason again under every unrelated guess, a
//! million times over. Conflict-driven clause learning finds it once. It is far slower a node
//! than the lane engine, so it gets only the searches that have used up their budget there.

mod groups;
mod solver;
mod trail;

use super::meter::{Meter, Timeout};
use super::node::Node;
use super::{Finding, Goal};
use crate::puzzle::{CELLS, Grid, Rules};
use solver::Solver;
use trail::Literal;

/// Finds up to two solutions of `root`, or one if that is the goal's limit.
pub(super) fn search(
    root: &Node,
    rules: Rules,
    goal: Goal,
    meter: &mut Meter,
    finding: &mut Finding,
) -> Result<(), Timeout> {
    let mut solver = Solver::new(root, rules);
    let Some(first) = solver.solve(None, meter)? else { return Ok(()) };
    finding.add_solution(first);
    if goal.limit() == 1 {
        return Ok(());
    }

    let mut others: Solver = solver.clone();
    others.require_one_of((0..CELLS).map(|cell| !Literal::placing(cell, first.0[cell])));
    let Some(second) = others.solve(None, meter)? else { return Ok(()) };
    finding.add_solution(second);
    if goal == Goal::Verdict {
        finding.solution = smallest(solver, first.min(second), meter)?;
    }
    Ok(())
}

/// Fixes each cell in turn at the lowest digit with which there is still a solution.
fn smallest(mut solver: Solver, mut best: Grid, meter: &mut Meter) -> Result<Grid, Timeout> {
    for cell in 0..CELLS {
        for digit in 1..best.0[cell] {
            if let Some(smaller) = solver.solve(Some(Literal::placing(cell, digit)), meter)? {
                best = smaller;
                break;
            }
        }
        solver.require_one_of([Literal::placing(cell, best.0[cell])]);
    }
    Ok(best)
}
