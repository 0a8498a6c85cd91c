//! Short cuts for the lines of clean files, which work on bytes and decode nothing.
//!
//! Each takes a line from the start of some bytes, and returns the bytes after it. It accepts only
//! lines that the full classifier reads in the same way.

use super::row::{Marks, Row, Style};
use crate::puzzle::{CELLS, Grid};

/// 81 digits and dots.
#[inline(always)]
pub(super) fn puzzle(bytes: &[u8]) -> Option<(Grid, &[u8])> {
    let (cells, after) = bytes.split_at_checked(CELLS)?;
    let after: &[u8] = after_line_end(after)?;
    Some((Grid::from_plain_ascii(cells)?, after))
}

/// Nine rows of digits, dots and spaces that end alike and have no comments. It gives their text.
#[inline(always)]
pub(super) fn nine_rows(bytes: &[u8]) -> Option<([u8; CELLS], &[u8])> {
    match bytes.get(9..12)? {
        [b';', b'\n', _] => nine_rows_ending(bytes, b";\n"),
        b";\r\n" => nine_rows_ending(bytes, b";\r\n"),
        [b'\n', ..] => nine_rows_ending(bytes, b"\n"),
        _ => nine_rows_ending(bytes, b"\r\n"),
    }
}

#[inline(always)]
fn nine_rows_ending<'a, const N: usize>(
    bytes: &'a [u8],
    end: &[u8; N],
) -> Option<([u8; CELLS], &'a [u8])> {
    let (lines, after) = bytes.split_at_checked(9 * (9 + N))?;
    let (mut text, mut is_plain) = ([0; CELLS], true);
    for (row, line) in text.chunks_exact_mut(9).zip(lines.chunks_exact(9 + N)) {
        row.copy_from_slice(&line[..9]);
        is_plain &= line[9..] == *end;
    }
    // Counting in the lines, rather than in the copy, need not wait for the copy.
    let is_cell = |&byte: &u8| u8::from(byte.is_ascii_digit() | (byte == b' ') | (byte == b'.'));
    (is_plain && usize::from(lines.iter().map(is_cell).sum::<u8>()) == CELLS)
        .then_some((text, after))
}

/// The grid of some text that [`nine_rows`] gave. A space and a dot are below `0`.
#[inline(always)]
pub(super) fn grid(text: &[u8; CELLS]) -> Grid {
    let mut grid = Grid(*text);
    grid.0.iter_mut().for_each(|cell| *cell = cell.saturating_sub(b'0'));
    grid
}

/// Nine digits, dots and spaces that are in no doubt, perhaps with a comment.
#[inline(always)]
pub(super) fn row(bytes: &[u8]) -> Option<(Row, &[u8])> {
    let (text, end) = bytes.split_first_chunk::<9>()?;
    let (semicolon, after) = match end {
        [b';', b'\n', after @ ..] | [b';', b'\r', b'\n', after @ ..] => (9, after),
        _ if text == b"         " => return None,
        [b';', ..] => (9, after_comment(end)?),
        _ => (0, after_line_end(end)?),
    };
    let ([a, b, c, d, e, f, g, h], marks) = eight_cells(*text.first_chunk()?)?;
    let (last, last_mark) = CELL_BYTES[usize::from(text[8])]?;
    let (cells, marks) = ([a, b, c, d, e, f, g, h, last], marks | last_mark);
    Some((Row { cells, marks, semicolon, ..Row::blank(Style::Compact) }, after))
}

/// The value and the mark of each byte that a plain row may hold.
static CELL_BYTES: [Option<(u8, Marks)>; 256] = {
    let (mut table, mut digit) = ([None; 256], 1);
    table[b' ' as usize] = Some((0, Marks::SPACE));
    table[b'.' as usize] = Some((0, Marks::DOT));
    table[b'0' as usize] = Some((0, Marks::DOT));
    while digit <= 9 {
        table[(b'0' + digit) as usize] = Some((digit, Marks::NONE));
        digit += 1;
    }
    table
};

/// Reads eight cells at once, as the bytes of a word. Digits are `0x30` to `0x39`, a space is
/// `0x20` and a dot `0x2e`.
#[inline(always)]
fn eight_cells(text: [u8; 8]) -> Option<([u8; 8], Marks)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word: u64 = u64::from_le_bytes(text);
    let digits: u64 = (word >> 4) & EACH;
    let dots: u64 = (word >> 1) & EACH & !digits;
    let values: u64 = word & (digits * 0x0f);
    let rebuilt: u64 = (EACH * 0x20) | (digits * 0x10) | (dots * 0x0e) | values;
    let above_nine: u64 = (values + EACH * 6) & (EACH * 0x10);
    let clues: u64 = ((values + EACH * 0x0f) >> 4) & EACH;
    let marks: Marks =
        Marks::SPACE.only_if(digits | dots != EACH) | Marks::DOT.only_if(digits | dots != clues);
    ((rebuilt ^ word) | above_nine == 0).then_some((values.to_le_bytes(), marks))
}

#[inline(always)]
pub(super) fn after_line_end(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..] => Some(after),
        _ => None,
    }
}

/// A `;` comment that has no other `;`, and so is no row of a sheet nor of a joined file.
#[inline(always)]
pub(super) fn after_comment(bytes: &[u8]) -> Option<&[u8]> {
    let comment: &[u8] = bytes.strip_prefix(b";")?;
    after_line_end(comment)
        .or_else(|| after_line_end(&comment[memchr::memchr3(b'\n', b'\r', b';', comment)?..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_in_every_place_reads_as_in_the_full_classifier() {
        for (place, byte) in (0..9).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            let mut line = *b"123456789;\n";
            line[place] = byte;
            let slow = Row::new(Style::Compact, line[..9].iter().copied().map(char::from));
            let is_plain = slow.flaw.is_none() && slow.marks != Marks::RARE;
            let fast = row(&line).map(|(row, _)| (row.cells, row.marks));
            assert_eq!(fast, is_plain.then_some((slow.cells, slow.marks)), "{byte:#x} at {place}");
        }
    }
}
