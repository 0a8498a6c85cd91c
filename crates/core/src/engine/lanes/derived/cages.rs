//! Deductions on the [`Sums`] of a killer, which has all the lanes to itself, and its guesses.

use std::sync::PoisonError;

use super::tables::Cells;
use super::units::{Shared, digits_in};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::lanes::board::Guess;
use crate::engine::lanes::vector::Vector;
use crate::engine::node::{Digits, LARGE, Node, members};
use crate::engine::sums::{Balance, Crossing, Group, Places, Sums};

/// In choosing a guess, a balance's failures count this many times as much as a group's.
const BALANCE_WEIGHT: f32 = 3.0;

/// A guess at a cell with this many candidates keeps the lower half of them, which bounds its sums.
const FEWEST_HALVED: u32 = 4;

/// The lowest and the highest digit that a cell may hold, in each lane.
type Bounds<I> = [Vector<I>; 2];

pub(super) struct LaneCages<'a, I: Instructions> {
    sums: &'a Sums,
    /// A copy of [`Sums::failures`], which is handed back for the puzzle's next search.
    failures: Vec<f32>,
    /// Room for the bounds of each cell, if there are balances.
    bounds: Vec<Bounds<I>>,
}

impl<I: Instructions> Drop for LaneCages<'_, I> {
    fn drop(&mut self) {
        let mut shared = self.sums.failures.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut *shared, &mut self.failures);
    }
}

impl<'a, I: Instructions> LaneCages<'a, I> {
    #[inline(always)]
    pub(super) fn new(none: Vector<I>, sums: &'a Sums) -> Self {
        let failures = sums.failures.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let room: usize = sums.balanced.last().map_or(0, |&last| usize::from(last) + 1);
        Self { sums, failures, bounds: vec![[none; 2]; room] }
    }

    /// Narrows the cells, and returns those of the `alive` lanes that hit no contradiction.
    #[inline(always)]
    pub(super) fn deduce(
        &mut self,
        cells: &mut Cells<I>,
        all_digits: Vector<I>,
        mut alive: LaneSet,
    ) -> LaneSet {
        let instructions: I = all_digits.instructions();
        for (group, failures) in self.sums.groups.iter().zip(&mut self.failures) {
            let crossings: &[Crossing] = &self.sums.crossings[group.crossings.clone()];
            let at = GroupInLanes { group, crossings, all_digits, alive };
            // Constant lengths keep the usual cages in registers.
            let dead: LaneSet = match group.cells.len() {
                1 => apart!(instructions, at.narrow::<1>(cells, 1)),
                2 => apart!(instructions, at.narrow::<2>(cells, 2)),
                3 => apart!(instructions, at.narrow::<3>(cells, 3)),
                4 => apart!(instructions, at.narrow::<4>(cells, 4)),
                5 => apart!(instructions, at.narrow::<5>(cells, 5)),
                len => apart!(instructions, at.narrow::<16>(cells, len)),
            };
            *failures += (dead & alive).count_ones() as f32;
            alive &= !dead;
        }
        if self.sums.balances.is_empty() {
            alive
        } else {
            apart!(instructions, self.balance(cells, alive))
        }
    }

    #[inline(always)]
    fn balance(&mut self, cells: &mut Cells<I>, mut alive: LaneSet) -> LaneSet {
        let Self { sums, failures, bounds } = self;
        for cell in sums.balanced.iter().map(|&cell| usize::from(cell)) {
            bounds[cell] = [cells[cell].lowest_digit(), cells[cell].highest_digit()];
        }
        let none: Vector<I> = cells[0].constant(0);
        for (balance, failures) in sums.balances.iter().zip(&mut failures[sums.groups.len()..]) {
            let dead: LaneSet = narrow_bounds(none, bounds, balance);
            *failures += (dead & alive).count_ones() as f32;
            alive &= !dead;
        }
        for cell in sums.balanced.iter().map(|&cell| usize::from(cell)) {
            let [low, high] = bounds[cell];
            cells[cell] = cells[cell] & low.digits_up_to(high);
        }
        alive
    }

    /// Of the lanes that have one candidate in every cell, those in which every cage is right.
    #[inline(always)]
    pub(super) fn valid_lanes(&self, cells: &Cells<I>) -> LaneSet {
        let mut valid: LaneSet = LaneSet::MAX;
        for cage in &self.sums.groups[..self.sums.cages] {
            let [mut digits, mut total] = [cells[0].constant(0); 2];
            for &cell in &*cage.cells {
                let single: Vector<I> = cells[usize::from(cell)];
                (digits, total) = (digits | single, total + single.lowest_digit());
            }
            valid &= digits.count_wide().lanes_equal_to(cage.cells.len() as u16);
            if let Some(sum) = cage.sum {
                valid &= total.lanes_equal_to(sum);
            }
        }
        valid
    }

    /// A guess where the failures were: at the open cell whose sums have refuted the most nodes, for
    /// its number of candidates. A sum with few open cells counts for more. There is none if every
    /// cell of a sum is filled.
    #[inline(always)]
    pub(super) fn guess<const N: usize>(&self, node: &Node<N>) -> Option<Guess> {
        let (mut counts, mut weights): ([u8; LARGE], [f32; LARGE]) = ([0; LARGE], [0.0; LARGE]);
        for (count, digits) in counts.iter_mut().zip(&node.0) {
            *count = digits.count_ones() as u8;
        }
        let (of_groups, of_balances) = self.failures.split_at(self.sums.groups.len());
        for (group, &failures) in self.sums.groups.iter().zip(of_groups) {
            share(failures, [&group.cells], &counts, &mut weights);
        }
        for (Balance { plus, minus, .. }, failures) in self.sums.balances.iter().zip(of_balances) {
            share(failures * BALANCE_WEIGHT, [plus, minus], &counts, &mut weights);
        }

        // Positive floats are ordered as their bits are, and the cell rides in the lowest eight.
        let mut best: u32 = 0;
        for cell in 0..N {
            let score: f32 = weights[cell] / f32::from(counts[cell]);
            best =
                best.max(if counts[cell] > 1 { score.to_bits() & !0xff | cell as u32 } else { 0 });
        }
        let (cell, digits) = (best as usize & 0xff, *node.0.get(best as usize & 0xff)?);
        let kept: u32 =
            if digits.count_ones() < FEWEST_HALVED { 1 } else { digits.count_ones() / 2 };
        let digits: Digits = members(digits).take(kept as usize).map(|bit| 1 << bit).sum();
        (best > 0xff).then_some(Guess { cell, digits })
    }
}

/// Adds a sum's `failures` to the weights of its cells, over the square of those that are open.
#[inline(always)]
fn share<const SIDES: usize>(
    failures: f32,
    sides: [&Places; SIDES],
    counts: &[u8; LARGE],
    weights: &mut [f32; LARGE],
) {
    let mut open: u16 = 0;
    for side in sides {
        for &cell in &**side {
            open += u16::from(counts[usize::from(cell)] > 1);
        }
    }
    let weight: f32 = failures / f32::from((open * open).max(1));
    for side in sides {
        for &cell in &**side {
            weights[usize::from(cell)] += weight;
        }
    }
}

/// Narrows the `bounds` of the cells of `balance`, and returns the lanes in which it cannot hold.
#[inline(always)]
fn narrow_bounds<I: Instructions>(
    none: Vector<I>,
    bounds: &mut [Bounds<I>],
    balance: &Balance,
) -> LaneSet {
    // The difference joins the side on which it is positive.
    let offset = |difference: i32| difference.clamp(0, i16::MAX.into()) as u16;
    let [mut plus_low, mut plus_high] = [none.constant(offset(-balance.difference)); 2];
    let [mut minus_low, mut minus_high] = [none.constant(offset(balance.difference)); 2];
    for &cell in &*balance.plus {
        let [low, high] = bounds[usize::from(cell)];
        (plus_low, plus_high) = (plus_low + low, plus_high + high);
    }
    for &cell in &*balance.minus {
        let [low, high] = bounds[usize::from(cell)];
        (minus_low, minus_high) = (minus_low + low, minus_high + high);
    }

    // How far a cell on the plus side may rise above its lowest digit, and fall below its highest.
    let (rise, fall) = (minus_high.saturating_sub(plus_low), plus_high.saturating_sub(minus_low));
    for (side, rise, fall) in [(&balance.plus, rise, fall), (&balance.minus, fall, rise)] {
        for &cell in &**side {
            let [low, high] = bounds[usize::from(cell)];
            let raised: Vector<I> = low + high.saturating_sub(fall + low);
            bounds[usize::from(cell)] = [raised, high.min(low + rise)];
        }
    }
    !(plus_low.saturating_sub(minus_high) | minus_low.saturating_sub(plus_high)).zero_lanes()
}

struct GroupInLanes<'a, I: Instructions> {
    group: &'a Group,
    crossings: &'a [Crossing],
    all_digits: Vector<I>,
    alive: LaneSet,
}

impl<I: Instructions> GroupInLanes<'_, I> {
    /// Narrows a group of `len` cells, and its units. Returns the lanes that hit a contradiction.
    #[inline(always)]
    fn narrow<const ROOM: usize>(&self, cells: &mut Cells<I>, len: usize) -> LaneSet {
        let (none, len) = (self.all_digits.constant(0), len.min(ROOM));
        let places: &[u8] = &self.group.cells[..len];

        // A digit that a unit has nowhere else is in the group, and inside that unit.
        let mut required: Vector<I> = none;
        for Crossing { unit_rest, group_rest } in self.crossings {
            let locked: Vector<I> = self.all_digits.without(digits_in(cells, unit_rest, &Shared));
            required = required | locked;
            for &cell in &**group_rest {
                cells[usize::from(cell)] = cells[usize::from(cell)].without(locked);
            }
        }

        let [mut digits, mut kept, mut within] = [[none; ROOM]; 3];
        let mut present: Vector<I> = none;
        for at in 0..len {
            digits[at] = cells[usize::from(places[at])];
            present = present | digits[at];
        }
        let (placed, repeated) = remove_singles(&mut digits[..len]);
        let Some(combinations) = self.group.combinations else {
            (0..len).for_each(
                #[inline(always)]
                |at| cells[usize::from(places[at])] = digits[at],
            );
            return !repeated.zero_lanes();
        };

        // A cell keeps what some combination leaves to it. `optional` is what any of those lacks.
        let mut optional: Vector<I> = none;
        for &combination in combinations {
            let set: Vector<I> = none.constant(combination);
            let mut faults = set.without(present) | (required | placed).without(set) | repeated;
            if faults.zero_lanes() & self.alive == 0 {
                continue;
            }
            for at in 0..len {
                within[at] = digits[at] & set;
            }
            if len > 2 {
                faults = faults | remove_singles(&mut within[..len]).1;
            }
            let (mut once, mut twice, mut least) = (none, none, set);
            for &digits in &within[..len] {
                (twice, once, least) = (twice | once & digits, once | digits, least.min(digits));
            }
            faults = faults | (once ^ set) | set.where_zero(least);
            for at in 0..len {
                let narrowed: Vector<I> = within[at].narrowed_to(once.without(twice));
                kept[at] = kept[at] | narrowed.where_zero(faults);
            }
            optional = optional | (self.all_digits ^ set).where_zero(faults);
        }
        for at in 0..len {
            cells[usize::from(places[at])] = kept[at];
        }

        // A digit that the group needs, and has only inside a unit, leaves the rest of that unit.
        for Crossing { unit_rest, group_rest } in self.crossings {
            let free: Vector<I> = optional | digits_in(cells, group_rest, &Shared);
            for &cell in &**unit_rest {
                cells[usize::from(cell)] = cells[usize::from(cell)] & free;
            }
        }
        kept[0].zero_lanes()
    }
}

/// Removes each single of `cells` from the others. Returns the singles, and those that repeat.
#[inline(always)]
fn remove_singles<I: Instructions>(cells: &mut [Vector<I>]) -> (Vector<I>, Vector<I>) {
    let [mut placed, mut repeated] = [cells[0].constant(0); 2];
    for digits in &*cells {
        (repeated, placed) = (repeated | placed & digits.single(), placed | digits.single());
    }
    for digits in cells {
        *digits = digits.without(placed) | digits.single();
    }
    (placed, repeated)
}
