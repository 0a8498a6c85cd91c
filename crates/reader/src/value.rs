//! Reading one value of a table or of JSON as a grid.

use std::borrow::Cow;

use numplace_core::Grid;
use numplace_core::notation::CELLS;

use super::classify::{self, Line, NEAR_MISS, is_clue};
use super::decode::fold;
use super::malformed::{Cause, Confidence};
use super::record::{ANSWER_CLUES, Answer};

/// A value up to this long in a column such as `solutions` or `solved` is a count or a flag.
const LONGEST_FLAG: usize = 8;

/// What a value holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Grid(Grid),
    Damage(Cause, Confidence),
    Nothing,
}

impl Content {
    /// Reads text that may be a grid on one line or on several.
    pub(super) fn of(text: &str) -> Self {
        let whole_number =
            text.strip_suffix(".0").filter(|digits| digits.len() == CELLS && !digits.contains('.'));
        if let Some(grid) =
            numplace_core::notation::read_plain_line(whole_number.unwrap_or(text).as_bytes())
        {
            return Self::Grid(grid);
        }
        if text.len() <= LONGEST_FLAG && !text.contains('+') {
            return Self::Nothing;
        }
        let text = fold(Cow::Borrowed(text));
        if text.len() == CELLS
            && text.contains("  ")
            && let Ok(grid) = classify::parse_grid(&text)
            && !text.contains(['.', '0'])
        {
            return Self::Grid(grid);
        }
        if let Some(grid) = grid_on_lines(&text) {
            return Self::Grid(grid);
        }
        match classify::one_line(&text) {
            Some(Line::Puzzles(found)) if found.len() == 1 => Self::Grid(found[0].0),
            Some(Line::Puzzles(found)) => {
                Self::Damage(Cause::Cells(found.len() * CELLS), Confidence::Clear)
            }
            Some(Line::Damage(cause, confidence)) => Self::Damage(cause, confidence),
            _ => Self::Nothing,
        }
    }

    /// Whether it is a grid with too many blanks to be an answer.
    pub(super) fn is_puzzle(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.clues() < ANSWER_CLUES)
    }

    /// The answer that a value of this content and `text` gives.
    pub(super) fn into_answer(self, text: &str) -> Answer {
        match self {
            Self::Grid(grid) => grid.into(),
            Self::Nothing if text.trim().len() <= LONGEST_FLAG => Answer::Absent,
            Self::Damage(..) | Self::Nothing => Answer::Illegible,
        }
    }

    /// The answer that a value with no telling name gives: it must be nearly 81 digits.
    pub(super) fn into_unnamed_answer(self, text: &str) -> Answer {
        let is_nearly_full = || (NEAR_MISS..=90).contains(&text.matches(is_clue).count());
        match self {
            Self::Grid(grid) if !self.is_puzzle() => grid.into(),
            Self::Damage(..) if is_nearly_full() => Answer::Illegible,
            _ => Answer::Absent,
        }
    }
}

/// Whether `text` under an answer's name is a count or a flag, and so an ordinary field.
pub(super) fn is_flag(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| text.eq_ignore_ascii_case(word);
    let is_count = (1..=LONGEST_FLAG).contains(&text.len()) && text.iter().all(u8::is_ascii_digit);
    is_count || is_word(b"true") || is_word(b"false")
}

/// Nine rows in any layout, with nothing else but rules and comments.
fn grid_on_lines(text: &str) -> Option<Grid> {
    text.find(['\n', '\r'])?;
    let mut rows = Vec::new();
    for line in text.split(['\n', '\r']) {
        match classify::any_row(line)? {
            Line::Row(row) if row.flaw.is_none() => rows.push(row),
            Line::Empty | Line::Comment | Line::Border => {}
            _ => return None,
        }
    }
    if rows.len() > 9 {
        rows.retain(|row| !row.is_border());
    }
    rows.first()?;
    classify::read_grid(&rows, None).ok().map(|record| record.puzzle)
}

/// Whether `grid` has every clue of `puzzle`.
pub(crate) fn keeps_clues(grid: &Grid, puzzle: &Grid) -> bool {
    std::iter::zip(grid.digits(), puzzle.digits()).all(|(&digit, &clue)| clue == 0 || clue == digit)
}
