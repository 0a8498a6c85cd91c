//! Unique loops, of which the unique rectangle is the shortest.

use super::deadly::Deadly;
use crate::rating::deduction::{Escape, Findings};
use crate::rating::position::{Cells, MarkTable, Marks, Nine, Units, bits, cells, count};
use crate::rating::technique::Technique;

/// Unique loop: some cells allow the same two digits, and fall into two sides so that each unit
/// that they touch has one cell of each. If they held only those digits, the sides could swap.
/// Every cell still has both marks, so the swap keeps within any pencil marks that were given.
pub fn unique(table: &MarkTable, findings: &mut Findings) {
    let bivalue = table.marks.cells_with::<2>();
    for start in cells(bivalue) {
        let digits = table.digits[start];
        let allowing = bits(digits).fold(Cells::MAX, |all, digit| all & table.marks[digit]);
        // Each loop is found from the first of its cells that has only the two digits.
        let choices = allowing & !(bivalue & ((2 << start) - 1));
        let sides = [table.topology.units_of[start], 0];
        Loop { table, digits, cells: 1 << start, sides, exits: 0, extras: 0 }
            .grow(choices, findings);
    }
}

#[derive(Clone, Copy)]
struct Loop<'a> {
    table: &'a MarkTable<'a>,
    digits: Nine,
    cells: Cells,
    /// The units that each side touches.
    sides: [Units; 2],
    /// The number of cells that have further digits.
    exits: usize,
    extras: Nine,
}

impl Loop<'_> {
    /// Tries each way to give a partner to a cell that is alone in some unit.
    fn grow(self, choices: Cells, findings: &mut Findings) {
        let lopsided = self.sides[0] ^ self.sides[1];
        if lopsided == 0 {
            return self.conclude(findings);
        }
        let (topology, unit) = (self.table.topology, lopsided.trailing_zeros() as usize);
        let side = usize::from(self.sides[0] >> unit & 1 == 1);
        for cell in cells(choices & topology.masks[unit]) {
            let (mut next, extras) = (self, self.table.digits[cell] & !self.digits);
            next.cells |= 1 << cell;
            next.sides[side] |= topology.units_of[cell];
            next.exits += usize::from(extras != 0);
            next.extras |= extras;
            let fits = self.sides[side] & topology.units_of[cell] == 0;
            if fits && (next.exits <= 2 || count(next.extras) == 1) {
                next.grow(choices & !topology.masks[unit], findings);
            }
        }
    }

    fn conclude(self, findings: &mut Findings) {
        let Self { table, digits, cells, .. } = self;
        // A partner that may hold one of the digits could forbid the swap.
        if table.digits_in(table.topology.partners_of(cells) & !cells) & digits != 0 {
            return;
        }
        let surcharge = match cells.count_ones() {
            ..=4 => 0,
            5..=6 => 1,
            7..=8 => 2,
            _ => 5,
        };
        let (technique, extras) =
            (Technique::UniqueLoop, table.marks & Marks::product(cells, self.extras));
        let deadly = Deadly { table, technique, surcharge, cells, digits, extras };
        deadly.lone_exit(findings);
        deadly.lone_digit(0, findings);
        deadly.locked_digit(0, findings);
        if self.exits == 2 && count(self.extras) > 1 {
            for unit in table.topology.units_holding(deadly.exits()) {
                for size in 2..=count(table.open_spots(unit)) / 2 {
                    deadly.naked_set(unit, size, size - 1, findings);
                }
                hidden_sets(&deadly, unit, findings);
            }
        }
    }
}

/// Hidden type 3: at most one of two exits holds a digit of the loop, so they act as one cell of a
/// hidden set that has both of those digits and no extra one.
fn hidden_sets(deadly: &Deadly, unit: usize, findings: &mut Findings) {
    let (table, exits) = (deadly.table, deadly.exits());
    let in_unit = table.topology.masks[unit] & table.empty;
    let spare = table.digits_in(in_unit) & !table.digits_in(exits);
    let mut further = spare;
    loop {
        let digits = deadly.digits | further;
        let others = bits(digits).fold(0, |all, digit| all | table.marks[digit]) & in_unit & !exits;
        let size = count(digits);
        if others.count_ones() as usize == size - 1 && 2 * size < count(table.open_spots(unit)) {
            let victims = Marks::product(others, table.digits_in(others) & !digits);
            deadly.offer(Escape::HiddenSet { unit, others, digits }, victims, size - 2, findings);
        }
        let Some(below) = further.checked_sub(1) else { return };
        further = below & spare;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Rule, Rules};
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn type_1_has_one_exit() {
        Sketch::classic("3456789 r2c15, 3456789 r3c1").removes(unique, "12 r3c5");
    }

    #[test]
    fn type_2_has_one_extra_digit() {
        Sketch::classic("3456789 r23c1, 456789 r23c5")
            .removes(unique, "3 r1c456, 3 r23c46, 3 r456789c5");
    }

    #[test]
    fn type_3_makes_a_naked_set() {
        let sketch = Sketch::classic("3456789 r23c1, 56789 r23c5, 1256789 r9c5");
        sketch.removes(unique, "34 r145678c5");
    }

    #[test]
    fn type_3_makes_a_hidden_set() {
        Sketch::classic("3456789 r23c1, 12 r145678c5").removes(unique, "3456789 r9c5");
    }

    #[test]
    fn type_4_has_a_locked_digit() {
        Sketch::classic("3456789 r23c1, 1 r1456789c5").removes(unique, "2 r23c5");
    }

    #[test]
    fn a_loop_is_deadly_only_if_no_knights_move_forbids_the_swap() {
        let gone = "3456789 r2c15, 3456789 r3c1";
        Sketch::new(Rule::AntiKnight, gone).removes(unique, "");
        let gone = format!("{gone}, 12 r145c234678");
        Sketch::new(Rule::AntiKnight, &format!("{gone}, 12 r23c37")).removes(unique, "12 r3c5");
    }

    #[test]
    fn a_loop_with_one_cell_on_a_diagonal_is_not_deadly() {
        let gone = "3456789 r1c15, 3456789 r2c1";
        Sketch::classic(gone).removes(unique, "12 r2c5");
        Sketch::new(Rules::Diagonal, gone).removes(unique, "");
    }
}
