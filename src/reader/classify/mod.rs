//! Step two: each line is classified by its own content, and by the table header above it.
//!
//! Blocks are classified in parallel, so nothing here looks at a line's neighbours. A line that
//! could be a row or something else is marked as doubtful, for the assembler to decide.

mod compact;
mod find;
mod framed;
mod json;
mod one_line;
mod plain;
mod row;
mod scan;
mod sheet;
mod stack;
mod table;

use super::InputFormat;
use super::record::{Answer, Cause, Likeness};
use crate::puzzle::{CELLS, Grid};
pub(crate) use row::{Flaw, Marks, Row, Spacing, Style};
pub(crate) use scan::Scan;
pub(crate) use scan::{Piece, Text};
pub(crate) use stack::Stack;
use table::Table;

/// What a line is.
#[derive(Debug)]
enum Line {
    Empty,
    /// A comment, or a rule of a frame.
    Note,
    /// A title or other prose.
    Text(Text),
    Row(Row),
    /// A row, and then what may be the first row of a file that `cat` joined on.
    JoinedRows(Row),
    Puzzles(Vec<(Grid, Answer)>),
    Damage(Cause, Likeness),
}

/// All that classifying a line needs to know of the lines before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    format: InputFormat,
    table: Option<Table>,
}

impl Context {
    pub(crate) fn new(format: InputFormat) -> Self {
        Self { format, table: None }
    }

    fn classify(&mut self, text: &str) -> Line {
        let content: &str = text.trim_start();
        let is_table_row: bool = self.table.is_some_and(|table| table.may_start_with_hash(text));
        if (content.starts_with('#') && !is_table_row) || content.starts_with("//") {
            // A table may number its rows in a column headed `#`.
            if content.starts_with("#,") || content.starts_with("#\t") {
                self.table = Table::from_header(text).or(self.table);
            }
            return Line::Note;
        }
        let filler = || match content.chars().next() {
            None => Some(Line::Empty),
            Some(';') => Some(Line::Note),
            Some(_) => None,
        };
        let line: Option<Line> = match self.format {
            InputFormat::Auto => return self.detect(text),
            InputFormat::Numplace => Some(compact::insist(text)),
            InputFormat::Line => filler().or_else(|| one_line::read(text)),
            InputFormat::Grid => Some(any_row(text).unwrap_or_else(|| title(text))),
            InputFormat::Csv => {
                let line = self.table_line(text).or_else(|| sheet::read(text));
                Some(line.or_else(|| one_line::read(text)).unwrap_or_else(|| title(text)))
            }
            InputFormat::Jsonl => filler().or_else(|| json::read(content)),
        };
        line.unwrap_or(Line::Damage(Cause::Text, Likeness::Faint))
    }

    fn detect(&mut self, text: &str) -> Line {
        let content: &str = text.trim();
        if content.len() == CELLS
            && ['-', '*', '_'].iter().any(|&mark| content.chars().all(|c| c == mark))
        {
            return Line::Text(Text::Rule);
        }
        json::read(content)
            .or_else(|| self.table_line(text))
            .or_else(|| any_row(text))
            .or_else(|| one_line::read(text))
            .unwrap_or_else(|| title(text))
    }

    fn table_line(&mut self, text: &str) -> Option<Line> {
        let row: Option<Line> = self.table.as_mut().and_then(|table| table.read(text));
        if !matches!(row, Some(Line::Puzzles(_)))
            && let Some(table) = Table::from_header(text)
        {
            self.table = Some(table);
            return Some(Line::Text(Text::Heading));
        }
        row
    }
}

/// Reads a line of a grid in any layout, or an empty line or a `;` comment.
fn any_row(text: &str) -> Option<Line> {
    sheet::read(text).or_else(|| compact::read(text)).or_else(|| framed::read(text))
}

fn title(text: &str) -> Line {
    if text.trim().is_empty() {
        Line::Empty
    } else if text.contains('\0') {
        Line::Damage(Cause::Binary("binary data"), Likeness::Faint)
    } else if names_an_answer(text) {
        Line::Text(Text::AnswerTitle)
    } else if text.trim_end().ends_with([':', ']', '>', '{', '}', ',']) {
        Line::Text(Text::Heading)
    } else {
        Line::Text(Text::Prose)
    }
}

/// Whether the first word of `text` announces a solution.
fn names_an_answer(text: &str) -> bool {
    let first_word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    first_word.and_then(|word| table::rank(word, &table::ANSWER_NAMES)).is_some()
}

impl Line {
    /// Whether it holds a puzzle that still has blanks, and so is no answer.
    fn has_open_puzzle(&self) -> bool {
        matches!(self, Self::Puzzles(found) if found.iter().any(|(grid, _)| !grid.is_full()))
    }
}

fn record_of(puzzle: Grid) -> Line {
    Line::Puzzles(vec![(puzzle, Answer::Absent)])
}
