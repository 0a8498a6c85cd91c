//! Depth-first search with a different node in each vector lane.
//!
//! This file keeps the books between rounds: which node each lane holds, and what each search has
//! found. A [`Deducer`] plays the rounds. It is [`fixed`] at compile time for diagonal and classic
//! 9×9 puzzles, and reads tables that are [`derived`] from the geometry for all others.

mod board;
mod chute;
mod derived;
mod fixed;
mod folded;
mod foresight;
mod guess;
mod vector;

use std::collections::VecDeque;
use std::time::Duration;

use board::{Deducer, Guess, Progress};
use derived::Derived;
use fixed::Fixed;
use guess::first_open;
use vector::Vector;

use super::backend::{Backend, Instructions, Kernel, LaneSet, apart};
use super::clock::Stopwatch;
use super::finding::{Finding, Ratio};
use super::node::{Branch, LARGE, Node, SMALL, lowest, members};
use super::plan::{Order, Plan, Results, Roots};

use super::sums::{Reach, Sums};
use crate::geometry::Geometry;
use crate::puzzle::Board;

const MAX_LANES: usize = LaneSet::BITS as usize;

/// The guesses after which an ascending search is set aside. It gets no help from other lanes.
const ASCENDING_BUDGET: u64 = 128;

/// An adaptive plan ascends while more than this share of its searches reach the limit. Below it,
/// the searches that must start over cost more than the second searches that are spared.
const ASCENDING_PERCENT: usize = 75;

/// Reading the clock after every round would cost 3%.
const ROUNDS_PER_READING: u64 = 32;

impl<const N: usize> Plan<'_, N> {
    pub(crate) fn run(self) -> Results<N> {
        let mut stopwatch = Stopwatch::start();
        let own_sums: Option<Sums> = match self.searcher.sums {
            Some(_) => None,
            None => Sums::of(self.searcher.geometry(), Reach::Areas),
        };
        let plan = Plan { searcher: self.searcher.with_sums(own_sums.as_ref()), ..self };
        let mut results = self.searcher.settings.backend.run((&plan, &mut stopwatch));
        results.share(stopwatch.elapsed());
        results
    }
}

impl<const N: usize> Kernel for (&Plan<'_, N>, &mut Stopwatch) {
    type Output = Results<N>;

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Results<N> {
        let (plan, stopwatch) = self;
        match plan.searcher.geometry().as_plain() {
            // Testing the room spares the compiler a kernel that would never run.
            Some(rules) if const { N == SMALL } => {
                apart!(
                    instructions,
                    Lanes::run(instructions, &mut Fixed::new(instructions, rules), plan, stopwatch)
                )
            }
            _ => apart!(instructions, {
                let deducer =
                    &mut Derived::new(instructions, plan.searcher.geometry(), plan.searcher.sums);
                Lanes::run(instructions, deducer, plan, stopwatch)
            }),
        }
    }
}

struct Lane<const N: usize> {
    /// The search to which the lane's node and its whole stack belong.
    search: usize,
    /// The round in which the lane joined that search.
    joined: u64,
    stack: VecDeque<Branch<N>>,
}

struct Lanes<'a, I: Instructions, D, const N: usize> {
    plan: Plan<'a, N>,
    deducer: &'a mut D,
    progress: Progress<I>,
    lanes: [Lane<N>; MAX_LANES],
    busy: LaneSet,
    /// The lanes that search in ascending order.
    ascending: LaneSet,
    /// Whether any search has had more than one lane.
    has_teams: bool,
    /// The roots that have yet to start.
    roots: std::ops::Range<usize>,
    /// The number of searches that have reached the limit.
    at_limit: usize,
    results: Results<N>,
}

impl<'a, I: Instructions, D: Deducer<I>, const N: usize> Lanes<'a, I, D, N> {
    #[inline(always)]
    fn run(
        instructions: I,
        deducer: &'a mut D,
        plan: &Plan<'a, N>,
        stopwatch: &mut Stopwatch,
    ) -> Results<N> {
        let mut lanes = Self {
            plan: *plan,
            progress: Progress::new(instructions, deducer.stall()),
            deducer,
            lanes: [const { Lane { search: 0, joined: 0, stack: VecDeque::new() } }; MAX_LANES],
            busy: 0,
            ascending: 0,
            has_teams: matches!(plan.roots, Roots::Frontier(_)),
            roots: 0..plan.roots.len(),
            at_limit: 0,
            results: Results {
                findings: Vec::with_capacity(plan.roots.len()),
                ..Results::default()
            },
        };
        let mut next_reading: u64 = ROUNDS_PER_READING;
        while lanes.fill() {
            if plan.searcher.settings.is_cancelled() {
                lanes.stop(lanes.busy);
                break;
            }
            lanes.play();
            if lanes.progress.rounds >= next_reading {
                next_reading = lanes.progress.rounds + ROUNDS_PER_READING;
                let time: Duration = stopwatch.lap();
                if time >= plan.quantum {
                    lanes.roots = 0..0;
                }
                if time > plan.timeout {
                    lanes.stop(lanes.late_lanes(stopwatch.elapsed()));
                }
            }
        }
        lanes.results
    }

    /// Starts roots in the idle lanes, and has those that are left over help their neighbours.
    /// Returns whether any lane is busy.
    #[inline(always)]
    fn fill(&mut self) -> bool {
        let mut donors = members(self.busy & !self.ascending);
        for lane in members(Vector::<I>::ALL_LANES & !self.busy) {
            let (search, is_ascending) = if let Some(root) = self.roots.next() {
                self.start(lane, root)
            } else if let Some(donor) = donors.find(|&donor| !self.lanes[donor].stack.is_empty())
                && let Some(branch) = self.lanes[donor].stack.pop_front()
            {
                // The oldest branch is the largest, so it keeps the helper busy longest.
                self.load(lane, &branch);
                self.has_teams = true;
                (self.lanes[donor].search, false)
            } else {
                break;
            };
            self.deducer.adopt(lane, self.plan.searcher.geometry_of(search));
            (self.lanes[lane].search, self.lanes[lane].joined) = (search, self.progress.rounds);
            self.busy |= 1 << lane;
            self.ascending = self.ascending & !(1 << lane) | LaneSet::from(is_ascending) << lane;
        }
        self.busy != 0
    }

    /// Returns the root's search, and whether that is ascending.
    #[inline(always)]
    fn start(&mut self, lane: usize, root: usize) -> (usize, bool) {
        if let Roots::Frontier(branches) = self.plan.roots {
            self.load(lane, &branches[root]);
            self.results.findings.resize(1, Finding::NOTHING);
            return (0, false);
        }
        let is_ascending = match self.plan.order {
            Order::Fastest => false,
            Order::Ascending => true,
            Order::Adaptive => {
                let ended = root - self.busy.count_ones() as usize;
                self.at_limit * 100 > ended * ASCENDING_PERCENT
            }
        };
        match self.plan.roots.grid(root) {
            // On a path of its own, the usual root goes from registers straight to the lane.
            Some(grid) => self.deducer.set_node(lane, &Node::<N>::new(grid)),
            None => self.deducer.set_node(lane, &self.plan.roots.node(root)),
        }
        self.progress.candidates.lanes_mut()[lane] = Branch::<N>::ALL_CANDIDATES;
        self.results.findings.push(Finding { is_ascending, ..Finding::NOTHING });
        (root, is_ascending)
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, branch: &Branch<N>) {
        self.deducer.set_node(lane, &branch.node);
        self.progress.candidates.lanes_mut()[lane] = branch.candidates;
    }

    #[inline(always)]
    fn save(&self, lane: usize) -> Branch<N> {
        let mut node: Node<N> = Node::BLANK;
        self.deducer.read_node(lane, &mut node);
        Branch { node, candidates: self.progress.candidates.lanes()[lane] }
    }

    /// Plays a round, and moves on each lane that is solved, dead or stalled.
    #[inline(always)]
    fn play(&mut self) {
        let ended = self.deducer.play(self.busy, &mut self.progress);
        let finished: LaneSet = ended.solved | ended.dead;
        self.record(ended.solved);
        let stalled: LaneSet = self.progress.stalled & !finished & self.busy;
        // Saving all nodes first lets their narrow stores land before the wide loads that follow.
        self.stack_nodes(stalled);
        self.backtrack(finished & self.busy);
        self.guess(stalled);
    }

    #[inline(always)]
    fn record(&mut self, solved: LaneSet) {
        for lane in members(solved) {
            let finding = &mut self.results.findings[self.lanes[lane].search];
            if finding.solutions == 0 {
                self.deducer.read_solution(lane, &mut finding.solution);
            }
            if self.plan.lists {
                let mut solution = finding.solution;
                self.deducer.read_solution(lane, &mut solution);
                self.results.listed.push(solution);
            }
            finding.solutions = self.plan.limit.min(finding.solutions + 1);
            if finding.solutions == self.plan.limit && self.busy & 1 << lane != 0 {
                self.at_limit += 1;
                self.end(lane);
            }
        }
    }

    #[inline(always)]
    fn stack_nodes(&mut self, stalled: LaneSet) {
        for lane in members(stalled) {
            let stack = &mut self.lanes[lane].stack;
            stack.push_back(Branch::new(Node::BLANK));
            let Some(saved) = stack.back_mut() else { continue };
            self.deducer.read_node(lane, &mut saved.node);
            saved.candidates = self.progress.candidates.lanes()[lane];
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, finished: LaneSet) {
        for lane in members(finished) {
            let stack = &mut self.lanes[lane].stack;
            if let Some(branch) = stack.back() {
                self.deducer.set_node(lane, &branch.node);
                self.progress.candidates.lanes_mut()[lane] = branch.candidates;
                stack.pop_back();
            } else {
                self.release(lane);
            }
        }
    }

    /// Each stalled lane goes on with one digit of a cell, and stacks the alternatives.
    #[inline(always)]
    fn guess(&mut self, stalled: LaneSet) {
        let none: Vector<I> = self.progress.candidates.constant(0);
        let mut exhausted: LaneSet = 0;
        for lane in members(stalled) {
            let Lane { search, stack, .. } = &mut self.lanes[lane];
            let Some(branch) = stack.back_mut() else { continue };
            let (Guess { cell, digits }, budget) = if self.ascending & 1 << lane == 0 {
                (self.deducer.best_guess(lane, branch, self.plan.searcher.care), self.plan.budget)
            } else {
                (Guess::lowest_of(&branch.node, first_open(none, &branch.node)), ASCENDING_BUDGET)
            };
            *self.deducer.candidates_mut(lane, cell) = digits;
            branch.node.0[cell] ^= digits;
            if self.ascending & 1 << lane == 0 {
                split_pair(stack, cell);
            }
            let guesses: &mut u64 = &mut self.results.findings[*search].effort.guesses;
            *guesses += 1;
            exhausted |= LaneSet::from(*guesses == budget) << lane;
        }
        for lane in members(exhausted) {
            self.set_aside(lane);
        }
    }

    /// Stops the search of `lane`, and reports what it has yet to visit.
    #[cold]
    fn set_aside(&mut self, lane: usize) {
        let mut frontier = Vec::new();
        for member in members(self.team(lane)) {
            frontier.push(self.save(member));
            frontier.extend(self.lanes[member].stack.iter().rev());
        }
        if let Roots::Frontier(branches) = self.plan.roots {
            frontier.extend(&branches[self.roots.clone()]);
        }
        self.results.set_aside.push((self.lanes[lane].search, frontier));
        self.end(lane);
    }

    /// The lanes whose search has passed the timeout, with its share of the `time` so far.
    #[cold]
    fn late_lanes(&self, time: Duration) -> LaneSet {
        let unbooked = |lanes: LaneSet| -> u64 {
            members(lanes).map(|lane| self.progress.rounds - self.lanes[lane].joined).sum()
        };
        let booked: u64 = self.results.findings.iter().map(|finding| finding.effort.work).sum();
        let per_step = Ratio::new(time.as_nanos() as u64, booked + unbooked(self.busy));
        let is_late = |&lane: &usize| {
            let work: u64 = self.results.findings[self.lanes[lane].search].effort.work;
            Duration::from_nanos(per_step.times(work + unbooked(self.team(lane))))
                > self.plan.timeout
        };
        members(self.busy).filter(is_late).fold(0, |late, lane| late | 1 << lane)
    }

    /// Leaves the searches of `lanes` unfinished.
    #[cold]
    fn stop(&mut self, lanes: LaneSet) {
        for lane in members(lanes) {
            self.results.findings[self.lanes[lane].search].timed_out = true;
            if self.busy & 1 << lane != 0 {
                self.end(lane);
            }
        }
    }

    /// Stops the search of `lane`.
    #[inline(always)]
    fn end(&mut self, lane: usize) {
        for member in members(self.team(lane)) {
            self.lanes[member].stack.clear();
            self.release(member);
        }
        if let Roots::Frontier(_) = self.plan.roots {
            self.roots = 0..0;
        }
    }

    /// The lanes that work on the same search as `lane`.
    #[inline(always)]
    fn team(&self, lane: usize) -> LaneSet {
        if !self.has_teams {
            return 1 << lane;
        }
        let is_member = |&other: &usize| self.lanes[other].search == self.lanes[lane].search;
        members(self.busy).filter(is_member).fold(0, |team, member| team | 1 << member)
    }

    /// Takes a lane off its search, whose work grows by the lane's rounds.
    #[inline(always)]
    fn release(&mut self, lane: usize) {
        let Lane { search, joined, .. } = self.lanes[lane];
        self.results.findings[search].effort.work += self.progress.rounds - joined;
        self.busy &= !(1 << lane);
    }
}

/// If the latest branch has two digits left for `cell`, gives each a branch of its own. Otherwise the
/// branch would spend a round on next to nothing, and then most likely guess at the same cell.
#[inline(always)]
fn split_pair<const N: usize>(stack: &mut VecDeque<Branch<N>>, cell: usize) {
    let Some(later) = stack.back_mut().filter(|it| it.node.0[cell].count_ones() == 2) else {
        return;
    };
    let mut sooner: Branch<N> = *later;
    sooner.node.0[cell] = lowest(later.node.0[cell]);
    later.node.0[cell] ^= sooner.node.0[cell];
    stack.push_back(sooner);
}

/// The candidates that each board has left when deductions find no more, or `None` if they find a
/// contradiction. A board with one to each cell is solved. The answer is the same on any back end.
pub(crate) fn candidates_left(
    backend: Backend,
    geometry: &Geometry,
    boards: &[Board],
) -> Vec<Option<u16>> {
    backend.run(Deduction { geometry, boards })
}

struct Deduction<'a> {
    geometry: &'a Geometry,
    boards: &'a [Board],
}

impl Kernel for Deduction<'_> {
    type Output = Vec<Option<u16>>;

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Self::Output {
        match self.geometry.as_plain() {
            Some(rules) => apart!(
                instructions,
                self.exhaust::<I, SMALL>(instructions, &mut Fixed::new(instructions, rules))
            ),
            None => apart!(instructions, {
                let sums: Option<Sums> = Sums::of(self.geometry, Reach::Units);
                let deducer = &mut Derived::new(instructions, self.geometry, sums.as_ref());
                (0..Vector::<I>::LANES).for_each(|lane| deducer.adopt(lane, self.geometry));
                self.exhaust::<I, LARGE>(instructions, deducer)
            }),
        }
    }
}

impl Deduction<'_> {
    #[inline(always)]
    fn exhaust<I: Instructions, const N: usize>(
        &self,
        instructions: I,
        deducer: &mut impl Deducer<I>,
    ) -> Vec<Option<u16>> {
        let mut left: Vec<Option<u16>> = vec![None; self.boards.len()];
        let lanes: usize = Vector::<I>::LANES;
        for (boards, left) in self.boards.chunks(lanes).zip(left.chunks_mut(lanes)) {
            for (lane, board) in boards.iter().enumerate() {
                deducer.set_node(lane, &Node::<N>::of_board(board));
            }
            let mut busy: LaneSet = Vector::<I>::ALL_LANES >> (lanes - boards.len());
            let mut progress: Progress<I> = Progress::new(instructions, 0);
            while busy != 0 {
                let ended = deducer.play(busy, &mut progress);
                let settled: LaneSet = (ended.solved | progress.stalled) & !ended.dead & busy;
                for lane in members(settled) {
                    left[lane] = Some(progress.candidates.lanes()[lane]);
                }
                busy &= !(settled | ended.dead);
            }
        }
        left
    }
}
