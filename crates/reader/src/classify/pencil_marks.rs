//! Pencil marks in a grid, as forums post them: a group of candidates for each cell.
//!
//! ```text
//! | 57    a5789  79    | 6   3  1  | 2   b789  4  |
//! | 347-8  3789  479-8 | 89  5  2  | 6   1     79 |
//! ```
//!
//! Letters and signs around a group name the cells of some deduction, and are ignored. `347-8` says
//! that the deduction removes 8, so in the position as posted, 8 is still a candidate.

use numplace_core::{DigitSet, Size};

use super::cell::is_clue;
use super::row::{Flaw, Row, Style};
use super::tolerance::{MOST_STRAYS, ROUGHLY_A_ROW};
use crate::draft::Clues;

/// A row or a grid with one group of several digits is more likely to have a typing error.
const FEWEST_GROUPS: usize = 2;

/// The row of pencil marks in `words`, whole or damaged, if they are one.
pub(super) fn row(style: Style, words: &[&str]) -> Option<Row> {
    if !ROUGHLY_A_ROW.contains(&words.len()) || words.iter().all(|word| word.len() == 1) {
        return None;
    }
    let cells: Vec<DigitSet> = words.iter().filter_map(|word| candidates(word)).collect();
    let groups: usize = cells.iter().filter(|cell| cell.len() > 1).count();
    // With no frame, nine words of nine digits are a full grid on one line.
    let is_one_line_grid: bool = style != Style::Framed && words.iter().all(|word| word.len() >= 9);
    if is_one_line_grid || words.len() - cells.len() > MOST_STRAYS {
        return None;
    }
    let Some(cells) = <[DigitSet; 9]>::try_from(cells).ok().filter(|_| words.len() == 9) else {
        return (groups >= FEWEST_GROUPS).then(|| Row::flawed(style, flaw_in(words)));
    };
    // A row has one byte for each cell, which holds the candidates 1 to 8.
    let has_nine = |(column, cell): (usize, &DigitSet)| u16::from(cell.contains(9)) << column;
    let nines: u16 = cells.iter().enumerate().map(has_nine).sum();
    let row = Row::flawed(style, Flaw::PencilMarks { nines });
    (groups > 0 || style == Style::Framed)
        .then(|| Row { cells: cells.map(|it| it.bits() as u8), ..row })
}

fn flaw_in(words: &[&str]) -> Flaw {
    match words.iter().find(|word| candidates(word).is_none()) {
        Some(word) if words.len() == 9 => {
            word.chars().find(|&c| !is_clue(c)).map_or(Flaw::WideCell, Flaw::Stray)
        }
        _ => Flaw::Width(words.len() as u16),
    }
}

/// The candidates in one cell. Its digits ascend, and so do any that follow a `-`.
fn candidates(word: &str) -> Option<DigitSet> {
    let is_annotation = |c: char| c.is_ascii_alphabetic() || "*#^+@%&$!-()[]{}<>".contains(c);
    let mut bits: u16 = 0;
    for group in word.split(is_annotation) {
        let digits: &[u8] = group.as_bytes();
        if !group.chars().all(is_clue) || !digits.is_sorted_by(|a, b| a < b) {
            return None;
        }
        bits |= digits.iter().map(|digit| DigitSet::only(digit - b'0').bits()).sum::<u16>();
    }
    (bits != 0).then(|| DigitSet::from_bits(bits))
}

/// The pencil marks of nine `rows`, if they are such a grid. A solved row is an ordinary full row.
pub(crate) fn grid(rows: &[Row]) -> Option<Clues> {
    if rows.len() != 9 || !rows.iter().any(Row::has_pencil_marks) {
        return None;
    }
    let cell = |row: &Row, column: usize| match (row.flaw, row.cells[column]) {
        (Some(Flaw::PencilMarks { nines }), low) => {
            Some(DigitSet::from_bits(u16::from(low) | (nines >> column & 1) << 8))
        }
        (None, digit @ 1..) => Some(DigitSet::only(digit)),
        _ => None,
    };
    let cells = rows.iter().flat_map(|row| (0..9).map(move |column| cell(row, column)));
    let marks: Box<[DigitSet]> = cells.collect::<Option<_>>()?;
    let groups: usize = marks.iter().filter(|cell| cell.len() > 1).count();
    (groups >= FEWEST_GROUPS).then_some(Clues::PencilMarks(Size::NINE, marks))
}
