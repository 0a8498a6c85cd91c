//! Recognising a table by its header and its first row.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter};
use numplace_core::notation::CELLS;

use super::row::unnamed_answer;
use super::split::RowFields;
use crate::classify::has_long_word;
use crate::malformed::Cause;
use crate::names;
use crate::options::ReadOptions;
use crate::record::Answer;
use crate::sized::Sizes;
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
    pub(super) rules: Option<usize>,
    pub(super) regions: Option<usize>,
    /// The damage of every row, if the header lacks a column that the user chose.
    pub(super) lacks: Option<Cause>,
    /// Whether the names were not UTF-8.
    pub(super) is_guessed: bool,
    /// Whether a space follows each delimiter, as in a title.
    is_spaced: bool,
}

impl Header {
    /// Reads a `line` whose text is `text`, if it could be a header.
    pub(crate) fn new(
        line: &[u8],
        text: &str,
        fields: &mut RowFields,
        options: &ReadOptions,
    ) -> Option<Self> {
        let delimiter = delimiter(line);
        let is_markdown = delimiter == b'|' && text.trim_end().ends_with('|');
        if is_markdown || text.contains(" ;") || has_long_word(text) {
            return None;
        }
        // NumPy writes its header as a comment.
        fields.split(line.strip_prefix(b"# ").unwrap_or(line), delimiter);
        let names: Arc<[String]> = (0..fields.len()).map(|at| fields.text(at).into()).collect();
        let one = |column: usize| column..column + 1;
        let [chosen_puzzle, chosen_answer] = [&options.puzzle_field, &options.answer_field]
            .map(|field| field.as_ref().map(|name| column_called(name, &names)));
        let (puzzle, answer) = match cell_columns(&names).filter(|_| options.sizes.is_only_nine()) {
            Some((puzzle, answer)) => (Some(puzzle), answer),
            None => {
                let mut puzzles = names::puzzles_among(&*names).into_iter();
                let puzzle: Option<usize> = puzzles.find(|&at| Some(Some(at)) != chosen_answer);
                (puzzle.map(one), names::answer_among(&*names).map(one))
            }
        };
        let puzzle = chosen_puzzle.flatten().map(one).or(puzzle);
        let answer = chosen_answer.flatten().map(one).or(answer);
        let lacks: Option<Cause> = match (chosen_puzzle, chosen_answer) {
            (Some(None), _) => Some(Cause::NoPuzzleField),
            (_, Some(None)) => Some(Cause::NoAnswerField),
            _ => None,
        };
        let is_spaced = is_spaced(fields);
        // A header has at most two columns with no name: a data frame's index, and the one after a
        // trailing delimiter. So `Puzzle,,,` is a title.
        let is_name = |name: &String| name.contains(char::is_alphabetic);
        let named = names.iter().filter(|name| is_name(name)).count();
        let is_code = text.contains(['=', '{']) || text.trim_end().ends_with([':', '(']);
        let is_header = match &puzzle {
            _ if chosen_puzzle.flatten().is_some() => true,
            _ if is_code && (is_spaced || puzzle.is_none()) => false,
            Some(columns) if columns.len() == CELLS => true,
            Some(_) => named >= 2 || names.len() <= 2,
            None => named >= 2 && named + 2 >= names.len() && !is_spaced,
        };
        let [rules, regions] =
            [names::RULES, names::REGIONS].map(|it| names::place_of(it, &*names));
        let is_guessed: bool = !fields.is_utf8();
        is_header.then_some(Self {
            delimiter,
            names,
            puzzle,
            answer,
            rules,
            regions,
            lacks,
            is_guessed,
            is_spaced,
        })
    }

    /// Whether a row's puzzle is just a 9×9 grid, with no rules or regions to settle.
    #[inline]
    pub(super) fn has_only_grids(&self, options: &ReadOptions) -> bool {
        self.rules.is_none()
            && self.regions.is_none()
            && self.lacks.is_none()
            && options.sizes.is_only_nine()
            && !options.rules.needs_regions()
    }

    /// Whether the names alone show that this is a header, before any row has come.
    pub(crate) fn is_sure(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.len() == CELLS || self.answer.is_some())
    }

    /// Whether each cell of the puzzle has a column of its own.
    #[inline]
    pub(super) fn has_cell_columns(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|columns| columns.len() == CELLS)
    }

    pub(crate) fn names_a_puzzle(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Whether `line` could be a row under this header.
    #[inline]
    pub(crate) fn could_head(&self, line: &[u8]) -> bool {
        line.starts_with(b"\"") || (self.names.len() > 1 && memchr(self.delimiter, line).is_some())
    }

    /// The header with the columns that its `first_row` shows, unless it proves to be a title.
    pub(crate) fn confirm(&self, first_row: &RowFields, sizes: Sizes) -> Option<Self> {
        if self.is_spaced && !is_spaced(first_row) {
            return None;
        }
        let is_free = |&at: &usize| self.answer != Some(at..at + 1) && self.regions != Some(at);
        let columns = || (0..first_row.len().min(self.names.len())).filter(is_free);
        let is_puzzle = |&at: &usize| Content::of(&first_row.text(at), sizes).is_puzzle();
        let puzzle = self.puzzle.clone().or_else(|| {
            let puzzles: Vec<usize> = columns().filter(is_puzzle).collect();
            let is_alike: bool = first_row.len() == self.names.len();
            // A table that lacks a chosen column must be refused, and not read as text.
            let is_clear: bool = puzzles.len() == 1 || self.lacks.is_some();
            puzzles.first().filter(|_| is_alike && is_clear).map(|&at| at..at + 1)
        })?;
        let is_answer = |&at: &usize| {
            at != puzzle.start && unnamed_answer(first_row, at, sizes) != Answer::Absent
        };
        let answer = self.answer.clone().or_else(|| columns().find(is_answer).map(|at| at..at + 1));
        Some(Self { puzzle: Some(puzzle), answer, ..self.clone() })
    }
}

/// The delimiter that `line` has most of.
pub(crate) fn delimiter(line: &[u8]) -> u8 {
    DELIMITERS.into_iter().max_by_key(|&mark| memchr_iter(mark, line).count()).unwrap_or(b',')
}

/// The column called `name`: exactly so if there is one, and else in any letter case.
fn column_called(name: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|it| it == name).or_else(|| names::place_of(name, names))
}

fn is_spaced(fields: &RowFields) -> bool {
    fields.len() > 1 && (1..fields.len()).all(|column| fields.bytes(column).starts_with(b" "))
}

/// The columns of the puzzle's cells and of the answer's, if 81 or 162 in a row are numbered.
fn cell_columns(names: &[String]) -> Option<(Range<usize>, Option<Range<usize>>)> {
    let is_numbered = |&column: &usize| names[column].contains(|c: char| c.is_ascii_digit());
    let numbered: Vec<usize> = (0..names.len()).filter(is_numbered).collect();
    let run = numbered.chunk_by(|a, b| a + 1 == *b).find(|run| run.len() >= CELLS)?;
    // An index such as `Unnamed: 0` may stand before the cells. Any other number of such columns,
    // beside one that is named for the puzzle, is some other data.
    let fits: bool = run.len() % CELLS <= 1 && run.len() / CELLS <= 2;
    if !fits && names.iter().any(|name| names::is_puzzle_name(name)) {
        return None;
    }
    let start = run[run.len() % CELLS];
    let cells = start..start + CELLS;
    let are_distinct = names[cells.clone()].iter().collect::<HashSet<_>>().len() == CELLS;
    let answer = (run.len() >= 2 * CELLS).then(|| cells.end..cells.end + CELLS);
    are_distinct.then(|| (cells, answer.or(names::answer_among(names).map(|at| at..at + 1))))
}
