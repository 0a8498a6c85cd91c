//! Rows of a spreadsheet: a field for each cell.

use numplace_core::notation::CELLS;

use super::cell::{is_cell, is_minus_one};
use super::find::after_id;
use super::line::Line;
use super::other_size::GIANT_SIDE;
use super::row::{Flaw, Row, Style};
use super::tolerance::{MOST_STRAYS, ROUGHLY_A_ROW, WIDEST_DAMAGED_ROW};

/// With fewer fields, a line is not a row of any board.
const FEWEST_FIELDS: usize = 4;

/// The bytes of a cell between semicolons, quotes included: `"5"`.
const LONGEST_QUOTED_CELL: usize = 3;

/// The bytes of a cell in any field, such as `5.000000e+00`.
const LONGEST_CELL: usize = 12;

/// A first field with words is a title only if it is too short to hold most of a puzzle.
const LONGEST_TITLE: usize = 59;

/// The character of a field that holds at most one, with a space for an empty field.
pub(crate) fn cell(field: &str) -> Option<char> {
    let content = field.trim_matches([' ', '\t', '"', '\'', '[', ']', '{', '}', '(', ')']);
    match content.as_bytes() {
        [] | b"null" | b"None" | b"nan" | b"NaN" | b"NA" => Some(' '),
        // Arrays and data frames hold a column that has gaps as floating point.
        [b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            let value: f64 = content.parse().ok()?;
            char::from_digit(value as u32, 10).filter(|_| value.fract() == 0.0)
        }
        _ if is_minus_one(content) => Some('?'),
        _ => content.parse().ok(),
    }
}

/// The row that has a cell in each of `fields`, unless more than two hold something else.
pub(super) fn row(style: Style, fields: &[&str]) -> Option<Row> {
    let cells: Vec<Option<char>> = fields.iter().map(|field| cell(field)).collect();
    if cells.iter().filter(|cell| !cell.is_some_and(is_cell)).count() > MOST_STRAYS {
        return None;
    }
    let first_stray = |field: &str| field.chars().find(|&c| !is_cell(c) && c != '"');
    Some(match cells.iter().position(Option::is_none) {
        Some(wide) => {
            Row::flawed(style, first_stray(fields[wide]).map_or(Flaw::WideCell, Flaw::Stray))
        }
        None => Row::new(style, cells.into_iter().flatten()),
    })
}

/// Reads a line that may be a row of a sheet, a title in its first cell, or 81 fields.
pub(super) fn read(text: &str) -> Option<Line> {
    let first = text.find([',', ';']).or_else(|| text.find('\t'))?;
    // Nine cells between tabs may have a comment after them.
    let tabs_come_first = text[..first].matches('\t').count() >= 8;
    let delimiter = if tabs_come_first { '\t' } else { text[first..].chars().next()? };
    let mut fields: Vec<&str> = text.splitn(CELLS + 3, delimiter).collect();
    if is_title(&fields) {
        return Some(Line::title(fields[0]));
    }
    // Semicolons after a whole row, or after an indent, are a comment.
    if fields.len() < FEWEST_FIELDS || (delimiter == ';' && fields[0].len() > LONGEST_QUOTED_CELL) {
        return None;
    }
    let is_empty = |field: &&str| cell(field) == Some(' ');
    let mut style = if delimiter == ';' { Style::Semicolons } else { Style::Sheet };
    // An empty last field is a trailing delimiter if every row has one, or if blanks are written.
    if style == Style::Sheet && fields.len() == 10 && is_empty(&fields[9]) {
        style = Style::Terminated;
        fields.pop();
    } else if let (Some(9), 10) | (Some(81), 82) = (fields.iter().position(is_empty), fields.len())
    {
        fields.pop();
    }
    let is_all_empty = fields.iter().all(is_empty);
    let is_short: bool = fields.len() < *ROUGHLY_A_ROW.start();
    let could_be_comment = delimiter == ';' && fields[0].trim().is_empty();
    if could_be_comment && (is_short || (is_all_empty && fields.len() != 9)) {
        return None;
    }
    if fields.len() >= CELLS {
        return whole_puzzle(&fields);
    }
    if fields.len() == GIANT_SIDE && !is_all_empty && fields.iter().all(|field| field.len() <= 2) {
        let row = Row::flawed(style, Flaw::Width(fields.len() as u16));
        return Some(Line::Row(row.doubtful_if(could_be_comment)));
    }
    if fields.len() > WIDEST_DAMAGED_ROW || fields.iter().any(|field| field.len() > LONGEST_CELL) {
        return None;
    }
    let row = row(style, &fields)?;
    // A number alone in the first cell may be a title.
    let could_be_title = fields[1..].iter().all(is_empty) || row.numbers_the_columns();
    Some(Line::Row(row.doubtful_if(could_be_title || could_be_comment || is_short)))
}

/// 81 fields, perhaps after an id.
fn whole_puzzle(fields: &[&str]) -> Option<Line> {
    let (id, cells) = fields.split_at(fields.len() - CELLS);
    let cells: String = cells.iter().map(|field| cell(field)).collect::<Option<_>>()?;
    let cells = match id {
        [] => cells,
        [id] => match cell(id).filter(|&id| is_cell(id)) {
            Some(id) => after_id(&format!("{id}{cells}"))?.to_owned(),
            None => cells,
        },
        _ => return None,
    };
    Line::of_cells(&cells)
}

/// Whether the first cell holds words, and the rest of the row nothing.
fn is_title(fields: &[&str]) -> bool {
    let [first, rest @ ..] = fields else { return false };
    let is_text =
        first.matches(char::is_alphabetic).count() >= 2 || first.contains(['-', '/', ':']);
    is_text
        && first.len() <= LONGEST_TITLE
        && cell(first).is_none()
        && fields.len() >= FEWEST_FIELDS
        && rest.iter().all(|field| cell(field) == Some(' '))
}
