//! Two plain searches, against which the default one is measured.

use std::borrow::Cow;

use super::clock::{Meter, Stopped};
use super::finding::Finding;
use super::node::{Digits, Node, Solution, lowest, members};
use super::settings::Goal;
use super::sums::left_by_cage;
use crate::geometry::{Cache, Cage, Geometry, Size};
use crate::puzzle::DigitSet;

/// Backtracking with naked singles, which guesses at a cell with the fewest candidates.
pub(super) fn singles<const N: usize>(
    start: &Node<N>,
    geometry: &Geometry,
    goal: Goal,
    meter: &mut Meter,
    finding: &mut Finding<N>,
) -> Result<(), Stopped> {
    let size: Size = geometry.size();
    let mut search = Propagator { size, peers: &peers(geometry), cages: cages(geometry), meter };
    let (mut root, mut clues) = (*start, Vec::with_capacity(size.cells()));
    // A cell with no candidate counts as a clue, which then cannot be placed.
    for cell in (0..size.cells()).filter(|&cell| start.0[cell] == lowest(start.0[cell])) {
        root.0[cell] = DigitSet::all(size).bits();
        clues.push(cell);
    }
    if !clues.iter().all(|&cell| search.place(&mut root, cell, start.0[cell]))
        || !search.apply_cages(&mut root)?
    {
        return Ok(());
    }
    search.visit(&root, goal.limit(), finding)?;
    if goal == Goal::Verdict && finding.solutions > 1 {
        finding.solution = search.smallest(root)?;
    }
    Ok(())
}

struct Propagator<'a, 'm> {
    size: Size,
    cages: &'a [Cage],
    peers: &'a [Vec<usize>],
    meter: &'a mut Meter<'m>,
}

impl Propagator<'_, '_> {
    /// Places a digit, and every naked single that follows. Returns `false` on a contradiction.
    fn place<const N: usize>(&self, node: &mut Node<N>, cell: usize, digit: Digits) -> bool {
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

    /// Keeps only the digits that the cages allow. Returns `false` on a contradiction.
    fn apply_cages<const N: usize>(&mut self, node: &mut Node<N>) -> Result<bool, Stopped> {
        let mut is_due: bool = !self.cages.is_empty();
        while std::mem::take(&mut is_due) {
            self.meter.count(0, self.cages.len() as u64)?;
            for cage in self.cages {
                let before: Node<N> = *node;
                for (cell, allowed) in left_by_cage(self.size, cage, |cell| before.0[cell]) {
                    let left: Digits = node.0[cell] & allowed;
                    if left != node.0[cell] {
                        (node.0[cell], is_due) = (left, true);
                        if left == lowest(left) && !self.place(node, cell, left) {
                            return Ok(false);
                        }
                    }
                }
            }
        }
        Ok(true)
    }

    /// Adds the solutions below `node` to `finding`, until it has `limit`.
    fn visit<const N: usize>(
        &mut self,
        node: &Node<N>,
        limit: u64,
        finding: &mut Finding<N>,
    ) -> Result<(), Stopped> {
        let Some(cell) = node.open_cells().min_by_key(|&cell| node.0[cell].count_ones()) else {
            finding.add_solution(solution_of(node));
            return Ok(());
        };
        for bit in members(node.0[cell]) {
            let mut child = *node;
            if finding.solutions < limit {
                self.meter.count_guess()?;
                if self.place(&mut child, cell, 1 << bit) && self.apply_cages(&mut child)? {
                    self.visit(&child, limit, finding)?;
                }
            }
        }
        Ok(())
    }

    /// Gives each cell of a solvable node in turn the lowest digit that leaves it solvable.
    fn smallest<const N: usize>(&mut self, mut node: Node<N>) -> Result<Solution<N>, Stopped> {
        for cell in 0..self.peers.len() {
            for bit in members(node.0[cell]) {
                let (mut child, mut below) = (node, Finding::NOTHING);
                if self.place(&mut child, cell, 1 << bit) && self.apply_cages(&mut child)? {
                    self.visit(&child, 1, &mut below)?;
                }
                if below.solutions > 0 {
                    node = child;
                    break;
                }
            }
        }
        Ok(solution_of(&node))
    }
}

fn solution_of<const N: usize>(node: &Node<N>) -> Solution<N> {
    let mut solution: Solution<N> = Solution::BLANK;
    node.write_solution(&mut solution);
    solution
}

/// Tries each digit that fits the first blank cell, and so meets solutions in ascending order.
pub(super) fn backtrack<const N: usize>(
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
    let (size, cages, limit) = (geometry.size(), cages(geometry), goal.limit());
    let mut search = Backtracker { root, grid, size, peers, cages, limit, meter, finding };
    if cages.iter().all(|cage| search.may_hold(cage)) { search.fill(0) } else { Ok(()) }
}

struct Backtracker<'a, 'm, const N: usize> {
    root: &'a Node<N>,
    grid: Solution<N>,
    peers: &'a [Vec<usize>],
    size: Size,
    cages: &'a [Cage],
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
        for digit in 1..=self.size.side() as u8 {
            if self.finding.solutions < self.limit
                && self.peers[cell].iter().all(|&peer| self.grid.0[peer] != digit)
                && self.root.allows(cell, digit)
            {
                self.meter.count_guess()?;
                self.grid.0[cell] = digit;
                if self.cages.is_empty() || self.cages_may_hold(cell)? {
                    self.fill(cell + 1)?;
                }
            }
        }
        self.grid.0[cell] = 0;
        Ok(())
    }

    fn cages_may_hold(&mut self, cell: usize) -> Result<bool, Stopped> {
        self.meter.count(0, self.cages.len() as u64 / 16)?;
        let mut own = self.cages.iter().filter(|cage| cage.indices().contains(&(cell as u8)));
        Ok(own.all(|cage| self.may_hold(cage)))
    }

    fn may_hold(&self, cage: &Cage) -> bool {
        let candidates = |cell: usize| match self.grid.0[cell] {
            0 => self.root.0[cell],
            digit => 1 << (digit - 1),
        };
        left_by_cage(self.size, cage, candidates).all(|(_, digits)| digits != 0)
    }
}

fn cages(geometry: &Geometry) -> &[Cage] {
    geometry.cages().map_or(&[], |cages| cages)
}

/// For each cell, the cells that a unit or a pair makes differ from it.
fn peers(geometry: &Geometry) -> Cow<'static, [Vec<usize>]> {
    static SHARED: Cache<Vec<Vec<usize>>> = Cache::new();
    match geometry.regions() {
        Some(_) => geometry.peer_lists().into(),
        None => SHARED.get(geometry.size(), geometry.rules(), || geometry.peer_lists()).into(),
    }
}
