//! The bivalue universal grave.

use super::deadly::Deadly;
use crate::rating::deduction::Findings;
use crate::rating::position::{MarkTable, Marks, Nine, count, has_several};
use crate::rating::technique::Technique;

/// The largest naked set that the exits may be part of.
const LARGEST_SET: usize = 5;

/// Bivalue universal grave: but for a few extra marks, each empty cell has two digits and each
/// digit two places in a unit. Such a grid has no solution or several, so an extra mark is right.
pub fn bivalue_universal(table: &MarkTable, findings: &mut Findings) {
    let Some(extras) = extra_marks(table).filter(|&extras| is_grave(table, table.marks - extras))
    else {
        return;
    };
    let (technique, cells, digits) =
        (Technique::BivalueUniversalGrave, extras.cells(), extras.digits());
    let deadly = Deadly { table, technique, surcharge: 0, cells, digits, extras };
    deadly.lone_exit(findings);
    deadly.lone_digit(1, findings);
    deadly.locked_digit(1, findings);
    for unit in table.topology.units_holding(cells).filter(|_| has_several(cells)) {
        for size in 2..=LARGEST_SET {
            deadly.naked_set(unit, size, size, findings);
        }
    }
}

/// Where a digit has too many places in a unit, the extra one is in a cell with too many digits.
/// If there are several such cells, they count only when no other digit has too many places.
pub fn extra_marks(table: &MarkTable) -> Option<Marks> {
    let crowded = table.empty & !table.marks.cells_with::<2>();
    let (mut certain, mut possible) = (Marks::default(), Marks::default());
    let mut digits: Nine = 0;
    for (unit, mask) in table.topology.masks.iter().enumerate() {
        for digit in (0..9).filter(|&digit| count(table.spots[unit][digit]) > 2) {
            let suspects = table.marks[digit] & mask & crowded;
            if suspects == 0 {
                return None;
            }
            digits |= 1 << digit;
            possible[digit] |= suspects;
            if !has_several(suspects) {
                certain[digit] |= suspects;
            }
        }
    }
    Some(if count(digits) == 1 { possible } else { certain })
}

fn is_grave(table: &MarkTable, marks: Marks) -> bool {
    let is_paired = |unit, digit: usize| matches!(u128::count_ones(marks[digit] & unit), 0 | 2);
    marks.cells_with::<2>() == table.empty
        && table.topology.masks.iter().all(|&unit| (0..9).all(|digit| is_paired(unit, digit)))
        // The second solution takes the marks that the first leaves, so no two may be partners.
        && (0..9).all(|digit| table.topology.partners_of(marks[digit]) & marks[digit] == 0)
}
