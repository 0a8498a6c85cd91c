//! Deductions within the bands and stacks of a board of any size.
//!
//! As in a 9×9 [`chute`], some lines cross as many boxes. The cells
//! where a line crosses a box are a *segment*.

use super::tables::Cells;
use crate::engine::backend::{Instructions, apart};
use crate::engine::lanes::chute;
use crate::engine::lanes::chute::{Band, Stack};
use crate::engine::lanes::vector::Vector;

/// Which chutes to narrow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chutes {
    Bands,
    Stacks,
}

/// The most lines in a chute: the stacks of a 14×14 board have seven columns.
const MOST_LINES: usize = 7;

/// Narrows the bands or the stacks of a board whose boxes have `rows` and `columns`. The result is
/// not zero in the lanes that hit a contradiction.
#[inline(always)]
pub(super) fn deduce<I: Instructions>(
    cells: &mut Cells<I>,
    (rows, columns): (usize, usize),
    chutes: Chutes,
) -> Vector<I> {
    let (side, instructions) = (rows * columns, cells[0].instructions());
    let (lines, width, steps) = match chutes {
        Chutes::Bands => (rows, columns, [side, 1]),
        Chutes::Stacks => (columns, rows, [1, side]),
    };
    let mut faults: Vector<I> = cells[0].constant(0);
    for number in 0..width {
        let first: usize = number * lines * steps[0];
        // Constant shapes let the compiler unroll the loops, for the sizes that are most used.
        faults = faults
            | match (lines, width) {
                (3, 3) if chutes == Chutes::Bands => chute::deduce::<I, Band>(&mut cells[first..]),
                (3, 3) => chute::deduce::<I, Stack>(&mut cells[first..]),
                (2, 2) => apart!(instructions, narrow::<I, 2>(cells, first, steps, 2, 2)),
                (4, 4) => apart!(instructions, narrow::<I, 4>(cells, first, steps, 4, 4)),
                _ => {
                    apart!(instructions, narrow::<I, MOST_LINES>(cells, first, steps, lines, width))
                }
            };
    }
    faults
}

/// The digits that are in at least one and in at least two of some sets.
#[derive(Clone, Copy)]
struct Tally<I: Instructions> {
    once: Vector<I>,
    twice: Vector<I>,
}

impl<I: Instructions> Tally<I> {
    #[inline(always)]
    fn add(&mut self, digits: Vector<I>) {
        self.twice = self.twice | (self.once & digits);
        self.once = self.once | digits;
    }
}

/// Narrows the chute that starts at cell `first`. It has up to `ROOM` lines, and segments of
/// `width` cells. `across` and `along` are the distances between lines, and between cells of a line.
#[inline(always)]
fn narrow<I: Instructions, const ROOM: usize>(
    cells: &mut Cells<I>,
    first: usize,
    [across, along]: [usize; 2],
    lines: usize,
    width: usize,
) -> Vector<I> {
    let (none, lines) = (cells[0].constant(0), lines.min(ROOM));
    let all_digits: Vector<I> = none.constant(u16::MAX >> (16 - lines * width));
    let place = |line: usize, part: usize, index: usize| {
        usize::from((first + line * across + (part * width + index) * along) as u8)
    };
    let nothing = Tally { once: none, twice: none };
    let [mut open, mut held, mut required] = [[[none; ROOM]; ROOM]; 3];
    let [mut held_in_line, mut held_in_box, mut in_line, mut in_box] = [[nothing; ROOM]; 4];
    let [mut required_in_line, mut required_in_box] = [[none; ROOM]; 2];

    for line in 0..lines {
        for part in 0..lines {
            for index in 0..width {
                let digits: Vector<I> = cells[place(line, part, index)];
                open[line][part] = open[line][part] | digits;
                held[line][part] = held[line][part] | digits.single();
            }
            held_in_line[line].add(held[line][part]);
            held_in_box[part].add(held[line][part]);
        }
    }

    // Naked singles: what one segment holds is gone from the rest of its line and its box.
    for line in 0..lines {
        for part in 0..lines {
            let taken: Vector<I> = held_in_line[line].once | held_in_box[part].once;
            open[line][part] = open[line][part].without(taken) | held[line][part];
            in_line[line].add(open[line][part]);
            in_box[part].add(open[line][part]);
        }
    }

    // Locked candidates: a segment needs the digits that the rest of its line or its box lacks.
    let mut faults: Vector<I> = none;
    for line in 0..lines {
        for part in 0..lines {
            let needed = open[line][part].without(in_line[line].twice & in_box[part].twice);
            required[line][part] = needed;
            required_in_line[line] = required_in_line[line] | needed;
            required_in_box[part] = required_in_box[part] | needed;
        }
        let repeated: Vector<I> = held_in_line[line].twice | held_in_box[line].twice;
        faults = faults | repeated | ((in_line[line].once & in_box[line].once) ^ all_digits);
    }

    for line in 0..lines {
        for part in 0..lines {
            let needed: Vector<I> = required[line][part];
            let spare = open[line][part].without(required_in_line[line] | required_in_box[part]);

            // A segment that needs as many digits as it has cells has room for no other.
            let (mut last, mut tally) = (needed, nothing);
            for _ in 1..width {
                last = last.without_lowest();
            }
            let allowed: Vector<I> = needed | spare.where_zero(last);

            // Hidden singles: a needed digit that fits only one of the cells goes there.
            for index in 0..width {
                tally.add(cells[place(line, part, index)]);
            }
            let hidden: Vector<I> = needed.without(tally.twice);
            for index in 0..width {
                let digits: &mut Vector<I> = &mut cells[place(line, part, index)];
                *digits = (*digits & allowed).narrowed_to(hidden);
            }
        }
    }
    faults
}
