//! The output formats, the file names that imply them, and the characters of a board.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;
use numplace::{Board, Puzzle, Symbols};

/// An output format. Each command offers only some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Numplace,
    Grid,
    Line,
    Csv,
    Tsv,
    Jsonl,
    Html,
    Svg,
}

/// What a file's name says of its content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Implied {
    Nothing,
    Format(Format),
    /// An extension that other programs would take for a format that numplace does not write.
    Foreign(String),
}

/// The extensions of formats that numplace does not write. Text under such a name would mislead.
const FOREIGN: &str = "7z arrow avro br bz2 db doc docx epub feather gif h5 hdf5 jpeg jpg lz4 \
    lzma mat md msgpack npy npz ods odt orc parquet pdf pickle pkl png pptx ps pt rar rtf \
    safetensors sqlite sqlite3 tar tex tgz toml webp xls xlsb xlsm xlsx xml xz yaml yml zip \
    zst zstd";

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Whether a file of this name is compressed.
pub fn is_gzip(path: &Path) -> bool {
    extension(path).is_some_and(|extension| extension == "gz")
}

impl Format {
    /// The format that the extension of `path` implies, ignoring a final `.gz`.
    pub fn implied_by(path: &Path) -> Implied {
        let plain = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
        let Some(extension) = extension(&plain) else { return Implied::Nothing };
        Implied::Format(match extension.as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "grid" => Self::Grid,
            "line" | "lines" | "sdm" => Self::Line,
            "html" | "htm" => Self::Html,
            "svg" => Self::Svg,
            other if FOREIGN.split(' ').any(|foreign| foreign == other) => {
                return Implied::Foreign(extension);
            }
            _ => return Implied::Nothing,
        })
    }

    pub const fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Jsonl)
    }

    /// Whether the format is laid out to fit a terminal.
    pub const fn is_for_people(self) -> bool {
        matches!(self, Self::Text | Self::Grid)
    }

    /// The extension of a file that numplace names itself.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Numplace | Self::Grid | Self::Line => "txt",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Jsonl => "jsonl",
            Self::Html => "html",
            Self::Svg => "svg",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

/// How a blank is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Blank {
    #[default]
    #[value(name = ".")]
    Dot,
    #[value(name = "0")]
    Zero,
    /// In frames and in NumPlace rows.
    #[value(skip)]
    Space,
}

impl Blank {
    #[inline]
    pub const fn mark(self) -> u8 {
        match self {
            Self::Dot => b'.',
            Self::Zero => b'0',
            Self::Space => b' ',
        }
    }
}

/// The characters in which cells are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub blank: Blank,
    /// The digits, if they are not `1` to `9` and then `A` to `G`.
    pub symbols: Option<Symbols>,
}

impl Style {
    /// The character of a digit, or for 0 that of a blank.
    #[inline]
    pub fn symbol(&self, digit: u8) -> u8 {
        match &self.symbols {
            _ if digit == 0 => self.blank.mark(),
            Some(symbols) => symbols.symbol(digit),
            None => numplace::symbol(digit),
        }
    }

    /// Appends a character for each cell.
    #[inline(always)]
    pub fn write_board(&self, board: &Board, out: &mut Vec<u8>) {
        match board.as_grid().filter(|_| self.symbols.is_none()) {
            Some(grid) => grid.write_line(self.blank.mark(), out),
            None => out.extend(board.digits().iter().map(|&digit| self.symbol(digit))),
        }
    }

    /// Appends the givens, or for pencil marks a character for each digit of each cell.
    #[inline(always)]
    pub fn write_puzzle(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let Some(marks) = puzzle.marks() else { return self.write_board(puzzle.givens(), out) };
        for set in marks {
            let digits = 1..=puzzle.size().side() as u8;
            out.extend(digits.map(|it| self.symbol(if set.contains(it) { it } else { 0 })));
        }
    }
}
