//! The choice of layouts.

use std::str::FromStr;

use crate::puzzle::{ParseNameError, parse_name};

/// The layouts that a reader accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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

impl FromStr for InputFormat {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let choices: [(Self, &[&str]); 6] = [
            (Self::Auto, &["auto"]),
            (Self::Numplace, &["numplace"]),
            (Self::Line, &["line"]),
            (Self::Grid, &["grid"]),
            (Self::Csv, &["csv"]),
            (Self::Jsonl, &["jsonl"]),
        ];
        parse_name(name, &choices)
    }
}
