//! The choice of layouts.

use std::fmt;
use std::str::FromStr;

use numplace_core::ParseNameError;
use numplace_core::notation::{name_of, parse_name};

/// The layouts that a reader accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Any of the others, told apart by content
    #[default]
    Auto,
    /// Nine rows of nine characters, with `;` comments and no titles
    Numplace,
    /// A puzzle on every line that is not empty or a comment
    Line,
    /// Nine rows in any layout, with or without titles
    Grid,
    /// Sheets and tables, delimited by commas, semicolons or tabs
    Csv,
    /// JSON Lines, or a JSON document
    Jsonl,
}

const NAMES: [(InputFormat, &[&str]); 6] = [
    (InputFormat::Auto, &["auto"]),
    (InputFormat::Numplace, &["numplace"]),
    (InputFormat::Line, &["line"]),
    (InputFormat::Grid, &["grid"]),
    (InputFormat::Csv, &["csv"]),
    (InputFormat::Jsonl, &["jsonl"]),
];

impl FromStr for InputFormat {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        parse_name(name, &NAMES)
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(name_of(*self, &NAMES))
    }
}
