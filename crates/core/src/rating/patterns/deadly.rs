//! What follows from a pattern that would allow two solutions but for a few extra marks.

use crate::rating::deduction::{Deduction, Effect, Escape, Findings, Pattern, Shape};
use crate::rating::position::{Cells, MarkTable, Marks, Nine, bits, count, has_several, subsets};
use crate::rating::technique::Technique;

/// A pattern that is deadly without its `extras`, so that one of them is right.
pub struct Deadly<'a> {
    pub table: &'a MarkTable<'a>,
    pub technique: Technique,
    /// The tenths that the pattern's size adds.
    pub surcharge: usize,
    pub cells: Cells,
    pub digits: Nine,
    pub extras: Marks,
}

impl Deadly<'_> {
    /// The cells that have an extra mark.
    pub fn exits(&self) -> Cells {
        self.extras.cells()
    }

    pub fn offer(&self, escape: Escape, victims: Marks, tenths: usize, findings: &mut Findings) {
        let shape = Shape::Deadly { exits: self.exits(), escape };
        let pattern = Pattern { shape, cells: self.cells, digits: self.digits };
        let effect = Effect::Remove(victims & self.table.marks);
        let deduction = Deduction::pattern(self.technique, effect, pattern);
        findings.offer(deduction.plus(self.surcharge + tenths));
    }

    /// Type 1: the only exit keeps only its extra digits.
    pub fn lone_exit(&self, findings: &mut Findings) {
        if !has_several(self.exits()) {
            self.offer(Escape::Plain, self.ordinary_marks(), 0, findings);
        }
    }

    /// Type 2: the only extra digit leaves every cell that sees all the exits.
    pub fn lone_digit(&self, tenths: usize, findings: &mut Findings) {
        let (exits, digits) = (self.exits(), self.extras.digits());
        if has_several(exits) && count(digits) == 1 {
            let victims = Marks::product(self.table.topology.seeing(exits), digits);
            self.offer(Escape::Plain, victims, tenths, findings);
        }
    }

    /// Type 3: exits in one unit act as one cell with the extra digits, in a naked set of `size`.
    pub fn naked_set(&self, unit: usize, size: usize, tenths: usize, findings: &mut Findings) {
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
    pub fn locked_digit(&self, tenths: usize, findings: &mut Findings) {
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
