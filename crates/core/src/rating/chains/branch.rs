//! All that follows from an assumption, and what each fact of it rests on.

use std::cell::OnceCell;
use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::rating::deduction::{Deduction, Effect, Logic};
use crate::rating::position::{
    Fact, Group, MARKS, Mark, MarkTable, Marks, Nine, bits, cells, count,
};

/// The deductions that a branch may make when its singles run out. They are called *leaps*.
pub trait Nesting {
    /// The leaps that a branch with this logic has in `table`, from the cheapest.
    fn leaps(&self, table: &MarkTable, logic: Logic) -> Vec<Deduction>;

    /// The marks whose absence from `table`, if they are absent, the leap relies on.
    fn support(&self, table: &MarkTable, leap: &Deduction) -> Marks;

    fn is_stopped(&self) -> bool;
}

struct Leap {
    deduction: Deduction,
    /// The index of the position in which it was found.
    stage: usize,
    /// Few leaps matter in the end, so the nodes that one rests on are worked out on demand.
    parents: OnceCell<Vec<usize>>,
}

pub struct Branch<'a> {
    start: &'a MarkTable<'a>,
    nesting: &'a dyn Nesting,
    pub(super) trace: Trace,
    stages: Vec<MarkTable<'a>>,
    leaps: Vec<Leap>,
}

impl<'a> Branch<'a> {
    /// Follows `assumption` until it gives a contradiction or nothing more. If `logic` nests
    /// patterns, `start` has none of them, as they would have been taken first.
    pub fn grow(
        start: &'a MarkTable<'a>,
        assumption: Fact,
        logic: Logic,
        nesting: &'a dyn Nesting,
    ) -> Self {
        let trace = Trace::new(assumption, start, logic);
        let mut branch = Self { start, nesting, trace, stages: Vec::new(), leaps: Vec::new() };
        let mut table = start.fork();
        while branch.trace.spread(&mut table, logic).is_continue() {
            let leaps = nesting.leaps(&table, logic);
            if leaps.is_empty() || branch.take(leaps, &table).is_break() {
                break;
            }
        }
        branch
    }

    fn take(&mut self, leaps: Vec<Deduction>, table: &MarkTable<'a>) -> ControlFlow<()> {
        let stage = self.stages.len();
        self.stages.push(table.clone());
        for deduction in leaps {
            let victims = match deduction.effect {
                Effect::Remove(marks) => marks,
                Effect::Place(mark) => {
                    Marks::product(1 << mark.cell(), table.digits[mark.cell()]) - mark.into()
                }
            };
            let (cause, known) = (Cause::Leap(self.leaps.len() as u16), self.trace.nodes.len());
            let flow = victims.iter().try_for_each(|mark| self.trace.add(mark.off(), cause, 1));
            if self.trace.nodes.len() > known {
                self.leaps.push(Leap { deduction, stage, parents: OnceCell::new() });
            }
            flow?;
        }
        ControlFlow::Continue(())
    }

    pub fn fact(&self, node: usize) -> Fact {
        self.trace.nodes[node].fact
    }

    /// The leap that gave a node, if one did, and the position in which it was found.
    pub fn leap(&self, node: usize) -> Option<(&Deduction, &MarkTable<'a>)> {
        let Cause::Leap(index) = self.trace.nodes[node].cause else { return None };
        let leap = &self.leaps[usize::from(index)];
        Some((&leap.deduction, &self.stages[leap.stage]))
    }

    /// Visits the earlier nodes from which `node` follows.
    #[inline]
    pub fn for_each_parent(&self, node: usize, mut visit: impl FnMut(usize)) {
        let own = self.fact(node).mark;
        match self.trace.nodes[node].cause {
            Cause::Assumed => {}
            Cause::Rival(parent) => visit(parent.into()),
            Cause::LastOf(group) => {
                let others = self.start.members(group).filter(|&mark| mark != own);
                others.filter_map(|mark| self.trace.about(mark)).for_each(visit);
            }
            Cause::Leap(index) => {
                let Leap { deduction, stage, parents } = &self.leaps[usize::from(index)];
                let parents = parents.get_or_init(|| {
                    let table = &self.stages[*stage];
                    let gone =
                        self.nesting.support(table, deduction) & (self.start.marks - table.marks);
                    gone.iter().filter_map(|mark| self.trace.about(mark)).collect()
                });
                parents.iter().copied().for_each(visit);
            }
        }
    }

    /// `node` and all that it rests on, from the latest to the earliest.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        // Each mark has at most one node, but for the one of a contradiction.
        let mut pending = [0_u64; (MARKS + 1).div_ceil(64)];
        let mut word = node / 64;
        pending[word] = 1 << (node % 64);
        iter::from_fn(move || {
            while pending[word] == 0 {
                word = word.checked_sub(1)?;
            }
            let node = word * 64 + pending[word].ilog2() as usize;
            pending[word] ^= 1 << (node % 64);
            self.for_each_parent(node, |parent| pending[parent / 64] |= 1 << (parent % 64));
            Some(node)
        })
    }

    /// Adds the marks whose absence `node` relies on, as [`Nesting::support`] has them.
    pub fn add_support(&self, node: usize, support: &mut Marks) {
        for node in self.ancestors(node) {
            if let Cause::LastOf(group) = self.trace.nodes[node].cause {
                self.start.add_group(group, support);
            } else if let Some((leap, table)) = self.leap(node) {
                *support = *support | self.nesting.support(table, leap);
            }
        }
    }
}

/// The complexity of an argument that ends in these nodes, unless it is above `limit`: the
/// ancestors of each, and once each the complexity of the chains nested in them.
pub fn complexity(ends: &[(&Branch, usize)], limit: usize) -> Option<usize> {
    let least = ends.iter().map(|&(branch, node)| usize::from(branch.trace.nodes[node].depth));
    if least.sum::<usize>() > limit {
        return None;
    }
    let (mut total, mut nested) = (0, Vec::new());
    for &(branch, end) in ends {
        for node in branch.ancestors(end) {
            total += 1;
            if let Some((leap, _)) = branch.leap(node)
                && leap.complexity > 0
                && !nested.contains(&(leap.complexity, &leap.reason))
            {
                nested.push((leap.complexity, &leap.reason));
                total += leap.complexity;
            }
            if total > limit {
                return None;
            }
        }
    }
    Some(total)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Assumed,
    /// The node with this index is on, and rules this one out.
    Rival(u16),
    /// The rest of this group is off.
    LastOf(Group),
    /// The leap with this index removed it.
    Leap(u16),
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub fact: Fact,
    pub cause: Cause,
    /// The number of facts on one path from the assumption, and so the least complexity.
    pub depth: u16,
}

/// Facts in the order in which they were reached: breadth first, so each keeps its earliest cause.
/// It ends at the first fact that contradicts an earlier one.
pub struct Trace {
    pub nodes: Vec<Node>,
    /// For each mark, one more than the index of its first node, or 0. Boxed, as traces move.
    numbers: Box<[u16; MARKS]>,
    /// The number of nodes whose consequences have been drawn.
    followed: usize,
    is_contradictory: bool,
}

impl Trace {
    pub fn new(assumption: Fact, table: &MarkTable, logic: Logic) -> Self {
        /// Enough for most traces, so that the list seldom moves.
        const ROOM: usize = 96;
        let (nodes, numbers) = (Vec::with_capacity(ROOM), Box::new([0; MARKS]));
        let mut trace = Self { nodes, numbers, followed: 0, is_contradictory: false };
        let _ = trace.add(assumption, Cause::Assumed, 1);
        if assumption.is_on {
            let _ = trace.follow_on(0, table, logic);
        }
        trace
    }

    /// The index of the first node about `mark`.
    #[inline]
    pub fn about(&self, mark: Mark) -> Option<usize> {
        usize::from(self.numbers[mark.index()]).checked_sub(1)
    }

    /// The index of the node that has `fact`, unless that is the contradiction.
    #[inline]
    pub fn find(&self, fact: Fact) -> Option<usize> {
        self.about(fact.mark).filter(|&index| self.nodes[index].fact.is_on == fact.is_on)
    }

    /// The indices of two nodes that contradict each other.
    pub fn contradiction(&self) -> Option<[usize; 2]> {
        let last = self.nodes.last().filter(|_| self.is_contradictory)?;
        Some([self.about(last.fact.mark)?, self.nodes.len() - 1])
    }

    /// Records `fact` if it is new, and breaks if it is a contradiction.
    #[inline(always)]
    pub fn add(&mut self, fact: Fact, cause: Cause, depth: u16) -> ControlFlow<()> {
        match self.about(fact.mark) {
            Some(known) if self.nodes[known].fact.is_on == fact.is_on => Continue(()),
            Some(_) => {
                self.nodes.push(Node { fact, cause, depth });
                self.is_contradictory = true;
                Break(())
            }
            None => {
                self.nodes.push(Node { fact, cause, depth });
                self.numbers[fact.mark.index()] = self.nodes.len() as u16;
                Continue(())
            }
        }
    }

    /// Draws all consequences. Unless the logic is static, marks that are off leave `table`.
    pub fn spread(&mut self, table: &mut MarkTable, logic: Logic) -> ControlFlow<()> {
        while let Some(&node) = self.nodes.get(self.followed) {
            self.followed += 1;
            if !node.fact.is_on {
                let first_new = self.nodes.len();
                self.follow_off(node, table, logic)?;
                for index in first_new..self.nodes.len() {
                    self.follow_on(index, table, logic)?;
                }
            }
        }
        Continue(())
    }

    fn follow_on(&mut self, index: usize, table: &MarkTable, logic: Logic) -> ControlFlow<()> {
        let Node { fact: Fact { mark, .. }, depth, .. } = self.nodes[index];
        let (cell, digit, cause) = (mark.cell(), mark.digit(), Cause::Rival(index as u16));
        if logic != Logic::Nishio {
            for other in bits(table.digits[cell] & !(1 << digit)) {
                self.add(Mark::new(cell, other).off(), cause, depth + 1)?;
            }
        }
        for peer in cells(table.marks[digit] & table.topology.peers[cell]) {
            self.add(Mark::new(peer, digit).off(), cause, depth + 1)?;
        }
        Continue(())
    }

    #[inline]
    fn follow_off(&mut self, node: Node, table: &mut MarkTable, logic: Logic) -> ControlFlow<()> {
        let (cell, digit, depth) = (node.fact.mark.cell(), node.fact.mark.digit(), node.depth + 1);
        let last = |left: Nine| (count(left) == 1).then(|| left.trailing_zeros() as usize);
        if logic != Logic::Static {
            table.remove(node.fact.mark);
        }
        if logic != Logic::Nishio
            && let Some(other) = last(table.digits[cell] & !(1 << digit))
        {
            self.add(Mark::new(cell, other).on(), Cause::LastOf(Group::cell(cell)), depth)?;
        }
        for home in &table.topology.homes[cell] {
            if let Some(spot) = last(table.spots[home.unit][digit] & !home.spot) {
                let mark = Mark::new(table.topology.cell(home.unit, spot), digit);
                self.add(mark.on(), Cause::LastOf(Group::unit(home.unit, digit)), depth)?;
            }
        }
        Continue(())
    }
}
