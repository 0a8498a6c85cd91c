//! The characters that stand for a cell.

use std::borrow::Cow;

use numplace_core::Grid;
use numplace_core::notation::{self, CELLS, grid_of, read_plain_line};

use super::blanks::BlankKinds;
use super::tolerance::ROUGHLY_A_ROW;
use crate::malformed::Cause;

/// The digit of a written cell, or 0 for a blank.
pub(crate) fn cell_value(character: char) -> Option<u8> {
    if character == '?' { Some(0) } else { notation::cell_value(character) }
}

pub(super) fn is_cell(character: char) -> bool {
    cell_value(character).is_some()
}

pub(crate) fn is_clue(character: char) -> bool {
    matches!(character, '1'..='9')
}

/// The number of characters that are not cells. If all of them are the same they count as one,
/// since that is probably an unknown mark for a blank.
pub(super) fn count_strays(characters: impl Iterator<Item = char> + Clone) -> usize {
    let mut strays = characters.filter(|&c| !is_cell(c));
    let Some(first) = strays.next() else { return 0 };
    if strays.clone().all(|c| c == first) { 1 } else { 1 + strays.count() }
}

/// The short cut for 81 digits and dots. With no clue they may be a pattern, and need a closer
/// look.
#[inline]
pub(crate) fn read_plain_grid(text: &[u8]) -> Option<Grid> {
    read_plain_line(text).filter(|grid| *grid != Grid::EMPTY)
}

/// Reads 81 cells of one character each.
pub(crate) fn parse_grid(text: &str) -> Result<Grid, Cause> {
    if let Some(grid) = read_plain_grid(text.as_bytes()) {
        return Ok(grid);
    }
    let (mut values, mut blanks): ([u8; CELLS], BlankKinds) = ([0; CELLS], BlankKinds::NONE);
    for (value, character) in values.iter_mut().zip(text.chars()) {
        *value = cell_value(character).ok_or(Cause::Stray(character))?;
        blanks = blanks | BlankKinds::of(character);
    }
    match text.chars().count() {
        CELLS => blanks.check(grid_of(values)),
        length => Err(Cause::Cells(length)),
    }
}

/// Whether `word` is the number -1, as programs write it: `-1`, `-1.` or `-1.0e+00`.
pub(super) fn is_minus_one(word: &str) -> bool {
    word.starts_with("-1") && word.parse() == Ok(-1.0_f64)
}

/// Writes `?` for each `-1` that stands between separators, so that it reads as one blank.
///
/// The line must have about as many words as a row has cells. In `--3 -1. 9--`, it is two cells.
pub(super) fn mark_minus_ones(text: &str) -> Cow<'_, str> {
    let is_separator = |c: char| " \t,;|\"'[]{}()".contains(c);
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    if !text.contains("-1")
        || words().count() < *ROUGHLY_A_ROW.start()
        || !words().any(is_minus_one)
    {
        return Cow::Borrowed(text);
    }
    let marked = text.split_inclusive(is_separator).flat_map(|part| {
        let (word, separator) = part.split_at(part.trim_end_matches(is_separator).len());
        [if is_minus_one(word) { "?" } else { word }, separator]
    });
    Cow::Owned(marked.collect())
}
