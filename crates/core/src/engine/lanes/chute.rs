//! The deductions of a 9×9 board: within each chute, and on the long diagonals.
//!
//! A *chute* is a band of three rows, or a stack of three columns. The three cells where one of its
//! lines crosses a box are a *triad*, which holds exactly three digits:
//!
//! ```text
//!            part 0    part 1    part 2
//! line 0   [ . . . ] [ . . . ] [ . . . ]
//! line 1   [ . . . ] [ . . . ] [ . . . ]
//! line 2   [ . . . ] [ . . . ] [ . . . ]
//! ```

use super::board::Cells;
use super::vector::{Vector, others, unrolled};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::ALL_DIGITS;
use crate::geometry::PlainRules;

/// With fewer sweeps, surveys and node moves dominate; with more, finished lanes idle too long.
pub(super) const SWEEPS: usize = 2;

/// How a chute lies in the grid.
pub(super) trait Orientation {
    /// The distances between neighbouring lines, parts of a line, and cells of a triad.
    const STEPS: [usize; 3];
    /// Whether to place hidden singles. Doing so in both orientations costs more than it saves.
    const HIDDEN_SINGLES: bool;
}

/// The cells of a triad, counted from the first cell of its chute.
const fn triad<O: Orientation>(line: usize, part: usize) -> [usize; 3] {
    let [across, between, within] = O::STEPS;
    let first = line * across + part * between;
    [first, first + within, first + 2 * within]
}

pub(super) struct Band;

impl Orientation for Band {
    const STEPS: [usize; 3] = [9, 3, 1];
    const HIDDEN_SINGLES: bool = true;
}

pub(super) struct Stack;

impl Orientation for Stack {
    const STEPS: [usize; 3] = [1, 27, 9];
    const HIDDEN_SINGLES: bool = false;
}

/// A set of digits for each triad, by line and part.
type Triads<I> = [[Vector<I>; 3]; 3];

/// Narrows the chute with which `cells` start. The result is not zero in the lanes that hit a
/// contradiction.
#[inline(always)]
pub(super) fn deduce<I: Instructions, O: Orientation>(cells: &mut [Vector<I>]) -> Vector<I> {
    apart!(cells[0].instructions(), narrow::<I, O>(cells))
}

#[inline(always)]
fn narrow<I: Instructions, O: Orientation>(cells: &mut [Vector<I>]) -> Vector<I> {
    let cells = &mut cells[..=const { triad::<O>(2, 2)[2] }];
    let none = cells[0].constant(0);
    let [mut present, mut held, mut open, mut possible]: [Triads<I>; 4] = [[[none; 3]; 3]; 4];

    unrolled!(for (LINE, PART) in 3 x 3 {
        let [a, b, c] = const { triad::<O>(LINE, PART) };
        present[LINE][PART] = cells[a] | cells[b] | cells[c];
        held[LINE][PART] = cells[a].single() | cells[b].single() | cells[c].single();
    });

    // Naked singles: what one triad holds is gone from the rest of its line. The next step then
    // takes it from the rest of its box too.
    unrolled!(for (LINE, PART) in 3 x 3 {
        let [p1, p2] = const { others(PART) };
        open[LINE][PART] = present[LINE][PART].without(held[LINE][p1] | held[LINE][p2]);
    });

    // Locked candidates: a digit needs three triads in different lines and different boxes.
    unrolled!(for (LINE, PART) in 3 x 3 {
        let ([l1, l2], [p1, p2]) = const { (others(LINE), others(PART)) };
        let completed = (open[l1][p1] & open[l2][p2]) | (open[l1][p2] & open[l2][p1]);
        possible[LINE][PART] = open[LINE][PART] & completed;
    });
    let faults = (possible[0][0] | possible[0][1] | possible[0][2]) ^ none.constant(ALL_DIGITS);

    // Loading the cells again is quicker than the spills by which the compiler would keep them.
    let cells = &mut std::hint::black_box(cells)[..=const { triad::<O>(2, 2)[2] }];
    unrolled!(for (LINE, PART) in 3 x 3 {
        let [p1, p2] = const { others(PART) };
        let beside = possible[LINE][p1] | possible[LINE][p2];
        let [a, b, c] = const { triad::<O>(LINE, PART) };
        [cells[a], cells[b], cells[c]] =
            narrow_triad([cells[a], cells[b], cells[c]], possible[LINE][PART], beside, O::HIDDEN_SINGLES);
    });
    faults
}

/// Narrows a triad that can hold only the `possible` digits. It is required to hold those that are
/// not possible `beside` it, in the rest of its line.
#[inline(always)]
pub(super) fn narrow_triad<I: Instructions>(
    [a, b, c]: [Vector<I>; 3],
    possible: Vector<I>,
    beside: Vector<I>,
    places_hidden_singles: bool,
) -> [Vector<I>; 3] {
    // Full triads: one with three required digits has room for no other.
    let third = possible.without(beside).without_lowest().without_lowest();
    let allowed = possible.without(beside.where_any(third));
    let [a, b, c] = [a & allowed, b & allowed, c & allowed];
    if !places_hidden_singles {
        return [a, b, c];
    }
    // Hidden singles: a required digit that fits only one of the three cells goes there.
    let spare = beside | (a & b) | ((a | b) & c);
    [a.shedding(spare), b.shedding(spare), c.shedding(spare)]
}

/// The digits that are in every line and box of the chute with which `cells` start.
#[inline(always)]
pub(super) fn common_digits<I: Instructions, O: Orientation>(cells: &[Vector<I>]) -> Vector<I> {
    apart!(cells[0].instructions(), intersect_units::<I, O>(cells))
}

#[inline(always)]
fn intersect_units<I: Instructions, O: Orientation>(cells: &[Vector<I>]) -> Vector<I> {
    let cells = &cells[..=const { triad::<O>(2, 2)[2] }];
    let none = cells[0].constant(0);
    let [mut lines, mut boxes] = [[none; 3]; 2];
    unrolled!(for (LINE, PART) in 3 x 3 {
        let [a, b, c] = const { triad::<O>(LINE, PART) };
        let present = cells[a] | cells[b] | cells[c];
        (lines[LINE], boxes[PART]) = (lines[LINE] | present, boxes[PART] | present);
    });
    lines[0] & lines[1] & lines[2] & boxes[0] & boxes[1] & boxes[2]
}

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
pub(super) fn deduce_diagonal<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) -> Vector<I> {
    apart!(cells[0].instructions(), narrow_diagonal::<I, D>(cells))
}

/// The digits that are anywhere on a diagonal.
#[inline(always)]
pub(super) fn diagonal_digits<I: Instructions, D: Diagonal>(cells: &Cells<I>) -> Vector<I> {
    let mut digits = cells[0].constant(0);
    for row in 0..9 {
        digits = digits | cells[row * 9 + D::COLUMNS[row]];
    }
    digits
}

#[inline(always)]
fn narrow_diagonal<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) -> Vector<I> {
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

    // Hidden singles. And a digit on the diagonal must stand off it in the two other boxes that the
    // diagonal crosses.
    let mut beside = [none; 3];
    unrolled!(for (BAND, LINE) in 3 x 3 {
        unrolled!(for PART in 0..3 {
            if PART != LINE {
                let cell = const { (BAND * 3 + LINE) * 9 + D::COLUMNS[BAND * 3 + PART] };
                beside[BAND] = beside[BAND] | cells[cell];
            }
        });
    });
    unrolled!(for ROW in 0..9 {
        let [first, second] = const { others(ROW / 3) };
        line[ROW] = line[ROW].shedding(twice) & beside[first] & beside[second];
        cells[const { ROW * 9 + D::COLUMNS[ROW] }] = line[ROW];
    });
    faults | (once ^ none.constant(ALL_DIGITS))
}

/// A digit off the diagonal must also stand on one of the diagonal's cells that it does not see.
#[inline(always)]
pub(super) fn narrow_off_diagonal<I: Instructions, D: Diagonal>(cells: &mut Cells<I>) {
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

/// The number of candidates in each lane, and the lanes in which some cell has none.
#[inline(always)]
pub(super) fn census<I: Instructions>(cells: &[Vector<I>]) -> (Vector<I>, LaneSet) {
    let none = cells[0].constant(0);
    let (mut ones, mut twos, mut fours, mut least) = (none, none, none, none.constant(ALL_DIGITS));
    // Counting bits is slow, so the cells are first added up bit by bit, as binary numbers.
    for row in cells.as_chunks::<9>().0 {
        let mut carries = [none; 3];
        let mut sums = [none; 3];
        for part in 0..3 {
            let [a, b, c] = [row[part * 3], row[part * 3 + 1], row[part * 3 + 2]];
            least = least.min(a.min(b).min(c));
            (sums[part], carries[part]) = add_bits([a, b, c]);
        }
        let ((one, two), (other_two, four)) = (add_bits(sums), add_bits(carries));
        ones = ones + one.count();
        twos = twos + two.count() + other_two.count();
        fours = fours + four.count();
    }
    let pairs = twos + fours + fours;
    (ones + pairs + pairs, least.zero_lanes())
}

/// The low and the high bit of the sum, in each position.
#[inline(always)]
pub(super) fn add_bits<I: Instructions>([a, b, c]: [Vector<I>; 3]) -> (Vector<I>, Vector<I>) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}
