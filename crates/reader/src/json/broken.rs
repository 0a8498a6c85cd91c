//! Telling broken JSON from source code, when the text has no key to show that it is JSON.
//!
//! The rules for text read a grid in source code a row on each line, or a puzzle on each line. What
//! they would not read is damaged JSON:
//!
//! ```text
//! [[0, 1, 0, 0, 3, 0, 4, 0, 0],  # a row, in Python
//! [[0, 1, 0, 0, 3, 0, 4, 0, 0], [0, 2, 0,    cut JSON
//! ```

use numplace_core::Size;

use super::LARGE_VALUE;
use crate::classify::{self, CELLS_FOR_A_STRAY, Line, ROUGHLY_A_ROW, Style};
use crate::decode::plain_text;
use crate::lines::split_line;
use crate::malformed::Confidence;
use crate::sized::{self, Sizes};

/// How many bytes of a damaged value are searched for a sign that it held a puzzle.
const SAMPLE: usize = 4096;

/// A line with this many cells has more than a row, so it is a grid even if a word has got into it.
const MORE_THAN_A_ROW: usize = 18;

/// Most JSON has nothing to do with puzzles, so confidence is high only if the value starts with
/// one.
pub(super) fn confidence(value: &[u8]) -> Confidence {
    Confidence::high_if(classify::has_grid(&plain_text(&value[..value.len().min(SAMPLE)])))
}

/// The first line of `bytes` that has more than brackets, or `None` if that line has yet to end.
pub(super) fn first_content(bytes: &[u8], at_end: bool) -> Option<&[u8]> {
    let mut rest: &[u8] = &bytes[..bytes.len().min(LARGE_VALUE)];
    while let Some((line, after)) = split_line(rest) {
        if line.iter().any(|byte| !b"[ \t".contains(byte)) {
            return Some(line);
        }
        rest = after;
    }
    (at_end || bytes.len() >= LARGE_VALUE).then_some(rest)
}

/// Whether `line`, the [`first_content`] of a broken value, is cells that only JSON would hold.
pub(super) fn is_damaged_grid(line: &[u8], sizes: Sizes) -> bool {
    let text = plain_text(line);
    let is_word = |word: &&str| {
        let is_cells = word.chars().all(|mark| classify::cell_value(mark).is_some());
        !is_cells && !["null", "None", "NaN"].iter().any(|blank| blank.starts_with(word))
    };
    let values = || text.split(['[', ']', ',', '"', ' ', '\t']).filter(|value| !value.is_empty());
    let (count, words) = (values().count(), values().filter(is_word).count());
    let is_closed: bool =
        text.matches('[').count() == text.matches(']').count() && text.trim_end().ends_with(']');
    let is_cells: bool = match count {
        MORE_THAN_A_ROW.. => words * CELLS_FOR_A_STRAY <= count,
        _ => count > 0 && words == 0 && !is_closed,
    };
    if !sizes.is_only_nine() {
        return (is_cells || words == 0 && count >= sizes.fewest_cells())
            && !sized::is_text_layout(&text, sizes);
    }
    // NumPy prints a board of any size with no commas.
    if !text.contains(',') && text.trim_end().ends_with(']') && Size::new(count).is_some() {
        return false;
    }
    let is_row = |line: Line| match line {
        Line::Row(row) if row.flaw.is_none() => row.style != Style::Trimmed,
        Line::Row(_) => ROUGHLY_A_ROW.contains(&count),
        _ => false,
    };
    is_cells && !classify::any_row(&text).is_some_and(is_row) && !has_whole_grid(&text)
}

fn has_whole_grid(text: &str) -> bool {
    matches!(classify::one_line(text), Some(Line::Puzzles(_) | Line::Answer(_)))
}

/// The length of the array that starts `bytes`, going by its brackets alone.
pub(super) fn bracketed_length(bytes: &[u8]) -> Option<usize> {
    let mut depth: usize = 0;
    let closes_all = |&at: &usize| {
        depth = if bytes[at] == b'[' { depth + 1 } else { depth.saturating_sub(1) };
        depth == 0
    };
    let window: &[u8] = &bytes[..bytes.len().min(LARGE_VALUE)];
    memchr::memchr2_iter(b'[', b']', window).find(closes_all).map(|last| last + 1)
}
