//! Deductions on lists of cells: units, regions, pairs, and the cells that a cell does not see.

use super::Cells;
use super::tables::{Place, Reading};
use crate::engine::backend::Instructions;
use crate::engine::lanes::vector::Vector;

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
        *digits = left.narrowed_to_wide(membership.keep(cell, hidden));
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
