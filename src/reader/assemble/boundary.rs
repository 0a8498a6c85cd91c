//! Finding where a grid ends, so that damage to one does not shift the next.

use super::window::{Rhythm, Window};
use crate::reader::classify::{Flaw, Row};

/// The number of rows in the first grid: nine, unless the layout shows otherwise.
pub(super) fn grid_length(window: &Window<'_>) -> usize {
    if let Some(side) = other_board_size(window.rows) {
        return side;
    }
    match (1..window.rows.len().min(9)).rfind(|&index| window.gap(index) > 0) {
        None => unbroken(window),
        Some(last_gap) => with_gaps(window, last_gap),
    }
}

/// The side of the board, if the first rows make a square that is not 9×9.
pub(super) fn other_board_size(rows: &[Row]) -> Option<usize> {
    let flaw @ Some(Flaw::Width(side @ (4 | 6 | 12 | 16 | 25))) = rows.first()?.flaw else {
        return None;
    };
    let square: &[Row] = rows.get(..usize::from(side))?;
    square.iter().all(|row| row.flaw == flaw || row.doubtful).then_some(square.len())
}

fn unbroken(window: &Window<'_>) -> usize {
    if window.rows.len() <= 9 || window.gap(9) > 0 {
        return window.rows.len().min(9);
    }
    // If the tenth row is doubtful it is a separator, unless the first could be one as well.
    let has_extra_row: bool =
        window.gap(10) > 0 && (!window.could_separate(9) || window.could_separate(0));
    if window.rhythm == Rhythm::Fresh && has_extra_row {
        return 10;
    }
    if ends_at_early_separator(window) {
        return 8;
    }
    [8, 10].into_iter().find(|&length| ends_at_comment(window, length)).unwrap_or(9)
}

fn ends_at_early_separator(window: &Window<'_>) -> bool {
    window.could_separate(8)
        && !window.could_separate(9)
        && match window.rhythm {
            Rhythm::Separated => true,
            Rhythm::Fresh => {
                window.has_separators_from(8)
                    && window
                        .paragraph(0)
                        .is_none_or(|length| length > 18 && matches!(length % 10, 8 | 9))
            }
            Rhythm::Second | Rhythm::BackToBack => false,
        }
}

/// Comments may stand anywhere, so they mark a short or long grid only by a perfect pattern: one
/// after `length` rows, one after each nine from there, and no other.
fn ends_at_comment(window: &Window<'_>, length: usize) -> bool {
    let starts_grid = |index: usize| index >= length && (index - length).is_multiple_of(9);
    if !window.rows.get(length).is_some_and(|row| row.above.has_note) {
        return false;
    }
    let is_anchored: bool = window.paragraph(0).map_or(window.rows[0].above.has_note, starts_grid);
    let mut rows = window.first_paragraph().iter().enumerate().skip(1);
    is_anchored && rows.all(|(index, row)| row.above.has_note == starts_grid(index))
}

/// Empty lines may part the bands of a grid as well as the grids.
fn with_gaps(window: &Window<'_>, last_gap: usize) -> usize {
    let inner = || (1..=last_gap).map(|index| window.gap(index));
    let is_banded: bool = last_gap == 6 && window.gap(3) > 0;
    let whole_grid_follows: bool = match window.paragraph(last_gap) {
        Some(length) if is_banded => length % 9 == 0,
        Some(length) => length >= 8 && last_gap + length != 9,
        None => !is_banded,
    };
    if whole_grid_follows {
        return last_gap;
    }
    let widest: u8 = inner().max().unwrap_or_default();
    let ends = [9, 8, 10, window.rows.len().min(9)];
    match ends.into_iter().find(|&end| window.gap(end) >= widest) {
        Some(end) => end,
        None if is_banded && window.gap(3) == window.gap(6) && window.gap(9) == 0 => 9,
        None => 1 + inner().position(|gap| gap == widest).unwrap_or_default(),
    }
}
