//! Knowing a table by its header and its first row.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter};
use numplace_core::notation::CELLS;

use super::split::RowFields;
use crate::classify::has_long_word;
use crate::names;
use crate::record::Answer;
use crate::value::Content;

const DELIMITERS: [u8; 4] = *b"|\t;,";

/// A line that may be the header of a table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub(super) delimiter: u8,
    pub(super) names: Arc<[String]>,
    /// The columns of the puzzle: one, or one for each cell.
    pub(super) puzzle: Option<Range<usize>>,
    pub(super) answer: Option<Range<usize>>,
    /// Whether a space follows each delimiter, as in a title.
    is_spaced: bool,
}

impl Header {
    /// Reads a `line` whose text is `text`, if it could be a header.
    pub(crate) fn new(line: &[u8], text: &str, fields: &mut RowFields) -> Option<Self> {
        let delimiter = delimiter(line);
        let is_markdown = delimiter == b'|' && text.trim_end().ends_with('|');
        if is_markdown || text.contains(" ;") || has_long_word(text) {
            return None;
        }
        // NumPy writes its header as a comment.
        fields.split(line.strip_prefix(b"# ").unwrap_or(line), delimiter);
        let names: Arc<[String]> = (0..fields.len()).map(|at| fields.text(at).into()).collect();
        let one = |column: usize| column..column + 1;
        let (puzzle, answer) = match cell_columns(&names) {
            Some((puzzle, answer)) => (Some(puzzle), answer),
            None => {
                let puzzle = names::puzzles_among(&*names).first().copied();
                (puzzle.map(one), names::answer_among(&*names).map(one))
            }
        };
        let is_spaced = is_spaced(fields);
        // Only a data frame's index and a trailing delimiter have no name. So `Puzzle,,,` is a title.
        let is_name = |name: &String| name.contains(char::is_alphabetic);
        let named = names.iter().filter(|name| is_name(name)).count();
        let is_code = text.contains(['=', '{']) || text.trim_end().ends_with([':', '(']);
        let is_header = match &puzzle {
            _ if is_code && (is_spaced || puzzle.is_none()) => false,
            Some(columns) if columns.len() == CELLS => true,
            Some(_) => named >= 2 || names.len() <= 2,
            None => named >= 2 && named + 2 >= names.len() && !is_spaced,
        };
        is_header.then_some(Self { delimiter, names, puzzle, answer, is_spaced })
    }

    /// Whether it needs no row to show that it is a header.
    pub(crate) fn is_sure(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.len() == CELLS || self.answer.is_some())
    }

    pub(crate) fn names_a_puzzle(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Whether `line` could be a row under it.
    #[inline]
    pub(crate) fn could_head(&self, line: &[u8]) -> bool {
        line.starts_with(b"\"") || (self.names.len() > 1 && memchr(self.delimiter, line).is_some())
    }

    /// The header with the columns that its `first_row` shows, unless it proves to be a title.
    pub(crate) fn confirm(&self, first_row: &RowFields) -> Option<Self> {
        if self.is_spaced && !is_spaced(first_row) {
            return None;
        }
        let columns = || 0..first_row.len().min(self.names.len());
        let content = |column: usize| Content::of(&first_row.text(column));
        let puzzle = self.puzzle.clone().or_else(|| {
            let puzzles: Vec<_> = columns().filter(|&at| content(at).is_puzzle()).collect();
            let is_alike = first_row.len() == self.names.len();
            (is_alike && puzzles.len() == 1).then(|| puzzles[0]..puzzles[0] + 1)
        })?;
        let is_answer = |&at: &usize| {
            at != puzzle.start
                && content(at).into_unnamed_answer(&first_row.text(at)) != Answer::Absent
        };
        let answer = self.answer.clone().or_else(|| columns().find(is_answer).map(|at| at..at + 1));
        Some(Self { puzzle: Some(puzzle), answer, ..self.clone() })
    }
}

/// The delimiter that `line` has most of.
pub(crate) fn delimiter(line: &[u8]) -> u8 {
    DELIMITERS.into_iter().max_by_key(|&mark| memchr_iter(mark, line).count()).unwrap_or(b',')
}

fn is_spaced(fields: &RowFields) -> bool {
    fields.len() > 1 && (1..fields.len()).all(|column| fields.bytes(column).starts_with(b" "))
}

/// The columns of the puzzle's cells and of the answer's, if 81 or 162 in a row are numbered.
fn cell_columns(names: &[String]) -> Option<(Range<usize>, Option<Range<usize>>)> {
    let is_numbered = |&column: &usize| names[column].contains(|c: char| c.is_ascii_digit());
    let numbered: Vec<usize> = (0..names.len()).filter(is_numbered).collect();
    let run = numbered.chunk_by(|a, b| a + 1 == *b).find(|run| run.len() >= CELLS)?;
    // An index such as `Unnamed: 0` may stand before the cells.
    let start = run[run.len() % CELLS];
    let cells = start..start + CELLS;
    let are_distinct = names[cells.clone()].iter().collect::<HashSet<_>>().len() == CELLS;
    let answer = (run.len() >= 2 * CELLS).then(|| cells.end..cells.end + CELLS);
    are_distinct.then(|| (cells, answer.or(names::answer_among(names).map(|at| at..at + 1))))
}
