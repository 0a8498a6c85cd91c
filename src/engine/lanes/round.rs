//! A round: a few branch-free sweeps of deductions in all lanes, then a survey of the results.

use super::board::Cells;
use super::chute::{self, Band, Stack};
use super::diagonal::{self, Anti, Main};
use super::vector::{Vector, unrolled};
use crate::engine::backend::{Instructions, LaneSet};
use crate::engine::node::ALL_DIGITS;
use crate::puzzle::{CELLS, Rules, Unit};

/// With fewer sweeps, surveys and node moves dominate; with more, finished lanes idle too long.
const SWEEPS: usize = 2;

/// The state of the lanes after a round.
pub(super) struct Survey<I: Instructions> {
    /// The lanes whose node has no solution.
    pub(super) dead: LaneSet,
    /// The lanes whose node is a solution.
    pub(super) solved: LaneSet,
    /// The number of candidates left in each lane.
    pub(super) candidates: Vector<I>,
}

/// Plays a round. Only the `busy` lanes hold nodes.
#[inline(always)]
pub(super) fn play<I: Instructions>(
    cells: &mut Cells<I>,
    rules: Rules,
    busy: LaneSet,
) -> Survey<I> {
    let mut faults: Vector<I> = cells[0].constant(0);
    for _ in 0..SWEEPS {
        for band in 0..3 {
            faults = faults | chute::deduce::<I, Band>(cells, band);
        }
        if rules == Rules::Diagonal {
            faults = faults | diagonal::deduce::<I, Main>(cells);
            faults = faults | diagonal::deduce::<I, Anti>(cells);
        }
        for stack in 0..3 {
            faults = faults | chute::deduce::<I, Stack>(cells, stack);
        }
    }

    let (mut candidates, mut fewest) = (faults.constant(0), faults.constant(9));
    for cell in &cells[..CELLS] {
        let count: Vector<I> = cell.count();
        candidates = candidates + count;
        fewest = fewest.min(count);
    }
    let alive: LaneSet = busy & faults.zero_lanes() & !fewest.zero_lanes();
    let full: LaneSet = alive & candidates.lanes_equal_to(CELLS as u16);
    // The last deductions may have filled the grid with a clash that no sweep has seen yet.
    let solved: LaneSet = if full == 0 { 0 } else { full & complete_lanes(cells, rules) };
    Survey { dead: (busy & !alive) | (full & !solved), solved, candidates }
}

/// The lanes in which every unit has all nine digits.
#[inline(always)]
fn complete_lanes<I: Instructions>(cells: &Cells<I>, rules: Rules) -> LaneSet {
    let mut common: Vector<I> = cells[0].constant(ALL_DIGITS);
    unrolled!(for INDEX in 0..9 {
        const NUMBER: u8 = INDEX as u8 + 1;
        common = common & digits_in(cells, const { Unit::Row(NUMBER).indices() });
        common = common & digits_in(cells, const { Unit::Column(NUMBER).indices() });
        common = common & digits_in(cells, const { Unit::Box(NUMBER).indices() });
    });
    if rules == Rules::Diagonal {
        common = common & digits_in(cells, const { Unit::MainDiagonal.indices() });
        common = common & digits_in(cells, const { Unit::AntiDiagonal.indices() });
    }
    common.lanes_equal_to(ALL_DIGITS)
}

#[inline(always)]
fn digits_in<I: Instructions>(cells: &Cells<I>, unit: [usize; 9]) -> Vector<I> {
    let mut digits: Vector<I> = cells[0].constant(0);
    unrolled!(for POSITION in 0..9 {
        digits = digits | cells[unit[POSITION]];
    });
    digits
}
