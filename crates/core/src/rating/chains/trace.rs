//! The singles that follow from an assumption.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::rating::deduction::Logic;
use crate::rating::position::{Fact, Group, MARKS, Mark, MarkTable, Nine, bits, cells, count};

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
