//! Patterns that would allow two solutions but for a few extra marks: unique loops, of which the
//! unique rectangle is the shortest, and the bivalue universal grave.

use crate::rating::deduction::{Deduction, Effect, Escape, Findings, Pattern, Shape};
use crate::rating::position::{
    Cells, MarkTable, Marks, Nine, Units, bits, cells, count, has_several, subsets,
};
use crate::rating::scale::Technique;

/// A pattern that is deadly without its `extras`, so that one of them is right.
struct Deadly<'a> {
    table: &'a MarkTable<'a>,
    technique: Technique,
    /// The tenths that the pattern's size adds.
    surcharge: usize,
    cells: Cells,
    digits: Nine,
    extras: Marks,
}

impl Deadly<'_> {
    /// The cells that have an extra mark.
    fn exits(&self) -> Cells {
        self.extras.cells()
    }

    fn offer(&self, escape: Escape, victims: Marks, tenths: usize, findings: &mut Findings) {
        let shape = Shape::Deadly { exits: self.exits(), escape };
        let pattern = Pattern { shape, cells: self.cells, digits: self.digits };
        let effect = Effect::Remove(victims & self.table.marks);
        let deduction = Deduction::pattern(self.technique, effect, pattern);
        findings.offer(deduction.plus(self.surcharge + tenths));
    }

    /// Type 1: the only exit keeps only its extra digits.
    fn lone_exit(&self, findings: &mut Findings) {
        if !has_several(self.exits()) {
            self.offer(Escape::Plain, self.ordinary_marks(), 0, findings);
        }
    }

    /// Type 2: the only extra digit leaves every cell that sees all the exits.
    fn lone_digit(&self, tenths: usize, findings: &mut Findings) {
        let (exits, digits) = (self.exits(), self.extras.digits());
        if has_several(exits) && count(digits) == 1 {
            let victims = Marks::product(self.table.topology.seeing(exits), digits);
            self.offer(Escape::Plain, victims, tenths, findings);
        }
    }

    /// Type 3: exits in one unit act as one cell with the extra digits, in a naked set of `size`.
    fn naked_set(&self, unit: usize, size: usize, tenths: usize, findings: &mut Findings) {
        let (topology, exits) = (self.table.topology, self.exits());
        let mut along = self.table.digits_along(unit);
        let mut stand_in = 0;
        for spot in (0..9).filter(|&spot| exits >> topology.cell(unit, spot) & 1 == 1) {
            (along[spot], stand_in) = (0, spot);
        }
        along[stand_in] = self.extras.digits();
        subsets(&along, size, |spots, digits| {
            if spots >> stand_in & 1 == 1 {
                let others = topology.cells(unit, spots) & !exits;
                let mut victims = Marks::default();
                for digit in bits(digits) {
                    let places = self.table.marks[digit] & (others | exits);
                    victims[digit] = topology.seeing(places) & !exits;
                }
                self.offer(Escape::NakedSet { unit, others, digits }, victims, tenths, findings);
            }
        });
    }

    /// Type 4: two exits are the only places in a unit of a digit that is not extra. One holds that
    /// digit and the other an extra one, so they keep no others.
    fn locked_digit(&self, tenths: usize, findings: &mut Findings) {
        let (table, exits) = (self.table, self.exits());
        if exits.count_ones() != 2 {
            return;
        }
        for unit in table.topology.units_holding(exits) {
            for digit in bits(table.digits_in(exits) & !self.extras.digits()) {
                if table.marks[digit] & table.topology.masks[unit] == exits {
                    let victims = self.ordinary_marks() - Marks::product(exits, 1 << digit);
                    self.offer(Escape::Lock { unit, digit }, victims, tenths, findings);
                }
            }
        }
    }

    /// The marks of the exits that are not extra.
    fn ordinary_marks(&self) -> Marks {
        let exits = self.exits();
        Marks::by_digit(|_| exits) - self.extras
    }
}

/// Unique loop: some cells allow the same two digits, and fall into two sides so that each unit
/// that they touch has one cell of each. If they held only those digits, the sides could swap.
/// Every cell still has both marks, so the swap keeps within any pencil marks that were given.
pub fn unique_loop(table: &MarkTable, findings: &mut Findings) {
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

/// The largest naked set that the exits of a grave may be part of.
const LARGEST_SET: usize = 5;

/// Bivalue universal grave: but for a few extra marks, each empty cell has two digits and each
/// digit two places in a unit. Such a grid has no solution or several, so an extra mark is right.
pub fn grave(table: &MarkTable, findings: &mut Findings) {
    let Some(extras) = grave_extras(table).filter(|&extras| is_grave(table, table.marks - extras))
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

/// The extra marks of a grave, if the position is near one.
///
/// Where a digit has too many places in a unit, the extra one is in a cell with too many digits.
/// If there are several such cells, they count only when no other digit has too many places.
pub fn grave_extras(table: &MarkTable) -> Option<Marks> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Rule, Rules};
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn type_1_has_one_exit() {
        Sketch::classic("3456789 r2c15, 3456789 r3c1").removes(unique_loop, "12 r3c5");
    }

    #[test]
    fn type_2_has_one_extra_digit() {
        Sketch::classic("3456789 r23c1, 456789 r23c5")
            .removes(unique_loop, "3 r1c456, 3 r23c46, 3 r456789c5");
    }

    #[test]
    fn type_3_makes_a_naked_set() {
        let sketch = Sketch::classic("3456789 r23c1, 56789 r23c5, 1256789 r9c5");
        sketch.removes(unique_loop, "34 r145678c5");
    }

    #[test]
    fn type_3_makes_a_hidden_set() {
        Sketch::classic("3456789 r23c1, 12 r145678c5").removes(unique_loop, "3456789 r9c5");
    }

    #[test]
    fn type_4_has_a_locked_digit() {
        Sketch::classic("3456789 r23c1, 1 r1456789c5").removes(unique_loop, "2 r23c5");
    }

    #[test]
    fn a_loop_is_deadly_only_if_no_knights_move_forbids_the_swap() {
        let gone = "3456789 r2c15, 3456789 r3c1";
        Sketch::new(Rule::AntiKnight, gone).removes(unique_loop, "");
        let gone = format!("{gone}, 12 r145c234678");
        Sketch::new(Rule::AntiKnight, &format!("{gone}, 12 r23c37"))
            .removes(unique_loop, "12 r3c5");
    }

    #[test]
    fn a_loop_with_one_cell_on_a_diagonal_is_not_deadly() {
        let gone = "3456789 r1c15, 3456789 r2c1";
        Sketch::classic(gone).removes(unique_loop, "12 r2c5");
        Sketch::new(Rules::Diagonal, gone).removes(unique_loop, "");
    }
}
