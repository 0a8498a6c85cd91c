//! The choice of a format, and the flags of the formats that are tables.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::failure::Failure;
use crate::report::Format::{self, Csv, Grid, Html, Jsonl, Line, Numplace, Svg, Text, Tsv};
use crate::report::{ColumnChoice, Dialect, Implied};
use crate::sources::SourceName;

const HOW_TO_GET_PDF: &str =
    "numplace does not write pdf. Make a book, and print it from a browser:
  numplace filter PUZZLES -o book.html    (or: numplace generate -o book.html)
  chromium --headless --no-pdf-header-footer --print-to-pdf=book.pdf book.html";

/// The formats that one command writes.
#[derive(Clone, Copy)]
pub struct Formats(&'static [Format]);

impl Formats {
    pub const REPORT: Self = Self(&[Text, Grid, Line, Csv, Tsv, Jsonl]);
    pub const SOLUTIONS: Self = Self(&[Text, Line, Csv, Tsv, Jsonl]);
    pub const STEPS: Self = Self(&[Text, Jsonl]);
    pub const PUZZLES: Self = Self(&[Line, Numplace, Grid, Csv, Tsv, Jsonl, Html, Svg]);
    pub const MEASUREMENTS: Self = Self(&[Text, Csv, Tsv, Jsonl]);

    pub(super) fn parser(self) -> impl TypedValueParser<Value = Format> {
        PossibleValuesParser::new(self.0.iter().filter_map(Format::to_possible_value))
            .try_map(|name| Format::from_str(&name, false))
    }

    /// The format that is `stated`, or else implied by the name of the `output`.
    pub fn choose(
        self,
        stated: Option<Format>,
        output: Option<&Path>,
    ) -> Result<Option<Format>, Failure> {
        let Some(path) = output.filter(|_| stated.is_none()) else { return Ok(stated) };
        let foreign: String = match Format::implied_by(path) {
            Implied::Nothing => return Ok(None),
            Implied::Format(format) if self.0.contains(&format) => return Ok(Some(format)),
            Implied::Format(format) => format.to_string(),
            Implied::Foreign(extension) => extension,
        };
        if foreign == "pdf" {
            return Err(Failure::usage(format!("{}: {HOW_TO_GET_PDF}", SourceName::new(path))));
        }
        let own = self.0.iter().map(Format::to_string).collect::<Vec<_>>().join(", ");
        let is_drawn = matches!(Format::implied_by(path), Implied::Format(Html | Svg));
        let advice = if is_drawn { "draw puzzles with `numplace filter`, " } else { "" };
        Err(Failure::usage(format!(
            "{}: this command does not write {foreign}; {advice}change the extension, or choose one \
             of {own} with --format",
            SourceName::new(path)
        )))
    }
}

#[derive(Args)]
pub struct HeaderArgs {
    /// Write CSV that a spreadsheet opens intact
    #[arg(long, help_heading = "Output")]
    excel: bool,
    /// Leave out a table's header, to join reports
    #[arg(long, help_heading = "Output")]
    no_header: bool,
}

#[derive(Args)]
pub struct TableArgs {
    /// A table's columns: a,b,c to choose them, or +a,b to add to the defaults
    #[arg(long, value_name = "LIST", help_heading = "Output")]
    pub columns: Option<ColumnChoice>,
    #[command(flatten)]
    header: HeaderArgs,
}

/// The format that results from `--format`, `-o`, `--excel` and `--no-header` together.
#[derive(Clone, Copy)]
pub struct FormatChoice {
    /// `None` if the command's default format applies.
    pub format: Option<Format>,
    pub dialect: Dialect,
    pub has_header: bool,
}

impl From<Option<Format>> for FormatChoice {
    fn from(format: Option<Format>) -> Self {
        Self { format, dialect: Dialect::of(format.unwrap_or(Csv)), has_header: true }
    }
}

impl HeaderArgs {
    /// `--excel` implies CSV.
    pub fn apply(&self, format: Option<Format>) -> Result<FormatChoice, Failure> {
        let (format, dialect) = match format {
            None | Some(Csv) if self.excel => (Some(Csv), Dialect::Excel),
            Some(_) if self.excel => {
                return Err(Failure::usage("--excel writes CSV, but another format was asked for"));
            }
            other => (other, Dialect::of(other.unwrap_or(Csv))),
        };
        Ok(FormatChoice { format, dialect, has_header: !self.no_header })
    }
}

impl TableArgs {
    /// `--columns` implies CSV too.
    pub fn apply(&self, format: Option<Format>) -> Result<FormatChoice, Failure> {
        match format {
            Some(format) if self.columns.is_some() && !format.is_table() => Err(Failure::usage(
                format!("--columns needs the format csv, tsv or jsonl, not {format}"),
            )),
            _ => self.header.apply(format.or(self.columns.as_ref().and(Some(Csv)))),
        }
    }
}
