//! Last cells, hidden singles and naked singles.
//!
//! Most steps are singles, so they are found in two ways: one by one for a person to read, and all
//! at once where only the outcome matters.

use crate::geometry::Unit;
use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{
    BOXES, Cells, Group, Mark, MarkTable, Marks, Position, Topology, cells, count, has_several,
};
use crate::rating::scale::{Difficulty, Rating, Technique};

/// A hidden single is harder to see outside a box, by this many tenths.
const OUTSIDE_A_BOX: usize = 3;

/// Last cell and hidden single: a digit has one place in a unit.
pub fn hidden(table: &MarkTable, findings: &mut Findings) {
    for unit in table.topology.all_units() {
        let (technique, shape, surcharge) = match count(table.open_spots(unit)) {
            1 => (Technique::LastCell, Shape::LastCell { unit }, 0),
            _ if BOXES.contains(&unit) => {
                (Technique::HiddenSingle, Shape::HiddenSingle { unit }, 0)
            }
            _ => (Technique::HiddenSingle, Shape::HiddenSingle { unit }, OUTSIDE_A_BOX),
        };
        for digit in (0..9).filter(|&digit| count(table.spots[unit][digit]) == 1) {
            for mark in table.members(Group::unit(unit, digit)) {
                findings.offer(single(technique, shape, mark).plus(surcharge));
            }
        }
    }
}

/// Naked single: a cell has one digit.
pub fn naked(table: &MarkTable, findings: &mut Findings) {
    for mark in cells(table.marks.cells_with::<1>()).flat_map(|at| table.members(Group::cell(at))) {
        findings.offer(single(Technique::NakedSingle, Shape::NakedSingle, mark));
    }
}

fn single(technique: Technique, shape: Shape, mark: Mark) -> Deduction {
    let pattern = Pattern { shape, cells: 1 << mark.cell(), digits: 1 << mark.digit() };
    Deduction::pattern(technique, Effect::Place(mark), pattern)
}

/// The rating of the easiest last cell or hidden single, if there is one.
pub fn easiest_hidden(table: &MarkTable) -> Option<Rating> {
    let mut findings = Findings::new(Rating::MIN);
    hidden(table, &mut findings);
    findings.finish().first().map(|easiest| easiest.rating)
}

/// Places last cells and hidden singles until there are none, and rates the hardest one needed.
pub fn open(position: &mut Position, topology: &Topology) -> Difficulty {
    let (mut difficulty, mut filler) = (Difficulty::NONE, Filler { position, topology });
    if filler.exhaust(Filler::last_cells) {
        difficulty.raise(Rating::of(Technique::LastCell), Technique::LastCell);
    }
    let in_a_box = Rating::of(Technique::HiddenSingle);
    if filler.exhaust(|filler| filler.hidden(alone_in_a_box) || filler.last_cells()) {
        difficulty.raise(in_a_box, Technique::HiddenSingle);
    }
    if filler.exhaust(|filler| filler.hidden(alone_in_a_unit)) {
        difficulty.raise(in_a_box.plus(OUTSIDE_A_BOX), Technique::HiddenSingle);
    }
    difficulty
}

/// Places hidden singles until there are none, and naked ones too if they are `free` at this rating.
pub fn settle(position: &mut Position, topology: &Topology, free: Rating) {
    let allows_naked = free >= Rating::of(Technique::NakedSingle);
    Filler { position, topology }.exhaust(|filler| {
        allows_naked && filler.fill(filler.position.marks.cells_with::<1>())
            || filler.hidden(alone_in_a_unit)
    });
}

/// Places all the singles of a kind at once. Each method tells whether it placed any.
struct Filler<'a> {
    position: &'a mut Position,
    topology: &'a Topology,
}

impl Filler<'_> {
    /// Repeats `sweep` while it places something.
    fn exhaust(&mut self, sweep: impl Fn(&mut Self) -> bool) -> bool {
        let before: Cells = self.position.empty;
        while !self.position.is_solved() && sweep(self) {}
        self.position.empty != before
    }

    fn last_cells(&mut self) -> bool {
        self.fill(alone_in_a_unit(self.topology, self.position.empty))
    }

    /// Fills cells that have one mark each.
    fn fill(&mut self, singles: Cells) -> bool {
        if singles != 0 {
            let marks = Marks::by_digit(|digit| self.position.marks[digit] & singles);
            for digit in (0..9).filter(|&digit| marks[digit] != 0) {
                self.position.place_all(digit, marks[digit], self.topology);
            }
        }
        singles != 0
    }

    /// Puts each digit in those of its places that are `alone`.
    fn hidden(&mut self, alone: impl Fn(&Topology, Cells) -> Cells) -> bool {
        let before: Cells = self.position.empty;
        for digit in 0..9 {
            let places: Cells = self.position.marks[digit];
            let singles: Cells = if places == 0 { 0 } else { alone(self.topology, places) };
            if singles != 0 {
                self.position.place_all(digit, singles, self.topology);
            }
        }
        self.position.empty != before
    }
}

/// The cells of `set` that have a unit to themselves.
fn alone_in_a_unit(topology: &Topology, set: Cells) -> Cells {
    let in_others: Cells = alone_in(&topology.masks[BOXES.end..], set);
    ROW.alone(set) | COLUMN.alone(set) | alone_in_a_box(topology, set) | in_others
}

#[inline(always)]
fn alone_in_a_box(topology: &Topology, set: Cells) -> Cells {
    if topology.is_jigsaw() { alone_in(&topology.masks[BOXES], set) } else { BOX.alone(set) }
}

#[inline(always)]
fn alone_in(units: &[Cells], set: Cells) -> Cells {
    let parts = units.iter().map(|unit| unit & set);
    parts.filter(|&part| !has_several(part)).fold(0, |all, part| all | part)
}

/// Nine units of one shape: three cells at the first stride, taken three times at the second.
struct Family {
    strides: [u32; 2],
    first_cells: Cells,
}

const ROW: Family = Family { strides: [1, 3], first_cells: Unit::Column(1).mask() };
const COLUMN: Family = Family { strides: [9, 27], first_cells: Unit::Row(1).mask() };
const BOX: Family = Family { strides: [1, 9], first_cells: 0o111 | 0o111 << 27 | 0o111 << 54 };

impl Family {
    /// The cells of `set` that have one of these units to themselves. All nine units are counted
    /// at once, by folding each onto its first cell.
    #[inline(always)]
    fn alone(&self, set: Cells) -> Cells {
        let (mut once, mut twice) = (set, 0);
        for stride in self.strides {
            let (second, third) = (once >> stride, once >> (2 * stride));
            twice |= twice >> stride | twice >> (2 * stride);
            twice |= once & (second | third) | second & third;
            once |= second | third;
        }
        let mut units = once & !twice & self.first_cells;
        for stride in self.strides {
            units |= units << stride | units << (2 * stride);
        }
        units & set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rules;
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn a_hidden_single_may_be_in_any_unit() {
        Sketch::classic("5 r1c23, 5 r23c123").places(hidden, "5 r1c1");
        Sketch::classic("5 r12345689c4").places(hidden, "5 r7c4");
        let diagonal = "5 r1c1, 5 r2c2, 5 r3c3, 5 r4c4, 5 r5c5, 5 r6c6, 5 r7c7, 5 r8c8";
        Sketch::new(Rules::Diagonal, diagonal).places(hidden, "5 r9c9");
        Sketch::classic(diagonal).places(hidden, "");
    }

    #[test]
    fn a_naked_single_has_one_digit() {
        Sketch::classic("12346789 r2c7, 1234567 r5c5").places(naked, "5 r2c7");
    }
}
