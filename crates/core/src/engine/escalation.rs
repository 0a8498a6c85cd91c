//! The defence against heavy tails, for the searches that use up their budget in the lanes.
//!
//! The [`learning`](super::learning) search is quick where a small reason rules out a vast subtree.
//! Where there is no such reason, the lanes are a hundred times quicker. Nothing tells the two
//! cases apart in advance, so the two take turns on each question, with growing and equal shares
//! of time.

use std::task::Poll;
use std::time::Duration;

use super::clock::{Meter, Stopped};
use super::finding::Finding;
use super::learning::{Learner, Literal};
use super::node::{Branch, Digits, Node, Solution, members};
use super::plan::{Plan, Roots, Searcher};
use super::settings::Goal;
use crate::geometry::Size;

/// The contradictions in the learning search's first turn.
const FIRST_TURN: u64 = 16;

/// Turns stop growing here.
const LONGEST_TURN: u64 = 512;

/// The lanes make about this many guesses in the time that one contradiction takes.
const GUESSES_A_CONTRADICTION: u64 = 48;

/// The learning search knows none of the sums that follow from cages, so it gets less of their time.
const KILLER_GUESSES_A_CONTRADICTION: u64 = 256;

/// A guess keeps a lane busy for about this many rounds. An unfinished search is charged for its
/// budget at this rate, because its true rounds depend on the number of lanes.
pub(super) const WORK_A_GUESS: u64 = 3;

/// Setting up a learning search takes about as long as this many rounds take a lane.
const WORK_TO_START: u64 = 512;

/// Starts over on `root`, and finds up to two solutions. The time that is `spent` already counts
/// towards the timeout, but is not in the finding.
pub(super) fn escalate<const N: usize>(
    searcher: Searcher<'_>,
    root: &Node<N>,
    goal: Goal,
    spent: Duration,
) -> Finding<N> {
    let time_left = searcher.settings.timeout.saturating_sub(spent);
    Meter::measure(searcher.settings, time_left, |meter, finding| {
        meter.count(0, WORK_TO_START)?;
        Escalation { searcher, meter }.search(root, goal, finding)
    })
}

/// The lanes' side of a question: a search that goes on from turn to turn.
struct Walk<const N: usize> {
    frontier: Vec<Branch<N>>,
    /// It ends at this many solutions.
    limit: u64,
    solutions: u64,
    /// The first of them.
    found: Option<Solution<N>>,
    guesses: u64,
    /// The guesses that its turns have allowed. The lanes overshoot this by a few.
    allowed: u64,
}

impl<const N: usize> Walk<N> {
    fn new(root: &Node<N>, limit: u64) -> Self {
        let frontier = vec![Branch::new(*root)];
        Self { frontier, limit, solutions: 0, found: None, guesses: 0, allowed: 0 }
    }
}

struct Escalation<'a, 'm> {
    searcher: Searcher<'a>,
    meter: &'a mut Meter<'m>,
}

impl Escalation<'_, '_> {
    fn search<const N: usize>(
        &mut self,
        root: &Node<N>,
        goal: Goal,
        finding: &mut Finding<N>,
    ) -> Result<(), Stopped> {
        let (mut root, geometry) = (*root, self.searcher.geometry());
        let interchangeable =
            Interchangeable::find(&root, geometry.size()).filter(|_| geometry.allows_relabelling());
        interchangeable.iter().for_each(|digits| digits.narrow(&mut root));
        let mut learner = Learner::new(&root, geometry);
        interchangeable.iter().for_each(|digits| digits.order(&mut learner));

        // One walk serves both questions, and does not stop at its first solution: when it meets
        // that depends on the number of lanes, and so would the work.
        let mut walk =
            Walk::new(&root, if interchangeable.is_some() { 1 } else { goal.limit().min(2) });
        let first = match self.ask(&mut learner, None, &mut walk)? {
            Poll::Ready(answer) => answer,
            Poll::Pending => walk.found,
        };
        let Some(first) = first else { return Ok(()) };
        finding.add_solution(first);
        if goal.limit() == 1 {
            return Ok(());
        }

        let another: Option<Solution<N>> = match interchangeable {
            Some(digits) => Some(digits.swapped(&first)),
            None => self.another(learner.clone(), &first, &mut walk)?,
        };
        let Some(another) = another else { return Ok(()) };
        finding.add_solution(another);
        if goal == Goal::Verdict {
            finding.solution = self.smallest(learner, root, first.min(another))?;
            finding.is_ascending = true;
        }
        Ok(())
    }

    /// A solution that differs from `first`. `walk` is the search for two.
    fn another<const N: usize>(
        &mut self,
        mut learner: Learner,
        first: &Solution<N>,
        walk: &mut Walk<N>,
    ) -> Result<Option<Solution<N>>, Stopped> {
        let differences: Vec<Literal> =
            (0..self.cells()).map(|cell| !learner.placing(cell, first.0[cell])).collect();
        learner.require_one_of(differences);
        Ok(match self.ask(&mut learner, None, walk)? {
            Poll::Ready(answer) => answer,
            Poll::Pending => walk.found.filter(|_| walk.solutions == 2),
        })
    }

    fn cells(&self) -> usize {
        self.searcher.geometry().size().cells()
    }

    /// Fixes each cell in turn at the lowest digit with which there is still a solution.
    fn smallest<const N: usize>(
        &mut self,
        mut learner: Learner,
        mut node: Node<N>,
        mut best: Solution<N>,
    ) -> Result<Solution<N>, Stopped> {
        for cell in 0..self.cells() {
            let candidates = node.0[cell];
            for digit in (1..best.0[cell]).filter(|digit| candidates >> (digit - 1) & 1 == 1) {
                node.0[cell] = 1 << (digit - 1);
                let (placement, mut walk) = (learner.placing(cell, digit), Walk::new(&node, 1));
                let smaller = match self.ask(&mut learner, Some(placement), &mut walk)? {
                    Poll::Ready(answer) => answer,
                    Poll::Pending => walk.found,
                };
                if let Some(smaller) = smaller {
                    best = smaller;
                    break;
                }
            }
            node.0[cell] = 1 << (best.0[cell] - 1);
            learner.require_one_of([learner.placing(cell, best.0[cell])]);
        }
        Ok(best)
    }

    /// Asks `learner` for a solution under `assumption`, in turns with `walk`. The answer is still
    /// pending if the walk ends first.
    fn ask<const N: usize>(
        &mut self,
        learner: &mut Learner,
        assumption: Option<Literal>,
        walk: &mut Walk<N>,
    ) -> Result<Poll<Option<Solution<N>>>, Stopped> {
        let mut turn = FIRST_TURN;
        let has_cages: bool = self.searcher.geometry().cages().is_some();
        let share: u64 =
            if has_cages { KILLER_GUESSES_A_CONTRADICTION } else { GUESSES_A_CONTRADICTION };
        while !walk.frontier.is_empty() {
            if let answer @ Poll::Ready(_) = learner.solve(assumption, turn, self.meter)? {
                return Ok(answer);
            }
            self.advance(walk, turn * share)?;
            turn = LONGEST_TURN.min(turn + turn / 2);
        }
        Ok(Poll::Pending)
    }

    fn advance<const N: usize>(&mut self, walk: &mut Walk<N>, budget: u64) -> Result<(), Stopped> {
        let charged = walk.allowed;
        walk.allowed += budget;
        let (roots, wanted) = (Roots::Frontier(&walk.frontier), walk.limit - walk.solutions);
        let plan = Plan::new(self.searcher, roots, wanted, walk.allowed - walk.guesses);
        let (finding, frontier) = Plan { timeout: self.meter.time_left(), ..plan }.run().only();
        walk.frontier = frontier;
        walk.found = walk.found.or((finding.solutions > 0).then_some(finding.solution));
        walk.solutions += finding.solutions;
        walk.guesses += finding.effort.guesses;
        let work = (walk.guesses.min(walk.allowed) - charged) * WORK_A_GUESS;
        self.meter.count(finding.effort.guesses, work)?;
        if finding.timed_out { Err(Stopped) } else { Ok(()) }
    }
}

/// Two or more digits that are candidates in exactly the same cells, such as those that no clue has.
///
/// Swapping two of them turns one solution into another. With nine such digits, a search that finds
/// no solution would visit each dead end 9! times. It is enough to look where they ascend along the
/// first row, and the smallest solution is always there.
struct Interchangeable {
    digits: Digits,
    /// The cells of the first row that have them.
    cells: Vec<usize>,
}

impl Interchangeable {
    /// The largest such set in `node`, if there is one.
    fn find<const N: usize>(node: &Node<N>, size: Size) -> Option<Self> {
        let like = |bit: usize| {
            let agreeing = |&set: &Digits| if set >> bit & 1 == 1 { set } else { !set };
            node.0.iter().map(agreeing).fold(Digits::MAX >> (16 - size.side()), |all, it| all & it)
        };
        let digits: Digits = (0..size.side()).map(like).max_by_key(|set| set.count_ones())?;
        let cells: Vec<usize> =
            (0..size.side()).filter(|&cell| node.0[cell] & digits != 0).collect();
        (digits.count_ones() > 1).then_some(Self { digits, cells })
    }

    /// Leaves each digit only where the lower ones fit before it, and the higher ones after it.
    fn narrow<const N: usize>(&self, node: &mut Node<N>) {
        let count: usize = self.digits.count_ones() as usize;
        for (rank, bit) in members(self.digits).enumerate() {
            for (before, &cell) in self.cells.iter().enumerate() {
                if before < rank || self.cells.len() - before < count - rank {
                    node.0[cell] &= !(1 << bit);
                }
            }
        }
    }

    /// Requires of `learner` that each digit has the one below it somewhere to its left.
    fn order(&self, learner: &mut Learner) {
        let digits: Vec<u8> = members(self.digits).map(|bit| bit as u8 + 1).collect();
        for (&lower, &higher) in digits.iter().zip(&digits[1..]) {
            for (before, &cell) in self.cells.iter().enumerate() {
                let earlier = self.cells[..before].iter().map(|&left| learner.placing(left, lower));
                let clause: Vec<Literal> =
                    earlier.chain([!learner.placing(cell, higher)]).collect();
                learner.require_one_of(clause);
            }
        }
    }

    /// Another solution, with the two lowest digits swapped.
    fn swapped<const N: usize>(&self, solution: &Solution<N>) -> Solution<N> {
        let pair: Vec<u8> = members(self.digits).take(2).map(|bit| bit as u8 + 1).collect();
        Solution(solution.0.map(|it| if pair.contains(&it) { pair[0] + pair[1] - it } else { it }))
    }
}
