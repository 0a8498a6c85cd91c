//! Recognising boards of other sizes than 9×9, so that each gets one refusal that names its size.
//!
//! Each line that is no proper row of a 9×9 grid is tried as the row of a smaller or larger board.
//! If so many such lines follow each other as they have cells, they are that board.

use numplace_core::Size;

use super::blanks::BlankKinds;
use super::cell::is_cell;
use super::line::{Line, Text};
use super::row::{Flaw, Row, Style};
use crate::malformed::{Cause, Confidence};
use crate::sized::{digits_of, has_no_repeat, is_varied};

/// The side of the one board beyond [`Size::MAX`] that is often published.
pub(super) const GIANT_SIDE: usize = 25;

/// Revises `line`, the classification of `text`, if that is a board of another size or a row of
/// one.
pub(super) fn reconsider(text: &str, line: Line) -> Line {
    let as_read: Option<Row> = match &line {
        Line::Row(row) if row.has_pencil_marks() => return line,
        Line::Row(row) if row.flaw.is_some() || row.style == Style::Trimmed => Some(*row),
        Line::Text(Text::Prose | Text::Heading) => None,
        Line::Damage(Cause::Cells(_) | Cause::Stray(_) | Cause::BoardSize(_), _) => None,
        _ => return line,
    };
    let Some(digits) = cells(text) else { return line };
    // A title such as `2024-01-01` repeats a digit.
    let is_row: bool = Size::new(digits.len()).is_some_and(|size| is_other_size(size, &digits))
        && (as_read.is_some() || has_no_repeat(&digits));
    let side: u8 = digits.len() as u8;
    let new_row = |style: Style| Row::flawed(style, Flaw::Width(side.into())).doubtful_if(true);
    let mut row: Row = match (is_row, whole_board(&digits)) {
        (false, None) => return line,
        (false, Some((cause, confidence))) => return Line::Damage(cause, confidence),
        (true, Some((_, confidence))) => new_row(Style::SmallBoard(confidence)),
        (true, None) => as_read.unwrap_or(new_row(Style::Spaced)),
    };
    if row.flaw.is_some() {
        row.cells.iter_mut().zip(&digits).for_each(|(cell, &digit)| *cell = digit.min(9));
    }
    Line::Row(Row { side, ..row })
}

/// The refusal of a `word` that is a whole board of another size.
pub(super) fn board_in_word(word: &str) -> Option<(Cause, Confidence)> {
    if word.len() == GIANT_SIDE * GIANT_SIDE && word.contains("..") {
        return Some((Cause::BoardSize(GIANT_SIDE), Confidence::High));
    }
    Size::with_cells(word.len()).filter(|&size| size != Size::NINE)?;
    let (cause, confidence) = whole_board(&cells(word)?)?;
    // A version such as `1.3.4.20200120-3` would have blanks of several kinds.
    let blanks = word.chars().map(BlankKinds::of).fold(BlankKinds::NONE, |all, kind| all | kind);
    Some((cause, if blanks.are_mixed() { Confidence::Low } else { confidence }))
}

fn whole_board(digits: &[u8]) -> Option<(Cause, Confidence)> {
    let size: Size = Size::with_cells(digits.len()).filter(|&size| is_other_size(size, digits))?;
    // A large board with no digit above 9 is more likely to be a damaged 9×9 puzzle.
    let needed: u8 = if size.side() < 9 { 1 } else { 10 };
    let is_puzzle: bool = is_varied(digits) && digits.chunks(size.side()).all(has_no_repeat);
    let refusal = (Cause::BoardSize(size.side()), Confidence::high_if(is_puzzle));
    digits.iter().any(|&digit| digit >= needed).then_some(refusal)
}

fn is_other_size(size: Size, digits: &[u8]) -> bool {
    size != Size::NINE && digits.iter().all(|&digit| usize::from(digit) <= size.side())
}

/// The digits of a row or a board at any size. A quick test spares nearly all titles the attempt.
fn cells(text: &str) -> Option<Vec<u8>> {
    let is_digit_letter = |c: char| matches!(c, 'A'..='G' | 'a'..='g');
    let is_part = |c: char| is_cell(c) || is_digit_letter(c) || ",;|\t[]\"'".contains(c);
    let before_comment: &str = text.split("; ").next()?;
    (text.len() >= ",,,".len() && before_comment.chars().all(is_part)).then(|| digits_of(text))?
}

/// A board of another size among rows.
pub(crate) struct OtherBoard {
    pub(crate) side: usize,
    /// The number of its rows that were read as rows.
    pub(crate) rows: usize,
}

/// The board that the first `rows` make, if it is not 9×9.
pub(crate) fn other_board(rows: &[Row]) -> Option<OtherBoard> {
    let side: usize = width(rows.first()?)?;
    let before_gap: usize =
        1 + rows[1..].iter().take_while(|row| row.above.empty_lines == 0).count();
    // In a small NumPlace grid, a blank row such as `    ;` was read as a comment.
    let is_numplace =
        |row: &Row| usize::from(row.semicolon) == side && usize::from(row.side) == side;
    let lacks_blank_rows: bool = (side.div_ceil(2)..side).contains(&before_gap)
        && rows[..before_gap].iter().all(is_numplace);
    if lacks_blank_rows {
        return Some(OtherBoard { side, rows: before_gap });
    }
    let square: &[Row] = rows.get(..side)?;
    let others = || square.iter().filter(|row| width(row) != Some(side));
    // One row may be damaged, except in the smallest board, where three rows show too little.
    let is_square: bool = others().count() <= usize::from(side > Size::MIN.side());
    let is_proper = |row: &Row| row.flaw.is_none() && !row.doubtful && row.style != Style::Trimmed;
    let next_row: Option<&Row> = rows.get(side).filter(|row| row.above.empty_lines == 0);
    // A sound row of nine among or after these shows that they are damaged rows of a 9×9 grid.
    let may_be_nine_wide: bool = match side {
        5 => next_row.is_some_and(|row| is_proper(row) && width(row) != Some(side)),
        ..9 => others().chain(next_row).any(is_proper),
        // Nine rows with a label each, and the first row of the next grid, are no 10×10 board.
        _ if square.last().is_some_and(|row| is_proper(row) && width(row).is_none()) => true,
        _ => square.iter().filter(|row| row.flaw.is_some()).count() < 2,
    };
    // An editor may have trimmed the first rows of a 9×9 grid to the same length by chance.
    let may_be_trimmed: bool = rows.len() >= 9
        && square.iter().all(|row| row.style == Style::Trimmed)
        && square.iter().any(|row| !row.doubtful);
    let is_list_of_small_boards =
        square.iter().all(|row| matches!(row.style, Style::SmallBoard(_)));
    (is_square && !may_be_nine_wide && !may_be_trimmed && !is_list_of_small_boards)
        .then_some(OtherBoard { side, rows: side })
}

/// The side of another board that `row` could belong to. Even a sound row of nine may have one.
fn width(row: &Row) -> Option<usize> {
    // `1 . 3 . 5` is nine characters.
    let is_five_spaced = || {
        let mut cells = row.cells.iter().enumerate();
        row.blanks.overlaps(BlankKinds::USUAL)
            && row.blanks.overlaps(BlankKinds::SPACE)
            && cells.all(|(column, &digit)| digit <= if column % 2 == 0 { 5 } else { 0 })
    };
    match (row.side, row.flaw) {
        (side @ 1.., _) => Some(side.into()),
        (_, Some(Flaw::Width(width))) if usize::from(width) == GIANT_SIDE => Some(GIANT_SIDE),
        (_, Some(_)) => None,
        // Its tenth cell, or more, may be blank.
        _ if row.style == Style::Terminated => Some(10),
        _ if (10..=16).contains(&row.semicolon) => Some(row.semicolon.into()),
        _ => (row.style == Style::Compact && is_five_spaced()).then_some(5),
    }
}

/// How sure it is that a square of `rows` is a puzzle.
pub(super) fn square_confidence(rows: &[Row]) -> Confidence {
    let digits = rows.iter().flat_map(|row| &row.cells[..width(row).unwrap_or(9).min(9)]);
    Confidence::high_if(is_varied(&digits.copied().collect::<Vec<u8>>()))
}
