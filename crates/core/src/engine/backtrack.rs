//! The baseline: fill the first blank cell with each digit that fits, ascending. No propagation.

use super::finding::Finding;
use super::meter::{Meter, Stopped};
use super::node::{Node, Solution};
use super::peers::peers;
use super::settings::Goal;
use crate::geometry::Geometry;
use crate::puzzle::DigitSet;

/// Meets solutions in ascending order.
pub(super) fn search<const N: usize>(
    root: &Node<N>,
    geometry: &Geometry,
    goal: Goal,
    meter: &mut Meter,
    finding: &mut Finding<N>,
) -> Result<(), Stopped> {
    let peers: &[Vec<usize>] = &peers(geometry);
    let grid = Solution(root.0.map(|digits| DigitSet::from_bits(digits).single().unwrap_or(0)));
    let clashes = |(cell, peers): (usize, &Vec<usize>)| {
        grid.0[cell] != 0 && peers.iter().any(|&peer| grid.0[peer] == grid.0[cell])
    };
    if peers.iter().enumerate().any(clashes) {
        return Ok(());
    }
    let highest = geometry.size().side() as u8;
    Backtracker { root, grid, peers, highest, limit: goal.limit(), meter, finding }.fill(0)
}

struct Backtracker<'a, 'm, const N: usize> {
    root: &'a Node<N>,
    grid: Solution<N>,
    peers: &'a [Vec<usize>],
    highest: u8,
    limit: u64,
    meter: &'a mut Meter<'m>,
    finding: &'a mut Finding<N>,
}

impl<const N: usize> Backtracker<'_, '_, N> {
    fn fill(&mut self, from: usize) -> Result<(), Stopped> {
        let Some(offset) = self.grid.0[from..self.peers.len()].iter().position(|&digit| digit == 0)
        else {
            self.finding.add_solution(self.grid);
            return Ok(());
        };
        let cell = from + offset;
        for digit in 1..=self.highest {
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
