//! Text from users, made safe for a table.

use std::borrow::Cow;

use crate::sources::SourceName;

/// Whether a spreadsheet would run `text`. It takes the full-width signs for their ASCII forms.
fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n'])
}

/// Whether `text` is a plain decimal number, which is harmless whatever its sign.
fn is_number(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// A source's name, with its control characters escaped. If it starts like a formula it gets `./` in
/// front, which names the same file, because only a relative path can start so.
pub(super) fn source_cell(source: &SourceName) -> String {
    let name = source.unescaped();
    let escaped = escape(name, |character| character == '\n');
    format!("{}{escaped}", if is_formula(name) { "./" } else { "" })
}

/// Text that no spreadsheet runs: they all take a leading `'` to mean text.
pub(super) fn defuse(text: &str) -> Cow<'_, str> {
    if is_formula(text) && !is_number(text) { format!("'{text}").into() } else { text.into() }
}

/// Text with escapes for the characters that a terminal would act on, except those that `may_stay`.
pub(super) fn escape(text: &str, may_stay: fn(char) -> bool) -> Cow<'_, str> {
    let must_go = |character: char| SourceName::is_unprintable(character) && !may_stay(character);
    if !text.contains(must_go) {
        return text.into();
    }
    let escaped =
        |it: char| if must_go(it) { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(escaped).collect()
}

/// Appends one field of a delimited table, quoted if it must be.
pub(super) fn delimited(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    // A row that starts with a bare `#`, `;` or `//` could be taken for a comment.
    let is_plain = |byte: u8| byte != delimiter && !b"\"\r\n".contains(&byte);
    if text.bytes().all(is_plain) && !text.starts_with(['#', ';']) && !text.starts_with("//") {
        return out.extend_from_slice(text.as_bytes());
    }
    let start = out.len() + 1;
    out.push(b'"');
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + written);
    out.push(b'"');
}

/// Appends `text` as a JSON string.
pub(super) fn json_string(text: &str, out: &mut Vec<u8>) {
    json(&serde_json::Value::from(text).to_string(), out);
}

/// Appends some valid JSON on one line. Every control character that a terminal would act on is
/// escaped, even where JSON allows it bare.
pub(super) fn json(value: &str, out: &mut Vec<u8>) {
    for character in value.chars() {
        match character {
            // In valid JSON these can only stand between tokens.
            '\t' | '\r' | '\n' => {}
            _ if SourceName::is_unprintable(character) => {
                append!(out, "\\u{:04x}", u32::from(character));
            }
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
