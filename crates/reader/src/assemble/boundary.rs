//! Finding where a grid ends, so that damage to one does not shift the next.

use super::window::Window;
use crate::classify::other_board_size;

/// The number of rows in the first grid: nine, unless the layout shows otherwise.
pub(super) fn grid_length(window: &Window<'_>) -> usize {
    if let Some(side) = other_board_size(window.rows) {
        return side;
    }
    match (1..window.rows.len().min(9)).rfind(|&index| window.gap(index) > 0) {
        None => unbroken(window),
        Some(last_gap) => with_gaps(window, last_gap).min(window.rows.len()),
    }
}

fn unbroken(window: &Window<'_>) -> usize {
    if window.rows.len() <= 9 || window.gap(9) > 0 {
        return window.rows.len().min(9);
    }
    if window.is_fresh && window.gap(10) > 0 {
        return 10;
    }
    [8, 10].into_iter().find(|&length| ends_at_comment(window, length)).unwrap_or(9)
}

/// Comments may stand anywhere, so they mark a short or long grid only by a perfect pattern: one
/// after `length` rows, one after each nine from there, and no other.
fn ends_at_comment(window: &Window<'_>, length: usize) -> bool {
    let starts_grid = |index: usize| index >= length && (index - length).is_multiple_of(9);
    if !window.rows.get(length).is_some_and(|row| row.above.has_note) {
        return false;
    }
    let is_anchored = window.paragraph(0).map_or(window.rows[0].above.has_note, starts_grid);
    let mut rows = window.first_paragraph().iter().enumerate().skip(1);
    is_anchored && rows.all(|(index, row)| row.above.has_note == starts_grid(index))
}

/// Empty lines may part the bands of a grid as well as the grids.
fn with_gaps(window: &Window<'_>, last_gap: usize) -> usize {
    let inner = || (1..=last_gap).map(|index| window.gap(index));
    let is_banded = last_gap == 6 && window.gap(3) > 0;
    let whole_grid_follows = match window.paragraph(last_gap) {
        Some(length) if is_banded => length % 9 == 0,
        Some(length) => length >= 8 && last_gap + length != 9,
        None => !is_banded,
    };
    if whole_grid_follows {
        return last_gap;
    }
    let widest = inner().max().unwrap_or_default();
    let ends = [9, 8, 10, window.rows.len().min(9)];
    match ends.into_iter().find(|&end| window.gap(end) >= widest) {
        Some(end) => end,
        None if is_banded && window.gap(3) == window.gap(6) && window.gap(9) == 0 => 9,
        None => 1 + inner().position(|gap| gap == widest).unwrap_or_default(),
    }
}
