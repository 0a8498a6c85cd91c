//! What a killer's cages say, and the sums that follow from them.
//!
//! The digits of some whole units have a known total. Taking away the cages inside such an *area*
//! gives the sum of the cells that are left, and so also of the cells that stick out of it:
//!
//! ```text
//! | a a a b b b c c d |    If the cages a, b and c add up to 40, the row's last cell is 5.
//!                   d      If d adds up to 12, the cell below is then 7.
//! ```

use std::ops::{BitAnd, BitOr, Deref, Range};
use std::sync::{Mutex, OnceLock};

use super::node::{Digits, LARGE, lowest, members};
use crate::geometry::{Cage, Geometry, Size};

const MOST_DIGITS: usize = Size::MAX.side();

/// A sum with more combinations than this, which takes a large board, is kept by bounds alone.
const MOST_COMBINATIONS: usize = 64;

/// The most boxes or regions in an area.
const MOST_BOXES: usize = 3;

/// A sum that follows from the cages says too little if it has more cells than these.
const LARGEST_GROUP: usize = 5;
const LARGEST_BALANCE: usize = 6;

/// How much is derived from the cages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Groups from single units. They are quick to derive, and solve nearly all published killers.
    Units,
    /// Also balances, from runs of rows or columns and from neighbouring boxes.
    Areas,
}

/// Cells whose digits differ: a cage, or cells whose sum follows from the cages.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) cells: Places,
    pub(super) sum: Option<u16>,
    /// The sets of digits that make the sum, unless they are too many.
    pub(super) combinations: Option<&'static [Digits]>,
    /// Its part of [`Sums::crossings`].
    pub(super) crossings: Range<usize>,
}

/// A unit that shares two cells or more with a group.
#[derive(Debug)]
pub(super) struct Crossing {
    /// The unit's cells outside the group.
    pub(super) unit_rest: Places,
    /// The group's cells outside the unit.
    pub(super) group_rest: Places,
}

/// The digits of `plus` add up to `difference` more than those of `minus`. They may repeat.
#[derive(Debug)]
pub(super) struct Balance {
    pub(super) plus: Places,
    pub(super) minus: Places,
    pub(super) difference: i32,
}

/// The tables of one killer.
#[derive(Debug)]
pub(super) struct Sums {
    /// The cages come first.
    pub(super) groups: Vec<Group>,
    pub(super) cages: usize,
    pub(super) crossings: Vec<Crossing>,
    pub(super) balances: Vec<Balance>,
    /// The cells that are in any balance.
    pub(super) balanced: Vec<u8>,
    /// For each group and then each balance, one more than the nodes that it has refuted so far.
    pub(super) failures: Mutex<Vec<f32>>,
}

impl Sums {
    /// The tables of `geometry`, if it has cages.
    pub(super) fn of(geometry: &Geometry, reach: Reach) -> Option<Self> {
        let cages: &[Cage] = geometry.cages()?;
        let mut deriver = Deriver::new(geometry, reach, cages.len());
        cages.iter().for_each(|cage| deriver.add_cage(cage));
        let mut equations: Vec<Equation> = Vec::with_capacity(deriver.units.len() * 2);
        for area in deriver.areas() {
            deriver.equations_of(area, &mut equations);
        }
        equations.sort_unstable();
        equations.dedup();
        equations.into_iter().for_each(|equation| deriver.add_equation(equation));

        let Deriver { mut sums, balanced, .. } = deriver;
        sums.balanced = balanced.iter().collect();
        sums.failures = Mutex::new(vec![1.0; sums.groups.len() + sums.balances.len()]);
        Some(sums)
    }
}

/// A [`Balance`] in the making. Small ones sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    len: usize,
    plus: CellSet,
    minus: CellSet,
    difference: i32,
}

struct Deriver<'a> {
    geometry: &'a Geometry,
    reach: Reach,
    /// Rows, columns, boxes or regions, and then those of the rules.
    units: Vec<CellSet>,
    /// For each cell, the set of its units. Leaving out any past the 64th only loses crossings.
    units_of: [u64; LARGE],
    /// The cages that areas are measured by, with their sums. None overlaps another.
    tiles: Vec<(CellSet, i32)>,
    tile_of: [Option<u8>; LARGE],
    balanced: CellSet,
    sums: Sums,
}

impl<'a> Deriver<'a> {
    fn new(geometry: &'a Geometry, reach: Reach, cages: usize) -> Self {
        let (mut units, mut units_of) = (Vec::with_capacity(64), [0; LARGE]);
        let mut add_unit = |cells: &[usize]| {
            let bit: u64 = 1_u64.checked_shl(units.len() as u32).unwrap_or(0);
            cells.iter().for_each(|&cell| units_of[cell] |= bit);
            units.push(CellSet::of(cells.iter().copied()));
        };
        match geometry.regions() {
            Some(_) => geometry.unit_cells().iter().for_each(|(_, cells)| add_unit(cells)),
            None => geometry.constraints().units.iter().for_each(|(_, cells)| add_unit(cells)),
        }
        let sums = Sums {
            groups: Vec::with_capacity(cages + units.len()),
            cages,
            crossings: Vec::with_capacity(2 * cages),
            balances: Vec::new(),
            balanced: Vec::new(),
            failures: Mutex::default(),
        };
        let (tiles, tile_of) = (Vec::with_capacity(cages), [None; LARGE]);
        Self { geometry, reach, units, units_of, tiles, tile_of, balanced: CellSet::EMPTY, sums }
    }

    fn add_cage(&mut self, cage: &Cage) {
        let (places, sum) = (cage.indices(), cage.sum());
        if places.len() > self.geometry.size().side() {
            // Its digits cannot differ, so it stands as a cell with a sum that no digit makes.
            return self.add_group(CellSet::of([0]), Some(0), false);
        }
        let cells = CellSet::of(places.iter().map(|&cell| cell.into()));
        self.add_group(cells, sum, true);
        let is_free = |&cell: &u8| self.tile_of[usize::from(cell)].is_none();
        if let Some(sum) = sum.filter(|_| places.iter().all(is_free)) {
            let tile = Some(self.tiles.len() as u8);
            places.iter().for_each(|&cell| self.tile_of[usize::from(cell)] = tile);
            self.tiles.push((cells, sum.into()));
        }
    }

    fn add_group(&mut self, set: CellSet, sum: Option<u16>, is_cage: bool) {
        let (cells, first): (Places, usize) = (set.places(), self.sums.crossings.len());
        let (mut any, mut two, mut all): (u64, u64, u64) = (0, 0, u64::MAX);
        for units in cells.iter().map(|&cell| self.units_of[usize::from(cell)]) {
            (two, any, all) = (two | any & units, any | units, all & units);
        }
        let crossed: u64 = match self.reach {
            Reach::Areas => two,
            Reach::Units if is_cage => two & all,
            Reach::Units => 0,
        };
        self.sums.crossings.extend(members(crossed).map(|unit| Crossing {
            unit_rest: self.units[unit].without(set).places(),
            group_rest: set.without(self.units[unit]).places(),
        }));
        let mut combinations = sum.map(|sum| combinations(self.geometry.size(), cells.len(), sum));
        if combinations.take_if(|all| all.len() > MOST_COMBINATIONS).is_some() {
            self.add_balance(set, CellSet::EMPTY, sum.unwrap_or(0).into());
        }
        let crossings: Range<usize> = first..self.sums.crossings.len();
        self.sums.groups.push(Group { cells, sum, combinations, crossings });
    }

    fn add_balance(&mut self, plus: CellSet, minus: CellSet, difference: i32) {
        self.balanced = self.balanced | plus | minus;
        self.sums.balances.push(Balance { plus: plus.places(), minus: minus.places(), difference });
    }

    fn add_equation(&mut self, Equation { len, plus, minus, difference }: Equation) {
        if (1..=LARGEST_GROUP).contains(&len) && minus.is_empty() && self.must_differ(plus) {
            self.add_group(plus, Some(difference.try_into().unwrap_or(0)), false);
        } else if self.reach == Reach::Areas {
            self.add_balance(plus, minus, difference);
        }
    }

    fn must_differ(&self, cells: CellSet) -> bool {
        let (cells, constraints) = (cells.places(), self.geometry.constraints());
        let are_peers = |a: usize, b: usize| {
            self.units_of[a] & self.units_of[b] != 0
                || self.tile_of[a].is_some() && self.tile_of[a] == self.tile_of[b]
                || constraints.are_peers(a, b)
        };
        let mut all = cells.iter().enumerate();
        all.all(|(at, &a)| cells[..at].iter().all(|&b| are_peers(a.into(), b.into())))
    }

    /// Sets of cells that are made of whole units, none of which overlap.
    fn areas(&self) -> Vec<CellSet> {
        let (side, mut areas) = (self.geometry.size().side(), self.units.clone());
        if self.reach == Reach::Units {
            return areas;
        }
        for lines in self.units[..2 * side].chunks(side) {
            for first in 0..side {
                let mut area: CellSet = lines[first];
                for &line in &lines[first + 1..] {
                    area = area | line;
                    areas.push(area);
                }
            }
        }

        // Two boxes are neighbours if a cage lies in both.
        let boxes: &[CellSet] = &self.units[2 * side..3 * side];
        let mut neighbours: [u16; MOST_DIGITS] = [0; MOST_DIGITS];
        for (cage, _) in &self.tiles {
            let units: u64 = cage.iter().fold(0, |all, it| all | self.units_of[usize::from(it)]);
            let met = (units >> (2 * side)) as u16 & u16::MAX >> (MOST_DIGITS - side);
            members(met).for_each(|number| neighbours[number] |= met);
        }
        let grown = |&set: &u16| {
            let next: u16 = members(set).fold(0, |next, number| next | neighbours[number]);
            members(next & !set).map(move |number| set | 1 << number)
        };
        let cells_of = |&set: &u16| members(set).fold(CellSet::EMPTY, |all, it| all | boxes[it]);
        let mut sets: Vec<u16> = (0..side).map(|number| 1 << number).collect();
        for _ in 1..MOST_BOXES {
            sets = sets.iter().flat_map(grown).collect();
            sets.sort_unstable();
            sets.dedup();
            areas.extend(sets.iter().map(cells_of));
        }
        areas
    }

    /// Each cage that crosses the edge of `area` can stand in its equation with the cells inside or
    /// with those outside. This adds the equations with all inside, all outside, and the fewest.
    fn equations_of(&self, area: CellSet, equations: &mut Vec<Equation>) {
        let total = (area.len() * (self.geometry.size().side() + 1) / 2) as i32;
        // The cages to take away from the area for each of the three, and their sum.
        let mut taken: [(CellSet, i32); 3] = [(CellSet::EMPTY, 0); 3];
        let mut unseen: CellSet = area;
        while let Some(cell) = unseen.iter().next() {
            let Some(tile) = self.tile_of[usize::from(cell)] else {
                unseen = unseen.without(CellSet::of([cell.into()]));
                continue;
            };
            let (cage, sum) = self.tiles[usize::from(tile)];
            let outside: CellSet = cage.without(area);
            let is_mostly_inside: bool =
                outside.is_empty() || self.reach == Reach::Areas && 2 * outside.len() < cage.len();
            for (taken, is_taken) in
                taken.iter_mut().zip([outside.is_empty(), true, is_mostly_inside])
            {
                if is_taken {
                    *taken = (taken.0 | cage, taken.1 + sum);
                }
            }
            unseen = unseen.without(cage);
        }
        for (cages, sum) in &taken[..if self.reach == Reach::Areas { 3 } else { 2 }] {
            let (mut plus, mut minus) = (area.without(*cages), cages.without(area));
            let (len, mut difference) = ((plus | minus).len(), total - sum);
            if plus.is_empty() {
                (plus, minus, difference) = (minus, plus, -difference);
            }
            if len <= LARGEST_BALANCE && (len, difference) != (0, 0) {
                equations.push(Equation { len, plus, minus, difference });
            }
        }
    }
}

/// The sets of `count` digits that add up to `sum`.
fn combinations(size: Size, count: usize, sum: u16) -> &'static [Digits] {
    type ByCountAndSum = Vec<Vec<Vec<Digits>>>;
    static BY_SIDE: [OnceLock<ByCountAndSum>; MOST_DIGITS + 1] =
        [const { OnceLock::new() }; MOST_DIGITS + 1];
    let side: usize = size.side();
    let all: &ByCountAndSum = BY_SIDE[side].get_or_init(|| {
        let mut all = vec![vec![Vec::new(); side * (side + 1) / 2 + 1]; side + 1];
        for set in 1..=Digits::MAX >> (MOST_DIGITS - side) {
            let sum: usize = members(set).map(|bit| bit + 1).sum();
            all[set.count_ones() as usize][sum].push(set);
        }
        all
    });
    all.get(count).and_then(|by_sum| by_sum.get(usize::from(sum))).map_or(&[], Vec::as_slice)
}

/// For the searches that hold one node: the digits that `cage` leaves to each of its cells, which
/// have `candidates`. A cell is left with none only if the cage cannot be filled. Once each cell
/// has one candidate, that is exactly when it is.
pub(super) fn left_by_cage(
    size: Size,
    cage: &Cage,
    candidates: impl Fn(usize) -> Digits,
) -> impl Iterator<Item = (usize, Digits)> {
    let (places, mut digits) = (cage.indices(), [0; MOST_DIGITS]);
    if places.len() <= size.side() {
        let digits: &mut [Digits] = &mut digits[..places.len()];
        let (mut placed, mut repeated): (Digits, Digits) = (0, 0);
        for (digits, &cell) in digits.iter_mut().zip(places) {
            *digits = candidates(cell.into());
            let single: Digits = if *digits == lowest(*digits) { *digits } else { 0 };
            (repeated, placed) = (repeated | placed & single, placed | single);
        }
        for digits in &mut *digits {
            *digits &= !if *digits == lowest(*digits) { repeated } else { placed };
        }
        if let Some(sum) = cage.sum() {
            let present: Digits = digits.iter().fold(0, |all, digits| all | digits);
            let fits =
                |&&set: &&Digits| set & !present == 0 && digits.iter().all(|it| it & set != 0);
            let fitting = combinations(size, places.len(), sum).iter().filter(fits);
            let allowed: Digits = fitting.fold(0, |all, set| all | set);
            digits.iter_mut().for_each(|digits| *digits &= allowed);
        }
    }
    places.iter().map(|&cell| cell.into()).zip(digits)
}

/// No more cells than a unit has, by their places in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places {
    places: [u8; MOST_DIGITS],
    len: u8,
}

impl Deref for Places {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.places[..usize::from(self.len).min(MOST_DIGITS)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CellSet([u64; LARGE / 64]);

impl CellSet {
    const EMPTY: Self = Self([0; LARGE / 64]);

    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }

    fn without(self, other: Self) -> Self {
        self & Self(other.0.map(|word| !word))
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn iter(self) -> impl Iterator<Item = u8> {
        (0..)
            .zip(self.0)
            .flat_map(|(word, bits)| members(bits).map(move |bit| (word * 64 + bit) as u8))
    }

    fn places(self) -> Places {
        let mut list = Places { places: [0; MOST_DIGITS], len: 0 };
        self.iter().for_each(|cell| {
            list.places[usize::from(list.len) % MOST_DIGITS] = cell;
            list.len += 1;
        });
        list
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
