//! Finding where a grid ends by the empty lines, so that a lost or extra row shifts no other grid.

use super::window::Window;
use crate::classify::other_board;

/// The number of rows in the first grid: nine, unless the empty lines show otherwise.
pub(super) fn grid_length(window: &Window<'_>) -> usize {
    if let Some(board) = other_board(window.rows) {
        return board.rows;
    }
    match (1..window.rows.len().min(9)).rfind(|&index| window.gap(index) > 0) {
        None => without_gaps(window),
        Some(last_gap) => with_gaps(window, last_gap).min(window.rows.len()),
    }
}

/// Ten rows between two gaps are one grid with an extra row. In a longer run, the extra row could
/// be anywhere, so it is reported when it is left over at the end.
fn without_gaps(window: &Window<'_>) -> usize {
    let has_extra_row: bool = window.starts_run && window.paragraph(0) == Some(10);
    if has_extra_row { 10 } else { window.rows.len().min(9) }
}

/// The length of a grid that has a gap among its first nine rows, the last above row `last_gap`.
/// That gap may end a short grid, part two bands of three rows, or be a stray empty line.
fn with_gaps(window: &Window<'_>, last_gap: usize) -> usize {
    let is_banded: bool = last_gap == 6 && window.gap(3) > 0;
    // Eight rows or more after the gap are a grid of their own, unless they complete this one.
    let whole_grid_follows: bool = match window.paragraph(last_gap) {
        Some(length) if is_banded => length % 9 == 0,
        Some(length) => length >= 8 && last_gap + length != 9,
        None => !is_banded,
    };
    if whole_grid_follows {
        return last_gap;
    }
    // The gap between two grids is at least as wide as any gap inside one.
    let inner_gaps = || (1..=last_gap).map(|index| window.gap(index));
    let widest: u8 = inner_gaps().max().unwrap_or_default();
    let likely_ends: [usize; 4] = [9, 8, 10, window.rows.len().min(9)];
    match likely_ends.into_iter().find(|&end| window.gap(end) >= widest) {
        Some(end) => end,
        // Gaps part the bands, but nothing parts the grids.
        None if is_banded && window.gap(3) == window.gap(6) && window.gap(9) == 0 => 9,
        None => 1 + inner_gaps().position(|gap| gap == widest).unwrap_or_default(),
    }
}
