//! The reference: backtracking with naked singles, and nothing clever.

use super::finding::Finding;
use super::meter::{Meter, Stopped};
use super::node::{ALL_DIGITS, Digits, Node, lowest, members};
use super::settings::Goal;
use crate::geometry::{CELLS, Peers, Rules};
use crate::puzzle::Grid;

pub(super) fn search(
    start: &Node,
    rules: Rules,
    goal: Goal,
    meter: &mut Meter,
    finding: &mut Finding,
) -> Result<(), Stopped> {
    let mut search = Search { peers: rules.peers(), meter };
    let (mut root, mut clues) = (*start, Vec::with_capacity(CELLS));
    for cell in (0..CELLS).filter(|&cell| start.0[cell].is_power_of_two()) {
        root.0[cell] = ALL_DIGITS;
        clues.push(cell);
    }
    if !clues.iter().all(|&cell| search.place(&mut root, cell, start.0[cell])) {
        return Ok(());
    }
    search.visit(&root, goal.limit(), finding)?;
    if goal == Goal::Verdict && finding.solutions > 1 {
        finding.solution = search.smallest(root)?;
    }
    Ok(())
}

struct Search<'a, 'm> {
    peers: &'a Peers,
    meter: &'a mut Meter<'m>,
}

impl Search<'_, '_> {
    /// Places a digit, and every naked single that follows. Returns `false` on a contradiction.
    fn place(&self, node: &mut Node, cell: usize, digit: Digits) -> bool {
        if node.0[cell] & digit == 0 {
            return false;
        }
        node.0[cell] = digit;
        self.peers[cell].iter().all(|&peer| {
            if node.0[peer] & digit == 0 {
                return true;
            }
            node.0[peer] ^= digit;
            let left = node.0[peer];
            left != lowest(left) || self.place(node, peer, left)
        })
    }

    /// Adds the solutions below `node` to `finding`, until it has `limit`.
    fn visit(&mut self, node: &Node, limit: u64, finding: &mut Finding) -> Result<(), Stopped> {
        let Some(cell) = node.open_cells().min_by_key(|&cell| node.0[cell].count_ones()) else {
            finding.add_solution(node.placed());
            return Ok(());
        };
        for bit in members(node.0[cell]) {
            let mut child = *node;
            if finding.solutions < limit {
                self.meter.count_guess()?;
                if self.place(&mut child, cell, 1 << bit) {
                    self.visit(&child, limit, finding)?;
                }
            }
        }
        Ok(())
    }

    /// Gives each cell of a solvable node in turn the lowest digit that leaves it solvable.
    fn smallest(&mut self, mut node: Node) -> Result<Grid, Stopped> {
        for cell in 0..CELLS {
            for bit in members(node.0[cell]) {
                let (mut child, mut below) = (node, Finding::NOTHING);
                if self.place(&mut child, cell, 1 << bit) {
                    self.visit(&child, 1, &mut below)?;
                }
                if below.solutions > 0 {
                    node = child;
                    break;
                }
            }
        }
        Ok(node.placed())
    }
}
