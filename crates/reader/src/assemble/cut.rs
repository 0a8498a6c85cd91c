//! Deciding which of the first rows make the next grid.

use super::boundary::grid_length;
use super::rhythm::{self, Choice, History, Rhythm, Trial};
use super::role::{Lineup, Role, is_stray_paragraph};
use super::window::{LOOKAHEAD, Window};
use crate::classify::Row;

pub(super) enum Cut {
    /// The first line is a title, a rule, a comment or a separator.
    NoRow,
    /// The first so many lines are the rows of a grid, whole or damaged.
    Plain(usize),
    /// These `rows` are, among the first so many `lines`.
    Picked { rows: Vec<Row>, lines: usize, rhythm: Rhythm, is_sure: bool },
    /// The first so many `lines` hold a grid on either of two spans of line numbers.
    Ambiguous { spans: [[u64; 2]; 2], lines: usize },
}

/// Whether any line that may bear on the next grid is in doubt.
#[inline]
pub(super) fn has_doubt(rows: &[Row]) -> bool {
    rows.iter().take(rhythm::SPAN).any(|row| row.doubtful)
}

/// Cuts a window that [`has_doubt`].
pub(super) fn with_doubt(window: &Window<'_>, history: History) -> Cut {
    let first = &window.rows[0];
    let role = Role::of(first, 0, window);
    let is_numbered = role == Role::Title && history.usually_above == Some(1);
    let is_alike = |row: &Row| row.is_kin(first);
    if window.paragraph(0) == Some(9) && window.rows[..9].iter().all(is_alike) && !is_numbered {
        return Cut::Plain(9);
    }
    if role == Role::Noise || is_stray_paragraph(window) {
        return Cut::NoRow;
    }
    if goes_on_back_to_back(window, history) {
        return Cut::Plain(grid_length(window));
    }
    let lineup = Lineup::new(window, |_, _| false);
    match rhythm::choose(&lineup, history) {
        Some(Choice::Two(one, other)) => {
            let ends = [one, other].map(|trial| trial.rhythm.above + trial.rhythm.grid_lines() - 1);
            let span =
                |trial: Trial, end: usize| [trial.rhythm.above, end].map(|at| lineup.rows[at].line);
            let spans = [span(one, ends[0]), span(other, ends[1])];
            Cut::Ambiguous { spans, lines: lineup.places[ends[0].max(ends[1])] + 1 }
        }
        Some(Choice::One(trial)) if !explains_all(&trial) && has_stray_comments(window) => {
            let paragraph = window.first_paragraph().len();
            let lineup = Lineup::new(window, |place, row| place < paragraph && row.doubtful);
            pick(&lineup, Rhythm::default(), grid_length(&lineup.window(0)), true)
        }
        Some(Choice::One(trial)) if !may_be_tenth_row(&lineup, &trial, history) => {
            let Trial { rhythm, length, starts_well, .. } = trial;
            let rest = lineup.window(rhythm.above);
            let has_gaps = |length: usize| (1..length).any(|index| rest.gap(index) > 0);
            let length = length
                .filter(|_| rhythm.between > 0 || rhythm.has_rules)
                .filter(|&length| starts_well || !has_gaps(length))
                .map_or_else(|| grid_length(&rest), |length| length.min(rest.rows.len()));
            let is_sure = rhythm::is_sure(&lineup, history, &trial) && !may_have_comment(&lineup);
            pick(&lineup, rhythm, length, is_sure)
        }
        _ => pick(&lineup, Rhythm::default(), grid_length(&lineup.window(0)), false),
    }
}

/// Whether a long run of grids with nothing between them has nothing in view to break it. Most
/// doubt ends here, with no need to line up the rows.
fn goes_on_back_to_back(window: &Window<'_>, history: History) -> bool {
    let is_row = |(index, row): (usize, &Row)| {
        matches!(Role::of(row, index, window), Role::Row | Role::RowOrSeparator | Role::RowOrTitle)
    };
    (history.between, history.has_rules) == (Some(0), false)
        && window.rows.len() == rhythm::REACH
        && window.rows[..LOOKAHEAD].iter().all(|row| row.above.empty_lines == 0)
        && window.rows[..11].iter().enumerate().all(is_row)
}

/// Whether `trial` accounts for every line up to the next gap, or for separators at least.
fn explains_all(trial: &Trial) -> bool {
    trial.is_clean && (trial.is_final || trial.rhythm.between > 0)
}

fn pick(lineup: &Lineup, rhythm: Rhythm, length: usize, is_sure: bool) -> Cut {
    let rows = rhythm.rows(length).map(|at| lineup.rows[at]).collect();
    Cut::Picked { rows, lines: lineup.places[rhythm.above + length - 1] + 1, rhythm, is_sure }
}

/// Whether the sure rows of the first paragraph make whole grids, and the rest could be comments.
fn has_stray_comments(window: &Window<'_>) -> bool {
    let paragraph = window.first_paragraph();
    let sure = paragraph.iter().filter(|row| !row.doubtful).count();
    window.paragraph(0).is_some_and(|length| !length.is_multiple_of(9))
        && sure > 0
        && sure.is_multiple_of(9)
        && paragraph.iter().all(|row| !row.doubtful || row.semicolon > 0)
}

/// Whether a blank row of the first grid may prove a comment, once its paragraph has ended.
fn may_have_comment(lineup: &Lineup) -> bool {
    lineup.window(0).paragraph(0).is_none()
        && lineup.rows.iter().take(9).any(|row| row.doubtful && row.semicolon > 0)
}

/// One such line above a lone grid is as likely to be the first of ten rows: a blank one outside a
/// sheet, or a sheet's row with a digit in its first cell.
fn may_be_tenth_row(lineup: &Lineup, trial: &Trial, history: History) -> bool {
    let (first, window) = (&lineup.rows[0], lineup.window(0));
    let is_like_a_row = match lineup.roles[0] {
        Role::RowOrSeparator => !first.style.is_sheet() && first.semicolon == 0,
        Role::RowOrTitle => first.style.is_sheet() && first.cells[1..] == [0; 8],
        _ => false,
    };
    is_like_a_row
        && trial.rhythm.above == 1
        && window.is_fresh
        && window.paragraph(0) == Some(10)
        && history.usually_above != Some(1)
}
