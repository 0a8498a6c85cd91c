//! The characters that stand for a cell, and the ways of writing blanks that a grid may mix.

use std::borrow::Cow;
use std::ops::BitOr;

use numplace_core::Grid;
use numplace_core::notation::{self, CELLS, grid_of, read_plain_line};

use crate::malformed::Cause;

/// The digit of a written cell, or 0 for a blank.
pub(crate) fn cell_value(character: char) -> Option<u8> {
    if character == '?' { Some(0) } else { notation::cell_value(character) }
}

pub(super) fn is_cell(character: char) -> bool {
    cell_value(character).is_some()
}

pub(crate) fn is_clue(character: char) -> bool {
    matches!(character, '1'..='9')
}

/// The number of characters that are not cells. If all of them are the same they count as one,
/// since that is probably an unknown mark for a blank.
pub(super) fn count_strays(characters: impl Iterator<Item = char> + Clone) -> usize {
    let mut strays = characters.filter(|&c| !is_cell(c));
    let Some(first) = strays.next() else { return 0 };
    if strays.clone().all(|c| c == first) { 1 } else { 1 + strays.count() }
}

/// The short cut for 81 digits and dots. With no clue they may be a pattern, and need a closer look.
#[inline]
pub(crate) fn read_plain_grid(text: &[u8]) -> Option<Grid> {
    read_plain_line(text).filter(|grid| *grid != Grid::EMPTY)
}

/// Reads 81 cells of one character each.
pub(crate) fn parse_grid(text: &str) -> Result<Grid, Cause> {
    if let Some(grid) = read_plain_grid(text.as_bytes()) {
        return Ok(grid);
    }
    let (mut values, mut marks): ([u8; CELLS], Marks) = ([0; CELLS], Marks::NONE);
    for (value, character) in values.iter_mut().zip(text.chars()) {
        *value = cell_value(character).ok_or(Cause::Stray(character))?;
        marks = marks | Marks::of(character);
    }
    match text.chars().count() {
        CELLS => marks.check(grid_of(values)),
        length => Err(Cause::Cells(length)),
    }
}

/// Whether `word` is the number -1, as programs write it: `-1`, `-1.` or `-1.0e+00`.
pub(super) fn is_minus_one(word: &str) -> bool {
    word.starts_with("-1") && word.parse() == Ok(-1.0_f64)
}

/// Writes `?` for each `-1` that stands between separators, so that it reads as one blank.
///
/// The line must have about as many words as a row has cells. In `--3 -1. 9--`, it is two cells.
pub(super) fn mark_minus_ones(text: &str) -> Cow<'_, str> {
    const FEWEST_WORDS: usize = 7;
    let is_separator = |c: char| " \t,;|\"'[]{}()".contains(c);
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    if !text.contains("-1") || words().count() < FEWEST_WORDS || !words().any(is_minus_one) {
        return Cow::Borrowed(text);
    }
    let marked = text.split_inclusive(is_separator).flat_map(|part| {
        let (word, separator) = part.split_at(part.trim_end_matches(is_separator).len());
        [if is_minus_one(word) { "?" } else { word }, separator]
    });
    Cow::Owned(marked.collect())
}

/// A set of the characters with which blanks are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub(crate) const NONE: Self = Self(0);
    /// A space or an empty field.
    pub(crate) const SPACE: Self = Self(1);
    pub(crate) const DOT: Self = Self(1 << 1);
    pub(crate) const ZERO: Self = Self(1 << 2);
    const DASH: Self = Self(1 << 3);
    const UNDERSCORE: Self = Self(1 << 4);
    const STAR: Self = Self(1 << 5);
    const CROSS: Self = Self(1 << 6);
    /// `?`, or `-1` between separators.
    const QUESTION: Self = Self(1 << 7);

    /// `.` and `0`, which files mix freely.
    pub(crate) const USUAL: Self = Self(Self::DOT.0 | Self::ZERO.0);
    /// `-`, `_`, `*`, `x` and `?`. Among other blanks, one of these is a typing error.
    pub(crate) const RARE: Self = Self(!(Self::SPACE.0 | Self::USUAL.0));

    pub(crate) fn of(cell: char) -> Self {
        match cell {
            ' ' => Self::SPACE,
            '.' => Self::DOT,
            '0' => Self::ZERO,
            '-' => Self::DASH,
            '_' => Self::UNDERSCORE,
            '*' => Self::STAR,
            'x' | 'X' => Self::CROSS,
            '?' => Self::QUESTION,
            _ => Self::NONE,
        }
    }

    /// These marks if `present`, and else none.
    pub(crate) fn only_if(self, present: bool) -> Self {
        Self(self.0 * u8::from(present))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there are marks, and all of them are among `others`.
    pub(crate) fn are_all(self, others: Self) -> bool {
        self != Self::NONE && self.0 & !others.0 == 0
    }

    /// Whether both sets have a space, both a usual mark, or both a rare one.
    pub(crate) fn resembles(self, other: Self) -> bool {
        let kinds: [Self; 3] = [Self::SPACE, Self::USUAL, Self::RARE];
        kinds.into_iter().any(|kind| self.overlaps(kind) && other.overlaps(kind))
    }

    /// Accepts a `grid` whose blanks were written with these marks, unless their mixture shows that
    /// some of them are not blanks.
    pub(crate) fn check(self, grid: Grid) -> Result<Grid, Cause> {
        if self.0.count_ones() < 2 {
            Ok(grid)
        } else if grid == Grid::EMPTY {
            Err(Cause::CluePattern)
        } else if self.has_question() {
            // Beside other blanks, `?` is a digit that someone could not read.
            Err(Cause::Stray('?'))
        } else {
            Ok(grid)
        }
    }

    /// Whether there is a `?`.
    pub(super) fn has_question(self) -> bool {
        self.overlaps(Self::QUESTION)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
