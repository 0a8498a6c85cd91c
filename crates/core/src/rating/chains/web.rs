//! Following static links from many assumptions at once, with one bit for each.
//!
//! A [`Web`] has the marks that a chain without branches can pass through, and the links between them.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::geometry::CELLS;
use crate::rating::deduction::Links;
use crate::rating::position::{
    Fact, MARKS, MOST_UNITS, Mark, MarkTable, Marks, Nine, bits, cells, count,
};

/// The marks of the groups that have two left. A link holds two indices of them.
pub struct Web {
    marks: Vec<Mark>,
    /// If either is off, the other is on.
    strong: Vec<[u16; 2]>,
    /// If either is on, the other is off.
    weak: Vec<[u16; 2]>,
}

/// The suspects whose assumption has so far turned one mark of the web off, or on.
#[derive(Clone, Copy)]
pub struct Knot {
    /// The suspects that turn it off at once.
    rivals: Lanes,
    off: Lanes,
    on: Lanes,
}

impl Knot {
    /// The suspects that have turned it on.
    pub fn on(&self) -> Lanes {
        self.on
    }
}

impl Web {
    pub fn new(table: &MarkTable, links: Links) -> Self {
        /// Enough for most positions, so that the lists seldom move.
        const ROOM: usize = 256;
        let (mut marks, mut strong) = (Vec::with_capacity(ROOM), Vec::with_capacity(ROOM));
        let mut weak: Vec<[u16; 2]> = Vec::with_capacity(2 * ROOM);
        let (mut numbers, mut known) = ([0; MARKS], Marks::default());
        let mut known_digits: [Nine; CELLS] = [0; CELLS];
        for_each_pair(table, links, |pair| {
            for mark in pair {
                let (cell, digit) = (mark.cell(), mark.digit());
                if known_digits[cell] >> digit & 1 == 0 {
                    let number = marks.len() as u16;
                    let mut join = |rival: Mark| weak.push([number, numbers[rival.index()]]);
                    for peer in cells(known[digit] & table.topology.peers[cell]) {
                        join(Mark::new(peer, digit));
                    }
                    if links != Links::X {
                        bits(known_digits[cell]).for_each(|other| join(Mark::new(cell, other)));
                    }
                    numbers[mark.index()] = number;
                    known_digits[cell] |= 1 << digit;
                    known.insert(mark);
                    marks.push(mark);
                }
            }
            strong.push(pair.map(|mark| numbers[mark.index()]));
        });
        Self { marks, strong, weak }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The knot of each mark, once each mark from number `first` on is assumed off in its own lane.
    pub fn deny_from(&self, first: usize) -> Vec<Knot> {
        let untouched = Knot { rivals: Lanes::NONE, off: Lanes::NONE, on: Lanes::NONE };
        let mut knots: Vec<Knot> = vec![untouched; self.marks.len()];
        for (lane, knot) in knots[first..].iter_mut().take(Lanes::COUNT).enumerate() {
            knot.off = Lanes::only(lane);
        }
        knots
    }

    /// The knot of each mark, once each of the `suspects` is assumed on in its own lane.
    pub fn assume(&self, table: &MarkTable, links: Links, suspects: &[Mark]) -> Vec<Knot> {
        let (mut in_cell, mut in_unit) = ([Lanes::NONE; CELLS], [Lanes::NONE; MOST_UNITS]);
        let mut of_digit = [Lanes::NONE; 9];
        for (lane, mark) in suspects.iter().enumerate() {
            in_cell[mark.cell()].insert(lane);
            of_digit[mark.digit()].insert(lane);
        }
        for cell in cells(table.empty) {
            table.topology.homes[cell].iter().for_each(|home| in_unit[home.unit] |= in_cell[cell]);
        }
        let knot = |mark: &Mark| {
            let (here, alike) = (in_cell[mark.cell()], of_digit[mark.digit()]);
            let homes = table.topology.homes[mark.cell()].iter();
            let in_units: Lanes = homes.fold(Lanes::NONE, |all, home| all | in_unit[home.unit]);
            let partners = cells(table.topology.partners[mark.cell()]);
            let in_peers =
                (partners.fold(in_units, |all, cell| all | in_cell[cell]) & alike) - here;
            let rivals: Lanes =
                if links == Links::X { in_peers } else { in_peers | (here - alike) };
            Knot { rivals, off: rivals, on: Lanes::NONE }
        };
        self.marks.iter().map(knot).collect()
    }

    /// Follows all links until nothing changes. Returns the lanes that contradict themselves.
    pub fn follow_all(&self, knots: &mut [Knot]) -> Lanes {
        while self.turn_on(knots).0 != Lanes::NONE {
            self.turn_off(knots);
        }
        knots.iter().fold(Lanes::NONE, |all, knot| all | (knot.on & knot.off))
    }

    /// Follows each strong link once. Returns the suspects that turned something new on, and those
    /// that turned on one of their own rivals.
    pub fn turn_on(&self, knots: &mut [Knot]) -> (Lanes, Lanes) {
        let (mut moving, mut back) = (Lanes::NONE, Lanes::NONE);
        for link in &self.strong {
            let [one, other] = link.map(usize::from);
            for (from, to) in [(one, other), (other, one)] {
                let off: Lanes = knots[from].off;
                moving |= off - knots[to].on;
                back |= off & knots[to].rivals;
                knots[to].on |= off;
            }
        }
        (moving, back)
    }

    /// Follows each weak link once.
    pub fn turn_off(&self, knots: &mut [Knot]) {
        for link in &self.weak {
            let [one, other] = link.map(usize::from);
            let (one_on, other_on) = (knots[one].on, knots[other].on);
            knots[one].off |= other_on;
            knots[other].off |= one_on;
        }
    }
}

/// Visits the two marks of each group that has two left, and that `links` may use.
pub fn for_each_pair(table: &MarkTable, links: Links, mut visit: impl FnMut([Mark; 2])) {
    let both = |set: Nine| [set.trailing_zeros() as usize, set.ilog2() as usize];
    if links != Links::X {
        for cell in cells(table.marks.cells_with::<2>()) {
            visit(both(table.digits[cell]).map(|digit| Mark::new(cell, digit)));
        }
    }
    if links != Links::Y {
        for unit in table.topology.all_units() {
            let spots = &table.spots[unit];
            let is_pair = |digit: usize| Nine::from(count(spots[digit]) == 2);
            for digit in bits((0..9).fold(0, |digits, digit| digits | is_pair(digit) << digit)) {
                let places = both(spots[digit]).map(|spot| table.topology.cell(unit, spot));
                visit(places.map(|cell| Mark::new(cell, digit)));
            }
        }
    }
}

/// The assumptions that may, by static links, turn a whole group off or contradict themselves. They
/// are the `suspects` being on and any mark being off, in that order and then by mark.
///
/// Following one assumption is slow and nearly always leads nowhere, so all are screened here first.
pub fn promising_assumptions(table: &MarkTable, suspects: &Marks) -> Vec<Fact> {
    let web = Web::new(table, Links::Mixed);
    let mut listed: Vec<Mark> = Vec::with_capacity(Lanes::COUNT);
    suspects.iter().for_each(|mark| listed.push(mark));

    let mut facts: Vec<Fact> = Vec::new();
    for assumed in listed.chunks(Lanes::COUNT) {
        let lanes: Lanes = failing(table, &web, web.assume(table, Links::Mixed, assumed), assumed);
        facts.extend(lanes.iter().map(|lane| assumed[lane].on()));
    }
    // Nothing follows from a mark outside the web being off.
    let mut when_off = Marks::default();
    for first in (0..web.marks().len()).step_by(Lanes::COUNT) {
        let lanes: Lanes = failing(table, &web, web.deny_from(first), &[]);
        lanes.iter().for_each(|lane| when_off.insert(web.marks()[first + lane]));
    }
    facts.extend(when_off.iter().map(Mark::off));
    facts
}

/// The lanes that may fail once all links are followed from `knots`. Each of the marks that are
/// `assumed` is on in its own lane.
fn failing(table: &MarkTable, web: &Web, mut knots: Vec<Knot>, assumed: &[Mark]) -> Lanes {
    let contradictory: Lanes = web.follow_all(&mut knots);
    let mut groups = Groups::new(table);
    for (&mark, knot) in web.marks().iter().zip(&knots) {
        groups.turn_on(mark, knot.on());
    }
    for (lane, &mark) in assumed.iter().enumerate() {
        groups.turn_on(mark, Lanes::only(lane));
    }
    contradictory | groups.emptied()
}

/// For each group, the lanes in which one of its marks is on.
struct Groups<'a> {
    table: &'a MarkTable<'a>,
    of_cell: [Lanes; CELLS],
    /// By unit and then by digit.
    of_unit: Vec<[Lanes; 9]>,
}

impl<'a> Groups<'a> {
    fn new(table: &'a MarkTable<'a>) -> Self {
        let of_unit = vec![[Lanes::NONE; 9]; table.topology.all_units().len()];
        Self { table, of_cell: [Lanes::NONE; CELLS], of_unit }
    }

    #[inline]
    fn turn_on(&mut self, mark: Mark, lanes: Lanes) {
        self.of_cell[mark.cell()] |= lanes;
        for home in &self.table.topology.homes[mark.cell()] {
            self.of_unit[home.unit][mark.digit()] |= lanes;
        }
    }

    /// The lanes in which some group has every mark off, and perhaps a few more.
    fn emptied(&self) -> Lanes {
        let (table, topology) = (self.table, self.table.topology);
        let mut spared_in_unit: Vec<[Lanes; 9]> = self.of_unit.clone();
        let mut spared_everywhere: Lanes = Lanes::ALL;
        for cell in cells(table.marks.cells()) {
            let (homes, mut spared_in_cell) = (&topology.homes[cell], self.of_cell[cell]);
            for digit in bits(table.digits[cell]) {
                let in_units = homes.iter().map(|home| self.of_unit[home.unit][digit]);
                let mut off: Lanes = in_units.fold(self.of_cell[cell], |all, on| all | on);
                for partner in cells(topology.partners[cell] & table.marks[digit]) {
                    let its_box: usize = topology.homes[partner][0].unit;
                    off |= self.of_cell[partner] & self.of_unit[its_box][digit];
                }
                let spared: Lanes = Lanes::ALL - off;
                spared_in_cell |= spared;
                homes.iter().for_each(|home| spared_in_unit[home.unit][digit] |= spared);
            }
            spared_everywhere = spared_everywhere & spared_in_cell;
        }
        for (spots, spared) in table.spots.iter().zip(&spared_in_unit) {
            for (&spots, &spared) in spots.iter().zip(spared) {
                spared_everywhere =
                    spared_everywhere & if spots == 0 { Lanes::ALL } else { spared };
            }
        }
        Lanes::ALL - spared_everywhere
    }
}

/// A bit for each *suspect*: a mark that is assumed, to see whether it fails. There are enough for
/// nearly any position, and the compiler keeps them in vector registers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Lanes([u64; 4]);

impl Lanes {
    pub const COUNT: usize = 256;
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn only(lane: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == lane / 64) << (lane % 64)))
    }

    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// The lanes that are set, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| cells(self.0[word].into()).map(move |bit| word * 64 + bit))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |one, other| one | other)
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }
}
