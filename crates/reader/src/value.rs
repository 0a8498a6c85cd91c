//! Reading one value of a table or of JSON as a grid.

use std::borrow::Cow;

use numplace_core::notation::CELLS;
use numplace_core::{Board, Grid, Regions, Size};

use super::classify::{self, Line, NEARLY_A_GRID, is_clue, read_plain_grid};
use super::decode::fold;
use super::draft::Clues;
use super::limits::LINE_BYTES;
use super::malformed::{Cause, Confidence};
use super::record::Answer;
use super::regions::as_map;
use super::sized::{self, Sizes};
use super::spreadsheet::{is_scientific, without_zero_fraction};
use super::variant_word::{VariantWord, words_with_bars};

/// A value up to this long in a column such as `solutions` or `solved` is a count or a flag.
const LONGEST_FLAG: usize = 8;

/// What a value holds.
#[derive(Clone, Debug)]
pub(super) enum Content {
    Clues(Clues),
    Damage(Cause, Confidence),
    Nothing,
}

impl From<Board> for Content {
    #[inline]
    fn from(board: Board) -> Self {
        Self::Clues(Clues::Givens(board))
    }
}

impl From<Grid> for Content {
    #[inline]
    fn from(grid: Grid) -> Self {
        Board::from(grid).into()
    }
}

impl Content {
    /// Reads text that may be pencil marks, or a board on one line or on several.
    pub(super) fn of(text: &str, sizes: Sizes) -> Self {
        if let Some(marks) =
            sizes.iter().find_map(|it| Clues::read_marks(it, text.trim().as_bytes()))
        {
            Self::Clues(marks)
        } else if text.len() > LINE_BYTES {
            Self::Damage(Cause::LongLine, Confidence::Low)
        } else if holds_variant_word(text, sizes) {
            Self::Damage(Cause::VariantInField, Confidence::High)
        } else if sizes.is_only_nine() {
            Self::of_nine_by_nine(without_zero_fraction(text, Size::NINE))
        } else if sizes.iter().any(|size| is_scientific(text.trim(), size)) {
            Self::Damage(Cause::Scientific, Confidence::Low)
        } else {
            let text: &str = sizes.iter().fold(text, without_zero_fraction);
            sized::read_value(&fold(Cow::Borrowed(text)), sizes)
        }
    }

    fn of_nine_by_nine(text: &str) -> Self {
        if let Some(grid) = read_plain_grid(text.as_bytes()) {
            return grid.into();
        }
        // A short value holds no grid, unless it is what a spreadsheet left of one: `4.3E+78`.
        if text.len() <= LONGEST_FLAG && !text.contains('+') {
            return Self::Nothing;
        }
        let text = fold(Cow::Borrowed(text));
        // The NumPlace format on one line, with spaces for blanks.
        if text.len() == CELLS
            && text.contains("  ")
            && let Ok(grid) = classify::parse_grid(&text)
            && !text.contains(['.', '0'])
        {
            return grid.into();
        }
        if let Some(clues) = grid_on_lines(&text) {
            return Self::Clues(clues);
        }
        match classify::one_line(&text) {
            Some(Line::Puzzles(found)) if found.len() == 1 => found[0].0.into(),
            Some(Line::Puzzles(found)) => {
                Self::Damage(Cause::Cells(found.len() * CELLS), Confidence::High)
            }
            line => match (sized::other_size(&text, Sizes::default()), line) {
                (Some((cause, confidence)), _) | (None, Some(Line::Damage(cause, confidence))) => {
                    Self::Damage(cause, confidence)
                }
                _ => Self::Nothing,
            },
        }
    }

    /// Whether the value is a board with too many blanks to be an answer.
    #[inline]
    pub(super) fn is_puzzle(&self) -> bool {
        matches!(self, Self::Clues(clues) if clues.is_puzzle())
    }

    /// The regions that the value draws, if it is a jigsaw's map at `size`.
    pub(super) fn as_map(&self, size: Size) -> Option<Regions> {
        let Self::Clues(Clues::Givens(board)) = self else { return None };
        as_map(board).filter(|regions| regions.size() == size)
    }

    /// The answer in a field such as `solution`, which has this content and `text`.
    pub(super) fn into_answer(self, text: &str) -> Answer {
        match self {
            Self::Clues(Clues::Givens(board)) => board.into(),
            Self::Nothing if text.trim().len() <= LONGEST_FLAG => Answer::Absent,
            _ => Answer::Illegible,
        }
    }

    /// The answer in the field that the user chose, where even a short word is a wrong one.
    pub(super) fn into_chosen_answer(self, text: &str) -> Answer {
        match self.into_answer(text) {
            Answer::Absent if classify::sheet_cell(text) != Some(' ') => Answer::Illegible,
            answer => answer,
        }
    }

    /// The answer in a field whose name is not a known one. It must be nearly full, and no jigsaw's
    /// map.
    pub(super) fn into_unnamed_answer(self, text: &str, sizes: Sizes) -> Answer {
        let is_nearly_full = || NEARLY_A_GRID.contains(&text.matches(is_clue).count());
        match self {
            _ if self.is_puzzle() => Answer::Absent,
            Self::Clues(Clues::Givens(board)) if as_map(&board).is_none() => board.into(),
            Self::Damage(..) if sizes.is_only_nine() && is_nearly_full() => Answer::Illegible,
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

/// Nine rows in any layout, with nothing else but borders and comments.
fn grid_on_lines(text: &str) -> Option<Clues> {
    text.find(['\n', '\r'])?;
    let mut rows = Vec::new();
    for line in text.split(['\n', '\r']) {
        match classify::any_row(line)? {
            Line::Row(row) if row.flaw.is_none() || row.has_pencil_marks() => rows.push(row),
            Line::Empty | Line::Comment | Line::Border => {}
            _ => return None,
        }
    }
    if rows.len() > 9 {
        rows.retain(|row| !row.is_border());
    }
    rows.first()?;
    let givens = || Some(Board::from(classify::read_grid(&rows, None).ok()?));
    classify::read_pencil_marks(&rows).or_else(|| givens().map(Clues::Givens))
}

/// Whether `text` has regions or flags after its givens, which a value has no way to pass on.
fn holds_variant_word(text: &str, sizes: Sizes) -> bool {
    let mut words = words_with_bars(text).filter_map(|word| VariantWord::split(word, sizes));
    text.contains('|') && words.any(|word| word.has_map_or_flags())
}

/// Whether `grid` has every clue of `puzzle`.
pub(crate) fn keeps_clues(grid: &Grid, puzzle: &Grid) -> bool {
    std::iter::zip(grid.digits(), puzzle.digits()).all(|(&digit, &clue)| clue == 0 || clue == digit)
}
