//! Some groups that have only as many choices between them as there are groups.
//!
//! The rest of a unit that has a naked set is a hidden set, and the reverse. As in Sudoku Explainer,
//! only the smaller of the two counts, or the naked one if they are equal in size.

use std::iter;

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{
    COLUMNS, Cells, Mark, MarkTable, Marks, Nine, ROWS, bits, count, has_several, subsets,
};
use crate::rating::scale::Technique::{self, *};

/// Naked set: `N` cells of a unit have `N` digits between them. Each digit leaves every cell that
/// sees all of its places in the set.
pub fn naked<const N: usize>(table: &MarkTable, findings: &mut Findings) {
    let technique = [NakedPair, NakedTriple, NakedQuad][N - 2];
    let topology = table.topology;
    // Few units have two cells with two digits each, and that is quick to see.
    let members: Cells = if N == 2 { table.marks.cells_with::<2>() } else { table.empty };
    let units = topology.all_units().filter(|&unit| has_several(members & topology.masks[unit]));
    for unit in units.filter(|&unit| count(table.open_spots(unit)) >= 2 * N) {
        subsets(&table.digits_along(unit), N, |spots, digits| {
            let victims = |digit: usize| {
                table.marks[digit] & topology.seeing_spots(unit, table.spots[unit][digit] & spots)
            };
            if bits(digits).any(|digit| victims(digit) != 0) {
                let cells = topology.cells(unit, spots);
                let pattern = Pattern { shape: Shape::NakedSet { unit }, cells, digits };
                let effect = Effect::Remove(Marks::by_digit(victims));
                findings.offer(Deduction::pattern(technique, effect, pattern));
            }
        });
    }
}

/// Hidden set: `N` digits have `N` places in a unit between them. Other digits leave those cells.
pub fn hidden<const N: usize>(table: &MarkTable, findings: &mut Findings) {
    let technique = [HiddenPair, HiddenTriple, HiddenQuad][N - 2];
    let topology = table.topology;
    let units = topology.all_units().filter(|&unit| table.changed[unit] != 0);
    for unit in units.filter(|&unit| count(table.open_spots(unit)) > 2 * N) {
        subsets(&table.spots[unit], N, |digits, spots| {
            let cells = topology.cells(unit, spots);
            let others = table.digits_in(cells) & !digits;
            if others != 0 {
                let pattern = Pattern { shape: Shape::HiddenSet { unit }, cells, digits };
                let effect = Effect::Remove(table.marks & Marks::product(cells, others));
                findings.offer(Deduction::pattern(technique, effect, pattern));
            }
        });
    }
}

/// Direct hidden set: a hidden set that would leave another digit one place in its unit.
pub fn direct_hidden<const N: usize>(table: &MarkTable, findings: &mut Findings) {
    let technique: Technique = [DirectHiddenPair, DirectHiddenTriple][N - 2];
    let topology = table.topology;
    for unit in topology.all_units().filter(|&unit| count(table.open_spots(unit)) > N) {
        subsets(&table.spots[unit], N, |digits, spots| {
            for (digit, &places) in table.spots[unit].iter().enumerate() {
                if places & spots != 0 && count(places & !spots) == 1 {
                    let cell = topology.cell(unit, (places & !spots).trailing_zeros() as usize);
                    let (shape, cells) =
                        (Shape::DirectHiddenSet { unit }, topology.cells(unit, spots));
                    let effect = Effect::Place(Mark::new(cell, digit));
                    findings.offer(Deduction::pattern(
                        technique,
                        effect,
                        Pattern { shape, cells, digits },
                    ));
                }
            }
        });
    }
}

/// Fish: a digit's places on `N` rows lie on `N` columns, so it leaves the rest of those columns.
/// The same holds with rows and columns swapped.
pub fn fish<const N: usize>(table: &MarkTable, findings: &mut Findings) {
    let technique = [XWing, Swordfish, Jellyfish][N - 2];
    for (base, cover) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)] {
        for digit in bits(table.changed[base..base + 9].iter().fold(0, |all, digits| all | digits))
        {
            let mut lines: [Nine; 9] = [0; 9];
            iter::zip(&mut lines, &table.spots[base..]).for_each(|(it, line)| *it = line[digit]);
            if count(lines.iter().fold(0, |open, spots| open | spots)) < 2 * N {
                continue;
            }
            let places = |first: usize, lines: Nine| {
                let cells =
                    bits(lines).fold(0, |all, line| all | table.topology.masks[first + line]);
                cells & table.marks[digit]
            };
            subsets(&lines, N, |bases, covers| {
                let (cells, digits) = (places(base, bases), 1 << digit);
                let victims = places(cover, covers) & !cells;
                if victims != 0 {
                    let (bases, covers) = (u32::from(bases) << base, u32::from(covers) << cover);
                    let pattern = Pattern { shape: Shape::Fish { bases, covers }, cells, digits };
                    let effect = Effect::Remove(Marks::product(victims, digits));
                    findings.offer(Deduction::pattern(technique, effect, pattern));
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rules;
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn naked_sets_clear_their_unit() {
        Sketch::classic("3456789 r1c15").removes(naked::<2>, "12 r1c2346789");
        Sketch::classic("456789 r1c147, 1 r1c1").removes(naked::<3>, "123 r1c235689");
        Sketch::classic("56789 r1c1479").removes(naked::<4>, "1234 r1c23568");
    }

    #[test]
    fn a_naked_set_reaches_along_a_diagonal() {
        let sketch = Sketch::new(Rules::Diagonal, "3456789 r1c15");
        sketch.removes(naked::<2>, "12 r1c2346789, 12 r5c5");
    }

    #[test]
    fn hidden_sets_clear_their_cells() {
        Sketch::classic("12 r1c2346789").removes(hidden::<2>, "3456789 r1c15");
        Sketch::classic("123 r1c235689, 1 r1c1").removes(hidden::<3>, "456789 r1c147");
        Sketch::classic("1234 r1c23568").removes(hidden::<4>, "56789 r1c1479");
    }

    #[test]
    fn direct_hidden_sets_only_place() {
        Sketch::classic("12 r1c2346789, 3 r1c234678").places(direct_hidden::<2>, "3 r1c9");
        Sketch::classic("123 r1c235689, 4 r1c23568").places(direct_hidden::<3>, "4 r1c9");
    }

    #[test]
    fn fish_clear_the_crossing_lines() {
        Sketch::classic("5 r15c2346789").removes(fish::<2>, "5 r2346789c15");
        Sketch::classic("5 r235689c147, 5 r1c1").removes(fish::<3>, "5 r147c235689");
        Sketch::classic("5 r1479c23568").removes(fish::<4>, "5 r23568c1479");
    }
}
