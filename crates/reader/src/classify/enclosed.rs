//! Rows in brackets, braces, quotes or a list, as programs and YAML write them.

use super::cell::is_cell;
use super::find::has_long_word;
use super::line::{Line, split_comment};
use super::row::{Row, Style};
use super::sheet;
use super::tolerance::{NEARLY_A_ROW, ROUGHLY_A_ROW};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Reads a line with one row in it. The code around the row does not matter.
pub(super) fn read(text: &str) -> Option<Line> {
    if let Some(row) = list_item(text) {
        return Some(Line::Row(row));
    }
    // Inside brackets, a `;` is part of a type.
    let before_comment = split_comment(text).0;
    let body = if before_comment.contains(OPENERS) { text } else { before_comment };
    body.bytes().find(|byte| b"]})\"'".contains(byte))?;
    let code = body.split_once(" #").or(body.split_once("//")).map_or(body, |(code, _)| code);
    let innermost = code.split_inclusive(CLOSERS).filter_map(|part| {
        let (_, list) = part.strip_suffix(CLOSERS)?.rsplit_once(OPENERS)?;
        // A much shorter list is an index, or the arguments of a call.
        Some(values(list)).filter(|values| ROUGHLY_A_ROW.contains(&values.len()))
    });
    let row = match &innermost.take(2).collect::<Vec<_>>()[..] {
        [] => quoted(code)?,
        [values] if !has_long_word(code) => sheet::row(Style::Enclosed, values)?,
        _ => return None,
    };
    Some(Line::Row(row))
}

/// An item of a YAML list, such as `- 236..1.9.`. A damaged one may be a date.
fn list_item(text: &str) -> Option<Row> {
    let item: &str = text.trim().strip_prefix("- ").filter(|item| !item.contains(' '))?;
    let is_row: bool =
        ROUGHLY_A_ROW.contains(&item.len()) && item.matches(|c| !is_cell(c)).count() <= 1;
    let row = Row::new(Style::Enclosed, item.chars());
    is_row.then(|| row.doubtful_if(row.flaw.is_some()))
}

fn values(list: &str) -> Vec<&str> {
    if list.contains(',') {
        list.trim().split_terminator(',').collect()
    } else {
        list.split([' ', '\t', '|']).filter(|value| !value.is_empty()).collect()
    }
}

/// A string of nine cells that stands alone, or first in a list.
fn quoted(code: &str) -> Option<Row> {
    let (before, rest) = code.split_once(['"', '\''])?;
    let (cells, after) = rest.split_once(['"', '\''])?;
    let is_bare = |code: &str| !code.contains(char::is_alphanumeric);
    let is_item = (is_bare(before) || before.trim_end().ends_with(OPENERS))
        && is_bare(after)
        && !after.starts_with('-');
    let is_row = NEARLY_A_ROW.contains(&cells.len()) && cells.matches(|c| !is_cell(c)).count() <= 1;
    let row = Row::new(Style::Enclosed, cells.chars());
    (is_item && is_row).then(|| row.doubtful_if(row.flaw.is_some()))
}
