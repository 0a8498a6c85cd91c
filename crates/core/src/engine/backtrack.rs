//! The baseline: fill the first blank cell with each digit that fits, ascending. No propagation.

use super::finding::Finding;
use super::meter::{Meter, Stopped};
use super::node::Node;
use super::settings::Goal;
use crate::geometry::{Peers, Rules};
use crate::puzzle::Grid;

/// Meets solutions in ascending order.
pub(super) fn search(
    root: &Node,
    rules: Rules,
    goal: Goal,
    meter: &mut Meter,
    finding: &mut Finding,
) -> Result<(), Stopped> {
    let grid = root.placed();
    if !grid.is_valid(rules) {
        return Ok(());
    }
    Search { root, grid, peers: rules.peers(), limit: goal.limit(), meter, finding }.fill(0)
}

struct Search<'a, 'm> {
    root: &'a Node,
    grid: Grid,
    peers: &'a Peers,
    limit: u64,
    meter: &'a mut Meter<'m>,
    finding: &'a mut Finding,
}

impl Search<'_, '_> {
    fn fill(&mut self, from: usize) -> Result<(), Stopped> {
        let Some(offset) = self.grid.0[from..].iter().position(|&digit| digit == 0) else {
            self.finding.add_solution(self.grid);
            return Ok(());
        };
        let cell = from + offset;
        for digit in 1..=9 {
            if self.finding.solutions < self.limit
                && self.peers[cell].iter().all(|&peer| self.grid.0[peer] != digit)
                && self.root.allows(cell, digit)
            {
                self.meter.count_guess()?;
                self.grid.0[cell] = digit;
                self.fill(cell + 1)?;
            }
        }
        self.grid.0[cell] = 0;
        Ok(())
    }
}
