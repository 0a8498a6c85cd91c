//! The notations of a table.

use super::fields::{FieldWriter, Key};
use crate::report::format::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Csv,
    /// CSV with a byte order mark, and with strings of digits as `="…"` so that they stay text.
    Excel,
    Tsv,
    JsonLines,
}

/// How a blank is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Blank {
    #[default]
    #[value(name = ".")]
    Dot,
    #[value(name = "0")]
    Zero,
}

impl Blank {
    #[inline]
    pub(crate) const fn mark(self) -> u8 {
        match self {
            Self::Dot => b'.',
            Self::Zero => b'0',
        }
    }
}

impl Dialect {
    /// The dialect of a format that is a table, and else CSV.
    pub const fn of(format: Format) -> Self {
        match format {
            Format::Tsv => Self::Tsv,
            Format::Jsonl => Self::JsonLines,
            _ => Self::Csv,
        }
    }

    pub(super) const fn delimiter(self) -> u8 {
        match self {
            Self::Tsv => b'\t',
            Self::Csv | Self::Excel | Self::JsonLines => b',',
        }
    }

    /// What comes before the first row.
    pub(crate) fn header<'a>(self, names: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let mut out: Vec<u8> = match self {
            Self::JsonLines => return Vec::new(),
            Self::Excel => "\u{feff}".into(),
            Self::Csv | Self::Tsv => Vec::new(),
        };
        let mut fields = FieldWriter::new(self, Blank::Dot, &mut out);
        for name in names {
            fields.next(&Key::new(name)).text(Some(name));
        }
        fields.end_row();
        out
    }
}
