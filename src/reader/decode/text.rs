//! One line's bytes as text in which everything that matters is ASCII.

use std::borrow::Cow;

/// Decodes a line as UTF-8, or else as Shift_JIS, and folds wide and drawn characters to ASCII.
///
/// Deciding line by line lets one stream hold files of both encodings.
pub(crate) fn plain_text(line: &[u8]) -> Cow<'_, str> {
    let decoded: Cow<'_, str> = match line.utf8_chunks().next().map(|chunk| chunk.valid()) {
        None => return Cow::Borrowed(""),
        Some(text) if text.len() == line.len() => Cow::Borrowed(text),
        // The bytes that are not UTF-8 are all in a comment.
        Some(text) if text.contains([';', '；', '#']) => String::from_utf8_lossy(line),
        Some(_) => encoding_rs::SHIFT_JIS.decode_without_bom_handling(line).0,
    };
    if decoded.is_ascii() && !decoded.contains([FORM_FEED, DOS_END_OF_FILE]) {
        return decoded;
    }
    decoded.chars().filter_map(fold).collect()
}

const FORM_FEED: char = '\x0c';
const DOS_END_OF_FILE: char = '\x1a';

fn fold(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}' | FORM_FEED | DOS_END_OF_FILE => return None,
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!'))?,
        '\u{3000}' | '\u{a0}' => ' ',
        '·' | '・' | '•' | '□' => '.',
        '−' | '–' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        _ => character,
    })
}
