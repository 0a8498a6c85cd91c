//! Sudoku as exact cover: groups of placements, of which exactly one is made.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::trail::Literal;
use crate::geometry::{Cache, Geometry, Regions};

pub(super) struct Groups {
    /// The number of digits, and so of the members of a group.
    pub(super) side: usize,
    /// Group by group: the digits of each cell, then the cells for each digit in each unit.
    members: Vec<Literal>,
    /// The groups to which each placement belongs.
    pub(super) of_placement: Vec<Vec<u16>>,
    /// For each placement, the others that it rules out.
    pub(super) rivals: Vec<Vec<Literal>>,
}

impl Groups {
    pub(super) fn of(geometry: &Geometry) -> Arc<Self> {
        static SHARED: Cache<Arc<Groups>> = Cache::new();
        let list = || Arc::new(Self::list(geometry));
        match geometry.regions() {
            Some(_) => list(),
            None => SHARED.get(geometry.size(), geometry.rules(), list).clone(),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.members.len() / self.side
    }

    /// The number of ways to put a digit in a cell.
    pub(super) fn placements(&self) -> usize {
        self.of_placement.len()
    }

    pub(super) fn members(&self, group: u16) -> &[Literal] {
        &self.members[usize::from(group) * self.side..][..self.side]
    }

    fn list(geometry: &Geometry) -> Self {
        let side: usize = geometry.size().side();
        let placements: usize = geometry.size().cells() * side;
        let placing = |cell: usize, bit: usize| Literal::making(cell * side + bit);
        let mut members: Vec<Literal> = (0..placements).map(Literal::making).collect();
        let stated = geometry.unit_cells().into_iter().map(|(_, cells)| cells);
        for cells in stated.chain(geometry.constraints().implied_units.iter().cloned()) {
            (0..side).for_each(|bit| members.extend(cells.iter().map(|&cell| placing(cell, bit))));
        }

        let mut of_placement: Vec<Vec<u16>> = vec![Vec::new(); placements];
        let mut rivals: Vec<Vec<Literal>> = vec![Vec::new(); placements];
        for (group, literals) in (0..).zip(members.chunks(side)) {
            for literal in literals {
                of_placement[literal.placement()].push(group);
                let known: &mut Vec<Literal> = &mut rivals[literal.placement()];
                for other in literals.iter().filter(|&other| other != literal) {
                    if !known.contains(other) {
                        known.push(*other);
                    }
                }
            }
        }
        for &(_, [a, b]) in &geometry.constraints().pairs {
            for (one, other) in (0..side).map(|bit| (placing(a, bit), placing(b, bit))) {
                rivals[one.placement()].push(other);
                rivals[other.placement()].push(one);
            }
        }
        Self { side, members, of_placement, rivals }
    }
}

/// Two sets of cells that hold the same digits, by the *law of leftovers*. Clause learning would
/// take very long to find it.
///
/// Some neighbouring rows of a jigsaw hold each digit as often as the same number of regions do. So
/// the cells of the rows that lie outside those regions hold the same digits as the cells of the
/// regions that lie outside the rows. The same goes for columns.
pub(super) type Leftovers = [Vec<usize>; 2];

/// The leftovers of each run of rows and of columns, unless they are as large as a unit and so say
/// little.
pub(super) fn leftovers(regions: &Regions) -> Vec<Leftovers> {
    let side: usize = regions.size().side();
    let runs = (0..side).flat_map(|first| (first + 1..side).map(move |end| first..end));
    let both_ways = runs.flat_map(|lines| {
        [
            of_lines(regions, &lines, |cell| cell / side),
            of_lines(regions, &lines, |cell| cell % side),
        ]
    });
    both_ways.filter(|[inside, _]| (1..side).contains(&inside.len())).collect()
}

/// The leftovers of `lines`, against the regions that overlap them the most.
fn of_lines(
    regions: &Regions,
    lines: &Range<usize>,
    line_of: impl Fn(usize) -> usize,
) -> Leftovers {
    let (numbers, size) = (regions.numbers(), regions.size());
    let in_lines = |cell: &usize| lines.contains(&line_of(*cell));
    let overlap =
        |number: u8| (0..size.cells()).filter(in_lines).filter(|&it| numbers[it] == number).count();
    let mut closest: Vec<u8> = (1..=size.side() as u8).collect();
    closest.sort_by_cached_key(|&number| Reverse(overlap(number)));
    closest.truncate(lines.len());
    let differing = (0..size.cells()).filter(|it| in_lines(it) != closest.contains(&numbers[*it]));
    differing.partition(in_lines).into()
}
