//! What the user is told: damage, which takes a record's place, and notices, which do not.

use std::borrow::Cow;
use std::fmt;

use numplace_core::{CageError, GeometryError, Size};

use crate::symbols::Symbols;

/// The longest line, or row of a table: about 100,000 puzzles run together.
pub(crate) const LINE_BYTES: usize = 8 << 20;

/// The most fields in a row of a table. Each costs many times its own bytes in memory.
pub(crate) const TABLE_COLUMNS: usize = 250_000;

/// The deepest nesting of JSON arrays and objects, which are searched by recursion.
pub(crate) const JSON_DEPTH: usize = 64;

/// The largest JSON value that is held whole, as a data frame written by columns must be.
pub(crate) const JSON_VALUE_BYTES: usize = 512 << 20;

/// Text that is not a readable puzzle. It displays the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Malformed {
    pub(crate) first_line: u64,
    pub(crate) line: u64,
    pub(crate) cause: Cause,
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
    /// It is another size, alphabet, notation, encoding or kind of file.
    Unsupported,
    /// The record names rules that numplace does not know.
    UnknownRules,
    /// It is beyond a limit on length or nesting.
    Limit,
}

impl Malformed {
    pub(crate) fn new(line: u64, cause: Cause) -> Self {
        Self { first_line: line, line, cause }
    }

    /// The line of the damage, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line on which the damaged record starts, which may be above the line of the damage.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// What is wrong, in words, without the line.
    pub fn cause(&self) -> impl fmt::Display + '_ {
        &self.cause
    }

    /// What is wrong, broadly. The message has the details.
    pub fn kind(&self) -> MalformedKind {
        use Cause::*;
        match self.cause {
            Stray(_) | WideCell | AboveSize(..) | Tab | MixedBlanks | BlankAmongMarks
            | Scientific => MalformedKind::Cell,
            EmptyField | NoField | NoPuzzleField | NoAnswerField | Text | NoPuzzle => {
                MalformedKind::NoPuzzle
            }
            StrayQuote | Json(..) => MalformedKind::Syntax,
            OtherSize(_) | OtherSymbols(_) | ZeroAsDigit | CluePattern | StrayMap | Notation(_)
            | CellObjects | UnreadCages(_) | JoinedKinds | GridInTable | Encoding(_)
            | Packaged(_) | Binary(_) => MalformedKind::Unsupported,
            UnknownRules(_) => MalformedKind::UnknownRules,
            LongLine | WideTable | DeepJson | LargeJson | More(_) => MalformedKind::Limit,
            _ => MalformedKind::Shape,
        }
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0} cells, where a {name}puzzle has {cells}", name = size_name(*.1), cells = .1.cells())]
    Cells(usize, Size),
    #[error("{0} characters, where pencil marks on one line have {count}", count = .1.side().pow(3))]
    MarkCount(usize, Size),
    #[error("the cells are split into uneven groups")]
    UnevenGroups,
    #[error("the row has {}, where {side} are needed", counted(*.0, "cell"), side = .1)]
    RowWidth(usize, Size),
    #[error("the row is too long, or laid out unlike the other rows of its grid")]
    OddRow,
    #[error("two rows on one line: a file with no final newline was probably joined to the next")]
    JoinedRows,
    #[error("the grid has {}, where {side} are needed", counted(*.0, "row"), side = .1)]
    RowCount(usize, Size),
    #[error("an empty line among trimmed rows, which may be a blank row; end each row with ';'")]
    GapInBand,
    #[error(
        "{} left over: a row is probably missing or extra after line {since}, or a file with no \
         final newline was joined to the next, so the puzzles in between may be shifted",
        counted(*rows, "row")
    )]
    LeftOver { rows: usize, since: u64 },
    #[error(
        "a grid may start on line {0} or on line {1}, since a blank row looks like a separator; \
         part the grids with empty lines"
    )]
    TwoReadings(u64, u64),
    #[error("the source ends in the middle of a line, so it seems to be cut short")]
    CutShort,
    #[error("stray character {0:?}")]
    Stray(char),
    #[error("a cell holds more than one digit")]
    WideCell,
    #[error("{0} is not a digit of a {1}x{1} puzzle")]
    AboveSize(u8, Size),
    #[error("a tab inside a row; write a blank as a space, '.' or '0'")]
    Tab,
    #[error(
        "a stray x, -, _, * or empty field in a grid whose other blanks are written differently"
    )]
    MixedBlanks,
    #[error("a grid of pencil marks has a blank cell; write out its candidates")]
    BlankAmongMarks,
    #[error("a spreadsheet seems to have turned the cells into a number in scientific notation")]
    Scientific,
    #[error("this seems to be a pattern of clues, not a puzzle; give it to generate --pattern")]
    CluePattern,
    #[error("{}", other_size(*.0))]
    OtherSize(usize),
    #[error("this board seems to have other digits; read it with --symbols {0}")]
    OtherSymbols(Symbols),
    #[error(
        "0 seems to be a digit here; name the digits in order, as in --symbols 0123456789ABCDEF"
    )]
    ZeroAsDigit,
    #[error(
        "this seems to be {0}, which is not read; write out the cells, and any cages as \
         `16: r1c1 r1c2`"
    )]
    Notation(&'static str),
    #[error("this seems to be an object for each cell; write the puzzle as a string or as arrays")]
    CellObjects,
    #[error("unknown rules {0:?}; name the rules with --rules")]
    UnknownRules(Box<str>),
    #[error("a jigsaw needs a map of its regions, but none comes with these givens")]
    NoMap,
    #[error(
        "this seems to be a map of regions; if it belongs to the grid before it, use --rules jigsaw"
    )]
    StrayMap,
    #[error("the drawing of this jigsaw is cut short, or its walls make no regions")]
    BrokenWalls,
    #[error("cages that are not read: {0}; write each like `16: r1c1 r1c2 r2c1`")]
    UnreadCages(Box<str>),
    #[error("{0}")]
    Cages(Box<CageError>),
    #[error(
        "these cages came after a pause, too late for their grid; put `; rules: killer` above it"
    )]
    LateCages,
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    #[error(
        "a field holds several boards: a file with no final newline may have been joined to another"
    )]
    SeveralInField,
    #[error("the puzzle field is empty or holds no puzzle")]
    EmptyField,
    #[error("no field holds a puzzle; if one should, name it with --puzzle-field")]
    NoField,
    #[error("there is no field of the name that --puzzle-field gives")]
    NoPuzzleField,
    #[error("the table has no column of the name that --answer-field gives")]
    NoAnswerField,
    #[error("text where a puzzle should be; start a comment with '#'")]
    Text,
    #[error("no puzzle in this file")]
    NoPuzzle,
    #[error(
        "a table or JSON with rules, regions or cages follows text; name the files as arguments"
    )]
    JoinedKinds,
    #[error("this is no row of the table; if files were joined, name them as arguments instead")]
    GridInTable,
    #[error("a quote opens a field here, and is never closed properly")]
    StrayQuote,
    #[error("invalid JSON at column {0}{rest}", rest = if *.1 { "; the rest was not read" } else { "" })]
    Json(usize, bool),
    #[error("{0}; name the encoding with --encoding, and join no files of different encodings")]
    Encoding(&'static str),
    #[error("{0}")]
    Packaged(&'static Packaging),
    #[error("this seems to be {0}, not puzzle text")]
    Binary(&'static str),
    #[error("the line is longer than {} MiB", LINE_BYTES >> 20)]
    LongLine,
    #[error("the line has more than {TABLE_COLUMNS} fields")]
    WideTable,
    #[error("the JSON is nested more than {JSON_DEPTH} deep")]
    DeepJson,
    #[error(
        "a JSON value is over {} MiB; write the records as an array, or one a line",
        JSON_VALUE_BYTES >> 20
    )]
    LargeJson,
    #[error("{0} more damaged records start here")]
    More(u64),
}

impl From<CageError> for Cause {
    fn from(error: CageError) -> Self {
        Self::Cages(Box::new(error))
    }
}

fn size_name(size: Size) -> String {
    if size == Size::NINE { String::new() } else { format!("{size}x{size} ") }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn other_size(side: usize) -> String {
    let article: &str = if matches!(side, 8 | 11 | 18) { "an" } else { "a" };
    let advice: String = match Size::new(side) {
        Some(_) => format!("read it with --size {side}"),
        None => format!("--size goes up to {}", Size::MAX),
    };
    format!("this seems to be {article} {side}x{side} board; {advice}")
}

/// A kind of file that may hold puzzles, but that the reader cannot open. It displays what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packaging {
    pub(crate) name: &'static str,
    pub(crate) remedy: &'static str,
}

impl fmt::Display for Packaging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this seems to be {}; {}", self.name, self.remedy)
    }
}

/// Something in a source that may not have been read as its author meant, such as a puzzle in a
/// comment. Unlike a [`Malformed`], it does not take the place of a record. It displays the line
/// and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    line: u64,
    kind: NoticeKind,
    cause: Cow<'static, str>,
}

/// The broad kinds of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoticeKind {
    /// Something looks like a puzzle or a part of one, but is in no record.
    PassedOver,
    /// The grids are spaced unevenly, so that a row may be missing or extra. The records from the
    /// notice's line on may then be made of two puzzles' rows.
    MayBeShifted,
    /// A file in a folder of puzzles is empty, or all NULs.
    EmptySource,
    /// A field has bytes that are not text in the source's encoding.
    Undecodable,
    /// A record names other rules than those that were chosen for it.
    OtherRules,
    /// A record lacks a field that its source has.
    DroppedField,
    /// A record has lists or objects that may be rules.
    UnreadFields,
    /// An answer belongs to no puzzle, and so cannot be verified.
    UnpairedAnswer,
}

impl Notice {
    /// A notice about `line`. The `cause` is a clause in lower case, with no full stop.
    pub fn new(line: u64, kind: NoticeKind, cause: impl Into<Cow<'static, str>>) -> Self {
        Self { line, kind, cause: cause.into() }
    }

    /// The line that it is about, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What it is about, broadly.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }

    /// The message without its line. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}
