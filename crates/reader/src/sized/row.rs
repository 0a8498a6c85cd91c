//! Splitting a line into cells, be it one row or a whole board.

use super::cells::value;
use super::sizes::Sizes;
use crate::comments::FEWEST_DELIMITERS;

/// The width of a cell in numplace's own frames: a digit or a space, between spaces or brackets.
const FRAMED_CELL: usize = 3;

/// The written cells of `line`. There may be any number, and they may be no digits.
pub(super) fn split(line: &str, sizes: Sizes) -> Vec<&str> {
    let fits = |count: usize| sizes.iter().any(|it| count == it.side() || count == it.cells());
    // An item of a YAML list. A row of cells that starts with a blank `-` has more spaces.
    let is_item = |item: &&str| item.starts_with('[') || !item.contains([' ', ',', ';', '\t']);
    let item = line.trim_start().strip_prefix("- ").filter(is_item);
    let line: &str = item.filter(|item| item.len() >= sizes.smallest().side()).unwrap_or(line);
    let body: &str = match line.split_once(';') {
        Some((body, _)) if fits(body.chars().count()) && !body.contains([',', '|']) => {
            return characters(body).collect();
        }
        Some((body, _)) if line.matches(';').count() < FEWEST_DELIMITERS => body,
        _ => line,
    };
    if let Some(cells) = between_bars(body).filter(|cells| fits(cells.len())) {
        return cells;
    }
    // Rows in source code have brackets around them, and a comma after.
    let body: &str = match body.rfind(']') {
        Some(last) => &body[..last],
        None => body,
    };
    if let Some(delimiter) = [',', ';', '\t'].into_iter().find(|&it| body.contains(it)) {
        let mut cells: Vec<&str> = body.split(delimiter).map(unwrap).collect();
        if !fits(cells.len()) && cells.last() == Some(&"") {
            cells.pop();
        }
        return cells;
    }
    let words: Vec<&str> = body.split([' ', '|']).map(unwrap).filter(|it| !it.is_empty()).collect();
    let is_grouped: bool = words.iter().all(|word| word.len() == words[0].len());
    if fits(words.len()) && words.iter().all(|word| word.len() <= 2 || value(word).is_ok()) {
        words
    } else if fits(body.chars().count()) && body.contains(' ') && !body.contains(['.', '0', '|']) {
        // The NumPlace format with no `;`.
        characters(body).collect()
    } else if is_grouped {
        words.into_iter().flat_map(characters).collect()
    } else {
        words
    }
}

/// The cells of a line that starts and ends with `|`, if each has a place of its own in it.
fn between_bars(line: &str) -> Option<Vec<&str>> {
    let inside: &str = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let parts = || inside.split('|');
    let is_slot =
        |slot: &[u8]| matches!(slot, [b' ' | b'(' | b'[' | b'{', _, b' ' | b')' | b']' | b'}']);
    if parts().all(|part| !part.is_empty() && part.as_bytes().chunks(FRAMED_CELL).all(is_slot)) {
        let cells = parts().flat_map(|part| characters(part).skip(1).step_by(FRAMED_CELL));
        return Some(cells.collect());
    }
    // Markdown has a bar between every two cells.
    parts().map(str::trim).map(|cell| (cell.len() <= 2).then_some(cell)).collect()
}

fn unwrap(cell: &str) -> &str {
    cell.trim_matches([' ', '"', '\'', '[', ']'])
}

pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// Whether `line` only draws a frame. A row of dashes that is as long as a row is blank cells.
pub(super) fn is_border(line: &str, sizes: Sizes) -> bool {
    let line: &str = line.trim();
    let is_blank_row = || {
        let cells: Vec<&str> = split(line, sizes);
        !line.contains(['+', '=', ':'])
            && cells.iter().all(|cell| cell.len() == 1)
            && sizes.iter().any(|size| cells.len() == size.side() || cells.len() == size.cells())
    };
    line.contains(['-', '='])
        && line.chars().all(|mark| "-=+|:* ".contains(mark))
        && !is_blank_row()
}

/// Whether `cells` are a row or a board, perhaps damaged, rather than words.
pub(super) fn are_cells(cells: &[&str], sizes: Sizes) -> bool {
    let strays: usize = cells.iter().filter(|cell| value(cell).is_err()).count();
    let is_word: bool =
        cells.iter().all(|cell| cell.starts_with(|it: char| it.is_alphabetic() && it != 'x'));
    let side: usize = sizes.smallest().side();
    match cells.len() {
        count if strays == 0 => count > side / 2 && !(is_word && count < side),
        // One stray is allowed, and another for each 16 cells.
        count => count >= side && strays <= 1 + count / 16 && !is_word,
    }
}
