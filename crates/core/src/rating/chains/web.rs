//! The marks that a chain without branches can pass through, and the links between them.

use super::cycles;
use super::lanes::Lanes;
use crate::geometry::CELLS;
use crate::rating::deduction::Links;
use crate::rating::position::{MARKS, MOST_UNITS, Mark, MarkTable, Marks, Nine, bits, cells};

/// The marks of the groups that have two left. A link holds two indices of them.
pub struct Web {
    marks: Vec<Mark>,
    /// If either is off, the other is on.
    strong: Vec<[u16; 2]>,
    /// If either is on, the other is off.
    weak: Vec<[u16; 2]>,
}

/// What each suspect has made of one mark of the web so far.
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
        cycles::for_each_pair(table, links, |pair| {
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
