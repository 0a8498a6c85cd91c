//! Digits that a node does not tell apart, such as those that no clue has.
//!
//! Swapping two of them turns one solution into another. With nine such digits, a search that finds
//! no solution would visit each dead end 9! times. It is enough to look where they ascend along the
//! first row, and the smallest solution is always there.

use super::learning::{Learner, Literal};
use super::node::{Digits, Node, Solution, members};
use crate::geometry::Size;

/// Two or more digits that are candidates in exactly the same cells.
pub(super) struct Interchangeable {
    digits: Digits,
    /// The cells of the first row that have them.
    cells: Vec<usize>,
}

impl Interchangeable {
    /// The largest such set in `node`, if there is one.
    pub(super) fn find<const N: usize>(node: &Node<N>, size: Size) -> Option<Self> {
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
    pub(super) fn narrow<const N: usize>(&self, node: &mut Node<N>) {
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
    pub(super) fn order(&self, learner: &mut Learner) {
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
    pub(super) fn swapped<const N: usize>(&self, solution: &Solution<N>) -> Solution<N> {
        let pair: Vec<u8> = members(self.digits).take(2).map(|bit| bit as u8 + 1).collect();
        Solution(solution.0.map(|it| if pair.contains(&it) { pair[0] + pair[1] - it } else { it }))
    }
}
