//! A digit that is locked into a few places of a unit, all of which some other cell sees.
//!
//! As in SukakuExplainer, windows and disjoint groups point and claim as boxes do, but their direct
//! steps count as claiming.

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{BOXES, Cells, LINES, Mark, MarkTable, Marks, Units};
use crate::rating::position::{Nine, bits, count, first_cell, has_several, unit_set, units};
use crate::rating::scale::Technique;

const ALL_LINES: Units = unit_set(LINES);
const ALL_BOXES: Units = unit_set(BOXES);

/// Pointing: a digit's places in a box lie on one line, so it leaves the rest of the line.
pub fn pointing(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, !ALL_LINES, ALL_LINES, |lock, _| {
        findings.offer(lock.remove(Technique::Pointing));
    });
}

/// Claiming: a digit's places on a line lie in one box, so it leaves the rest of the box.
pub fn claiming(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, Units::MAX, !ALL_LINES, |lock, _| {
        findings.offer(lock.remove(Technique::Claiming));
    });
}

/// Intersection: a digit leaves any cell that sees all of its places in a unit.
pub fn intersection(table: &MarkTable, findings: &mut Findings) {
    let offer = |lock: Lock| findings.offer(lock.remove(Technique::Intersection));
    for_each_lock(table, table.topology.all_units(), offer);
}

/// Direct pointing: a lock in a box that would leave the digit one place in another box.
pub fn direct_pointing(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, ALL_BOXES, Units::MAX, |lock, tiling| {
        lock.place(table, tiling, Technique::DirectPointing, findings);
    });
}

/// Direct claiming: a lock on a line that would leave the digit one place on a parallel line.
pub fn direct_claiming(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, !ALL_BOXES, Units::MAX, |lock, tiling| {
        lock.place(table, tiling, Technique::DirectClaiming, findings);
    });
}

#[derive(Clone, Copy)]
struct Lock {
    unit: usize,
    digit: usize,
    places: Cells,
    victims: Cells,
}

impl Lock {
    fn pattern(self, shape: Shape) -> Pattern {
        Pattern { shape, cells: self.places, digits: 1 << self.digit }
    }

    fn remove(self, technique: Technique) -> Deduction {
        let effect = Effect::Remove(Marks::product(self.victims, 1 << self.digit));
        Deduction::pattern(technique, effect, self.pattern(Shape::Lock { unit: self.unit }))
    }

    /// Offers the singles that the removals would leave in the other units of its `tiling`.
    fn place(
        self,
        table: &MarkTable,
        tiling: Units,
        technique: Technique,
        findings: &mut Findings,
    ) {
        for single_in in units(tiling) {
            let places = table.marks[self.digit] & table.topology.masks[single_in];
            let left = places & !self.victims;
            if left != places && left != 0 && !has_several(left) {
                let effect = Effect::Place(Mark::new(first_cell(left), self.digit));
                let pattern = self.pattern(Shape::DirectLock { unit: self.unit, single_in });
                findings.offer(Deduction::pattern(technique, effect, pattern));
            }
        }
    }
}

fn for_each_lock(
    table: &MarkTable,
    units: impl Iterator<Item = usize>,
    mut visit: impl FnMut(Lock),
) {
    for unit in units {
        for digit in bits(table.changed[unit]) {
            let spots: Nine = table.spots[unit][digit];
            let victims: Cells = table.marks[digit] & table.topology.seeing_spots(unit, spots);
            if victims != 0 && count(spots) > 1 {
                visit(Lock { unit, digit, places: table.topology.cells(unit, spots), victims });
            }
        }
    }
}

/// Visits the locks in `sources` that lie in one of `covers` too, with their victims in that cover
/// and the tiling of their own unit. Only the units of tilings count.
fn for_each_crossing(
    table: &MarkTable,
    sources: Units,
    covers: Units,
    mut visit: impl FnMut(Lock, Units),
) {
    let topology = table.topology;
    let tiled: Units = topology.tilings.iter().sum();
    for &tiling in &topology.tilings {
        let covers: Units = covers & tiled & !tiling;
        if tiling & sources == 0 || covers == 0 {
            continue;
        }
        for_each_lock(table, units(tiling), |lock| {
            for cover in topology.units_holding(lock.places).filter(|it| covers >> it & 1 == 1) {
                visit(Lock { victims: lock.victims & topology.masks[cover], ..lock }, tiling);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Rule, Rules};
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn pointing_clears_a_line() {
        Sketch::classic("5 r23c123").removes(pointing, "5 r1c456789");
    }

    #[test]
    fn claiming_clears_a_box() {
        Sketch::classic("5 r1c456789").removes(claiming, "5 r23c123");
    }

    #[test]
    fn windows_point_and_claim_and_so_do_the_hidden_ones() {
        Sketch::new(Rule::Windoku, "5 r34c234").removes(pointing, "5 r2c156789");
        Sketch::new(Rule::Windoku, "5 r1c156789").removes(claiming, "5 r59c234");
    }

    #[test]
    fn an_intersection_sees_along_a_diagonal() {
        let gone = "5 r1c2346789";
        Sketch::new(Rules::Diagonal, gone).removes(intersection, "5 r5c5");
        Sketch::classic(gone).removes(intersection, "");
    }

    #[test]
    fn direct_pointing_only_places() {
        Sketch::classic("5 r23c123, 5 r2c456, 5 r3c45").places(direct_pointing, "5 r3c6");
    }

    #[test]
    fn direct_claiming_only_places() {
        Sketch::classic("5 r1c456789, 5 r2c45678").places(direct_claiming, "5 r2c9");
    }
}
