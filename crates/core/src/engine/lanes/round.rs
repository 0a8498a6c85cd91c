//! A round: a few branch-free sweeps of deductions in all lanes, then a survey of the results.

use super::board::{Board, Cells};
use super::chute::{self, Band, Stack};
use super::deducer::Survey;
use super::diagonal::{self, Anti, Main};
use super::vector::Vector;
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::ALL_DIGITS;
use crate::geometry::{CELLS, PlainRules};

/// With fewer sweeps, surveys and node moves dominate; with more, finished lanes idle too long.
pub(super) const SWEEPS: usize = 2;

/// Plays a round. Only the `busy` lanes hold nodes.
#[inline(always)]
pub(super) fn play<I: Instructions>(
    board: &mut Board<I>,
    rules: PlainRules,
    busy: LaneSet,
) -> Survey<I> {
    board.by_cell(
        #[inline(always)]
        |cells| {
            let mut faults = cells[0].constant(0);
            for number in 0..SWEEPS {
                faults = faults | sweep(cells, rules, number == SWEEPS - 1);
            }
            let (candidates, emptied) = apart!(cells[0].instructions(), census(&cells[..CELLS]));
            let alive = busy & faults.zero_lanes() & !emptied;
            let full = alive & candidates.lanes_equal_to(CELLS as u16);
            // The last deductions may have filled the grid with a clash that no sweep has seen yet.
            let solved = if full == 0 { 0 } else { full & complete_lanes(cells, rules) };
            Survey { dead: (busy & !alive) | (full & !solved), solved, candidates }
        },
    )
}

/// The result is not zero in the lanes that hit a contradiction.
#[inline(always)]
fn sweep<I: Instructions>(cells: &mut Cells<I>, rules: PlainRules, is_last: bool) -> Vector<I> {
    let mut faults = cells[0].constant(0);
    for band in 0..3 {
        faults = faults | chute::deduce::<I, Band>(&mut cells[band * 27..]);
    }
    match rules {
        PlainRules::Diagonal => {
            faults = faults | diagonal::deduce::<I, Main>(cells);
            faults = faults | diagonal::deduce::<I, Anti>(cells);
            // These deductions cost the most, and making them twice in a round finds little more.
            if is_last {
                diagonal::narrow_others::<I, Main>(cells);
                diagonal::narrow_others::<I, Anti>(cells);
            }
        }
        PlainRules::Classic => {}
    }
    for stack in 0..3 {
        faults = faults | chute::deduce::<I, Stack>(&mut cells[stack * 3..]);
    }
    faults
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

/// The lanes in which every unit has all nine digits.
#[inline(always)]
fn complete_lanes<I: Instructions>(cells: &Cells<I>, rules: PlainRules) -> LaneSet {
    let mut common = match rules {
        PlainRules::Diagonal => {
            diagonal::digits::<I, Main>(cells) & diagonal::digits::<I, Anti>(cells)
        }
        PlainRules::Classic => cells[0].constant(ALL_DIGITS),
    };
    for number in 0..3 {
        common = common & chute::common_digits::<I, Band>(&cells[number * 27..]);
        common = common & chute::common_digits::<I, Stack>(&cells[number * 3..]);
    }
    common.lanes_equal_to(ALL_DIGITS)
}
