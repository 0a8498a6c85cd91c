//! All that follows from an assumption, and what each fact of it rests on.

use std::cell::OnceCell;
use std::iter;
use std::ops::ControlFlow;

use super::trace::{Cause, Trace};
use crate::rating::deduction::{Deduction, Effect, Logic};
use crate::rating::position::{Fact, MARKS, MarkTable, Marks};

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
