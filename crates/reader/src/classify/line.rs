//! The kinds of line.

use numplace_core::Grid;

use super::cell::parse_grid;
use super::row::Row;
use crate::draft::Draft;
use crate::malformed::{Cause, Confidence};
use crate::names::is_answer_name;
use crate::record::Answer;

/// What a line of text is.
#[derive(Debug)]
pub(crate) enum Line {
    Empty,
    Comment,
    /// A line of a frame, such as `+---+---+`, or a lone bracket.
    Border,
    Text(Text),
    Row(Row),
    /// A row, and then what may be the first row of a file that `cat` joined on.
    JoinedRows(Row),
    /// Nine digits, a `;` and a puzzle: a row with a comment, or a puzzle with an id.
    RowOrPuzzles(Row, Vec<(Grid, Answer)>),
    Puzzles(Vec<(Grid, Answer)>),
    /// A puzzle with rules, regions or pencil marks.
    Draft(Box<Draft>),
    /// The first row of an answer, after a word such as `Solution`.
    AnswerRow(Row),
    /// A full or nearly full grid after a word such as `Solution`.
    Answer(Grid),
    Damage(Cause, Confidence),
}

/// The kinds of line that hold no cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Text {
    /// Plainly a heading or markup: it ends in `:` or a bracket, or follows an empty line.
    Heading,
    /// The header of a table.
    Header,
    /// A title such as `Solution`, which says that the next grid is an answer.
    AnswerTitle,
    /// 81 dashes or the like: an empty puzzle in a list of puzzles, and elsewhere a border.
    Dashes,
    /// Any other words. In a list of puzzles, they may stand where a puzzle was lost.
    Prose,
}

impl Line {
    /// The line of these 81 `cells`, or `None` if they have a stray.
    pub(super) fn of_cells(cells: &str) -> Option<Self> {
        match parse_grid(cells) {
            Ok(puzzle) => Some(Self::Puzzles(vec![(puzzle, Answer::Absent)])),
            Err(cause @ (Cause::CluePattern | Cause::Stray('?'))) => {
                Some(Self::Damage(cause, Confidence::High))
            }
            Err(_) => None,
        }
    }

    /// What a line with no cells is.
    pub(super) fn title(text: &str) -> Self {
        if text.trim().is_empty() {
            Self::Empty
        } else if text.contains('\0') {
            Self::Damage(Cause::BINARY_DATA, Confidence::Low)
        } else if names_an_answer(text) {
            Self::Text(Text::AnswerTitle)
        } else if text.trim_end().ends_with([':', ']', '>', '{', '}', ',']) {
            Self::Text(Text::Heading)
        } else {
            Self::Text(Text::Prose)
        }
    }

    /// Whether the line holds a puzzle that still has blanks, and so is no answer.
    pub(crate) fn has_open_puzzle(&self) -> bool {
        matches!(self, Self::Puzzles(found) if found.iter().any(|(grid, _)| !grid.is_full()))
    }
}

/// Whether the first word of `text` announces a solution.
pub(super) fn names_an_answer(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty())
        .is_some_and(is_answer_name)
}

/// Splits a line at the `;` that starts its comment.
pub(super) fn split_comment(text: &str) -> (&str, Option<&str>) {
    text.split_once(';').map_or((text, None), |(body, comment)| (body, Some(comment)))
}
