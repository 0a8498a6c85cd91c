//! What the reader yields: a record, or the reason why there is none.

use std::io;

use numplace_core::notation::CELLS;
use numplace_core::{Board, Grid, Puzzle, Rules};

use super::fields::{Field, Fields};
use super::malformed::Malformed;

/// A grid with this many digits, beside a puzzle, is its answer. A few may be missing.
pub(super) const ANSWER_CLUES: usize = 72;

/// Whether `board` has as large a share of digits as [`ANSWER_CLUES`] are of a grid.
#[inline]
pub(super) fn is_nearly_full(board: &Board) -> bool {
    board.clues() * CELLS >= board.size().cells() * ANSWER_CLUES
}

/// A puzzle, and where it stands in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) own_rules: Option<Rules>,
    pub(crate) has_chosen_rules: bool,
    pub(crate) answer: Answer,
    pub(super) fields: Option<Box<Fields>>,
}

/// Where the rules of a record's puzzle come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RulesOrigin {
    /// The record names them, or has regions or cages.
    Own,
    /// They were [chosen](crate::Reader::rules) for the reader.
    Chosen,
    /// Nothing says what they are, so they are diagonal.
    Assumed,
}

impl Record {
    /// Whether the puzzle's rules are the record's own, were chosen, or are only assumed.
    #[inline]
    pub fn rules_origin(&self) -> RulesOrigin {
        match (self.has_chosen_rules, self.own_rules) {
            (true, _) => RulesOrigin::Chosen,
            (false, Some(_)) => RulesOrigin::Own,
            (false, None) => RulesOrigin::Assumed,
        }
    }

    /// Whether the puzzle is in a table or in JSON, and writes its blanks as `0`.
    pub fn has_zero_blanks(&self) -> bool {
        self.full_fields()
            .any(|it| it.role == crate::fields::FieldRole::Puzzle && it.text.contains('0'))
    }

    /// The record of a bare grid, which has the default rules until others are imposed on it.
    #[inline]
    pub(crate) fn new(line: u64, puzzle: Grid) -> Self {
        let puzzle = Puzzle::from_grid(puzzle, Rules::default());
        Self {
            line,
            puzzle,
            own_rules: None,
            has_chosen_rules: false,
            answer: Answer::Absent,
            fields: None,
        }
    }

    /// The line on which the puzzle starts, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle's givens.
    ///
    /// They are all there is to its cells, unless the reader was asked for
    /// [`variants`](crate::Reader::variants). Then use [`as_puzzle`](Self::as_puzzle): this grid
    /// lacks any regions or pencil marks, and is empty at another size.
    #[inline]
    pub fn puzzle(&self) -> &Grid {
        self.puzzle.givens().as_grid().unwrap_or(&Grid::EMPTY)
    }

    /// The whole puzzle, with its size, rules, regions and pencil marks.
    ///
    /// Its rules are those [chosen](crate::Reader::rules) for the reader, or else the record's own,
    /// or else diagonal.
    #[inline]
    pub fn as_puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The rules that the record itself names, even if others were chosen for it.
    #[inline]
    pub fn own_rules(&self) -> Option<Rules> {
        self.own_rules
    }

    /// The solution that the source gives beside the puzzle, unverified.
    #[inline]
    pub fn answer(&self) -> Option<&Grid> {
        self.answer_board()?.as_grid()
    }

    /// The [`answer`](Self::answer) at any size.
    #[inline]
    pub fn answer_board(&self) -> Option<&Board> {
        match &self.answer {
            Answer::Given(answer) => Some(answer),
            Answer::Absent | Answer::Illegible => None,
        }
    }

    /// Whether the source gives a solution that is no grid, so that [`answer`](Self::answer) has
    /// none.
    #[inline]
    pub fn has_illegible_answer(&self) -> bool {
        self.answer == Answer::Illegible
    }

    /// The text of the first field called `name`, if the record is a table's row or a JSON object.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|field| field.0 == name).map(|field| field.1)
    }

    /// The name and text of each field, in the source's order. Text is kept as written, so `007`
    /// stays `007`. A JSON string gives its content, and any other JSON value its source. A row's
    /// fields beyond those of its header have an empty name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.full_fields().map(|field| (field.name, field.text))
    }

    pub(crate) fn full_fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields.iter().flat_map(|fields| fields.iter())
    }
}

/// What stands in a record's solution column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The source gives no answer.
    Absent,
    /// The answer, unverified.
    Given(Box<Board>),
    /// Something that is no grid.
    Illegible,
}

impl Answer {
    /// The answer beside the puzzle of `record`.
    #[inline]
    pub fn of(record: &Record) -> &Self {
        &record.answer
    }

    /// The name of the field that the answer of `record` came from, if other fields hold full
    /// grids too.
    #[inline]
    pub fn contested_field(record: &Record) -> Option<&str> {
        record.fields.as_ref()?.contested_answer.as_deref()
    }
}

impl<'a> Field<'a> {
    /// The fields of `record`, in the source's order.
    pub fn all_of(record: &'a Record) -> impl Iterator<Item = Self> {
        record.full_fields()
    }

    /// Whether the fields of `record` may be garbled, since their encoding was not known.
    pub fn has_guessed_encoding(record: &Record) -> bool {
        record.fields.as_ref().is_some_and(|fields| fields.has_guessed_encoding)
    }
}

impl From<Board> for Answer {
    #[inline]
    fn from(board: Board) -> Self {
        Self::Given(Box::new(board))
    }
}

impl From<Grid> for Answer {
    #[inline]
    fn from(grid: Grid) -> Self {
        Board::from(grid).into()
    }
}

/// Why a [`Reader`](super::Reader) has no record to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is damaged. Reading goes on after it.
    #[error(transparent)]
    Malformed(#[from] Malformed),
    /// The source failed. Nothing follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One record, read or refused.
pub type Entry = Result<Record, ReadError>;
