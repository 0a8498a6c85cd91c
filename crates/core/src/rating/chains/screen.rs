//! Ruling out, all at once, the assumptions from which no forcing chain can start.
//!
//! Following one assumption by static links is dear, and nearly always leads nowhere. Here each has
//! a lane, and only what it turns on and off in the end is kept, not how.

use super::lanes::Lanes;
use super::web::{Knot, Web};
use crate::geometry::CELLS;
use crate::rating::deduction::Links;
use crate::rating::position::{Fact, Mark, MarkTable, Marks, bits, cells};

/// The assumptions that may, by static links, turn a whole group off or contradict themselves. They
/// are the `suspects` being on and any mark being off, in that order and then by mark.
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
