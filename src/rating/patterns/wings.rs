//! A pivot and two wings, one of which holds a certain digit.

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{Cells, Marks, Table, cells, count};
use crate::rating::technique::Technique;

/// XY-wing: a cell with x and y sees one with x and z, and one with y and z. So z leaves every
/// cell that sees both wings.
pub fn xy(table: &Table, findings: &mut Findings) {
    find(table, Technique::XyWing, table.marks.cells_with::<2>(), findings);
}

/// XYZ-wing: as an XY-wing, but the pivot has z too, so a cell must see all three to lose it.
pub fn xyz(table: &Table, findings: &mut Findings) {
    find(table, Technique::XyzWing, table.marks.cells_with::<3>(), findings);
}

fn find(table: &Table, technique: Technique, pivots: Cells, findings: &mut Findings) {
    let bivalue = table.marks.cells_with::<2>();
    for pivot in cells(pivots) {
        let own = table.digits[pivot];
        let mut wings = cells(bivalue & table.geometry.peers[pivot]);
        while let Some(first) = wings.next() {
            if count(own & !table.digits[first]) != 1 {
                continue;
            }
            for second in wings.clone() {
                let (one, other) = (table.digits[first], table.digits[second]);
                let shared = one & other;
                if count(shared) == 1 && own & !shared == one ^ other {
                    let cells = 1 << pivot | 1 << first | 1 << second;
                    let places = table.marks[shared.trailing_zeros() as usize];
                    let victims = places & table.geometry.seeing(places & cells);
                    let pattern = Pattern { shape: Shape::Wing { pivot }, cells, digits: shared };
                    let effect = Effect::Remove(Marks::product(victims, shared));
                    findings.offer(Deduction::pattern(technique, effect, pattern));
                }
            }
        }
    }
}
