//! Drawing the cages of a killer on a full grid.
//!
//! Every cell starts as a cage of its own, which is as good as a given. Neighbouring cages are then
//! joined, smallest first, wherever the puzzle provably keeps its one solution.

use super::generated::GenerateError;
use super::links::{Candidates, LARGEST_CAGE, Links, Sum, neighbours};
use super::search::{BoundedSearch, Found, Guessing};
use crate::geometry::{Cages, GeometryError, Size};
use crate::puzzle::{Board, DigitSet};

/// Cages are joined until they have this many cells on average, if they can be.
const USUAL_CAGE: usize = 3;

/// A drawing that leaves cages of one cell is made again, up to this many in all.
const MOST_DRAWINGS: usize = 4;

/// Two cages stay apart unless this many steps for each cell prove that they can be joined.
const PROOF_STEPS: u64 = 16;

/// The cells of a cage.
type Cage = Vec<usize>;

/// Gives cages under which `solution` is the only one. If `is_easy`, no guess is needed to find it.
pub(super) fn draw_cages(
    search: &mut BoundedSearch<'_>,
    links: &Links,
    solution: &Board,
    is_easy: bool,
) -> Result<Cages, GenerateError> {
    let lone_cells = |cages: &[Cage]| cages.iter().filter(|cage| cage.len() == 1).count();
    let one_each: Vec<Cage> = (0..links.size.cells()).map(|cell| vec![cell]).collect();
    let mut best: Vec<Cage> = one_each.clone();
    for _ in 0..MOST_DRAWINGS {
        let mut drawing =
            Drawing { links: links.clone(), solution, is_easy, cages: one_each.clone() };
        drawing.join_all(search)?;
        if lone_cells(&drawing.cages) < lone_cells(&best) {
            best = drawing.cages;
        }
        if lone_cells(&best) == 0 {
            break;
        }
    }
    let cells = |cage: &Cage| Vec::from_iter(cage.iter().map(|&place| links.size.cell_at(place)));
    let cages = best.iter().map(|cage| (total(solution, cage), cells(cage)));
    Cages::new(links.size, cages).map_err(|_| GeometryError::NoCages.into())
}

/// The sum of the digits that `solution` has in `cells`.
fn total(solution: &Board, cells: &[usize]) -> u16 {
    cells.iter().map(|&cell| u16::from(solution.digits()[cell])).sum()
}

/// Cages that cover the board, and leave it one solution.
struct Drawing<'a> {
    links: Links,
    solution: &'a Board,
    is_easy: bool,
    cages: Vec<Cage>,
}

impl Drawing<'_> {
    /// Finds a cage for each lone cell, and then joins cages until they are large enough on average.
    fn join_all(&mut self, search: &mut BoundedSearch<'_>) -> Result<(), GenerateError> {
        let size: Size = self.links.size;
        let mut order: Vec<usize> = (0..size.cells()).collect();
        search.random.shuffle(&mut order);
        for &cell in &order {
            if self.cages[self.cage_of(cell)].len() == 1 {
                self.join_a_neighbour(search, cell)?;
            }
        }
        for &cell in &order {
            if self.cages.len() * USUAL_CAGE > size.cells() {
                self.join_a_neighbour(search, cell)?;
            }
        }
        Ok(())
    }

    /// Joins the cage of `cell` to the smallest one beside that cell with which the puzzle holds.
    fn join_a_neighbour(
        &mut self,
        search: &mut BoundedSearch<'_>,
        cell: usize,
    ) -> Result<(), GenerateError> {
        let (own, size): (usize, Size) = (self.cage_of(cell), self.links.size);
        let beside = neighbours(size, cell).into_iter().flatten();
        let mut others: Vec<usize> = beside.map(|it| self.cage_of(it)).collect();
        search.random.shuffle(&mut others);
        others.sort_by_key(|&other| self.cages[other].len());
        for other in others {
            let joined: Cage = [&self.cages[own][..], &self.cages[other]].concat();
            let digits: DigitSet = joined.iter().map(|&it| self.solution.digits()[it]).collect();
            // A cage that has every digit tells nothing.
            if digits.len() < joined.len() || joined.len() > LARGEST_CAGE.min(size.side() - 1) {
                continue;
            }
            let mut cages: Vec<Cage> = self.cages.clone();
            cages[own] = joined;
            cages.swap_remove(other);
            self.links.sums = self.sums(&cages);
            if self.holds(search, own)? {
                self.cages = cages;
                break;
            }
        }
        Ok(())
    }

    /// Whether the sums in the links are still enough, now that they lack that of cage `lost`.
    fn holds(&self, search: &mut BoundedSearch<'_>, lost: usize) -> Result<bool, GenerateError> {
        let Self { links, solution, .. } = self;
        let open: Candidates = links.candidates(&Board::empty(links.size));
        if self.is_easy {
            // The first step deduces all that it can, and makes no guess.
            return Ok(matches!(search.solve(links, open, Guessing::Even, 1)?, Found::Solution(_)));
        }
        // A second solution would have to break the lost sum.
        search.forces(links, open, &self.cages[lost], solution, PROOF_STEPS)
    }

    /// The sum of each cage, and of each unit's cells outside the cages that lie within it, if they
    /// are few. For an easy killer there must be just one.
    fn sums(&self, cages: &[Cage]) -> Vec<Sum> {
        let sum = |cells: &[usize]| Sum::new(self.links.size, cells, total(self.solution, cells));
        let mut sums: Vec<Sum> = cages.iter().map(|cage| sum(cage)).collect();
        let mut rests: Vec<Vec<u8>> = self.links.units.clone();
        for cage in cages {
            let holds_cage =
                |&unit: &&u8| cage.iter().all(|&cell| self.links.units_of[cell].contains(unit));
            for &unit in self.links.units_of[cage[0]].iter().filter(holds_cage) {
                rests[usize::from(unit)].retain(|&cell| !cage.contains(&cell.into()));
            }
        }
        let most: usize = if self.is_easy { 1 } else { LARGEST_CAGE };
        for rest in rests.iter().filter(|rest| (1..=most).contains(&rest.len())) {
            sums.push(sum(&Vec::from_iter(rest.iter().map(|&cell| usize::from(cell)))));
        }
        sums
    }

    fn cage_of(&self, cell: usize) -> usize {
        self.cages.iter().position(|cage| cage.contains(&cell)).unwrap_or_default()
    }
}
