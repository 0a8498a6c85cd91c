//! Text from users as a CSV field.

use crate::sources::SourceName;

/// A kind of CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Plain,
    /// With a byte order mark, and with grids as `="…"` so that they stay text.
    Excel,
}

impl Dialect {
    pub(super) fn preamble(self) -> &'static [u8] {
        match self {
            Self::Plain => b"",
            Self::Excel => "\u{feff}".as_bytes(),
        }
    }
}

/// A source's name that no spreadsheet runs and no terminal obeys. Only a relative path can start
/// as a formula does, so `./` defuses it and it still names the same file.
pub(super) fn source_cell(source: &SourceName) -> String {
    let name: &str = source.unescaped();
    let is_formula: bool =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with('\n');
    let mut cell = String::from(if is_formula { "./" } else { "" });
    for character in name.chars() {
        if SourceName::is_unprintable(character) && character != '\n' {
            cell.extend(character.escape_default());
        } else {
            cell.push(character);
        }
    }
    cell
}

/// Appends one record, quoted where it must be, with its CRLF.
pub(super) fn write_record<T: AsRef<[u8]>>(out: &mut Vec<u8>, fields: impl IntoIterator<Item = T>) {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(256)
        .from_writer(out);
    writer.write_record(fields).expect("writing to memory cannot fail");
}

/// Appends one field, quoted if it must be.
pub(super) fn write_field(out: &mut Vec<u8>, text: &str) {
    if text.contains([',', '"', '\r', '\n']) {
        write_record(out, [text]);
        out.truncate(out.len() - "\r\n".len());
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}
