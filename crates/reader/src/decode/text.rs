//! One line's bytes as text in which everything that matters is ASCII.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, SHIFT_JIS, WINDOWS_1252};

/// Decodes a field as the first that fits of UTF-8, EUC-JP, Shift_JIS and Windows-1252.
///
/// Deciding each time lets one stream hold files of several encodings.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).ok().map(Cow::Borrowed).or_else(|| japanese(bytes));
    text.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

fn japanese(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let mut encodings = [EUC_JP, SHIFT_JIS].into_iter();
    encodings.find_map(|it| it.decode_without_bom_handling_and_without_replacement(bytes))
}

/// Decodes and folds a line of text. Its comment may be in another encoding than its cells.
pub(crate) fn plain_text(line: &[u8]) -> Cow<'_, str> {
    let text = match line.utf8_chunks().next() {
        Some(start) if start.invalid().is_empty() => Cow::Borrowed(start.valid()),
        Some(start) if start.valid().contains([';', '；', '#']) => String::from_utf8_lossy(line),
        _ => japanese(line).unwrap_or_else(|| SHIFT_JIS.decode_without_bom_handling(line).0),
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
