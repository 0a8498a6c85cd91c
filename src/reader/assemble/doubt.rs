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

/// Finds a line that must go before the next grid is cut. The tests go from the surest down.
pub(super) fn intruder(window: &Window<'_>) -> Option<Intruder> {
    let rows: &[Row] = window.rows;
    let first_doubtful: usize = rows.iter().take(10).position(|row| row.doubtful)?;
    let length: Option<usize> = window.paragraph(0);
    if length == Some(9) && rows[..9].iter().all(|row| row.is_kin(&rows[0])) {
        return None;
    }
    let is_misfit = |&index: &usize| rows[index].doubtful && !fits(rows, index);
    if let Some(index) = (first_doubtful..rows.len().min(10)).find(is_misfit) {
        return Some(Intruder::At(index));
    }
    if length.is_some_and(|length| length % 9 == 0) {
        None
    } else if length.is_some() && window.first_paragraph().iter().all(|row| row.doubtful) {
        (!is_part_of_grid(window)).then_some(Intruder::At(0))
    } else if separators_follow(window, length) {
        None
    } else if window.could_separate(0) && starts_with_separator(window, length) {
        Some(Intruder::Separator)
    } else {
        (length.is_some() && is_surplus(window, first_doubtful))
            .then_some(Intruder::At(first_doubtful))
    }
}

/// Whether a paragraph in which every row is doubtful belongs to a grid all the same.
fn is_part_of_grid(window: &Window<'_>) -> bool {
    let paragraph: &[Row] = window.first_paragraph();
    let is_band: bool = paragraph.len() == 3 && window.rows.iter().take(9).any(|row| !row.doubtful);
    let is_double_spaced: bool =
        window.rows[0].is_blank() && (1..=9).all(|index| window.gap(index) > 0);
    let is_damaged_grid: bool = paragraph.iter().filter(|row| !row.is_blank()).count() >= 4;
    let is_left_over: bool =
        window.rhythm != Rhythm::Fresh && !paragraph.iter().all(Row::could_separate);
    is_band || is_double_spaced || is_damaged_grid || is_left_over
}

/// Whether the first nine rows are a grid, because a separator comes after every nine.
fn separators_follow(window: &Window<'_>, length: Option<usize>) -> bool {
    let has_titles: bool = !window.rows[0].is_blank() && window.has_separators_from(0);
    window.rhythm == Rhythm::Fresh
        && !has_titles
        && length.is_none_or(|length| length > 9 && matches!(length % 10, 9 | 0))
        && window.has_separators_from(9)
}

/// Whether the row at `index` could be a comment, a rule or a title, and the sure rows of its
/// paragraph make whole grids without it.
fn is_surplus(window: &Window<'_>, index: usize) -> bool {
    let paragraph: &[Row] = window.first_paragraph();
    let Some(row) = paragraph.get(index) else { return false };
    let sure: usize = paragraph.iter().filter(|row| !row.doubtful).count();
    let has_other_rules: bool =
        paragraph.len() > sure + 1 || paragraph[1..].iter().any(|row| row.above.has_note);
    let is_rule: bool = row.marks == Marks::RARE && index.is_multiple_of(3) && has_other_rules;
    let could_go: bool =
        if row.is_blank() { row.semicolon > 0 || is_rule } else { window.could_separate(0) };
    could_go && sure.is_multiple_of(9)
}

fn starts_with_separator(window: &Window<'_>, length: Option<usize>) -> bool {
    match (window.rhythm, length) {
        (Rhythm::Separated, _) | (Rhythm::Second, Some(10..)) => true,
        (Rhythm::BackToBack, None) if window.rows[0].flaw.is_none() => false,
        (_, None) => window.has_separators_from(0),
        // Outside a sheet, a blank line is as likely to be the first of ten rows.
        (Rhythm::Fresh, Some(10)) => !window.rows[0].is_blank() || window.rows[0].style.is_sheet(),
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
