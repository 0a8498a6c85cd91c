//! The short cuts for clean files, which work on bytes and decode nothing.
//!
//! Each accepts only lines that the rules for text read in the same way.

use numplace_core::notation::CELLS;

use super::groups::{LineGroup, ScannedLines};
use super::packed::{PackedRows, grid};
use crate::classify::{BlankKinds, Line, Row, Spacing, Style};
use crate::lines::{after_line_end, split_line};
use crate::passed_over::{may_end_in_row, may_hold_puzzle};
use crate::record::{ANSWER_CLUES, Answer, Record};
use crate::regions::may_be_map;
use crate::table::is_commented_list;

/// Each method takes lines from the start of `rest`, and returns the bytes after them.
impl ScannedLines {
    /// Lines of 81 cells and nothing else.
    pub(super) fn take_puzzles<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        let (mut lines, mut rest): (Vec<&[u8; CELLS]>, &[u8]) = (Vec::new(), rest);
        while let Some((cells, after)) = rest.split_first_chunk()
            && let Some(after) = after_line_end(after)
            && is_plain_puzzle(cells)
            && !may_be_map(cells)
        {
            lines.push(cells);
            rest = after;
        }
        self.add_lines(lines.into_iter().map(|cells| (cells, Answer::Absent)));
        rest
    }

    /// Lines of a puzzle, a comma and an answer.
    pub(super) fn take_pairs<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let mut pairs: Vec<(&[u8; CELLS], Answer)> = Vec::new();
        while let Some((puzzle, [b',', after @ ..])) = rest.split_first_chunk()
            && let Some((answer, after)) = after.split_first_chunk::<CELLS>()
            && let Some(after) = after_line_end(after)
            && is_plain_puzzle(puzzle)
            && answer.iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9'))
            && !may_be_map(answer)
        {
            pairs.push((puzzle, grid(answer).into()));
            rest = after;
        }
        self.add_lines(pairs.into_iter());
        rest
    }

    /// Adds a record for each of some consecutive lines.
    ///
    /// In a pass that cannot fail, each record is built in place. A copy on the way stalls the
    /// processor, and costs an easy puzzle a tenth of its time.
    #[inline(always)]
    fn add_lines<'a>(&mut self, lines: impl ExactSizeIterator<Item = (&'a [u8; CELLS], Answer)>) {
        let (first, count): (u64, usize) = (self.lines + 1, lines.len());
        if count > 0 {
            self.lines += count as u64;
            self.puzzles(count).extend(lines.enumerate().map(|(at, (cells, answer))| {
                Ok(Record { answer, ..Record::new(first + at as u64, grid(cells)) })
            }));
        }
    }

    pub(super) fn take_comments<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let after_hash_comment = |bytes: &'a [u8]| {
            let (line, after) = bytes.starts_with(b"# ").then(|| split_line(bytes))??;
            (!is_commented_list(line) && !may_hold_cells(line)).then_some(after)
        };
        while let Some(after) = after_comment(rest).or_else(|| after_hash_comment(rest)) {
            self.add(Line::Comment);
            rest = after;
        }
        rest
    }

    /// Rows that each end in a bare `;`, with nothing between them.
    pub(super) fn take_packed_rows<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (mut text, mut rest) = (Vec::new(), bytes);
        while self.groups.is_empty()
            && rest.get(9) == Some(&b';')
            && let Some((rows, after)) = nine_rows(rest)
        {
            text.push(rows);
            rest = after;
        }
        let Some(rows) = PackedRows::new(text, self.lines + 1, self.spacing) else { return bytes };
        (self.lines, self.spacing) = (self.lines + rows.len() as u64, Spacing::default());
        self.groups.push(LineGroup::Packed(rows));
        rest
    }

    /// Grids between empty lines.
    pub(super) fn take_grids<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let mut grids = Vec::new();
        while self.spacing.empty_lines > 0
            && let Some((text, after)) = nine_rows(rest)
            && let Some(after) = after_line_end(after)
            && let puzzle = grid(&text)
            // A fuller grid may be an answer, and an empty one no grid at all.
            && (1..ANSWER_CLUES).contains(&puzzle.clues())
        {
            grids.push(Ok(Record::new(self.lines + 1, puzzle)));
            (self.lines, self.spacing, rest) = (self.lines + 10, Spacing::EMPTY_LINE, after);
        }
        self.groups.extend((!grids.is_empty()).then_some(LineGroup::Grids(grids)));
        rest
    }

    /// Plain rows, and the empty lines and comments between them.
    pub(super) fn take_rows<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        if row(rest).is_none() {
            return rest;
        }
        let (mut line, mut above) = (self.lines, self.spacing);
        let rows = self.rows();
        loop {
            if let Some((row, after)) = row(rest) {
                rows.push(Row { line: line + 1, above: std::mem::take(&mut above), ..row });
                rest = after;
            } else if let Some(after) = after_line_end(rest) {
                above.add(Spacing::EMPTY_LINE);
                rest = after;
                // This ends the grid that the block started in. `take_grids` is quicker from here.
                if line <= 9 {
                    line += 1;
                    break;
                }
            } else if let Some(after) = after_comment(rest) {
                above.add(Spacing::COMMENT);
                rest = after;
            } else {
                break;
            }
            line += 1;
        }
        (self.lines, self.spacing) = (line, above);
        rest
    }
}

/// Whether `cells` are digits and dots, with at least one clue. With none, they may be a pattern of
/// dots and zeros.
#[inline(always)]
fn is_plain_puzzle(cells: &[u8; CELLS]) -> bool {
    // With no `if` on a byte, this is vectorised, and twenty times as quick.
    let (mut is_plain, mut highest) = (true, 0);
    for &byte in cells {
        is_plain &= byte.is_ascii_digit() | (byte == b'.');
        highest = byte.max(highest);
    }
    is_plain && highest > b'0'
}

/// Nine rows of digits, dots and spaces that end alike and have no comments. It gives their text.
#[inline(always)]
fn nine_rows(bytes: &[u8]) -> Option<([u8; CELLS], &[u8])> {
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
    // The cells are counted in `lines`, so that the processor need not wait for the copy.
    let is_cell = |&byte: &u8| u8::from(byte.is_ascii_digit() | (byte == b' ') | (byte == b'.'));
    (is_plain && usize::from(lines.iter().map(is_cell).sum::<u8>()) == CELLS)
        .then_some((text, after))
}

/// Nine digits, dots and spaces that can only be a row, perhaps with a comment.
#[inline(always)]
fn row(bytes: &[u8]) -> Option<(Row, &[u8])> {
    let (text, end) = bytes.split_first_chunk::<9>()?;
    let (semicolon, after) = match end {
        [b';', b'\n', after @ ..] | [b';', b'\r', b'\n', after @ ..] => (9, after),
        _ if text == b"         " => return None,
        [b';', ..] => {
            let (comment, after) = split_after_semicolon(end)?;
            (!may_hold_puzzle(&bytes[..9 + comment.len()])).then_some((9, after))?
        }
        _ => (0, after_line_end(end)?),
    };
    let ([a, b, c, d, e, f, g, h], blanks) = eight_cells(*text.first_chunk()?)?;
    let (last, last_blank) = CELL_BYTES[usize::from(text[8])]?;
    let (cells, blanks) = ([a, b, c, d, e, f, g, h, last], blanks | last_blank);
    Some((Row { cells, blanks, semicolon, ..Row::blank(Style::Compact) }, after))
}

/// The value and the kind of blank of each byte that a plain row may hold.
static CELL_BYTES: [Option<(u8, BlankKinds)>; 256] = {
    let (mut table, mut digit) = ([None; 256], 1);
    table[b' ' as usize] = Some((0, BlankKinds::SPACE));
    table[b'.' as usize] = Some((0, BlankKinds::DOT));
    table[b'0' as usize] = Some((0, BlankKinds::ZERO));
    while digit <= 9 {
        table[(b'0' + digit) as usize] = Some((digit, BlankKinds::NONE));
        digit += 1;
    }
    table
};

/// Reads eight cells at once, as the bytes of a word. Digits are `0x30` to `0x39`, a space is
/// `0x20` and a dot `0x2e`.
#[inline(always)]
fn eight_cells(text: [u8; 8]) -> Option<([u8; 8], BlankKinds)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(text);
    let digits = (word >> 4) & EACH;
    let dots = (word >> 1) & EACH & !digits;
    let values = word & (digits * 0x0f);
    let rebuilt = (EACH * 0x20) | (digits * 0x10) | (dots * 0x0e) | values;
    let above_nine = (values + EACH * 6) & (EACH * 0x10);
    let clues = ((values + EACH * 0x0f) >> 4) & EACH;
    let blanks: BlankKinds = BlankKinds::SPACE.only_if(digits | dots != EACH)
        | BlankKinds::DOT.only_if(dots != 0)
        | BlankKinds::ZERO.only_if(digits != clues);
    ((rebuilt ^ word) | above_nine == 0).then_some((values.to_le_bytes(), blanks))
}

/// The bytes after a line that is a `;` comment, and needs no closer look.
#[inline(always)]
fn after_comment(bytes: &[u8]) -> Option<&[u8]> {
    let (line, after) = split_after_semicolon(bytes)?;
    (!may_hold_cells(line)).then_some(after)
}

/// Splits off a comment, with its `;`, from the bytes after its line. A second `;` would make it a
/// row of a sheet or of a joined file, so there must be none.
#[inline(always)]
fn split_after_semicolon(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = bytes.strip_prefix(b";")?;
    if let Some(after) = after_line_end(text) {
        return Some((b";", after));
    }
    let (comment, end) = bytes.split_at(1 + memchr::memchr3(b'\n', b'\r', b';', text)?);
    Some((comment, after_line_end(end)?))
}

#[inline(always)]
fn may_hold_cells(comment: &[u8]) -> bool {
    may_hold_puzzle(comment) || may_end_in_row(comment)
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
            let is_plain = slow.flaw.is_none() && !slow.blanks.overlaps(BlankKinds::RARE);
            let fast = row(&line).map(|(row, _)| (row.cells, row.blanks));
            assert_eq!(fast, is_plain.then_some((slow.cells, slow.blanks)), "{byte:#x} at {place}");
        }
    }
}
