//! A pivot and two wings, one of which holds a certain digit.

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{Cells, MarkTable, Marks, bits, cells, count};
use crate::rating::technique::Technique;

/// XY-wing: a cell with x and y sees one with x and z, and one with y and z. So z leaves every
/// cell that sees both wings.
pub fn xy(table: &MarkTable, findings: &mut Findings) {
    find(table, Technique::XyWing, table.marks.cells_with::<2>(), findings);
}

/// XYZ-wing: as an XY-wing, but the pivot has z too, so a cell must see all three to lose it.
pub fn xyz(table: &MarkTable, findings: &mut Findings) {
    find(table, Technique::XyzWing, table.marks.cells_with::<3>(), findings);
}

fn find(table: &MarkTable, technique: Technique, pivots: Cells, findings: &mut Findings) {
    let bivalue = table.marks.cells_with::<2>();
    for pivot in cells(pivots) {
        let own = table.digits[pivot];
        // A wing has all of the pivot's digits but one.
        let (mut lacking_any, mut lacking_several) = (0, 0);
        for digit in bits(own) {
            lacking_several |= lacking_any & !table.marks[digit];
            lacking_any |= !table.marks[digit];
        }
        let mut wings =
            cells(bivalue & table.topology.peers[pivot] & lacking_any & !lacking_several);
        while let Some(first) = wings.next() {
            for second in wings.clone() {
                let (one, other) = (table.digits[first], table.digits[second]);
                let shared = one & other;
                if count(shared) == 1 && own & !shared == one ^ other {
                    let cells = 1 << pivot | 1 << first | 1 << second;
                    let places = table.marks[shared.trailing_zeros() as usize];
                    let victims = places & table.topology.seeing(places & cells);
                    let pattern = Pattern { shape: Shape::Wing { pivot }, cells, digits: shared };
                    let effect = Effect::Remove(Marks::product(victims, shared));
                    findings.offer(Deduction::pattern(technique, effect, pattern));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn an_xy_wing_clears_what_sees_both_wings() {
        let sketch = Sketch::classic("3456789 r1c1, 2456789 r1c5, 1456789 r2c2");
        sketch.removes(xy, "3 r1c23, 3 r2c456");
    }

    #[test]
    fn an_xyz_wing_clears_what_sees_the_pivot_too() {
        let sketch = Sketch::classic("456789 r1c1, 2456789 r1c5, 1456789 r2c2");
        sketch.removes(xyz, "3 r1c23");
    }
}
