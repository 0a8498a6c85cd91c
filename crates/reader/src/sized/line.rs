//! What one line of text is, by its own content.

use numplace_core::Size;

use super::cells::value;
use super::row::{are_cells, is_border, split};
use super::unread::{board_after_label, row_after_label};
use super::value::other_size;
use super::written::{WrittenBoard, are_labels};
use crate::comments::without_comment;
use crate::draft::Clues;
use crate::malformed::{Cause, Confidence};
use crate::names;
use crate::options::ReadOptions;
use crate::variant_word::{VariantWord, words_with_bars};

/// A longer line is not split into cells. Pencil marks at 16×16 take half as much.
const LONGEST_LINE: usize = 8 << 10;

#[derive(Debug)]
pub(crate) enum SizedLine {
    /// An empty line or a comment.
    Gap,
    Border,
    Title,
    /// A title such as `Solution`, and any board after it on the line.
    AnswerTitle(Vec<WrittenBoard>),
    /// A title such as `Solution`, and the first row of its board, written as for `Row`.
    AnswerRow(String),
    /// The cells of one row, which may be too many or too few, with a comma between them.
    Row(String),
    /// A whole board, and any others after it on the line.
    Boards(Vec<WrittenBoard>),
}

/// Reads the folded `text` of line `number`, which is no JSON and no row of a table.
pub(crate) fn read_line(number: u64, text: &str, options: &ReadOptions) -> SizedLine {
    let sizes = options.sizes;
    // A sheet with tabs writes a blank row as nothing but tabs.
    let is_blank_row = || sizes.iter().any(|size| text == "\t".repeat(size.side() - 1));
    if (text.trim().is_empty() && !is_blank_row()) || is_comment(text, options) {
        return SizedLine::Gap;
    } else if is_border(text, sizes) {
        return SizedLine::Border;
    } else if text.contains('\0') {
        return SizedLine::Boards(vec![WrittenBoard::damaged(
            number,
            Cause::BINARY_DATA,
            Confidence::Low,
        )]);
    }
    let body: &str = without_comment(text);
    let boards: Vec<WrittenBoard> = boards_in(number, body, options);
    let first_word: Option<&str> =
        body.split(|it: char| !it.is_alphabetic()).find(|it| !it.is_empty());
    if first_word.is_some_and(names::is_answer_name) {
        return answer_title(number, body, boards, options);
    } else if !boards.is_empty() {
        return SizedLine::Boards(boards);
    }
    let cells: Vec<&str> = if body.len() <= LONGEST_LINE { split(body, sizes) } else { Vec::new() };
    let is_row_wide: bool = sizes.iter().any(|size| size.side().abs_diff(cells.len()) <= 1);
    if !are_cells(&cells, sizes) && !are_labels(&cells, options) {
        SizedLine::Title
    } else if let Some((cause, confidence)) =
        (!is_row_wide).then(|| other_size(body, sizes)).flatten()
    {
        SizedLine::Boards(vec![WrittenBoard::damaged(number, cause, confidence)])
    } else if cells.len() < sizes.fewest_cells() {
        SizedLine::Row(
            cells.iter().map(|cell| cell.replace(',', ";")).collect::<Vec<_>>().join(","),
        )
    } else {
        let size: Size = sizes.nearest(cells.len(), Size::cells);
        SizedLine::Boards(vec![WrittenBoard::new(number, size, &cells, options)])
    }
}

/// Reads a line that starts with a word such as `Solution`, and has these `boards` in single words.
fn answer_title(
    number: u64,
    body: &str,
    boards: Vec<WrittenBoard>,
    options: &ReadOptions,
) -> SizedLine {
    if !boards.is_empty() || body.len() > LONGEST_LINE {
        return SizedLine::AnswerTitle(boards);
    }
    // With more blanks than one, it is a number such as the `1002` of `Solution 1002`.
    let is_nearly_full = |row: &Vec<u8>| row.iter().filter(|&&digit| digit == 0).count() <= 1;
    match row_after_label(body, options.sizes).filter(is_nearly_full) {
        Some(row) => {
            SizedLine::AnswerRow(row.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
        }
        None => {
            let board = board_after_label(body, options.sizes);
            SizedLine::AnswerTitle(Vec::from_iter(
                board.map(|it| WrittenBoard::of_clues(number, Clues::Givens(it))),
            ))
        }
    }
}

/// A `;` starts a comment too, unless the line is a row such as `    ;` or `;2;;4`.
fn is_comment(text: &str, options: &ReadOptions) -> bool {
    let content: &str = text.trim_start();
    let is_row = || {
        let cells: Vec<&str> = split(text, options.sizes);
        options.sizes.iter().any(|size| size.side() == cells.len())
            && cells.iter().all(|cell| value(cell).is_ok())
    };
    content.starts_with('#') || content.starts_with("//") || (content.starts_with(';') && !is_row())
}

/// The words of `text` that are boards, or damaged ones.
fn boards_in(number: u64, text: &str, options: &ReadOptions) -> Vec<WrittenBoard> {
    let mut boards: Vec<(&str, WrittenBoard)> = Vec::new();
    for word in words_with_bars(text).filter(|word| word.len() <= LONGEST_LINE) {
        let variant: Option<VariantWord<'_>> = VariantWord::split(word, options.sizes);
        let jigsaw = variant.as_ref().and_then(|it| WrittenBoard::of_variant(number, it, options));
        boards.extend(jigsaw.map(|board| (word, board)));
        let read = |part| Some((part, WrittenBoard::of_word(number, part, options)?));
        boards.extend(variant.map_or(word, |it| it.rest).split('|').filter_map(read));
    }
    if boards.iter().any(|(_, board)| board.is_puzzle()) {
        // Beside a puzzle, a long number with too high a digit is an id or a time.
        let highest: usize = options.sizes.iter().last().map_or(0, Size::side);
        let digits =
            |word: &str| word.chars().map(|it| it.to_digit(10)).collect::<Option<Vec<u32>>>();
        let is_id = |word: &str| {
            digits(word).is_some_and(|all| all.iter().any(|&it| it as usize > highest))
        };
        boards.retain(|(word, board)| board.as_puzzle.is_ok() || !is_id(word));
    }
    boards.into_iter().map(|(_, board)| board).collect()
}
