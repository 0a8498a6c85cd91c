//! Rows whose cells stand apart or between bars, and the borders of their frames.

use std::borrow::Cow;

use numplace_core::notation::CELLS;

use super::blanks::BlankKinds;
use super::cell::{count_strays, is_cell, is_clue};
use super::find::{fields, has_long_word, may_have_space_blanks};
use super::line::{Line, Text, split_comment};
use super::other_size::GIANT_SIDE;
use super::row::{Flaw, Row, Style};
use super::tolerance::{MOST_STRAYS, NEARLY_A_ROW, WIDEST_DAMAGED_ROW};
use super::{pencil_marks, sheet};

/// Anything longer is not a row, even of pencil marks.
const LONGEST: usize = 160;

/// The fewest cells in a damaged row with no bars: it may have lost a box's worth.
const FEWEST_UNFRAMED_CELLS: usize = 6;

/// A row with no bars takes at most five characters for a cell.
const LONGEST_UNFRAMED: usize = 5 * 9;

/// Reads a line that may be a spaced or framed row, a row of pencil marks, or a border.
pub(super) fn read(text: &str) -> Option<Line> {
    let (body, comment) = split_comment(text);
    let body = body.split_once(" #").map_or(body, |(body, _)| body);
    if body.len() > LONGEST || body.trim().is_empty() || fields(body).any(may_have_space_blanks) {
        return None;
    }
    if let Some(plain) = without_emphasis(body)
        && let Some(Line::Row(row)) = read(&plain)
        && row.flaw.is_none()
    {
        return Some(match row.numbers_the_columns() {
            true => Line::Text(Text::Heading),
            false => Line::Row(Row { flaw: Some(Flaw::Emphasis), ..row }),
        });
    }
    let style: Style = if body.contains('|') { Style::Framed } else { Style::Spaced };
    let words: Vec<&str> = body.split(['|', ' ', '\t']).filter(|word| !word.is_empty()).collect();
    if let Some(row) = pencil_marks::row(style, &words) {
        return Some(Line::Row(row));
    }
    let piped = between_pipes(body);
    if piped.as_ref().is_some_and(|fields| fields.iter().all(|field| is_column_name(field))) {
        return Some(Line::Text(Text::Heading));
    }
    if let Some(row) = piped.and_then(|fields| sheet::row(Style::Framed, &fields)) {
        // A Markdown table starts with a header and a border.
        let could_be_header =
            row.numbers_the_columns() || (row.is_blank() && !row.blanks.are_all(BlankKinds::USUAL));
        return Some(Line::Row(row.doubtful_if(could_be_header)));
    }
    let written = || words.iter().flat_map(|word| word.chars());

    let row = match positioned(body) {
        Some(cells) => Row::new(style, cells),
        None => Row::new(style, written()),
    };
    if row.flaw.is_none() && (style == Style::Framed || is_evenly_spaced(&words)) {
        let could_be_border = body.contains("--") || body.contains("__");
        let could_be_header = row.cells[0] == 0 && row.numbers_the_columns();
        return Some(Line::Row(
            row.doubtful_if((row.is_blank() && could_be_border) || could_be_header),
        ));
    }
    if is_border(body) {
        return Some(Line::Border);
    }
    if words.len() == GIANT_SIDE && words.iter().all(|word| word.len() <= 2) {
        return Some(Line::Row(Row::flawed(style, Flaw::Width(words.len() as u16))));
    }

    let (width, strays) = (written().count(), count_strays(written()));
    let is_damaged_row = match style {
        _ if width > WIDEST_DAMAGED_ROW || strays > MOST_STRAYS => false,
        // A short line with bars and no cell is a piece of some drawing.
        Style::Framed => strays < width || body.len() > WIDEST_DAMAGED_ROW,
        _ if words.len() == 1 => NEARLY_A_ROW.contains(&width) && strays <= 1,
        _ => width >= FEWEST_UNFRAMED_CELLS && words.len() >= 3 && body.len() < LONGEST_UNFRAMED,
    };
    let flaw = row.flaw.unwrap_or(Flaw::Width(words.len() as u16));
    let nearly_nine: usize = *NEARLY_A_ROW.start();
    let is_sure = width >= nearly_nine && (style == Style::Framed || words.len() >= nearly_nine);
    // It may be part of a one-line puzzle, with spaces for blanks or between groups of cells.
    let is_spread: bool = body.trim().contains("  ") || words.iter().any(|word| word.len() == 9);
    let is_fragment: bool = !is_sure && style == Style::Spaced && is_spread && strays <= 1;
    let style: Style = if is_fragment { Style::Number } else { style };
    // `3..1.8.2..;978254…` is the end of a puzzle and its answer, not a row with a comment.
    let has_grid_after: bool = comment.is_some_and(has_long_word);
    (is_damaged_row && !has_grid_after)
        .then_some(Line::Row(Row::flawed(style, flaw).doubtful_if(!is_sure)))
}

/// A row of numplace's own frames, with spaces for the brackets that shade some of its cells.
///
/// ```text
/// |(1) 2    |[4][ ] 6 |   {8}( )|
/// ```
pub(super) fn without_shading(text: &str) -> Cow<'_, str> {
    const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];
    let is_drawn = |c: char| is_clue(c) || "|. ".contains(c) || BRACKETS.contains(&c);
    // In a forum's `(5)79`, the brackets point out one candidate of a cell.
    let splits_a_cell = |window: &[u8]| {
        matches!(window, [b'1'..=b'9', b'(' | b'[' | b'{'] | [b')' | b']' | b'}', b'1'..=b'9'])
    };
    let is_shaded: bool = text.starts_with('|')
        && text.contains(BRACKETS)
        && text.chars().all(is_drawn)
        && !text.as_bytes().windows(2).any(splits_a_cell);
    if is_shaded { text.replace(BRACKETS, " ").into() } else { text.into() }
}

/// The row with bare digits in place of Markdown's `**5**`, `*5*`, `__5__` or `` `5` ``, if it has
/// any.
fn without_emphasis(body: &str) -> Option<String> {
    const MARKS: [char; 3] = ['*', '_', '`'];
    let digit_in = |word: &str| -> Option<char> {
        let digit: char = word.trim_matches(MARKS).parse().ok().filter(|&c| is_clue(c))?;
        let (before, after) = word.split_once(digit)?;
        (before == after && !before.is_empty()).then_some(digit)
    };
    body.contains(MARKS).then_some(())?;
    let words = body.split(['|', ' ']);
    let emphasised: Vec<(&str, char)> = words.filter_map(|it| Some((it, digit_in(it)?))).collect();
    let strip = |text: String, (word, digit): &(&str, char)| text.replace(word, &digit.to_string());
    (!emphasised.is_empty()).then(|| emphasised.iter().fold(body.to_owned(), strip))
}

fn is_evenly_spaced(words: &[&str]) -> bool {
    words.iter().all(|word| word.len() == words[0].len())
}

/// Whether a line only draws a frame. A line of nothing but dots, or of 81 blanks, is cells.
fn is_border(body: &str) -> bool {
    let content = body.trim();
    content.chars().all(|c| "-=+*_~|:.'` ".contains(c))
        && content.contains(['-', '=', '+', '*', '_', '~'])
        && !(content.len() == CELLS && content.chars().all(|c| c != ' ' && is_cell(c)))
}

/// The cells of a framed row, found by their places between the bars, where a space is a blank.
fn positioned(body: &str) -> Option<Vec<char>> {
    let has_edges = body.trim().starts_with('|') && body.trim().ends_with('|');
    let parts: Vec<&str> = body.split('|').filter(|part| !part.is_empty()).collect();
    let is_margin = |part: &&str| part.trim().len() <= 2;
    let inner = if has_edges && parts.len() != 3 {
        let start = usize::from(!body.starts_with('|'));
        parts.get(start..parts.len().saturating_sub(usize::from(!body.ends_with('|'))))?
    } else if parts.len() == 4 && body.ends_with('|') && parts.first().is_some_and(is_margin) {
        &parts[1..]
    } else {
        &parts
    };
    let is_closed = body.trim_end().ends_with('|');
    match inner.len() {
        // Only an open edge can be narrower than the rest.
        3 if is_closed && inner.iter().any(|part| part.len() != inner[0].len()) => None,
        3 => Some(inner.iter().map(|part| three_cells(part)).collect::<Option<Vec<_>>>()?.concat()),
        9 => inner.iter().map(|part| sheet::cell(part)).collect(),
        _ => None,
    }
}

/// Nine cells with a pipe on each side, as in Markdown. LaTeX's sudoku package adds a full stop.
fn between_pipes(body: &str) -> Option<Vec<&str>> {
    let (inner, end) = body.trim().strip_prefix('|')?.rsplit_once('|')?;
    let fields: Vec<&str> = inner.split('|').collect();
    (fields.len() == 9 && matches!(end, "" | ".")).then_some(fields)
}

fn is_column_name(field: &str) -> bool {
    field.trim().starts_with(|c: char| c.is_alphabetic() && !is_cell(c))
}

/// The three cells between two bars, if they are evenly spaced: `5.3`, `5 . 3` or ` 5  .  3 `.
fn three_cells(part: &str) -> Option<[char; 3]> {
    let places: [usize; 3] = match part.len() {
        3 => [0, 1, 2],
        5 => [0, 2, 4],
        6 if part.bytes().skip(1).step_by(2).all(|byte| byte == b' ') => [0, 2, 4],
        6 | 7 => [1, 3, 5],
        9 => [1, 4, 7],
        _ => return None,
    };
    let is_placed = |(at, c): (usize, char)| c == ' ' || (places.contains(&at) && c.is_ascii());
    let cells: [char; 3] = places.map(|at| char::from(part.as_bytes()[at]));
    // Where blanks are written, a space in a cell's place means that the cell was lost.
    let lost_one: bool =
        cells.contains(&' ') && cells.iter().any(|&c| c != ' ' && is_cell(c) && !is_clue(c));
    (part.char_indices().all(is_placed) && !lost_one).then_some(cells)
}
