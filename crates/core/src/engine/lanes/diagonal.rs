//! Deductions on a long diagonal.

use super::board::Cells;
use super::vector::{Vector, others, unrolled};
use crate::engine::backend::{Instructions, apart};
use crate::engine::node::ALL_DIGITS;
use crate::geometry::PlainRules;

/// One of the two diagonals. The anti-diagonal is the main one in a mirror.
pub(super) trait Diagonal {
    /// The grid's column for each column of the mirror image.
    const COLUMNS: [usize; 9];
}

pub(super) struct Main;

impl Diagonal for Main {
    const COLUMNS: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
}

pub(super) struct Anti;

impl Diagonal for Anti {
    const COLUMNS: [usize; 9] = [8, 7, 6, 5, 4, 3, 2, 1, 0];
}

/// Narrows the cells of a diagonal. The result is not zero in the lanes that
/// hit a contradiction.
#[inline(always)]
pub(super) fn deduce<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) -> Vector<I> {
    apart!(cells[0].instructions(), narrow::<I, D>(cells))
}

/// The digits that are anywhere on a diagonal.
#[inline(always)]
pub(super) fn digits<I: Instructions, D: Diagonal>(cells: &Cells<I>) -> Vector<I> {
    let mut digits = cells[0].constant(0);
    for row in 0..9 {
        digits = digits | cells[row * 9 + D::COLUMNS[row]];
    }
    digits
}

#[inline(always)]
fn narrow<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) -> Vector<I> {
    let none = cells[0].constant(0);
    let [mut placed, mut faults, mut once, mut twice] = [none; 4];
    let mut line = [none; 9];

    // Naked singles.
    unrolled!(for ROW in 0..9 {
        let single = cells[const { ROW * 9 + D::COLUMNS[ROW] }].single();
        faults = faults | (placed & single);
        placed = placed | single;
    });
    unrolled!(for ROW in 0..9 {
        let cell = cells[const { ROW * 9 + D::COLUMNS[ROW] }];
        line[ROW] = cell.without(placed) | cell.single();
        twice = twice | (once & line[ROW]);
        once = once | line[ROW];
    });

    // A digit on the diagonal must stand off it in the two other boxes that the diagonal crosses.
    let mut beside = [none; 3];
    unrolled!(for (BAND, LINE) in 3 x 3 {
        unrolled!(for PART in 0..3 {
            if PART != LINE {
                let cell = const { (BAND * 3 + LINE) * 9 + D::COLUMNS[BAND * 3 + PART] };
                beside[BAND] = beside[BAND] | cells[cell];
            }
        });
    });
    let hidden_singles = once.without(twice);
    unrolled!(for ROW in 0..9 {
        let [first, second] = const { others(ROW / 3) };
        line[ROW] = line[ROW].narrowed_to(hidden_singles) & beside[first] & beside[second];
        cells[const { ROW * 9 + D::COLUMNS[ROW] }] = line[ROW];
    });
    faults | (once ^ none.constant(ALL_DIGITS))
}

/// A digit off the diagonal must also stand on one of the diagonal's cells that it does not see.
#[inline(always)]
pub(super) fn narrow_others<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) {
    apart!(cells[0].instructions(), keep_unseen::<I, D>(cells));
}

#[inline(always)]
fn keep_unseen<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) {
    let none = cells[0].constant(0);
    let mut line = [none; 9];
    unrolled!(for ROW in 0..9 {
        line[ROW] = cells[const { ROW * 9 + D::COLUMNS[ROW] }];
    });
    // Gathering those box by box lets the compiler share the partial unions between cells.
    unrolled!(for ROW in 0..9 {
        unrolled!(for COLUMN in 0..9 {
            if ROW != COLUMN {
                let mut unseen = none;
                unrolled!(for BAND in 0..3 {
                    let mut in_box = none;
                    unrolled!(for LINE in 0..3 {
                        const OTHER: usize = BAND * 3 + LINE;
                        if const { !PlainRules::Diagonal.are_peers(ROW * 9 + COLUMN, OTHER * 10) } {
                            in_box = in_box | line[OTHER];
                        }
                    });
                    unseen = unseen | in_box;
                });
                let cell = &mut cells[const { ROW * 9 + D::COLUMNS[COLUMN] }];
                *cell = *cell & unseen;
            }
        });
    });
}
