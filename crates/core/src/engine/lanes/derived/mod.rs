//! The deducer of any geometry, whose rounds read [`tables`] that are derived from it.
//!
//! A sweep narrows the bands of the [`boxes`], then any other [`units`], pairs, regions and
//! [`cages`], and then the stacks.

mod boxes;
mod cages;
mod guess;
mod tables;
mod units;

use boxes::Chutes;
use cages::LaneCages;
use tables::{Cells, Reading, Tables};
use units::{LaneRegions, Shared};

use super::board;
use super::board::{Deducer, Ended, Guess, Progress, TILE};
use super::chute::{SWEEPS, add_bits};
use super::vector::Vector;
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{Branch, Digits, LARGE, Node};
use crate::engine::plan::Care;
use crate::engine::sums::Sums;
use crate::geometry::{Geometry, Size};

pub(super) struct Derived<'a, I: Instructions> {
    /// By node, except during a round.
    cells: Cells<I>,
    /// Room for the single of each cell, if the rules have pairs.
    singles: Vec<Vector<I>>,
    /// The cells of the size, rounded up to whole tiles.
    used: usize,
    tables: &'static Tables,
    regions: Option<Box<LaneRegions<I>>>,
    cages: Option<LaneCages<'a, I>>,
}

impl<'a, I: Instructions> Derived<'a, I> {
    /// A deducer for the size and the rules of `geometry`.
    #[inline(always)]
    pub(super) fn new(instructions: I, geometry: &Geometry, sums: Option<&'a Sums>) -> Self {
        let (none, size) = (Vector::zero(instructions), geometry.size());
        let tables: &Tables = Tables::of(geometry);
        Self {
            cells: [none; LARGE],
            used: size.cells().next_multiple_of(TILE),
            singles: vec![none; if tables.neighbours.is_empty() { 0 } else { LARGE }],
            tables,
            regions: geometry.regions().map(|_| LaneRegions::new(none, size)),
            cages: sums.map(
                #[inline(always)]
                |sums| LaneCages::new(none, sums),
            ),
        }
    }

    /// Returns those of the `alive` lanes that hit no contradiction.
    #[inline(always)]
    fn sweep(&mut self, mut alive: LaneSet, is_last: bool) -> LaneSet {
        let Self { cells, singles, used, tables, regions, cages } = self;
        let all_digits: Vector<I> = cells[0].constant(tables.all_digits);
        let mut faults: Vector<I> = all_digits.constant(0);
        if let Some(shape) = tables.boxes {
            faults = boxes::deduce(cells, shape, Chutes::Bands);
        }
        if tables.size == Size::NINE {
            // A constant length lets the compiler keep the unit in registers.
            for unit in tables.extra_units.as_chunks::<9>().0 {
                faults = faults | units::place_singles(cells, unit, &Shared, all_digits);
            }
        } else {
            for unit in tables.extra_units.chunks_exact(tables.size.side()) {
                faults = faults | units::place_singles(cells, unit, &Shared, all_digits);
            }
        }
        if !tables.neighbours.is_empty() {
            units::separate_pairs(cells, singles, *used, &tables.neighbours);
        }
        if is_last {
            units::keep_unseen(cells, &tables.few_unseen);
            units::keep_unseen(cells, &tables.more_unseen);
        }
        if let Some(regions) = regions {
            for index in 0..tables.size.side() {
                let region = regions.region(index);
                faults = faults | units::place_singles(cells, region.cells, &region, all_digits);
            }
        }
        if let Some(cages) = cages {
            alive = apart!(all_digits.instructions(), cages.deduce(cells, all_digits, alive));
        }
        if let Some(shape) = tables.boxes {
            faults = faults | boxes::deduce(cells, shape, Chutes::Stacks);
        }
        alive & faults.zero_lanes()
    }

    /// The number of candidates in each lane, and the lanes in which some cell has none.
    #[inline(always)]
    fn census(&self) -> (Vector<I>, LaneSet) {
        let none: Vector<I> = self.cells[0].constant(0);
        let (mut ones, mut twos, mut emptied) = (none, none, none);
        let cells: &[Vector<I>] = &self.cells[..self.tables.size.cells()];
        for &digits in cells {
            emptied = emptied | none.constant(1).where_zero(digits);
        }
        // Counting bits is slow, so the cells are first added up bit by bit, as binary numbers.
        let mut fours: Vector<I> = none;
        for four in self.cells[..self.used].as_chunks::<4>().0 {
            let (sum, first) = add_bits([ones, four[0], four[1]]);
            let (sum, second) = add_bits([sum, four[2], four[3]]);
            let (pairs, carry) = add_bits([twos, first, second]);
            (ones, twos) = (sum, pairs);
            fours = fours + carry.count_wide();
        }
        let pairs: Vector<I> = twos.count_wide() + fours + fours;
        (ones.count_wide() + pairs + pairs, !emptied.zero_lanes())
    }

    /// Of the lanes that have one candidate in every cell, those that break no rule.
    #[inline(always)]
    fn valid_lanes(&self) -> LaneSet {
        let Self { cells, tables, .. } = self;
        let mut common: Vector<I> = cells[0].constant(tables.all_digits);
        for unit in tables.units.chunks_exact(tables.size.side()) {
            common = common & units::digits_in(cells, unit, &Shared);
        }
        if let Some(regions) = &self.regions {
            for index in 0..tables.size.side() {
                let region = regions.region(index);
                common = common & units::digits_in(cells, region.cells, &region);
            }
        }
        for Reading { cell, sources } in &tables.neighbours {
            let taken: Vector<I> = units::digits_in(cells, sources, &Shared);
            common = common.without(cells[usize::from(*cell)] & taken);
        }
        let valid: LaneSet = common.lanes_equal_to(tables.all_digits);
        let Some(cages) = &self.cages else { return valid };
        valid & cages.valid_lanes(cells)
    }

    #[inline(always)]
    fn play_by_cell(&mut self, busy: LaneSet, progress: &mut Progress<I>) -> Ended {
        let instructions: I = self.cells[0].instructions();
        let mut alive: LaneSet = busy;
        for number in 1..=SWEEPS {
            alive = apart!(instructions, self.sweep(alive, number == SWEEPS));
        }
        let (candidates, emptied) = apart!(instructions, self.census());
        alive &= !emptied;
        let full: LaneSet = alive & candidates.lanes_equal_to(self.tables.size.cells() as u16);
        // The last deductions may have filled the board with a clash that no sweep has seen yet.
        let solved = if full == 0 { 0 } else { full & apart!(instructions, self.valid_lanes()) };
        progress.note(candidates);
        Ended { dead: (busy & !alive) | (full & !solved), solved }
    }
}

impl<I: Instructions> Deducer<I> for Derived<'_, I> {
    #[inline(always)]
    fn stall(&self) -> u16 {
        if self.tables.size > Size::NINE { 16 } else { 24 }
    }

    #[inline(always)]
    fn adopt(&mut self, lane: usize, geometry: &Geometry) {
        if let Some(lane_regions) = &mut self.regions
            && let Some(regions) = geometry.regions()
        {
            lane_regions.set(lane, regions);
        }
    }

    #[inline(always)]
    fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>) {
        board::write(&mut self.cells[..self.used], lane, &node.0);
    }

    #[inline(always)]
    fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>) {
        board::read(&self.cells[..self.used], lane, &mut node.0);
    }

    #[inline(always)]
    fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits {
        board::candidates_mut(&mut self.cells, lane, cell)
    }

    #[inline(always)]
    fn play(&mut self, busy: LaneSet, progress: &mut Progress<I>) -> Ended {
        board::transpose(&mut self.cells[..self.used]);
        let ended: Ended = self.play_by_cell(busy, progress);
        board::transpose(&mut self.cells[..self.used]);
        ended
    }

    #[inline(always)]
    fn best_guess<const N: usize>(&self, lane: usize, branch: &Branch<N>, _: Care) -> Guess {
        let node: &Node<N> = &branch.node;
        let none: Vector<I> = self.cells[0].constant(0);
        if let Some(cages) = &self.cages
            && let Some(guess) = apart!(none.instructions(), cages.guess(node))
        {
            return guess;
        }
        let regions = self.regions.as_ref().map(|regions| regions.numbers_in(lane));
        apart!(none.instructions(), guess::most_influential(none, node, self.tables, regions))
    }
}
