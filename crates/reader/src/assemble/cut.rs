//! Deciding which of the first lines make the next grid, when some of them are doubtful.

use super::boundary::grid_length;
use super::fillers::{self, Choice, FillerHistory, LONG_LOOKAHEAD, MOST_GRID_LINES, Pattern};
use super::fit::Fit;
use super::role::{JudgedRows, LineRole, is_stray_paragraph};
use super::window::{LOOKAHEAD, Window};
use crate::classify::Row;

/// The lines that decide whether a grid is nine rows: those, a possible tenth, and the line after.
pub(super) const DECIDING_LINES: usize = 11;

/// What the first lines of the queue are.
pub(super) enum Cut {
    /// The first line is a title, a border, a comment or a separator.
    NoRow,
    /// The first so many lines are the rows of a grid, whole or damaged.
    AllRows(usize),
    /// The first so many `lines` are the `rows` of a grid, and fillers. Unless the cut `is_sure`,
    /// rows that have not arrived yet could change it.
    SomeRows { rows: Vec<Row>, lines: usize, pattern: Pattern, is_sure: bool },
    /// The first so many `lines` hold a grid on either of two spans of line numbers.
    Ambiguous { spans: [[u64; 2]; 2], lines: usize },
}

/// Whether any line that may belong to the next grid is doubtful.
#[inline]
pub(super) fn has_doubt(rows: &[Row]) -> bool {
    rows.iter().take(MOST_GRID_LINES).any(|row| row.doubtful)
}

/// Finds the first grid of a window that [`has_doubt`].
pub(super) fn with_doubt(window: &Window<'_>, history: FillerHistory) -> Cut {
    let first: &Row = &window.rows[0];
    let role = LineRole::of(first, 0, window);
    // Nine lines of one layout between two gaps are a grid. But if earlier grids had a number above
    // them, and the first line is a number, they are that number and a grid that has lost a row.
    let is_numbered: bool = role == LineRole::Title && history.usually_above == Some(1);
    let is_alike = |row: &Row| row.has_layout_of(first);
    if window.paragraph(0) == Some(9) && window.rows[..9].iter().all(is_alike) && !is_numbered {
        return Cut::AllRows(9);
    }
    if role == LineRole::Noise || is_stray_paragraph(window) {
        return Cut::NoRow;
    }
    if continues_without_fillers(window, history) {
        return Cut::AllRows(grid_length(window));
    }
    let judged = JudgedRows::new(window, |_, _| false);
    match fillers::choose(&judged, history) {
        Some(Choice::Two(one, other)) => ambiguous(&judged, [one.pattern, other.pattern]),
        Some(Choice::One(fit)) if !explains_all(&fit) && has_stray_comments(window) => {
            let paragraph: usize = window.first_paragraph().len();
            let sure = JudgedRows::new(window, |place, row| place < paragraph && row.doubtful);
            pick(&sure, Pattern::default(), grid_length(&sure.window(0)), true)
        }
        Some(Choice::One(fit)) if !may_be_tenth_row(&judged, &fit, history) => {
            let is_sure = fillers::is_sure(&judged, history, &fit) && !may_have_comment(&judged);
            pick(&judged, fit.pattern, first_length(&judged, &fit), is_sure)
        }
        _ => pick(&judged, Pattern::default(), grid_length(&judged.window(0)), false),
    }
}

/// Whether the run has had no fillers, and nothing in view suggests any. This settles the blank
/// rows of a long file quickly, without trying patterns.
fn continues_without_fillers(window: &Window<'_>, history: FillerHistory) -> bool {
    let may_be_row = |(index, row): (usize, &Row)| {
        matches!(
            LineRole::of(row, index, window),
            LineRole::Row | LineRole::RowOrSeparator | LineRole::RowOrTitle
        )
    };
    (history.between, history.has_borders) == (Some(0), false)
        && window.rows.len() == LONG_LOOKAHEAD
        && window.rows[..LOOKAHEAD].iter().all(|row| row.above.empty_lines == 0)
        && window.rows[..DECIDING_LINES].iter().enumerate().all(may_be_row)
}

fn ambiguous(judged: &JudgedRows, patterns: [Pattern; 2]) -> Cut {
    let ends: [[usize; 2]; 2] = patterns.map(|it| [it.above, it.above + it.grid_lines() - 1]);
    let spans: [[u64; 2]; 2] = ends.map(|ends| ends.map(|index| judged.rows[index].line));
    Cut::Ambiguous { spans, lines: judged.places[ends[0][1].max(ends[1][1])] + 1 }
}

/// The number of lines in the first grid, as shown by its fillers, or by the gaps if it has none.
fn first_length(judged: &JudgedRows, fit: &Fit) -> usize {
    let rest: Window<'_> = judged.window(fit.pattern.above);
    let has_gaps = |length: usize| (1..length).any(|index| rest.gap(index) > 0);
    fit.first_length
        .filter(|_| fit.pattern.between > 0 || fit.pattern.has_borders)
        .filter(|&length| fit.first_is_whole || !has_gaps(length))
        .map_or_else(|| grid_length(&rest), |length| length.min(rest.rows.len()))
}

/// Whether `fit` finds only whole grids, and a gap or separators confirm where they end.
fn explains_all(fit: &Fit) -> bool {
    fit.has_no_damage && (fit.reaches_gap || fit.pattern.between > 0)
}

fn pick(judged: &JudgedRows, pattern: Pattern, length: usize, is_sure: bool) -> Cut {
    let rows: Vec<Row> = pattern.rows(length).map(|index| judged.rows[index]).collect();
    Cut::SomeRows { rows, lines: judged.places[pattern.above + length - 1] + 1, pattern, is_sure }
}

/// Whether the sure rows of the first paragraph make whole grids, and the other lines could be
/// indented comments.
fn has_stray_comments(window: &Window<'_>) -> bool {
    let paragraph: &[Row] = window.first_paragraph();
    let sure: usize = paragraph.iter().filter(|row| !row.doubtful).count();
    window.paragraph(0).is_some_and(|length| !length.is_multiple_of(9))
        && sure > 0
        && sure.is_multiple_of(9)
        && paragraph.iter().all(|row| !row.doubtful || row.semicolon > 0)
}

/// Whether a blank row of the first grid may prove to be a comment, once its paragraph has ended.
fn may_have_comment(judged: &JudgedRows) -> bool {
    judged.window(0).paragraph(0).is_none()
        && judged.rows.iter().take(9).any(|row| row.doubtful && row.semicolon > 0)
}

/// Whether `fit` takes the first of ten lines for a filler, though a grid with an extra row is as
/// likely. That is so for a blank row outside a sheet, and for a sheet's row such as `7,,,,,,,,`.
fn may_be_tenth_row(judged: &JudgedRows, fit: &Fit, history: FillerHistory) -> bool {
    let (first, window): (&Row, Window<'_>) = (&judged.rows[0], judged.window(0));
    let is_like_a_row: bool = match judged.roles[0] {
        LineRole::RowOrSeparator => !first.style.is_sheet() && first.semicolon == 0,
        LineRole::RowOrTitle => first.style.is_sheet() && first.cells[1..] == [0; 8],
        _ => false,
    };
    is_like_a_row
        && fit.pattern.above == 1
        && window.starts_run
        && window.paragraph(0) == Some(10)
        && history.usually_above != Some(1)
}
