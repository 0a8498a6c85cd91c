//! What a user may say of a source, so that the reader need not guess.

use std::fmt;
use std::str::FromStr;

use numplace_core::{ParseNameError, Rules, Size};

use crate::symbols::Symbols;

/// How to read a source. The default reads 9×9 puzzles in any layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The layouts to accept.
    pub format: InputFormat,
    /// The column, or the dotted JSON path, that holds the puzzle.
    pub puzzle_field: Option<String>,
    /// The column, or the dotted JSON path, that holds the answer.
    pub answer_field: Option<String>,
    /// The encoding of the text, unless it is UTF-8 or has a byte order mark.
    pub encoding: Option<Encoding>,
    /// Rules that win over a record's own. Its regions and cages stay with it.
    pub rules: Option<Rules>,
    /// The sizes of the boards.
    pub sizes: Sizes,
    /// The characters of the digits. Their number takes the place of `sizes`.
    pub symbols: Option<Symbols>,
    /// Which boards are answers to the puzzle above them.
    pub answers: Answers,
    /// Whether a record keeps the [fields](crate::Record::fields) of its row or object.
    pub keeps_fields: bool,
}

impl ReadOptions {
    /// The sizes that are read: that of the symbols, if there are any.
    pub fn board_sizes(&self) -> Sizes {
        self.symbols.map_or(self.sizes, |symbols| symbols.size().into())
    }
}

/// How much a program wants of the answers that come with puzzles, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answers {
    /// Nothing, so a record may lack its answer, and not know of its zero blanks.
    Unneeded,
    /// As for `Titled`, but a puzzle does not wait for its answer when the source pauses.
    #[default]
    Unawaited,
    /// A board under a title such as `Solution` is the answer to the puzzle above.
    Titled,
    /// So is a full board with no title.
    Following,
}

/// The layouts that a reader accepts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseNameError, parse_err_fn = unknown_format)]
#[non_exhaustive]
pub enum InputFormat {
    /// Any of the others, told apart by content
    #[default]
    Auto,
    /// Rows with a character for each cell, `;` comments and no titles
    Numplace,
    /// A puzzle on every line that is not empty or a comment
    Line,
    /// Rows in any layout, with or without titles
    Grid,
    /// Sheets and tables, delimited by commas, semicolons or tabs
    Csv,
    /// JSON Lines, or a JSON document
    Jsonl,
}

fn unknown_format(name: &str) -> ParseNameError {
    ParseNameError::new(name, <InputFormat as strum::VariantNames>::VARIANTS.iter().copied())
}

/// A text encoding.
///
/// It parses from any label of the [Encoding Standard](https://encoding.spec.whatwg.org), such as
/// `windows-1252`, `latin1` or `shift_jis`. As that standard says, a byte order mark overrides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding {0:?}; use a label such as utf-8, windows-1252, shift_jis or utf-16le")]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, ParseEncodingError> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| ParseEncodingError(label.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// One size or several, which boards show by their number of cells. The default is 9×9 alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// Bit N stands for size N. At least one is set.
    bits: u32,
}

impl Sizes {
    /// The sizes, smallest first.
    pub fn iter(self) -> impl Iterator<Item = Size> {
        let later = |bits: &u32| Some(bits & (bits - 1)).filter(|&later| later != 0);
        std::iter::successors(Some(self.bits), later)
            .filter_map(|it| Size::new(it.trailing_zeros() as usize))
    }

    /// Whether no row of one size could be taken for a damaged board of another, as 15 cells could.
    pub fn are_distinct(self) -> bool {
        4 * self.largest().side() <= 3 * self.smallest().cells()
    }

    #[inline]
    pub(crate) fn smallest(self) -> Size {
        Size::new(self.bits.trailing_zeros() as usize).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn largest(self) -> Size {
        Size::new(self.bits.ilog2() as usize).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn with_side(self, side: usize) -> Option<Size> {
        Size::new(side).filter(|_| self.bits >> side & 1 == 1)
    }

    #[inline]
    pub(crate) fn with_cells(self, cells: usize) -> Option<Size> {
        self.iter().find(|size| size.cells() == cells)
    }

    /// The size for which `measure` is nearest to `count`.
    pub(crate) fn nearest(self, count: usize, measure: fn(Size) -> usize) -> Size {
        self.iter().min_by_key(|&size| measure(size).abs_diff(count)).unwrap_or_default()
    }
}

impl Default for Sizes {
    fn default() -> Self {
        Size::NINE.into()
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self { bits: 1 << size.side() }
    }
}

/// No sizes give the default.
impl FromIterator<Size> for Sizes {
    fn from_iter<I: IntoIterator<Item = Size>>(sizes: I) -> Self {
        let union = |a: Self, b: Self| Self { bits: a.bits | b.bits };
        sizes.into_iter().map(Self::from).reduce(union).unwrap_or_default()
    }
}
