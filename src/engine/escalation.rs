//! The defence against heavy tails, for the searches that use up their budget in the lanes.
//!
//! The [`learning`](super::learning) search is quick where a small reason rules out a vast subtree.
//! Where there is no such reason, the lanes are a hundred times quicker. Nothing tells the two
//! cases apart in advance, so the two take turns on each question, with growing and equal shares
//! of time.

use std::task::Poll;
use std::time::Duration;

use super::lanes::{Order, Plan, Report, Roots};
use super::learning::{Learner, Literal};
use super::meter::{Meter, Timeout};
use super::node::Node;
use super::{Finding, Goal, Searcher};
use crate::puzzle::{CELLS, Grid};

/// The contradictions in the learning search's first turn.
const FIRST_TURN: u64 = 16;

/// The lanes make about this many guesses in the time that one contradiction takes.
const GUESSES_A_CONTRADICTION: u64 = 48;

/// Starts over on `root`, in the time that it has left, and finds up to two solutions.
pub(super) fn escalate(engine: &Searcher<'_>, root: &Node, goal: Goal, finding: &mut Finding) {
    let spent = finding.effort;
    *finding = Meter::measure(
        engine.settings,
        engine.settings.timeout.saturating_sub(spent.time()),
        |meter, finding| Escalation { engine, meter }.search(root, goal, finding),
    );
    finding.effort += spent;
}

struct Escalation<'a, 'm> {
    engine: &'a Searcher<'a>,
    meter: &'a mut Meter<'m>,
}

impl Escalation<'_, '_> {
    fn search(&mut self, root: &Node, goal: Goal, finding: &mut Finding) -> Result<(), Timeout> {
        let mut learner = Learner::new(root, self.engine.rules);
        let Some(first) = self.ask(&mut learner, None, root, 1)? else { return Ok(()) };
        finding.add_solution(first);
        if goal.limit() == 1 {
            return Ok(());
        }

        let mut others: Learner = learner.clone();
        others.require_one_of((0..CELLS).map(|cell| !Literal::placing(cell, first.0[cell])));
        let Some(another) = self.ask(&mut others, None, root, 2)? else { return Ok(()) };
        finding.add_solution(another);
        if goal == Goal::Verdict {
            finding.solution = self.smallest(learner, *root, first.min(another))?;
        }
        Ok(())
    }

    /// Fixes each cell in turn at the lowest digit with which there is still a solution.
    fn smallest(
        &mut self,
        mut learner: Learner,
        mut node: Node,
        mut best: Grid,
    ) -> Result<Grid, Timeout> {
        for cell in 0..CELLS {
            for digit in 1..best.0[cell] {
                let placement = Literal::placing(cell, digit);
                node.0[cell] = 1 << (digit - 1);
                if let Some(smaller) = self.ask(&mut learner, Some(placement), &node, 1)? {
                    best = smaller;
                    break;
                }
            }
            node.0[cell] = 1 << (best.0[cell] - 1);
            learner.require_one_of([Literal::placing(cell, best.0[cell])]);
        }
        Ok(best)
    }

    /// Puts one question in two forms: whether `learner` has a solution under `assumption`, and
    /// whether `node` has `wanted` solutions. If so, it returns a solution.
    fn ask(
        &mut self,
        learner: &mut Learner,
        assumption: Option<Literal>,
        node: &Node,
        mut wanted: u64,
    ) -> Result<Option<Grid>, Timeout> {
        let (mut frontier, mut turn): (Vec<Node>, u64) = (vec![*node], FIRST_TURN);
        loop {
            if let Poll::Ready(answer) = learner.solve(assumption, turn, self.meter)? {
                return Ok(answer);
            }
            let plan = Plan {
                roots: Roots::Frontier(&frontier),
                searcher: self.engine,
                lists: false,
                order: Order::Fastest,
                limit: wanted,
                budget: turn * GUESSES_A_CONTRADICTION,
                quantum: Duration::MAX,
            };
            let Report { findings, mut set_aside, .. } = plan.search();
            self.meter.count_guesses(findings[0].effort.guesses)?;
            wanted -= findings[0].solutions;
            if wanted == 0 {
                return Ok(Some(findings[0].solution));
            }
            let Some((_, unvisited)) = set_aside.pop() else { return Ok(None) };
            (frontier, turn) = (unvisited, turn + turn / 2);
        }
    }
}
