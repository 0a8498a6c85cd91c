//! Deductions on lists of cells: units, regions, pairs, and the cells that a cell does not see.

use super::tables::{Cells, Place, Reading};
use crate::engine::backend::Instructions;
use crate::engine::lanes::vector::Vector;
use crate::engine::node::{Digits, LARGE};
use crate::geometry::{Regions, Size};

/// Which lanes have a cell in a unit.
pub(super) trait Membership<I: Instructions> {
    /// `digits` in the lanes that have `cell` in the unit, and none in the others.
    fn keep(&self, cell: Place, digits: Vector<I>) -> Vector<I>;
}

/// A unit that is the same in every lane.
pub(super) struct Shared;

impl<I: Instructions> Membership<I> for Shared {
    #[inline(always)]
    fn keep(&self, _: Place, digits: Vector<I>) -> Vector<I> {
        digits
    }
}

/// Places the naked and hidden singles of one unit. The result is not zero in the lanes that hit a
/// contradiction.
#[inline(always)]
pub(super) fn place_singles<I: Instructions>(
    cells: &mut Cells<I>,
    unit: &[Place],
    membership: &impl Membership<I>,
    all_digits: Vector<I>,
) -> Vector<I> {
    let [mut placed, mut faults, mut once, mut twice] = [all_digits.constant(0); 4];
    for &cell in unit {
        let digits: Vector<I> = membership.keep(cell, cells[usize::from(cell)]);
        faults = faults | (placed & digits.single());
        placed = placed | digits.single();
        twice = twice | (once & digits);
        once = once | digits;
    }
    let hidden: Vector<I> = once.without(twice);
    for &cell in unit {
        let digits: &mut Vector<I> = &mut cells[usize::from(cell)];
        let left: Vector<I> = digits.without(membership.keep(cell, placed)) | digits.single();
        *digits = left.narrowed_to(membership.keep(cell, hidden));
    }
    faults | (once ^ all_digits)
}

/// The digits that are anywhere in one unit.
#[inline(always)]
pub(super) fn digits_in<I: Instructions>(
    cells: &Cells<I>,
    unit: &[Place],
    membership: &impl Membership<I>,
) -> Vector<I> {
    let mut digits: Vector<I> = cells[0].constant(0);
    for &cell in unit {
        digits = digits | membership.keep(cell, cells[usize::from(cell)]);
    }
    digits
}

/// Removes from each cell the singles of its neighbours. A cell that clashes is left empty.
#[inline(always)]
pub(super) fn separate_pairs<I: Instructions, const SOURCES: usize>(
    cells: &mut Cells<I>,
    singles: &mut [Vector<I>],
    used: usize,
    neighbours: &[Reading<SOURCES>],
) {
    let Some(singles): Option<&mut Cells<I>> = singles.first_chunk_mut() else { return };
    for (single, digits) in singles.iter_mut().zip(&cells[..used]) {
        *single = digits.single();
    }
    for Reading { cell, sources } in neighbours {
        let digits: &mut Vector<I> = &mut cells[usize::from(*cell)];
        *digits = digits.without(digits_in(singles, sources, &Shared));
    }
}

/// A digit outside a unit must also stand on one of the unit's cells that it does not see.
#[inline(always)]
pub(super) fn keep_unseen<I: Instructions, const SOURCES: usize>(
    cells: &mut Cells<I>,
    unseen: &[Reading<SOURCES>],
) {
    for Reading { cell, sources } in unseen {
        cells[usize::from(*cell)] = cells[usize::from(*cell)] & digits_in(cells, sources, &Shared);
    }
}

/// The regions of jigsaws, which differ from lane to lane.
///
/// Each cell has a vector with the number of its region in each lane. A deduction on region 3 then
/// visits every cell that is in region 3 in some lane, and masks out the other lanes.
pub(super) struct LaneRegions<I: Instructions> {
    /// For each cell, the number of its region in each lane.
    numbers: Vec<Vector<I>>,
    /// For each lane, the regions that it holds, and the same as numbers by cell.
    of_lane: Vec<(Option<Regions>, [u16; LARGE])>,
    /// For each region, the cells that it has had in any lane.
    cells: Vec<Vec<Place>>,
    /// For each cell, the set of regions that list it.
    listed_in: [Digits; LARGE],
}

/// The region with one number, in every lane.
pub(super) struct Region<'a, I: Instructions> {
    pub(super) cells: &'a [Place],
    number: Vector<I>,
    numbers: &'a [Vector<I>],
}

impl<I: Instructions> LaneRegions<I> {
    #[inline(always)]
    pub(super) fn new(none: Vector<I>, size: Size) -> Box<Self> {
        Box::new(Self {
            numbers: vec![none; size.cells()],
            of_lane: vec![(None, [0; LARGE]); Vector::<I>::LANES],
            cells: vec![Vec::new(); size.side()],
            listed_in: [0; LARGE],
        })
    }

    pub(super) fn set(&mut self, lane: usize, regions: &Regions) {
        let (held, by_cell) = &mut self.of_lane[lane];
        if held.as_ref() == Some(regions) {
            return;
        }
        *held = Some(regions.clone());
        for (cell, &number) in regions.numbers().iter().enumerate() {
            (self.numbers[cell].lanes_mut()[lane], by_cell[cell]) = (number.into(), number.into());
            let region: Digits = 1 << (number - 1);
            if self.listed_in[cell] & region == 0 {
                self.listed_in[cell] |= region;
                self.cells[usize::from(number) - 1].push(cell as Place);
            }
        }
    }

    /// The number of each cell's region in `lane`.
    #[inline(always)]
    pub(super) fn numbers_in(&self, lane: usize) -> &[u16; LARGE] {
        &self.of_lane[lane].1
    }

    /// The region with the number `index + 1`.
    #[inline(always)]
    pub(super) fn region(&self, index: usize) -> Region<'_, I> {
        let number: Vector<I> = self.numbers[0].constant(index as u16 + 1);
        Region { cells: &self.cells[index], number, numbers: &self.numbers }
    }
}

impl<I: Instructions> Membership<I> for Region<'_, I> {
    #[inline(always)]
    fn keep(&self, cell: Place, digits: Vector<I>) -> Vector<I> {
        digits.where_zero(self.numbers[usize::from(cell)] ^ self.number)
    }
}
