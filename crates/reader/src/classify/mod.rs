//! The rules for text: what a line is by its own content, and what nine rows are together.
//!
//! Blocks are classified in parallel, so nothing here looks at a line's neighbours. A line that
//! could be a row or something else is marked as doubtful, for the assembler to decide.
//!
//! A *clue* is a digit from 1 to 9, a *cell* is a clue or a blank, and a *stray* is any other
//! character where a cell should be. "Folded" text has had its full-width forms turned into ASCII.

mod blanks;
mod cell;
mod compact;
mod enclosed;
mod find;
mod framed;
mod grid;
mod line;
mod one_line;
mod other_programs;
mod other_size;
mod pencil_marks;
mod row;
mod sheet;
mod tolerance;
mod variant;

use numplace_core::notation::CELLS;

use super::comments::after_labels;
use super::format::InputFormat;
use super::malformed::{Cause, Confidence};
use super::options::ReadOptions;
pub(super) use blanks::BlankKinds;
pub(super) use cell::{cell_value, is_clue, parse_grid, read_plain_grid};
pub(super) use find::{count_batch, has_long_word};
pub(super) use grid::{grid_of_rows, read as read_grid};
pub(super) use line::{Line, Text};
pub(super) use one_line::read as one_line;
pub(super) use other_size::other_board;
pub(super) use pencil_marks::grid as read_pencil_marks;
pub(super) use row::{Flaw, Row, Spacing, Style};
pub(super) use sheet::cell as sheet_cell;
pub(super) use tolerance::{
    CELLS_FOR_A_STRAY, FEWEST_GRID_CELLS, MOST_STRAYS, NEARLY_A_GRID, ROUGHLY_A_ROW,
};
pub(super) use variant::labels_as_digits;

/// Classifies a line of folded `text`. JSON and the rows of tables never come here.
pub(super) fn classify(text: &str, options: &ReadOptions) -> Line {
    let content: &str = text.trim();
    if content.starts_with('#') || content.starts_with("//") {
        return Line::Comment;
    }
    let text: &str = &match options.rules.needs_regions() {
        true => variant::labels_as_digits(text),
        false => text.into(),
    };
    let empty_or_comment = || match content.chars().next() {
        None => Some(Line::Empty),
        Some(';') => Some(Line::Comment),
        Some(_) => None,
    };
    let or_title = |line: Option<Line>| {
        Some(other_size::reconsider(text, line.unwrap_or_else(|| Line::title(text))))
    };
    let or_variant = |read: &dyn Fn() -> Option<Line>| variant::read(text).or_else(read);
    let line: Option<Line> = match options.format {
        InputFormat::Auto if is_81_dashes(content) => Some(Line::Text(Text::Dashes)),
        InputFormat::Auto => {
            or_title(or_variant(&|| answer_row(text).or_else(|| row_or_puzzles(text))))
        }
        InputFormat::Numplace => or_variant(&|| Some(compact::read_as_numplace(text))),
        InputFormat::Line => or_variant(&|| empty_or_comment().or_else(|| one_line(text))),
        InputFormat::Grid => or_title(answer_row(text).or_else(|| any_row(text))),
        InputFormat::Csv => or_title(or_variant(&|| sheet::read(text).or_else(|| one_line(text)))),
        InputFormat::Jsonl => empty_or_comment(),
    };
    let line: Line = line.unwrap_or(Line::Damage(Cause::Text, Confidence::Low));
    if options.rules.needs_regions() { line } else { variant::refuse_map_as_answer(line) }
}

/// Reads a line such as `Answer: 7 3 6 1 2 9 4 8 5`. One cell of the row may be blank.
fn answer_row(text: &str) -> Option<Line> {
    let starts_with_word: bool = !text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let row: Row =
        (starts_with_word && line::names_an_answer(text)).then(|| row_after_label(text))??;
    (row.clues() >= 8).then_some(Line::AnswerRow(row))
}

/// Reads a line of a grid in any layout, or an empty line or a `;` comment.
pub(super) fn any_row(text: &str) -> Option<Line> {
    let text: &str = &framed::without_shading(text);
    let text: &str = &cell::mark_minus_ones(text);
    enclosed::read(text)
        .or_else(|| sheet::read(text))
        .or_else(|| compact::read(text))
        .or_else(|| framed::read(text))
}

/// The undamaged row that follows a comment mark, or a label such as `Answer:` or `Row 1`.
pub(super) fn row_after_label(text: &str) -> Option<Row> {
    after_labels(text).find_map(|rest| match any_row(rest)? {
        Line::Row(row) if row.flaw.is_none() && (row.is_blank() || !row.doubtful) => Some(row),
        _ => None,
    })
}

/// Whether `text` holds a grid on one line, whole or plainly damaged.
pub(super) fn has_grid(text: &str) -> bool {
    matches!(
        one_line(text),
        Some(Line::Puzzles(_) | Line::Answer(_) | Line::Damage(_, Confidence::High))
    )
}

fn row_or_puzzles(text: &str) -> Option<Line> {
    match any_row(text) {
        Some(Line::Row(row)) if could_be_id_and_puzzle(text.as_bytes()) => match one_line(text) {
            Some(Line::Puzzles(found)) => Some(Line::RowOrPuzzles(row, found)),
            _ => Some(Line::Row(row)),
        },
        line => line.or_else(|| one_line(text)),
    }
}

/// Whether `line` starts with nine digits and a `;`, and has room for a puzzle straight after.
#[inline]
fn could_be_id_and_puzzle(line: &[u8]) -> bool {
    line.len() >= 10 + CELLS
        && line[..9].iter().all(u8::is_ascii_digit)
        && matches!(line[9..11], [b';', next] if next != b' ')
}

fn is_81_dashes(content: &str) -> bool {
    content.len() == CELLS && b"-*_?".iter().any(|&mark| content.bytes().all(|byte| byte == mark))
}
