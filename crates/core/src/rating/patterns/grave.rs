//! The bivalue universal grave.

use super::deadly::Deadly;
use crate::rating::deduction::Findings;
use crate::rating::position::{Marks, Nine, Table, count, has_several};
use crate::rating::technique::Technique;

/// The largest naked set that the exits may be part of.
const LARGEST_SET: usize = 5;

/// Bivalue universal grave: but for a few extra marks, each empty cell has two digits and each
/// digit two places in a unit. Such a grid has no solution or several, so an extra mark is right.
pub fn bivalue_universal(table: &Table, findings: &mut Findings) {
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
    for unit in table.geometry.units_holding(cells).filter(|_| has_several(cells)) {
        for size in 2..=LARGEST_SET {
            deadly.naked_set(unit, size, size, findings);
        }
    }
}

/// Where a digit has too many places in a unit, the extra one is in a cell with too many digits.
/// If there are several such cells, they count only when no other digit has too many places.
pub fn extra_marks(table: &Table) -> Option<Marks> {
    let crowded = table.empty & !table.marks.cells_with::<2>();
    let (mut certain, mut possible) = (Marks::default(), Marks::default());
    let mut digits: Nine = 0;
    for (unit, mask) in table.geometry.masks.iter().enumerate() {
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

fn is_grave(table: &Table, marks: Marks) -> bool {
    let is_paired = |unit, digit: usize| matches!(u128::count_ones(marks[digit] & unit), 0 | 2);
    marks.cells_with::<2>() == table.empty
        && table.geometry.masks.iter().all(|&unit| (0..9).all(|digit| is_paired(unit, digit)))
}
