//! Data sets whose header names the puzzle column.

use super::{Line, find, one_line};
use crate::puzzle::Grid;
use crate::reader::record::{Answer, Cause, Likeness};

/// The names of a puzzle column, most telling first.
pub(super) const PUZZLE_NAMES: [&str; 15] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "問題",
    "sudoku",
    "grid",
    "board",
    "mission",
    "input",
    "givens",
    "clues",
];

pub(super) const ANSWER_NAMES: [&str; 8] =
    ["solution", "solutions", "answer", "answers", "ans", "solved", "解答", "答え"];

/// The place of `name` in `names`, in any letter case.
pub(super) fn rank(name: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Table {
    delimiter: char,
    columns: usize,
    puzzle_column: usize,
    answer_column: Option<usize>,
    /// Whether the last line ended inside a quoted field.
    in_quotes: bool,
}

impl Table {
    pub(super) fn from_header(text: &str) -> Option<Self> {
        let delimiter: char = text.matches([',', '\t', ';']).next()?.chars().next()?;
        let column = |names: &[&str]| {
            let ranked = fields(text, delimiter).enumerate();
            ranked
                .filter_map(|(column, name)| Some((rank(name, names)?, column)))
                .min()
                .map(|best| best.1)
        };
        let puzzle_column: usize = column(&PUZZLE_NAMES)?;
        let is_comment: bool =
            delimiter == ';' && (text.trim_start().starts_with(';') || text.contains(" ;"));
        let is_code: bool = text.contains(['=', '{']) || text.trim_end().ends_with([':', '(']);
        // A sheet may have the title `Puzzle` in its first cell, and a data row a source `sudoku`.
        let names: usize =
            fields(text, delimiter).filter(|name| name.contains(char::is_alphabetic)).count();
        let is_header: bool = names >= 2 && !is_comment && !is_code && !find::has_long_word(text);
        let answer_column: Option<usize> = column(&ANSWER_NAMES);
        is_header.then_some(Self {
            delimiter,
            columns: fields(text, delimiter).count(),
            puzzle_column,
            answer_column,
            in_quotes: false,
        })
    }

    /// Whether a line that starts with `#` is a row, whose first field is an id or `#N/A`.
    pub(super) fn may_start_with_hash(&self, text: &str) -> bool {
        text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '))
            && self.puzzle_column > 0
            && fields(text, self.delimiter).count() == self.columns
            && find::has_long_word(text)
    }

    /// Reads a line below the header, unless it is no row of this table.
    pub(super) fn read(&mut self, text: &str) -> Option<Line> {
        let was_in_quotes: bool = self.in_quotes;
        self.in_quotes ^= text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        if was_in_quotes || !text.contains(self.delimiter) {
            return None;
        }
        // A second row on the line comes from a file that `cat` joined on.
        let has_extra_fields: bool =
            memchr::memchr_iter(self.delimiter as u8, text.as_bytes()).count() >= self.columns;
        if has_extra_fields
            && fields(text, self.delimiter).skip(self.columns).any(find::has_long_word)
        {
            return one_line::read(text);
        }
        let field = |column: usize| fields(text, self.delimiter).nth(column).unwrap_or_default();
        let content = match grid_in(field(self.puzzle_column)) {
            Ok(puzzle)
                if puzzle.is_full()
                    && one_line::read(text).is_some_and(|line| line.has_open_puzzle()) =>
            {
                None
            }
            Ok(puzzle) => {
                let answer =
                    self.answer_column.map_or(Answer::Absent, |column| answer_in(field(column)));
                return Some(Line::Puzzles(vec![(puzzle, answer)]));
            }
            Err(content) => content,
        };
        if self.in_quotes || super::any_row(text).is_some_and(|line| is_grid_line(&line, text)) {
            return None;
        }
        // The header may mislead, or the columns be out of step; but an answer is not a puzzle.
        Some(match (content, one_line::read(text)) {
            (Some(Line::Damage(cause, _)), _) if cause == Cause::Scientific => {
                Line::Damage(cause, Likeness::Clear)
            }
            (Some(damage), _) => damage,
            (None, Some(line)) if line.has_open_puzzle() => line,
            (None, Some(damage @ Line::Damage(..))) => damage,
            (None, Some(_)) => Line::Damage(Cause::EmptyColumn, Likeness::Clear),
            (None, None) => Line::Damage(Cause::EmptyColumn, Likeness::Faint),
        })
    }
}

/// Whether a line belongs to a grid or a comment that follows the table, or is an empty row.
fn is_grid_line(line: &Line, text: &str) -> bool {
    match line {
        Line::Row(row) => row.flaw.is_none() || !text.contains(char::is_alphanumeric),
        _ => !find::has_long_word(text),
    }
}

/// The fields of a line, without their quotes. No field that matters has a quote of its own.
fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut in_quotes: bool = false;
    let ends_field = move |c: char| {
        in_quotes ^= c == '"';
        c == delimiter && !in_quotes
    };
    text.split(ends_field).map(|field| field.trim_matches(['"', '=']))
}

/// The one grid in a field, or else the damage that it shows, if any.
pub(super) fn grid_in(field: &str) -> Result<Grid, Option<Line>> {
    if let Some(grid) = Grid::from_plain_ascii(field.as_bytes()) {
        return Ok(grid);
    }
    match one_line::read(field) {
        Some(Line::Puzzles(found)) if found.len() == 1 => Ok(found[0].0),
        Some(damage @ Line::Damage(..)) => Err(Some(damage)),
        _ => Err(None),
    }
}

pub(super) fn answer_in(field: &str) -> Answer {
    match grid_in(field) {
        Ok(answer) => Answer::Given(Box::new(answer)),
        // A column such as `solutions` or `solved` may hold a count or a flag.
        Err(None) if field.trim().len() <= 8 => Answer::Absent,
        Err(_) => Answer::Illegible,
    }
}
