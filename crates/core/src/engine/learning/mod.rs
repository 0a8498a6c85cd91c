//! A search that learns from its contradictions.
//!
//! Some sparse grids have no solution, or a vast subtree without one, for a reason that involves
//! only a few cells. Plain backtracking finds that reason again under every unrelated guess, a
//! million times over. Conflict-driven clause learning finds it once. Sudoku's [`groups`] are
//! built in, and not written as clauses. A cage is written as clauses only as they are needed.

mod groups;
mod trail;

use std::cmp::Reverse;
use std::sync::Arc;
use std::task::Poll;

use groups::{Groups, leftovers};
use trail::{Reason, Trail};

use super::clock::{Meter, Stopped};
use super::node::{Digits, Node, Solution, members};
use super::sums::left_by_cage;
use crate::geometry::{Cage, Geometry};

pub(super) use trail::Literal;

/// How much more each contradiction counts than the one before, in choosing where to guess.
const RECENCY: f64 = 1.05;

/// Activities are scaled down long before they could overflow.
const RESCALE_ABOVE: f64 = 1e100;

/// A guess here takes about as long as this many rounds take a lane.
const WORK_A_GUESS: u64 = 32;

/// With more literals than this in its clauses, the search forgets half. That bounds its memory,
/// and the time that it spends on visiting clauses.
const MOST_LITERALS: usize = 1 << 18;

#[derive(Clone)]
pub(crate) struct Learner {
    geometry: Geometry,
    groups: Arc<Groups>,
    trail: Trail,
    /// How much of the trail has been propagated.
    propagated: usize,
    /// For each group, the members that propagation has not yet seen ruled out.
    remaining: Vec<u8>,
    /// The first two literals of each are the watched ones.
    clauses: Vec<Vec<Literal>>,
    /// The lasting requirements, which stand among the clauses too.
    required: Vec<Vec<Literal>>,
    /// The literals in all clauses.
    literals: usize,
    /// For each literal, the clauses to visit when it becomes false.
    watchers: Vec<Vec<u32>>,
    /// How much each placement has had to do with recent contradictions.
    activity: Vec<f64>,
    increment: f64,
    refuted: bool,
}

impl Learner {
    pub(crate) fn new<const N: usize>(root: &Node<N>, geometry: &Geometry) -> Self {
        let groups: Arc<Groups> = Groups::of(geometry);
        let (side, placements) = (groups.side, groups.placements());
        let mut trail = Trail::new(placements);
        for placement in 0..placements {
            if root.0[placement / side] & 1 << (placement % side) == 0 {
                trail.push(!Literal::making(placement), Reason::None);
            }
        }
        let mut learner = Self {
            geometry: geometry.clone(),
            trail,
            propagated: 0,
            remaining: vec![side as u8; groups.count()],
            groups,
            clauses: Vec::new(),
            required: Vec::new(),
            literals: 0,
            watchers: vec![Vec::new(); 2 * placements],
            activity: vec![0.0; placements],
            increment: 1.0,
            refuted: false,
        };
        for [inside, outside] in geometry.regions().into_iter().flat_map(leftovers) {
            learner.require_digits_among(&inside, &outside);
            learner.require_digits_among(&outside, &inside);
        }
        learner
    }

    /// Requires that the digit of each of `cells` also stands in one of `others`.
    fn require_digits_among(&mut self, cells: &[usize], others: &[usize]) {
        for digit in 1..=self.groups.side as u8 {
            for &cell in cells {
                let elsewhere = others.iter().map(|&other| self.placing(other, digit));
                self.add_clause(elsewhere.chain([!self.placing(cell, digit)]).collect());
            }
        }
    }

    /// The claim that `cell` holds `digit`.
    pub(crate) fn placing(&self, cell: usize, digit: u8) -> Literal {
        Literal::making(cell * self.groups.side + usize::from(digit) - 1)
    }

    /// Adds a lasting requirement.
    pub(crate) fn require_one_of(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.rewind(0);
        let clause: Vec<Literal> = literals.into_iter().collect();
        self.required.push(clause.clone());
        self.add_clause(clause);
    }

    /// No guess may be in force.
    fn add_clause(&mut self, mut clause: Vec<Literal>) {
        clause.retain(|&literal| !self.trail.is_true(!literal));
        match clause[..] {
            [] => self.refuted = true,
            [only] => self.refuted |= self.trail.force(only, Reason::None).is_err(),
            _ => _ = self.watch(clause),
        }
    }

    /// Looks for a solution in which `assumption` holds, for up to `patience` contradictions. What
    /// it learns holds without the assumption too.
    pub(crate) fn solve<const N: usize>(
        &mut self,
        assumption: Option<Literal>,
        mut patience: u64,
        meter: &mut Meter,
    ) -> Result<Poll<Option<Solution<N>>>, Stopped> {
        self.rewind(0);
        while !self.refuted {
            if let Err(contradiction) = self.propagate().and_then(|()| self.apply_cages()) {
                self.learn(contradiction);
                patience = patience.saturating_sub(1);
                continue;
            }
            if self.propagated < self.trail.literals.len() {
                meter.count(0, WORK_A_GUESS)?;
                continue;
            }
            if self.literals > MOST_LITERALS {
                self.forget();
                continue;
            }
            let guess = match assumption {
                Some(assumed) if self.trail.is_true(!assumed) => break,
                _ if patience == 0 => return Ok(Poll::Pending),
                Some(assumed) if self.trail.is_open(assumed) => assumed,
                _ => match self.most_active() {
                    Some(literal) => literal,
                    None => return Ok(Poll::Ready(Some(self.trail.to_solution(self.groups.side)))),
                },
            };
            meter.count(1, WORK_A_GUESS)?;
            self.trail.guess(guess);
        }
        Ok(Poll::Ready(None))
    }

    /// Starts over with the lasting requirements, and the shortest of the other clauses.
    fn forget(&mut self) {
        self.rewind(0);
        let mut learned: Vec<Vec<Literal>> = std::mem::take(&mut self.clauses);
        learned.sort_by_key(Vec::len);
        self.watchers.iter_mut().for_each(Vec::clear);
        self.literals = 0;
        for clause in self.required.clone() {
            self.add_clause(clause);
        }
        for clause in learned {
            if self.literals < MOST_LITERALS / 2 {
                self.add_clause(clause);
            }
        }
    }

    /// The open placement with the most activity; among equals, the first.
    fn most_active(&self) -> Option<Literal> {
        let mut best: (f64, Option<Literal>) = (-1.0, None);
        for (placement, &activity) in self.activity.iter().enumerate() {
            if activity > best.0 && self.trail.is_open(Literal::making(placement)) {
                best = (activity, Some(Literal::making(placement)));
            }
        }
        best.1
    }

    fn propagate(&mut self) -> Result<(), Reason> {
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            if literal.is_positive() {
                self.exclude_rivals(literal)?;
            } else {
                self.force_last_members(literal)?;
            }
            self.visit_watchers(!literal)?;
        }
        Ok(())
    }

    /// Rules out what the first cage that has anything to say does not allow.
    fn apply_cages(&mut self) -> Result<(), Reason> {
        let Some(cages) = self.geometry.cages().cloned() else { return Ok(()) };
        for cage in cages.iter() {
            let left: Vec<(usize, Digits)> =
                left_by_cage(self.geometry.size(), cage, |cell| self.candidates(cell)).collect();
            for (cell, digits) in left {
                for bit in members(self.candidates(cell) & !digits) {
                    self.rule_out_by(cage, cell, bit as u8 + 1)?;
                }
            }
            if self.propagated < self.trail.literals.len() {
                break;
            }
        }
        Ok(())
    }

    fn candidates(&self, cell: usize) -> Digits {
        let is_left = |&bit: &u8| !self.trail.is_true(!self.placing(cell, bit + 1));
        (0..self.groups.side as u8).filter(is_left).map(|bit| 1 << bit).sum()
    }

    /// Learns that `cell` cannot hold `digit` while the other cells of `cage` are as they are.
    fn rule_out_by(&mut self, cage: &Cage, cell: usize, digit: u8) -> Result<(), Reason> {
        let mut clause: Vec<Literal> = vec![!self.placing(cell, digit)];
        for other in cage.indices().iter().map(|&it| usize::from(it)).filter(|&it| it != cell) {
            let placements = (1..=self.groups.side as u8).map(|digit| self.placing(other, digit));
            match placements.clone().find(|&it| self.trail.is_true(it)) {
                Some(made) => clause.push(!made),
                None => clause.extend(placements.filter(|&it| self.trail.is_true(!it))),
            }
        }
        clause[1..].sort_by_key(|&literal| Reverse(self.trail.depth_of(literal)));
        let forced: Literal = clause[0];
        // What follows before any guess needs no reason.
        let reason = if self.trail.depth() == 0 || clause.len() == 1 {
            Reason::None
        } else {
            self.watch(clause)
        };
        self.trail.force(forced, reason)
    }

    fn exclude_rivals(&mut self, made: Literal) -> Result<(), Reason> {
        for &rival in &self.groups.rivals[made.placement()] {
            self.trail.force(!rival, Reason::Exclusion([!rival, !made]))?;
        }
        Ok(())
    }

    /// Naked and hidden singles.
    fn force_last_members(&mut self, ruled_out: Literal) -> Result<(), Reason> {
        let groups: &[u16] = &self.groups.of_placement[ruled_out.placement()];
        // All counts change before any early return, because `rewind` restores them all.
        for &group in groups {
            self.remaining[usize::from(group)] -= 1;
        }
        for &group in groups.iter().filter(|&&group| self.remaining[usize::from(group)] <= 1) {
            let members: &[Literal] = self.groups.members(group);
            let last = members.iter().find(|&&member| !self.trail.is_true(!member));
            self.trail.force(*last.ok_or(Reason::Group(group))?, Reason::Group(group))?;
        }
        Ok(())
    }

    fn visit_watchers(&mut self, falsified: Literal) -> Result<(), Reason> {
        let mut position = 0;
        while let Some(&number) = self.watchers[falsified.index()].get(position) {
            let clause: &mut [Literal] = &mut self.clauses[number as usize];
            if clause[0] == falsified {
                clause.swap(0, 1);
            }
            if !self.trail.is_true(clause[0]) {
                if let Some(spare) = (2..clause.len()).find(|&at| !self.trail.is_true(!clause[at]))
                {
                    clause.swap(1, spare);
                    self.watchers[falsified.index()].swap_remove(position);
                    self.watchers[clause[1].index()].push(number);
                    continue;
                }
                self.trail.force(clause[0], Reason::Learned(number))?;
            }
            position += 1;
        }
        Ok(())
    }

    /// Learns a clause from a contradiction, and jumps back to where that clause forces a literal.
    fn learn(&mut self, contradiction: Reason) {
        if self.trail.depth() == 0 {
            self.refuted = true;
            return;
        }
        let mut clause: Vec<Literal> = self.trace(contradiction);
        for literal in &clause {
            self.activity[literal.placement()] += self.increment;
        }
        self.increment *= RECENCY;
        if self.increment > RESCALE_ABOVE {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }

        clause.sort_by_key(|&literal| Reverse(self.trail.depth_of(literal)));
        let forced = clause[0];
        self.rewind(clause.get(1).map_or(0, |&second| self.trail.depth_of(second)));
        let reason = if clause.len() == 1 { Reason::None } else { self.watch(clause) };
        self.trail.push(forced, reason);
    }

    /// Replaces the literals of the latest guess by their reasons, until only one is left.
    fn trace(&mut self, contradiction: Reason) -> Vec<Literal> {
        let mut seen: Vec<bool> = vec![false; self.groups.placements()];
        let mut clause: Vec<Literal> = Vec::new();
        let (mut reason, mut unresolved) = (contradiction, 0_usize);
        let mut latest = self.trail.literals.iter().rev();
        loop {
            for &literal in self.clause(&reason) {
                let depth = self.trail.depth_of(literal);
                if depth > 0 && !std::mem::replace(&mut seen[literal.placement()], true) {
                    if depth == self.trail.depth() {
                        unresolved += 1;
                    } else {
                        clause.push(literal);
                    }
                }
            }
            let Some(&literal) = latest.find(|literal| seen[literal.placement()]) else { break };
            unresolved -= 1;
            if unresolved == 0 {
                clause.push(!literal);
                break;
            }
            self.activity[literal.placement()] += self.increment;
            reason = self.trail.reason_of(literal);
        }
        // One placement rules out many, so a clause is shorter in terms of the placements made.
        let mut shortened: Vec<Literal> = clause.pop().into_iter().collect();
        for literal in clause {
            let cause = match self.trail.reason_of(literal) {
                Reason::Exclusion([_, cause]) => cause,
                _ => literal,
            };
            if !shortened.contains(&cause) {
                shortened.push(cause);
            }
        }
        shortened
    }

    fn clause<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Exclusion(pair) => pair,
            Reason::Group(group) => self.groups.members(*group),
            Reason::Learned(number) => &self.clauses[*number as usize],
        }
    }

    fn watch(&mut self, clause: Vec<Literal>) -> Reason {
        let number = self.clauses.len() as u32;
        for watched in &clause[..2] {
            self.watchers[watched.index()].push(number);
        }
        self.literals += clause.len();
        self.clauses.push(clause);
        Reason::Learned(number)
    }

    fn rewind(&mut self, depth: usize) {
        let kept = self.trail.length_at(depth).min(self.propagated);
        for literal in &self.trail.literals[kept..self.propagated] {
            if !literal.is_positive() {
                for &group in &self.groups.of_placement[literal.placement()] {
                    self.remaining[usize::from(group)] += 1;
                }
            }
        }
        self.propagated = kept;
        self.trail.rewind(depth);
    }
}
