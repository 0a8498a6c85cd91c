//! A board in one field of a table, or in one JSON string.

use numplace_core::{Board, Size};

use super::cells::{Cells, read_plain, value};
use super::row::{are_cells, characters, is_border, split};
use super::sizes::Sizes;
use super::unread::{is_convincing_puzzle, is_varied};
use crate::malformed::{Cause, Confidence};
use crate::value::Content;

/// No board is written in more bytes: 256 cells, each `null,` with a deep indent.
const LONGEST_BOARD: usize = 8 << 10;

/// Reads folded `text` that may be a board on one line, or on a line for each row.
pub(crate) fn read_value(text: &str, sizes: Sizes) -> Content {
    if let Some(board) = sizes.iter().find_map(|size| read_plain(size, text.as_bytes())) {
        return board.into();
    }
    let Some(cells) = cells_of(text, sizes) else {
        if let Some(board) = board_among_words(text, sizes) {
            return board.into();
        }
        let refusal = other_size(text, sizes);
        return refusal
            .map_or(Content::Nothing, |(cause, confidence)| Content::Damage(cause, confidence));
    };
    let size: Size = sizes.nearest(cells.len(), Size::cells);
    let cause: Cause = match board(text, &cells, size)
        .or_else(|cause| board_among_words(text, sizes).ok_or(cause))
    {
        Ok(board) => return board.into(),
        Err(cause) => cause,
    };
    let is_near: bool = cells.len().abs_diff(size.cells()) <= size.side();
    // A long number is more often an id or a time than a board.
    let is_number: bool = text.bytes().all(|byte| byte.is_ascii_digit());
    let (cause, confidence) =
        other_size(text, sizes).unwrap_or((cause, Confidence::high_if(is_near && !is_number)));
    Content::Damage(cause, confidence)
}

/// The only board in a prompt or a model's reply, which has it as one of its words.
fn board_among_words(text: &str, sizes: Sizes) -> Option<Board> {
    let board_in = |word: &str| sizes.iter().find_map(|size| read_plain(size, word.as_bytes()));
    let mut boards = text.split(|c: char| !c.is_alphanumeric() && c != '.').filter_map(board_in);
    // Among nothing but cells, a word of that length is one row of a larger board.
    let has_prose: bool =
        text.contains(|c: char| c.is_alphabetic() && value(&c.to_string()).is_err());
    boards.next().filter(|_| has_prose && boards.next().is_none())
}

/// The cells of all lines, unless the text is too short for a board or is words.
fn cells_of(text: &str, sizes: Sizes) -> Option<Vec<&str>> {
    let text: &str = Some(unquote(text)).filter(|text| text.len() <= LONGEST_BOARD)?;
    let cells: Vec<&str> = rows(text, sizes).flatten().collect();
    (cells.len() > sizes.smallest().cells() / 2 && are_cells(&cells, sizes)).then_some(cells)
}

fn rows(text: &str, sizes: Sizes) -> impl Iterator<Item = Vec<&str>> {
    let lines =
        text.split(['\n', '\r', '/']).filter(move |it| !it.is_empty() && !is_border(it, sizes));
    lines.map(move |line| split(line, sizes)).filter(|cells| !cells.is_empty())
}

fn board(text: &str, cells: &[&str], size: Size) -> Result<Board, Cause> {
    let widths: Vec<usize> = rows(unquote(text), size.into()).map(|row| row.len()).collect();
    match widths.iter().find(|&&width| width != size.side()) {
        Some(&width) if widths.len() > 1 => Err(Cause::BoardRowWidth(width, size)),
        _ if cells.len() != size.cells() => Err(Cause::BoardCells(cells.len(), size)),
        _ => Cells::board_of(size, cells),
    }
}

/// A spreadsheet keeps digits as text with `="…"` or `'…`.
fn unquote(text: &str) -> &str {
    text.trim_start_matches(['=', '"', '\'']).trim_end_matches(['"', '\''])
}

/// The refusal of `text`, if it is a board of a size that is not among the `sizes`.
pub(crate) fn other_size(text: &str, sizes: Sizes) -> Option<(Cause, Confidence)> {
    let text: &str = unquote(text.trim());
    let lines: usize = text.lines().filter(|it| !is_border(it, Sizes::default())).count();
    let is_mark = |mark: &&str| !", []\"".contains(*mark);
    let marks = || characters(text).filter(is_mark).take(LONGEST_BOARD).count();
    let words = || text.split([',', ' ']).filter(|it| !it.is_empty()).take(LONGEST_BOARD).count();
    let size: Size = Size::new(lines)
        .or_else(|| Size::with_cells(words()))
        .or_else(|| Size::with_cells(marks()))?;
    let cells: Vec<&str> =
        cells_of(text, size.into()).filter(|_| sizes.with_cells(size.cells()).is_none())?;
    let board: Board = board(text, &cells, size).ok()?;
    // A hash or a long number may have the right length too, but hardly a quarter of blanks.
    let (clues, cells) = (board.clues(), size.cells());
    let has_share_of_clues: bool = clues * 4 <= cells * 3 && clues * 8 >= cells;
    let is_plain_number: bool = text.bytes().all(|byte| byte.is_ascii_digit());
    let is_clear: bool = has_share_of_clues && (!is_plain_number || is_convincing_puzzle(&board));
    let is_possible: bool =
        (text.contains("..") && clues > 0) || (has_share_of_clues && is_varied(board.digits()));
    (is_clear || is_possible)
        .then(|| (Cause::BoardSize(size.side()), Confidence::high_if(is_clear)))
}

/// Whether a `line` under a table's header is a row or a board in a layout of text.
pub(crate) fn is_text_layout(line: &str, sizes: Sizes) -> bool {
    let cells: Vec<&str> = split(line, sizes);
    let fits = |size: Size| cells.len() == size.side() || cells.len() == size.cells();
    sizes.iter().any(fits) && cells.iter().all(|cell| value(cell).is_ok())
}
