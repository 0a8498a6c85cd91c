//! What one line of text is, by its own content.

use numplace_core::Size;

use super::cells::value;
use super::row::{FEWEST_DELIMITERS, are_cells, is_border, split};
use super::value::other_size;
use super::written::{Written, are_labels};
use crate::malformed::{Cause, Confidence};
use crate::names;
use crate::options::ReadOptions;

/// A longer line is not split into cells. Pencil marks at 16×16 take half as much.
const LONGEST_LINE: usize = 8 << 10;

#[derive(Debug)]
pub(crate) enum SizedLine {
    /// An empty line or a comment.
    Gap,
    Border,
    Title,
    /// A title such as `Solution`, and any board after it on the line.
    AnswerTitle(Vec<Written>),
    /// The cells of one row, which may be too many or too few, with a comma between them.
    Row(String),
    /// A whole board, and any others after it on the line.
    Boards(Vec<Written>),
}

/// Reads the folded `text` of line `number`, which is no JSON and no row of a table.
pub(crate) fn read_line(number: u64, text: &str, options: &ReadOptions) -> SizedLine {
    let sizes = options.sizes;
    if text.trim().is_empty() || is_comment(text, options) {
        return SizedLine::Gap;
    } else if is_border(text, sizes) {
        return SizedLine::Border;
    } else if text.contains('\0') {
        return SizedLine::Boards(vec![Written::damaged(
            number,
            Cause::BINARY_DATA,
            Confidence::Faint,
        )]);
    }
    let body: &str = without_comment(text);
    let boards: Vec<Written> = boards_in(number, body, options);
    let first_word: Option<&str> =
        body.split(|it: char| !it.is_alphabetic()).find(|it| !it.is_empty());
    if first_word.is_some_and(names::is_answer_name) {
        return SizedLine::AnswerTitle(boards);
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
        SizedLine::Boards(vec![Written::damaged(number, cause, confidence)])
    } else if cells.len() < sizes.near_miss() {
        SizedLine::Row(
            cells.iter().map(|cell| cell.replace(',', ";")).collect::<Vec<_>>().join(","),
        )
    } else {
        let size: Size = sizes.nearest(cells.len(), Size::cells);
        SizedLine::Boards(vec![Written::new(number, size, &cells, options)])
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

/// The part of `text` before any comment that follows its cells.
pub(crate) fn without_comment(text: &str) -> &str {
    let starts = [" #", " //", "; "].map(|mark| text.find(mark).map(|at| at + 1));
    let is_sheet: bool = text.matches("; ").count() >= FEWEST_DELIMITERS;
    let start = starts.into_iter().take(if is_sheet { 2 } else { 3 }).flatten().min();
    start.map_or(text, |start| text[..start].strip_suffix(' ').unwrap_or(&text[..start]))
}

/// The words of `text` that are boards, or damaged ones.
pub(crate) fn boards_in(number: u64, text: &str, options: &ReadOptions) -> Vec<Written> {
    let is_separator = |it: char| it.is_whitespace() || ",;:\"'=()[]#".contains(it);
    let words = text.split(is_separator).filter(|word| word.len() <= LONGEST_LINE);
    let read = |word| Some((word, Written::of_word(number, word, options)?));
    let mut boards: Vec<(&str, Written)> = words.filter_map(read).collect();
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
