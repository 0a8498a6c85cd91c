//! The regions of jigsaws, which differ from lane to lane.
//!
//! Each cell has a vector with the number of its region in each lane. A deduction on region 3 then
//! visits every cell that is in region 3 in some lane, and masks out the other lanes.

use super::tables::Place;
use super::units::Membership;
use crate::engine::backend::Instructions;
use crate::engine::lanes::vector::Vector;
use crate::engine::node::{Digits, LARGE};
use crate::geometry::{Regions, Size};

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
