//! The bookkeeping between rounds: which node each lane holds, and what each search has found.

use std::collections::VecDeque;
use std::time::Instant;

use super::board::Board;
use super::vector::Vector;
use super::{Order, Plan, Report, Roots, branch, round};
use crate::engine::Finding;
use crate::engine::backend::{Instructions, LaneSet};
use crate::engine::node::{Digits, Node, lowest, members};
use crate::puzzle::CELLS;

const MAX_LANES: usize = LaneSet::BITS as usize;

/// A lane guesses once a round removes no more candidates than this. Riding on to the fixpoint
/// would cost more rounds than the spared guesses are worth.
const STALL: u16 = 16;

/// A node that waits for a lane, and the number of candidates that it had before its guess.
type Waiting = (Node, u16);

/// The candidate count of a node that has yet to be surveyed.
const UNSURVEYED: u16 = 9 * CELLS as u16;

#[derive(Default)]
struct Lane {
    /// The search to which the lane's node and its whole stack belong.
    search: usize,
    /// The reading of [`Searches::lane_clock`] when the lane joined that search.
    joined: f64,
    stack: VecDeque<Waiting>,
}

struct Searches<'a, I: Instructions> {
    plan: Plan<'a>,
    board: Board<I>,
    /// The number of candidates in each lane before the round.
    candidates: Vector<I>,
    lanes: [Lane; MAX_LANES],
    busy: LaneSet,
    /// The nanoseconds charged so far to a lane that was always busy. Each round's time is split
    /// evenly among its busy lanes.
    lane_clock: f64,
    report: Report,
}

#[inline(always)]
pub(super) fn run<I: Instructions>(instructions: I, plan: Plan<'_>) -> Report {
    let start: Instant = Instant::now();
    let mut searches = Searches {
        plan,
        board: Board::new(instructions),
        candidates: Vector::zero(instructions),
        lanes: Default::default(),
        busy: 0,
        lane_clock: 0.0,
        report: Report {
            findings: Vec::with_capacity(plan.roots.len()),
            set_aside: Vec::new(),
            listed: Vec::new(),
        },
    };
    if let Roots::Frontier([_, rest @ ..]) = plan.roots {
        searches.lanes[0].stack.extend(rest.iter().map(|&node| (node, UNSURVEYED)));
    }
    let (mut admitted, mut last_reading) = (plan.roots.len(), start);
    loop {
        searches.fill_idle_lanes(admitted);
        let busy: LaneSet = searches.busy;
        if busy == 0 {
            return searches.report;
        }
        let survey = searches.board.by_cell(
            #[inline(always)]
            |cells| round::play(cells, plan.searcher.rules, busy),
        );
        let removed: Vector<I> = searches.candidates.saturating_sub(survey.candidates);
        let stalled: LaneSet = removed.saturating_sub(removed.constant(STALL)).zero_lanes();
        searches.candidates = survey.candidates;

        let now: Instant = Instant::now();
        searches.lane_clock +=
            (now - last_reading).as_secs_f64() * 1e9 / f64::from(busy.count_ones());
        last_reading = now;
        if now - start >= plan.quantum || plan.searcher.settings.is_cancelled() {
            admitted = 0;
        }

        for lane in members(busy) {
            searches.report.findings[searches.lanes[lane].search].effort.work += 1;
        }
        searches.record_solutions(survey.solved);
        searches.backtrack((survey.solved | survey.dead) & searches.busy);
        searches.guess(instructions, stalled & !(survey.solved | survey.dead));
    }
}

impl<I: Instructions> Searches<'_, I> {
    const ALL_LANES: LaneSet = LaneSet::MAX >> (MAX_LANES - Vector::<I>::LANES);

    /// Starts searches, up to number `admitted`. Lanes that are left over help their neighbours.
    #[inline(always)]
    fn fill_idle_lanes(&mut self, admitted: usize) {
        let mut donors = members(self.busy);
        for lane in members(Self::ALL_LANES & !self.busy) {
            let next: usize = self.report.findings.len();
            let search: usize = if next < admitted {
                self.report.findings.push(Finding::NOTHING);
                self.load(lane, &self.plan.roots.node(next), UNSURVEYED);
                next
            } else if self.plan.order == Order::Fastest
                && let Some(donor) = donors.find(|&donor| !self.lanes[donor].stack.is_empty())
                && let Some((node, candidates)) = self.lanes[donor].stack.pop_front()
            {
                // The oldest node has the largest subtree, so it keeps the helper busy longest.
                self.load(lane, &node, candidates);
                self.lanes[donor].search
            } else {
                return;
            };
            (self.lanes[lane].search, self.lanes[lane].joined) = (search, self.lane_clock);
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, node: &Node, candidates: u16) {
        self.board.set_node(lane, node);
        self.candidates.lanes_mut()[lane] = candidates;
    }

    #[inline(always)]
    fn record_solutions(&mut self, solved: LaneSet) {
        for lane in members(solved) {
            if self.busy & 1 << lane == 0 {
                continue;
            }
            let search: usize = self.lanes[lane].search;
            let finding: &mut Finding = &mut self.report.findings[search];
            if finding.solutions == 0 {
                finding.solution = self.board.solution(lane);
            }
            if self.plan.lists {
                self.report.listed.push(self.board.solution(lane));
            }
            finding.solutions += 1;
            if finding.solutions == self.plan.limit {
                for lane in members(self.lanes_of(search)) {
                    self.lanes[lane].stack.clear();
                    self.release(lane);
                }
            }
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, finished: LaneSet) {
        for lane in members(finished) {
            match self.lanes[lane].stack.pop_back() {
                Some((node, candidates)) => self.load(lane, &node, candidates),
                None => self.release(lane),
            }
        }
    }

    /// Each stalled lane goes on with the lowest digit of a cell, and stacks the alternatives.
    #[inline(always)]
    fn guess(&mut self, instructions: I, stalled: LaneSet) {
        // Saving all nodes first lets their narrow stores land before the wide loads that follow.
        for lane in members(stalled & self.busy) {
            self.lanes[lane]
                .stack
                .push_back((self.board.node(lane), self.candidates.lanes()[lane]));
        }
        let mut exhausted: LaneSet = 0;
        for lane in members(stalled & self.busy) {
            let Lane { search, stack, .. } = &mut self.lanes[lane];
            let Some((node, _)) = stack.back_mut() else { continue };
            let cell: usize = match self.plan.order {
                Order::Fastest => {
                    branch::most_influential(instructions, node, self.plan.searcher.rules)
                }
                Order::Ascending => node.open_cells().next().unwrap_or_default(),
            };
            let digit: Digits = lowest(node.0[cell]);
            node.0[cell] ^= digit;
            *self.board.candidates_mut(lane, cell) = digit;

            let guesses: &mut u64 = &mut self.report.findings[*search].effort.guesses;
            *guesses += 1;
            exhausted |= LaneSet::from(*guesses == self.plan.budget) << lane;
        }
        for lane in members(exhausted) {
            self.set_aside(self.lanes[lane].search);
        }
    }

    #[cold]
    fn set_aside(&mut self, search: usize) {
        let mut frontier: Vec<Node> = Vec::new();
        for lane in members(self.lanes_of(search)) {
            frontier.push(self.board.node(lane));
            frontier.extend(self.lanes[lane].stack.drain(..).map(|(node, _)| node));
            self.release(lane);
        }
        self.report.set_aside.push((search, frontier));
    }

    #[inline(always)]
    fn lanes_of(&self, search: usize) -> LaneSet {
        let lanes = self.lanes[..Vector::<I>::LANES].iter().enumerate();
        self.busy
            & lanes
                .fold(0, |set, (index, lane)| set | LaneSet::from(lane.search == search) << index)
    }

    /// Takes a lane off its search, which is charged for the lane's time.
    #[inline(always)]
    fn release(&mut self, lane: usize) {
        let Lane { search, joined, .. } = self.lanes[lane];
        self.report.findings[search].effort.nanos += (self.lane_clock - joined + 0.5) as u64;
        self.busy &= !(1 << lane);
    }
}
