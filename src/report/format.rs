//! The output formats, and the file names that imply them.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

/// An output format. Each command offers only some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "table")]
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
