//! One line's bytes as text in which everything that matters is ASCII.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, SHIFT_JIS};

/// Decodes a line or a field as UTF-8, or else as EUC-JP, or else as Shift_JIS.
///
/// Deciding each time lets one stream hold files of several encodings.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let strictly = |bytes| EUC_JP.decode_without_bom_handling_and_without_replacement(bytes);
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => strictly(bytes).unwrap_or_else(|| SHIFT_JIS.decode_without_bom_handling(bytes).0),
    }
}

/// Decodes and folds a line of text. Its comment may be in another encoding than its cells.
pub(crate) fn plain_text(line: &[u8]) -> Cow<'_, str> {
    let text = match line.utf8_chunks().next() {
        Some(start) if start.invalid().is_empty() => Cow::Borrowed(start.valid()),
        Some(start) if start.valid().contains([';', '；', '#']) => String::from_utf8_lossy(line),
        _ => decode(line),
    };
    fold(text)
}

/// Turns wide and drawn characters into ASCII, and drops invisible ones.
pub(crate) fn fold(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains([FORM_FEED, DOS_END_OF_FILE]) {
        return text;
    }
    text.chars().filter_map(fold_character).collect()
}

const FORM_FEED: char = '\x0c';
const DOS_END_OF_FILE: char = '\x1a';

fn fold_character(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}' | FORM_FEED | DOS_END_OF_FILE => return None,
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!'))?,
        '\u{3000}' | '\u{a0}' => ' ',
        '·' | '・' | '•' | '□' => '.',
        '〇' | '○' | '◯' => '0',
        '−' | '–' | '—' | '―' | '‐' | 'ー' | 'ｰ' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        _ => character,
    })
}
