//! Deciding, by its neighbours, whether a doubtful line is a row.

use super::window::{Rhythm, Window};
use crate::reader::classify::{Flaw, Marks, Row, Style};

/// A doubtful line that is no row.
#[derive(Clone, Copy)]
pub(super) enum Intruder {
    /// The one at this index.
    At(usize),
    /// The first, which stands between two grids as others do.
    Separator,
}

/// Finds a line that must go before the next grid is cut.
pub(super) fn intruder(window: &Window<'_>) -> Option<Intruder> {
    let first_doubtful: usize = window.rows.iter().take(10).position(|row| row.doubtful)?;
    let length: Option<usize> = window.paragraph(0);
    let has_lookalike = || window.rows.iter().take(9).any(|row| !row.is_kin(&window.rows[0]));
    if length == Some(9) && !has_lookalike() {
        return None;
    }
    let is_misfit = |&index: &usize| {
        window.rows.get(index).is_some_and(|row| row.doubtful) && !fits(window.rows, index)
    };
    if let Some(index) = (first_doubtful..10).find(is_misfit) {
        return Some(Intruder::At(index));
    }
    if length.is_some_and(|length| length % 9 == 0) {
        return None;
    }

    let paragraph: &[Row] = window.first_paragraph();
    let sure: usize = paragraph.iter().filter(|row| !row.doubtful).count();
    if sure == 0 && length.is_some() {
        // Three blank rows may be a band, and several with clues are a damaged grid.
        let is_band: bool =
            paragraph.len() == 3 && window.rows.iter().take(9).any(|row| !row.doubtful);
        let is_left_over: bool =
            window.rhythm != Rhythm::Fresh && !paragraph.iter().all(Row::could_separate);
        let is_grid: bool =
            is_left_over || paragraph.iter().filter(|row| !row.is_blank()).count() >= 4;
        let is_double_spaced: bool =
            (1..=9).all(|index| window.gap(index) > 0) && window.rows[0].is_blank();
        return (!is_band && !is_grid && !is_double_spaced).then_some(Intruder::At(0));
    }
    let separators_follow: bool =
        length.is_none_or(|length| length > 9 && matches!(length % 10, 9 | 0));
    if window.rhythm == Rhythm::Fresh && separators_follow && window.has_separators_from(9) {
        return None;
    }
    if window.could_separate(0) && starts_with_separator(window, length) {
        return Some(Intruder::Separator);
    }
    // Failing all else, the rows that are not in doubt may make whole grids by themselves.
    let row: &Row = &window.rows[first_doubtful];
    let has_other_rules: bool =
        paragraph.len() > sure + 1 || paragraph[1..].iter().any(|row| row.above.has_note);
    let can_go: bool = match row.is_blank() {
        true => {
            row.semicolon > 0
                || (row.marks == Marks::RARE && first_doubtful.is_multiple_of(3) && has_other_rules)
        }
        false => window.could_separate(0),
    };
    let makes_whole: bool =
        length.is_some() && sure.is_multiple_of(9) && first_doubtful < paragraph.len();
    (can_go && makes_whole).then_some(Intruder::At(first_doubtful))
}

fn starts_with_separator(window: &Window<'_>, length: Option<usize>) -> bool {
    match (window.rhythm, length) {
        (Rhythm::Separated, _) | (Rhythm::Second, Some(10..)) => true,
        (Rhythm::BackToBack, None) if window.rows[0].flaw.is_none() => false,
        (_, None) => window.has_separators_from(0),
        // A blank row above one grid is as likely its first row, with one too many below.
        (Rhythm::Fresh, Some(10)) => !window.rows[0].is_blank(),
        // A title above the first band.
        (Rhythm::Fresh, Some(4)) => !window.rows[0].is_blank() && window.gap(7) > 0,
        (_, Some(length)) => length % 10 <= 1 && window.has_separators_from(0),
    }
}

/// Whether the doubtful row at `index` is written as the sure rows near it are.
fn fits(rows: &[Row], index: usize) -> bool {
    let row: &Row = &rows[index];
    match row.flaw {
        Some(Flaw::Joined) => return index.is_multiple_of(9),
        Some(_) if row.style != Style::Semicolons => return true,
        _ => {}
    }
    let is_witness = |other: &&Row| {
        other.line != row.line
            && (!other.doubtful || (other.style == Style::Semicolons && !other.is_blank()))
    };
    let witnesses = || rows.iter().take(12).filter(is_witness);
    let mut kin = witnesses().filter(|other| other.is_kin(row));
    if witnesses().next().is_none() {
        true
    } else if row.style == Style::Semicolons && !row.is_blank() {
        kin.next().is_some()
    } else if row.semicolon > 0 {
        // An indented comment is a blank row only where the rows have their comments.
        kin.any(|other| row.semicolon == 9 || other.semicolon == row.semicolon)
    } else if row.is_blank() {
        kin.any(|other| other.marks.overlaps(row.marks))
    } else {
        // A bare number inside a grid is a row, if a short one. Above the grid it may be a title.
        index > 0 || row.cells[6] != 0 || kin.any(|other| other.marks.overlaps(Marks::SPACE))
    }
}
