//! Rows of a spreadsheet: a field for each cell.

use super::row::{Flaw, LARGER_BOARDS, Row, Style, is_cell};
use super::{Line, record_of};

/// With fewer fields, a line is not a row of any board.
const FEWEST_FIELDS: usize = 4;

/// The character of a field that holds at most one, with a space for an empty field.
pub(super) fn cell(field: &str) -> Option<char> {
    let content: &str = field.trim_matches([' ', '\t', '"', '\'', '[', ']', '{', '}', '(', ')']);
    // Data frames write a column that has gaps as floating point.
    let mut characters = content.strip_suffix(".0").unwrap_or(content).chars();
    let first: char = characters.next().unwrap_or(' ');
    characters.next().is_none().then_some(first)
}

pub(super) fn read(text: &str) -> Option<Line> {
    let first: usize = text.find([',', ';']).or_else(|| text.find('\t'))?;
    let tabs_come_first: bool = text[..first].matches('\t').count() >= 8;
    let delimiter: char = if tabs_come_first { '\t' } else { text[first..].chars().next()? };
    let fields: Vec<&str> = text.splitn(84, delimiter).collect();
    if is_title(&fields) {
        return Some(super::title(fields[0]));
    }
    // Semicolons after a whole row, or after an indent, are a comment.
    if fields.len() < FEWEST_FIELDS || (delimiter == ';' && fields[0].len() > 3) {
        return None;
    }
    let mut cells: Vec<Option<char>> = fields.iter().map(|field| cell(field)).collect();
    let mut style: Style = if delimiter == ';' { Style::Semicolons } else { Style::Sheet };
    // An empty last field is a trailing delimiter if every row has one, or if blanks are written.
    let first_empty: Option<usize> = cells.iter().position(|&cell| cell == Some(' '));
    if style == Style::Sheet && cells.get(9..) == Some(&[Some(' ')]) {
        style = Style::Terminated;
        cells.pop();
    } else if matches!((first_empty, cells.len()), (Some(9), 10) | (Some(81), 82)) {
        cells.pop();
    }
    let misfits: usize = cells.iter().filter(|cell| !cell.is_some_and(is_cell)).count();
    let is_empty = |cells: &[Option<char>]| cells.iter().all(|&cell| cell == Some(' '));

    if cells.len() == 81 && misfits == 0 && !(delimiter == ';' && is_empty(&cells)) {
        return Some(record_of(cells.into_iter().flatten().collect::<String>().parse().ok()?));
    }
    if LARGER_BOARDS.contains(&cells.len())
        && !is_empty(&cells)
        && fields.iter().all(|field| field.len() <= 2)
    {
        let row: Row = Row::flawed(style, Flaw::Width(cells.len() as u16));
        return Some(Line::Row(row.doubtful_if(text.starts_with(';'))));
    }
    if misfits > 2 || cells.len() > 20 || fields.iter().any(|field| field.len() > 12) {
        return None;
    }
    let could_be_comment: bool = delimiter == ';' && fields[0].trim().is_empty();
    if could_be_comment && (cells.len() < 7 || (is_empty(&cells) && cells.len() != 9)) {
        return None;
    }

    let first_stray = |field: &&str| field.chars().find(|&c| !is_cell(c) && c != '"');
    let row: Row = match cells.iter().position(Option::is_none) {
        Some(wide) => {
            Row::flawed(style, first_stray(&fields[wide]).map_or(Flaw::WideCell, Flaw::Stray))
        }
        None => Row::new(style, cells.iter().flatten().copied()),
    };
    Some(Line::Row(row.doubtful_if(is_empty(&cells) || could_be_comment || cells.len() < 7)))
}

/// Whether the first cell holds words, and the rest of the row nothing.
fn is_title(fields: &[&str]) -> bool {
    let [first, rest @ ..] = fields else { return false };
    let is_text: bool =
        first.matches(char::is_alphabetic).count() >= 2 || first.contains(['-', '/', ':']);
    is_text
        && first.len() < 60
        && cell(first).is_none()
        && rest.len() >= 3
        && rest.iter().all(|field| cell(field) == Some(' '))
}
