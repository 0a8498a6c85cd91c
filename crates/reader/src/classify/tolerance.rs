//! How far text may be from a row or a grid, and still be taken for a damaged one.
//!
//! Within these bounds a line is refused with its cause. Beyond them it is a title, which
//! `passed_over` still searches for puzzles.

use std::ops::RangeInclusive;

use numplace_core::notation::CELLS;

/// The most characters in a damaged row that are no cells. Text with more is words.
pub(crate) const MOST_STRAYS: usize = 2;

/// A longer text may have one stray character in so many. A hexadecimal hash has three in eight.
pub(crate) const CELLS_FOR_A_STRAY: usize = 8;

/// The cells of a row that has lost or gained at most one.
pub(super) const NEARLY_A_ROW: RangeInclusive<usize> = 8..=10;

/// The cells of a row that has lost or gained at most two.
pub(crate) const ROUGHLY_A_ROW: RangeInclusive<usize> = 7..=11;

/// The cells of two rows that share a line.
pub(super) const TWO_ROWS: usize = 2 * 9;

/// The most cells in a damaged row: two rows and the strays between them.
pub(super) const WIDEST_DAMAGED_ROW: usize = TWO_ROWS + MOST_STRAYS;

/// The most characters in any packed row, which is one of a 25×25 board.
pub(super) const WIDEST_PACKED_ROW: usize = 25;

/// A word this long is a grid or a damaged one. It is longer than any id or SHA-256 hash.
pub(crate) const FEWEST_GRID_CELLS: usize = 70;

/// The cells of a grid, whole or damaged. It may have a row too many.
pub(crate) const NEARLY_A_GRID: RangeInclusive<usize> = FEWEST_GRID_CELLS..=CELLS + 9;
