//! Every reason for refusing a record, with its message.

use std::fmt;

use numplace_core::{GeometryError, Size};

use super::MalformedKind;
use crate::decode::Binary;
use crate::limits::{JSON_DEPTH, JSON_VALUE_BYTES, LINE_BYTES, TABLE_COLUMNS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0} cells, where a puzzle has 81")]
    Cells(usize),
    #[error(
        "{0} cells run together, with {rest} left over: one of the puzzles is damaged",
        rest = .0 % 81
    )]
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
    #[error("the grid has {}, where 9 are needed", CountOfRows(*.0))]
    RowCount(usize),
    #[error("an empty line among trimmed rows, which may be a blank row; end each row with ';'")]
    GapInBand,
    #[error(
        "{} left over: a row is probably missing or extra after line {since}, or a file with no \
         final newline was joined to the next, so the puzzles in between may be shifted",
        CountOfRows(*rows)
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
    #[error("{}", other_size(*.0))]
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
        "this seems to be a list with an object for each cell; write the puzzle as one string, \
         or as arrays of digits"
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
    #[error("the grid has {}, where {side} are needed", CountOfRows(*.0), side = .1)]
    BoardRows(usize, Size),
    #[error("{0} is not a digit of a {1}x{1} puzzle")]
    DigitAboveSize(u8, Size),
    #[error(
        "0 seems to be a digit here, as in boards of 0 to F; write the digits from 1 (1 to \
         9, then A to G), and blanks in one way"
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
    #[error(
        "a JSON value is over {} MiB; write the records as an array, or one a line",
        JSON_VALUE_BYTES >> 20
    )]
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
    pub(crate) const BINARY_DATA: Self = Self::Binary(Binary::Other("binary data"));

    pub(super) fn kind(self) -> MalformedKind {
        match self {
            Self::Stray(_)
            | Self::WideCell
            | Self::DigitAboveSize(..)
            | Self::Tab
            | Self::BlankAmongMarks
            | Self::OddBlank
            | Self::Scientific
            | Self::ScientificMap => MalformedKind::Cell,
            Self::PencilMarks
            | Self::CluePattern
            | Self::CellObjects
            | Self::Jigsaw
            | Self::StrayMap
            | Self::VariantInField
            | Self::UnknownFlag(_)
            | Self::ZeroAsDigit
            | Self::Emphasis
            | Self::BoardSize(_)
            | Self::Notation(_)
            | Self::Binary(_) => MalformedKind::Unsupported,
            Self::EmptyColumn
            | Self::NoPuzzleField
            | Self::NoAnswerField
            | Self::Text
            | Self::NoPuzzle
            | Self::LateAnswer(_) => MalformedKind::NoPuzzle,
            Self::Json | Self::UnfinishedJson => MalformedKind::Syntax,
            Self::LongLine | Self::WideTable | Self::DeepJson | Self::LargeJson | Self::More(_) => {
                MalformedKind::Limit
            }
            Self::Cells(_)
            | Self::RunTogether(_)
            | Self::BoardCells(..)
            | Self::BoardRowWidth(..)
            | Self::BoardRows(..)
            | Self::Geometry(_)
            | Self::UnevenGroups
            | Self::RowWidth(_)
            | Self::Overhang
            | Self::Joined
            | Self::OddRow
            | Self::RowCount(_)
            | Self::GapInBand
            | Self::MarkCount(_)
            | Self::NoMap
            | Self::BrokenWalls
            | Self::SecondPuzzle
            | Self::LeftOver { .. }
            | Self::TwoReadings(_) => MalformedKind::Shape,
        }
    }

    /// Whether the damaged text is all cells, and only their number or notation is wrong.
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

fn other_size(side: usize) -> String {
    let article: &str = if matches!(side, 8 | 11) { "an" } else { "a" };
    let advice: String = match Size::new(side) {
        Some(_) => format!("read it with --size {side}"),
        None => format!("--size goes up to {}", Size::MAX.side()),
    };
    format!("this seems to be {article} {side}x{side} board; {advice}")
}

struct CountOfRows(usize);

impl fmt::Display for CountOfRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} row{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
