//! A digit that is locked into a few places of a unit, all of which some other cell sees.

use std::ops::Range;

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{BOXES, Cells, LINES, Mark, MarkTable, Marks};
use crate::rating::position::{count, first_cell, has_several};
use crate::rating::technique::Technique;

/// Pointing: a digit's places in a box lie on one line, so it leaves the rest of the line.
pub fn pointing(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, BOXES, LINES, |lock| findings.offer(lock.remove(Technique::Pointing)));
}

/// Claiming: a digit's places on a line lie in one box, so it leaves the rest of the box.
pub fn claiming(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, LINES, BOXES, |lock| findings.offer(lock.remove(Technique::Claiming)));
}

/// Intersection: a digit leaves any cell that sees all of its places in a unit.
pub fn intersection(table: &MarkTable, findings: &mut Findings) {
    let offer = |lock: Lock| findings.offer(lock.remove(Technique::Intersection));
    for_each_lock(table, table.topology.all_units(), offer);
}

/// Direct pointing: pointing that would leave the digit one place in another box.
pub fn direct_pointing(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, BOXES, LINES, |lock| {
        lock.place(table, Technique::DirectPointing, findings);
    });
}

/// Direct claiming: claiming that would leave the digit one place on a parallel line.
pub fn direct_claiming(table: &MarkTable, findings: &mut Findings) {
    for_each_crossing(table, LINES, BOXES, |lock| {
        lock.place(table, Technique::DirectClaiming, findings);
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

    /// Offers the singles that the removals would leave in units of the same kind.
    fn place(self, table: &MarkTable, technique: Technique, findings: &mut Findings) {
        let first_of_kind = self.unit - self.unit % 9;
        for single_in in first_of_kind..first_of_kind + 9 {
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

fn for_each_lock(table: &MarkTable, units: Range<usize>, mut visit: impl FnMut(Lock)) {
    for unit in units {
        for (digit, &spots) in table.spots[unit].iter().enumerate() {
            let victims = table.marks[digit] & table.topology.seeing_spots(unit, spots);
            if victims != 0 && count(spots) > 1 {
                visit(Lock { unit, digit, places: table.topology.cells(unit, spots), victims });
            }
        }
    }
}

/// Visits the locks in `units` that lie in one of `covers` too, with their victims in that cover.
fn for_each_crossing(
    table: &MarkTable,
    units: Range<usize>,
    covers: Range<usize>,
    mut visit: impl FnMut(Lock),
) {
    for_each_lock(table, units, |lock| {
        for cover in table.topology.units_holding(lock.places).filter(|unit| covers.contains(unit))
        {
            visit(Lock { victims: lock.victims & table.topology.masks[cover], ..lock });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rules;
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
