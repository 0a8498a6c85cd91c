//! Damaged records, and what is wrong with them.

use std::fmt;

use numplace_core::{GeometryError, Size};

use super::decode::Binary;
use super::limits::{JSON_DEPTH, JSON_VALUE_BYTES, LINE_BYTES, TABLE_COLUMNS};

/// Text that is not a readable puzzle. It displays the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Malformed {
    /// The record's first line.
    pub(crate) start: u64,
    pub(crate) line: u64,
    pub(crate) cause: Cause,
}

impl Malformed {
    pub(crate) fn new(line: u64, cause: Cause) -> Self {
        Self { start: line, line, cause }
    }

    /// The line on which the damaged record starts, which may be above the line of the damage.
    pub fn first_line(&self) -> u64 {
        self.start
    }

    /// What is wrong, in words, without the line.
    pub fn cause(&self) -> impl fmt::Display + '_ {
        &self.cause
    }

    /// What is wrong, broadly. The message has the details.
    pub fn kind(&self) -> MalformedKind {
        match self.cause {
            Cause::Stray(_)
            | Cause::WideCell
            | Cause::DigitAboveSize(..)
            | Cause::Tab
            | Cause::BlankAmongMarks
            | Cause::OddBlank
            | Cause::Scientific
            | Cause::ScientificMap => MalformedKind::Cell,
            Cause::PencilMarks
            | Cause::CluePattern
            | Cause::CellObjects
            | Cause::Jigsaw
            | Cause::StrayMap
            | Cause::VariantInField
            | Cause::UnknownFlag(_)
            | Cause::ZeroAsDigit
            | Cause::Emphasis
            | Cause::BoardSize(_)
            | Cause::Notation(_)
            | Cause::Binary(_) => MalformedKind::Unsupported,
            Cause::EmptyColumn
            | Cause::NoPuzzleField
            | Cause::NoAnswerField
            | Cause::Text
            | Cause::NoPuzzle
            | Cause::LateAnswer(_) => MalformedKind::NoPuzzle,
            Cause::Json | Cause::UnfinishedJson => MalformedKind::Syntax,
            Cause::LongLine
            | Cause::WideTable
            | Cause::DeepJson
            | Cause::LargeJson
            | Cause::More(_) => MalformedKind::Limit,
            Cause::Cells(_)
            | Cause::RunTogether(_)
            | Cause::BoardCells(..)
            | Cause::BoardRowWidth(..)
            | Cause::BoardRows(..)
            | Cause::Geometry(_)
            | Cause::UnevenGroups
            | Cause::RowWidth(_)
            | Cause::Overhang
            | Cause::Joined
            | Cause::OddRow
            | Cause::RowCount(_)
            | Cause::GapInBand
            | Cause::MarkCount(_)
            | Cause::NoMap
            | Cause::BrokenWalls
            | Cause::SecondPuzzle
            | Cause::LeftOver { .. }
            | Cause::TwoReadings(_) => MalformedKind::Shape,
        }
    }

    /// The line of the damage, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Where the reader may have lost its place: the line of the first record that may be shifted.
    ///
    /// Where nothing parts the grids, a lost or extra row shows only at the end, as rows left over.
    /// Any record from that line up to this one may then be made of two puzzles' rows, so this
    /// message explains their conflicts. All other damage is kept to its own record.
    pub fn shifted_from(&self) -> Option<u64> {
        match self.cause {
            Cause::LeftOver { since, .. } => Some(since),
            _ => None,
        }
    }
}

/// The broad kinds of [`Malformed`] record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MalformedKind {
    /// There are too many or too few cells or rows, or they can be read in two ways.
    Shape,
    /// A cell is neither a digit nor a blank.
    Cell,
    /// There is no puzzle where one should be.
    NoPuzzle,
    /// The CSV or JSON around the puzzle is broken.
    Syntax,
    /// It is another kind of puzzle, notation or file.
    Unsupported,
    /// It is beyond a limit on length or nesting.
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0} cells, where a puzzle has 81")]
    Cells(usize),
    #[error("{0} cells run together, with {rest} left over: one of the puzzles is damaged", rest = .0 % 81)]
    RunTogether(usize),
    #[error("the cells are split into uneven groups")]
    UnevenGroups,
    #[error("the row has {0} cells, where 9 are needed")]
    RowWidth(usize),
    #[error("the row is too long: it has spaces beyond its ninth cell, and the others have none")]
    Overhang,
    #[error("stray character {0:?}")]
    Stray(char),
    #[error("a cell holds more than one digit")]
    WideCell,
    #[error("a tab inside a row; write a blank as a space, '.' or '0'")]
    Tab,
    #[error("two rows on one line: a file with no final newline was probably joined to the next")]
    Joined,
    #[error("the row is too long, or laid out unlike the other rows of its grid")]
    OddRow,
    #[error("a stray x, -, _ or * in a grid whose other blanks are written differently")]
    OddBlank,
    #[error("the grid has {}, where 9 are needed", Rows(*.0))]
    RowCount(usize),
    #[error("an empty line among trimmed rows, which may be a blank row; end each row with ';'")]
    GapInBand,
    #[error(
        "{} left over: a row is probably missing or extra after line {since}, or a file with no \
         final newline was joined to the next, so the puzzles in between may be shifted",
        Rows(*rows)
    )]
    LeftOver { rows: usize, since: u64 },
    #[error(
        "the grid may be lines {}-{} or lines {}-{}, since a blank row looks like a separator; \
         part the grids with empty lines",
        .0[0][0], .0[0][1], .0[1][0], .0[1][1]
    )]
    TwoReadings([[u64; 2]; 2]),
    #[error("this answer does not solve the puzzle on line {0}")]
    LateAnswer(u64),
    #[error("this seems to be {0}; export the puzzle as 81 characters")]
    Notation(&'static str),
    #[error("this seems to be pencil marks (several candidates a cell), not a puzzle")]
    PencilMarks,
    #[error("{0} characters, where pencil marks on one line have 729")]
    MarkCount(usize),
    #[error("this seems to be a pattern of clues, not a puzzle: it has two marks and no digit")]
    CluePattern,
    #[error(
        "a cell is in Markdown bold or italics, as in **5**; remove the marks around its digit"
    )]
    Emphasis,
    #[error("a jigsaw needs a map of its regions, but none follows these givens")]
    NoMap,
    #[error("a grid of pencil marks has a blank cell; write out its candidates")]
    BlankAmongMarks,
    #[error("this seems to be {a} {0}x{0} board; {advice}", a = if matches!(.0, 8 | 11) { "an" } else { "a" }, advice = size_advice(*.0))]
    BoardSize(usize),
    #[error("a spreadsheet seems to have turned the puzzle into a number in scientific notation")]
    Scientific,
    #[error("the puzzle column is empty or holds no puzzle")]
    EmptyColumn,
    #[error("there is no field of the name that --puzzle-field gives")]
    NoPuzzleField,
    #[error("the table has no column of the name that --answer-field gives")]
    NoAnswerField,
    #[error(
        "this seems to be a list with an object for each cell; write the puzzle as one string, or as arrays of digits"
    )]
    CellObjects,
    #[error(
        "this is a jigsaw, which is more than its givens; the reader was not asked for variants"
    )]
    Jigsaw,
    #[error(
        "this seems to be a map of regions; if it belongs to the grid before it, use --rules jigsaw"
    )]
    StrayMap,
    #[error("the drawing of this jigsaw is cut short, or its walls make no regions")]
    BrokenWalls,
    #[error("a puzzle with regions, flags or pencil marks shares its line with another puzzle")]
    SecondPuzzle,
    #[error("one field holds givens|regions|flags; use fields called puzzle, regions and rules")]
    VariantInField,
    #[error("a spreadsheet seems to have turned the regions into a number in scientific notation")]
    ScientificMap,
    #[error("unknown flag {0:?} after the regions; the flags are X, H, P and C")]
    UnknownFlag(char),
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    #[error("{0} cells, where a {1}x{1} puzzle has {cells}", cells = .1.cells())]
    BoardCells(usize, Size),
    #[error("the row has {0} cells, where {1} are needed")]
    BoardRowWidth(usize, Size),
    #[error("the grid has {}, where {side} are needed", Rows(*.0), side = .1)]
    BoardRows(usize, Size),
    #[error("{0} is not a digit of a {1}x{1} puzzle")]
    DigitAboveSize(u8, Size),
    #[error(
        "0 seems to be a digit here, as in boards of 0 to F; write the digits from 1 (1 to 9, then A to G), and blanks in one way"
    )]
    ZeroAsDigit,
    #[error("invalid JSON")]
    Json,
    #[error("text where a puzzle should be; start a comment with '#'")]
    Text,
    #[error("the JSON is cut short")]
    UnfinishedJson,
    #[error("the JSON is nested more than {JSON_DEPTH} deep")]
    DeepJson,
    #[error("a JSON value is over {} MiB; write the records as an array, or one a line", JSON_VALUE_BYTES >> 20)]
    LargeJson,
    #[error("{0}")]
    Binary(Binary),
    #[error("the line is longer than {} MiB", LINE_BYTES >> 20)]
    LongLine,
    #[error("the line has more than {TABLE_COLUMNS} fields")]
    WideTable,
    #[error("{0} more damaged records start here")]
    More(u64),
    #[error("no puzzle in this file")]
    NoPuzzle,
}

impl Cause {
    /// A line with a NUL, in a source that started as text.
    pub(super) const BINARY_DATA: Self = Self::Binary(Binary::Other("binary data"));

    /// Whether the damaged text has nothing in it but cells, or what became of them.
    pub(crate) fn is_only_cells(self) -> bool {
        matches!(
            self,
            Self::Cells(_)
                | Self::BoardCells(..)
                | Self::BoardRowWidth(..)
                | Self::BoardRows(..)
                | Self::RowWidth(_)
                | Self::RowCount(_)
                | Self::BoardSize(_)
                | Self::Scientific
        )
    }
}

fn size_advice(side: usize) -> String {
    match side {
        ..=16 => format!("read it with --size {side}"),
        _ => "--size goes up to 16".to_owned(),
    }
}

struct Rows(usize);

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} row{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

/// How sure it is that some damage was once a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confidence {
    /// Any README or source file may hold the like.
    Faint,
    Clear,
}

impl Confidence {
    pub(crate) fn clear_if(clear: bool) -> Self {
        if clear { Self::Clear } else { Self::Faint }
    }
}
