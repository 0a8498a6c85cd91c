//! CSV and TSV under a header.
//!
//! A table holds from its header to the next one. Files of other kinds may be joined on after it,
//! so a line that is plainly none of its rows is left to the rules for text.

mod header;
mod row;
mod split;

use std::sync::Arc;

use numplace_core::notation::CELLS;

use super::classify::{self, Line, Text, has_long_word};
use super::decode::plain_text;
use super::malformed::{Cause, Confidence};
use super::record::Record;
use super::value::Content;
use header::Header;
pub(super) use header::delimiter;
use row::{Table, long_fields};
pub(super) use split::RowFields;

/// What the lines so far have shown of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tables {
    table: Option<Arc<Table>>,
    /// The last line with content, if only the next can tell whether it is a header or a title.
    candidate: Option<Header>,
}

/// What some lines under a header are.
pub(super) enum TableRow {
    Record(Record),
    /// Damage, a comment, or puzzles that the columns do not account for.
    Other(Line),
    /// The first line is no row.
    Foreign,
}

impl Tables {
    pub(super) fn has_candidate(&self) -> bool {
        self.candidate.is_some()
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Whether each row is a puzzle, a comma and an answer.
    pub(super) fn is_of_pairs(&self) -> bool {
        self.header().is_some_and(|Header { delimiter, names, puzzle, answer, .. }| {
            (*delimiter, names.len(), puzzle, answer) == (b',', 2, &Some(0..1), &Some(1..2))
        })
    }

    /// Takes note of a `line` that was no row. Returns what it is, now that it may be a header.
    pub(super) fn consider(
        &mut self,
        line: &[u8],
        text: &str,
        content: Line,
        fields: &mut RowFields,
    ) -> Line {
        let is_words = || !text.contains(|c: char| c.is_ascii_digit() || ". ".contains(c));
        // A header may start as a comment does: with a column `#`, or with one that has no name.
        let has_index = matches!(line, [b'#', b',' | b'\t', ..])
            || (line.starts_with(b";") && line[1..].contains(&b';') && !text.contains("; "));
        let (may_be_header, needs_name) = match &content {
            Line::Comment if is_commented_list(line) => (true, true),
            Line::Empty | Line::Comment | Line::Border if !has_index => return content,
            Line::Comment | Line::Text(_) => (true, false),
            Line::Row(row) => (row.flaw.is_some(), !is_words()),
            Line::Damage(..) => (true, true),
            _ => (false, true),
        };
        self.candidate = may_be_header.then(|| Header::new(line, text, fields)).flatten();
        self.candidate.take_if(|header| needs_name && !header.names_a_puzzle());
        if let Some(header) = self.candidate.take_if(|header| header.is_sure()) {
            self.table = Some(Arc::new(Table::new(header)));
            return Line::Text(Text::Header);
        }
        match (&self.candidate, &content) {
            // One word may be the id of a row that has lost the rest. Other prose is no row.
            (None, Line::Text(Text::Prose)) if self.table.is_some() && !is_one_word(text) => {
                Line::Text(Text::Heading)
            }
            (None, _) | (Some(_), Line::Comment | Line::Border) => content,
            (Some(header), Line::Text(_)) if !header.names_a_puzzle() => content,
            (Some(_), _) => Line::Text(Text::Heading),
        }
    }

    /// The line after the candidate is no row of it.
    pub(super) fn drop_candidate(&mut self) {
        self.candidate = None;
    }

    fn header(&self) -> Option<&Header> {
        self.candidate.as_ref().or(self.table.as_ref().map(|table| &table.header))
    }

    /// Whether `line` is worth [`read`](Self::read)ing.
    #[inline]
    pub(super) fn may_start_row(&self, line: &[u8]) -> bool {
        self.header().is_some_and(|header| header.could_head(line))
    }

    /// Splits the row that starts with `line`, the first of `input`, into `fields`. Returns the
    /// row's bytes and those after it, or `None` if more input is needed.
    #[inline]
    pub(super) fn split<'a>(
        &self,
        (line, after): (&'a [u8], &'a [u8]),
        input: &'a [u8],
        at_end: bool,
        fields: &mut RowFields,
    ) -> Option<(&'a [u8], &'a [u8])> {
        match self.header() {
            Some(header) if !fields.split(line, header.delimiter) => {
                fields.split_lines(input, header.delimiter, header.names.len(), at_end)
            }
            _ => Some((line, after)),
        }
    }

    /// Reads the `row` that was split into `fields`.
    #[inline]
    pub(super) fn read(&mut self, row: &[u8], fields: &RowFields, keeps_fields: bool) -> TableRow {
        if self.header().is_some_and(|header| is_comment(header, row, fields)) {
            return TableRow::Foreign;
        }
        let Some(candidate) = self.candidate.take() else {
            let read = |table: &Arc<Table>| read(table, row, fields, keeps_fields);
            return self.table.as_ref().map_or(TableRow::Foreign, read);
        };
        let Some(table) = candidate.confirm(fields).map(Table::new) else {
            return TableRow::Foreign;
        };
        let first = read(&table, row, fields, keeps_fields);
        if !matches!(first, TableRow::Foreign) {
            self.table = Some(Arc::new(table));
        }
        first
    }
}

fn is_one_word(text: &str) -> bool {
    text.contains(char::is_alphanumeric) && !text.trim().contains(' ')
}

/// Whether `line` is a comment that could be a header, such as `# id,puzzle`.
pub(super) fn is_commented_list(line: &[u8]) -> bool {
    line.starts_with(b"# ")
        && memchr::memchr2_iter(b',', b'\t', line).any(|at| line.get(at + 1) != Some(&b' '))
}

/// The header and the bytes after it, if `line`, the first of `input`, starts one that has a line
/// end in a name. Otherwise `line` and the bytes `after` it, or `None` if more input is needed.
pub(super) fn extend_header<'a>(
    (line, after): (&'a [u8], &'a [u8]),
    input: &'a [u8],
    at_end: bool,
    fields: &mut RowFields,
) -> Option<(&'a [u8], &'a [u8])> {
    let has_odd_quote = memchr::memchr_iter(b'"', line).count() % 2 == 1;
    let starts_as_name = matches!(line, [b'"' | b',' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..]);
    if !has_odd_quote || !starts_as_name || fields.split(line, delimiter(line)) {
        return Some((line, after));
    }
    let (row, rest) = fields.split_lines(input, delimiter(line), 4 * CELLS, at_end)?;
    let header = Header::new(row, &plain_text(row), fields);
    Some(if header.is_some_and(|it| it.names_a_puzzle()) { (row, rest) } else { (line, after) })
}

/// A line that starts as a comment is one if it is short of fields, or a row that is switched off.
#[inline]
fn is_comment(header: &Header, row: &[u8], fields: &RowFields) -> bool {
    let starts_with_puzzle = || {
        let is_first = header.puzzle.as_ref().is_some_and(|columns| columns.start == 0);
        is_first && has_long_word(&fields.text(0))
    };
    matches!(row.trim_ascii_start(), [b'#' | b';', ..] | [b'/', b'/', ..])
        && (fields.len() < header.names.len() || starts_with_puzzle())
}

#[inline]
fn read(table: &Table, row: &[u8], fields: &RowFields, keeps_fields: bool) -> TableRow {
    let columns = table.header.names.len();
    // A second row on the line comes from a file that `cat` joined on.
    let is_puzzle = |&column: &usize| Content::of(&fields.text(column)).is_puzzle();
    if fields.len() > columns && long_fields(fields).filter(is_puzzle).count() > 1 {
        return TableRow::Foreign;
    }
    let content = match table.record(fields, keeps_fields) {
        Ok(_) if columns >= CELLS && fields.len() > columns + 1 => {
            Content::Damage(Cause::Cells(CELLS + fields.len() - columns), Confidence::Clear)
        }
        Ok(record) => return TableRow::Record(record),
        Err(content) => content,
    };
    refuse(&table.header, row, fields, content)
}

/// Judges a row with no puzzle where one should be, but this `content`.
#[cold]
fn refuse(header: &Header, row: &[u8], fields: &RowFields, content: Content) -> TableRow {
    let text = plain_text(row);
    if (0..fields.len()).all(|column| fields.bytes(column).trim_ascii().is_empty())
        && fields.len() > 1
    {
        // Spreadsheets write their empty rows. Nine fields may be a blank row of a sheet joined on.
        return if fields.len() == 9 { TableRow::Foreign } else { TableRow::Other(Line::Comment) };
    }
    let is_alike = fields.len() == header.names.len();
    let as_text = || classify::any_row(&text).or_else(|| classify::one_line(&text));
    let is_other_layout = |line: Line| match line {
        Line::Row(row) => row.flaw.is_none(),
        line => {
            !is_alike && (line.has_open_puzzle() || matches!(line, Line::Comment | Line::Border))
        }
    };
    let is_next_header = || {
        let in_place = header.puzzle.as_ref().map(|columns| fields.bytes(columns.start));
        (!is_alike || in_place.is_some_and(|name| !name.is_empty()))
            && Header::new(row, &text, &mut RowFields::default())
                .is_some_and(|next| next.names_a_puzzle())
    };
    if !text.contains(['\n', '\r']) && (as_text().is_some_and(is_other_layout) || is_next_header())
    {
        return TableRow::Foreign;
    }
    TableRow::Other(match content {
        Content::Damage(Cause::Scientific, _) => Line::Damage(Cause::Scientific, Confidence::Clear),
        Content::Damage(cause, confidence) => Line::Damage(cause, confidence),
        _ => Line::Damage(Cause::EmptyColumn, Confidence::clear_if(classify::has_grid(&text))),
    })
}
