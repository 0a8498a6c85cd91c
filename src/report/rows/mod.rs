//! The formats that have a row for each record.

mod frames;
mod table;
mod text;

use std::path::Path;

use super::Dialect;
use crate::batch::{Row, Status};
use crate::engine::Engine;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A line a puzzle: place, status, result and time
    #[default]
    Text,
    /// The puzzle and its answer in frames
    Grid,
    /// A line a record: the bare result, or else the status
    Line,
    /// RFC 4180, with a header
    Csv,
    /// JSON Lines, with the fields of csv
    Jsonl,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Self::Csv,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "grid" => Self::Grid,
            "line" | "lines" | "sdm" => Self::Line,
            _ => return None,
        })
    }
}

/// The command that a report is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solve,
    Check,
    Count,
}

impl Purpose {
    /// Whether a record with `status` makes the command fail.
    pub fn rejects(self, status: Status) -> bool {
        match status {
            Status::Unique | Status::Solved => false,
            Status::Multiple => self == Self::Check,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub format: Format,
    pub purpose: Purpose,
    pub engine: Engine,
    pub dialect: Dialect,
    /// Whether frames are coloured.
    pub colour: bool,
    /// Whether text names each puzzle's rules, because they vary.
    pub names_rules: bool,
}

impl Report {
    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        if self.format == Format::Csv { table::csv_header(self) } else { Vec::new() }
    }

    /// Whether the report is a list of what is wrong, and nothing else.
    pub fn lists_only_problems(&self) -> bool {
        self.purpose == Purpose::Check && matches!(self.format, Format::Text | Format::Grid)
    }

    pub fn render(&self, rows: &[Row<'_>]) -> Vec<u8> {
        let usual_row: usize = if self.format == Format::Line { 82 } else { 320 };
        let mut out: Vec<u8> = Vec::with_capacity(rows.len() * usual_row);
        let is_shown =
            |row: &&Row<'_>| !self.lists_only_problems() || self.purpose.rejects(row.status());
        for rows in rows.chunk_by(|a, b| std::ptr::eq(a.source, b.source)) {
            let (source, shown) = (rows[0].source.to_string(), rows.iter().filter(is_shown));
            match self.format {
                Format::Text => {
                    shown.for_each(|row| text::write_text(self, &source, row, &mut out))
                }
                Format::Grid => shown.for_each(|row| frames::write(self, &source, row, &mut out)),
                Format::Line => shown.for_each(|row| text::write_line(self, row, &mut out)),
                Format::Csv => table::write_csv(self, rows, &mut out),
                Format::Jsonl => table::write_jsonl(self, rows, &mut out),
            }
        }
        out
    }
}

/// `write!` for a byte vector, where it cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($format)*));
    }};
}

use append;
