//! Cells whose digit is plain.
//!
//! Most steps are singles, so they are found in two ways: one by one for a person to read, and by
//! the boardful where only the outcome matters.

use crate::geometry::Unit;
use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{BOXES, Board, Cells, Group, Mark, Marks, Table};
use crate::rating::position::{cells, count, has_several};
use crate::rating::scale::{Difficulty, Rating};
use crate::rating::technique::Technique;

/// A hidden single is harder to see outside a box, by this many tenths.
const OUTSIDE_A_BOX: usize = 3;

/// Last cell and hidden single: a digit has one place in a unit.
pub fn hidden(table: &Table, findings: &mut Findings) {
    for unit in table.geometry.all_units() {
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
pub fn naked(table: &Table, findings: &mut Findings) {
    for mark in cells(table.marks.cells_with::<1>()).flat_map(|at| table.members(Group::cell(at))) {
        findings.offer(single(Technique::NakedSingle, Shape::NakedSingle, mark));
    }
}

fn single(technique: Technique, shape: Shape, mark: Mark) -> Deduction {
    let pattern = Pattern { shape, cells: 1 << mark.cell(), digits: 1 << mark.digit() };
    Deduction::pattern(technique, Effect::Place(mark), pattern)
}

/// Places last cells and hidden singles until there are none, and rates the hardest one needed.
pub fn open(board: &mut Board) -> Difficulty {
    let mut difficulty = Difficulty::NONE;
    let last_cells = |board: &Board| alone_in_a_unit(board, board.empty);
    if exhaust(board, |board| place_in(board, last_cells(board))) {
        difficulty.raise(Rating::of(Technique::LastCell), Technique::LastCell);
    }
    let in_a_box = Rating::of(Technique::HiddenSingle);
    let in_boxes = |board: &mut Board| place_hidden(board, |_, places| BOX.alone(places));
    if exhaust(board, |board| in_boxes(board) || place_in(board, last_cells(board))) {
        difficulty.raise(in_a_box, Technique::HiddenSingle);
    }
    if exhaust(board, |board| place_hidden(board, alone_in_a_unit)) {
        difficulty.raise(in_a_box.plus(OUTSIDE_A_BOX), Technique::HiddenSingle);
    }
    difficulty
}

/// Places hidden singles until there are none, and naked ones too if they are `free` at this rating.
pub fn settle(board: &mut Board, free: Rating) {
    let allows_naked = free >= Rating::of(Technique::NakedSingle);
    exhaust(board, |board| {
        allows_naked && place_in(board, board.marks.cells_with::<1>())
            || place_hidden(board, alone_in_a_unit)
    });
}

/// Repeats `sweep` while it places something, and tells whether it ever did.
fn exhaust(board: &mut Board, sweep: impl Fn(&mut Board) -> bool) -> bool {
    let before = board.empty;
    while !board.is_solved() && sweep(board) {}
    board.empty != before
}

/// Fills cells that have one mark each.
fn place_in(board: &mut Board, singles: Cells) -> bool {
    if singles != 0 {
        let marks = Marks::by_digit(|digit| board.marks[digit] & singles);
        for digit in (0..9).filter(|&digit| marks[digit] != 0) {
            board.place_all(digit, marks[digit]);
        }
    }
    singles != 0
}

fn place_hidden(board: &mut Board, alone: impl Fn(&Board, Cells) -> Cells) -> bool {
    let before = board.empty;
    for digit in 0..9 {
        let places = board.marks[digit];
        let singles = if places == 0 { 0 } else { alone(board, places) };
        if singles != 0 {
            board.place_all(digit, singles);
        }
    }
    board.empty != before
}

/// The cells of `set` that have a unit to themselves.
fn alone_in_a_unit(board: &Board, set: Cells) -> Cells {
    let in_others = board.geometry.masks[BOXES.end..].iter().map(|unit| unit & set);
    let in_others = in_others.filter(|&part| !has_several(part)).fold(0, |all, part| all | part);
    ROW.alone(set) | COLUMN.alone(set) | BOX.alone(set) | in_others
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
