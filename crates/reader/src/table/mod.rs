//! CSV and TSV under a header.
//!
//! A table holds from its header to the next one. Files of other kinds may be joined on after it,
//! so a line that is plainly none of its rows is left to the rules for text.

mod fields;
mod header;
mod judge;
mod row;
mod split;

use std::sync::Arc;

use numplace_core::notation::CELLS;

use super::classify::{Line, Text};
use super::decode::plain_text;
use super::options::ReadOptions;
use super::record::Record;
use header::Header;
pub(super) use header::delimiter;
use judge::is_comment;
pub(super) use row::PlainRow;
use row::Table;
pub(super) use split::RowFields;

/// The most columns in a header of several lines: a puzzle's cells, an answer's, and as many more.
const MOST_COLUMNS: usize = 4 * CELLS;

/// What the lines so far have shown of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tables {
    table: Option<Arc<Table>>,
    /// The last line with content, if it may be a header or a title. The next line will tell.
    candidate: Option<Header>,
}

/// What some lines under a header are.
#[allow(clippy::large_enum_variant, reason = "the large variant is by far the most common")]
pub(super) enum TableRow {
    Record(Record),
    /// Damage, a comment, or puzzles that the columns do not account for.
    Other(Line),
    /// The line does not belong to the table, and goes on to the rules for JSON and text.
    NotInTable,
}

impl Tables {
    pub(super) fn has_candidate(&self) -> bool {
        self.candidate.is_some()
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Whether a table has begun, and the last line could be no header of another.
    pub(super) fn is_in_rows(&self) -> bool {
        self.has_table() && !self.has_candidate()
    }

    /// Whether each row is a puzzle, a comma and an answer.
    pub(super) fn is_of_pairs(&self) -> bool {
        self.header().is_some_and(|Header { delimiter, names, puzzle, answer, lacks, .. }| {
            lacks.is_none()
                && (*delimiter, names.len(), puzzle, answer) == (b',', 2, &Some(0..1), &Some(1..2))
        })
    }

    /// Checks whether a `line` of text, classified as `content`, is or may be a header. Returns the
    /// revised classification.
    pub(super) fn check_for_header(
        &mut self,
        line: &[u8],
        text: &str,
        content: Line,
        fields: &mut RowFields,
        options: &ReadOptions,
    ) -> Line {
        let is_words = || !text.contains(|c: char| c.is_ascii_digit() || ". ".contains(c));
        // A header may start as a comment does: with a column `#`, or with one that has no name.
        let has_index = matches!(line, [b'#', b',' | b'\t', ..])
            || (line.starts_with(b";") && line[1..].contains(&b';') && !text.contains("; "));
        // A line that also reads as a comment, a row or damage must name a puzzle's column.
        let (may_be_header, needs_name) = match &content {
            Line::Comment if is_commented_list(line) => (true, true),
            Line::Empty | Line::Comment | Line::Border if !has_index => return content,
            Line::Comment | Line::Text(_) => (true, false),
            Line::Row(row) => (row.flaw.is_some(), !is_words()),
            Line::Damage(..) => (true, true),
            _ => (false, true),
        };
        self.candidate = may_be_header.then(|| Header::new(line, text, fields, options)).flatten();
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

    /// Forgets the candidate header, since the line after it is no row of a table.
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

    /// The delimiter of the table, or of the candidate.
    pub(super) fn delimiter(&self) -> Option<u8> {
        self.header().map(|header| header.delimiter)
    }

    /// As [`read`](Self::read), if the table is under way and the `row` is a plain one.
    #[inline]
    pub(super) fn read_plain(
        &self,
        row: &[u8],
        fields: &RowFields,
        options: &ReadOptions,
    ) -> Option<PlainRow> {
        let table: &Table = self.table.as_deref().filter(|it| it.numeric_columns.is_some())?;
        if self.has_candidate() || is_comment(&table.header, row, fields, options.sizes) {
            return None;
        }
        table.plain_row(fields, options)
    }

    /// Reads the `row` that was split into `fields`.
    #[inline]
    pub(super) fn read(
        &mut self,
        row: &[u8],
        fields: &RowFields,
        options: &ReadOptions,
    ) -> TableRow {
        if self.header().is_some_and(|header| is_comment(header, row, fields, options.sizes)) {
            return TableRow::NotInTable;
        }
        let header: Option<Header> = match (self.candidate.take(), &self.table) {
            (None, Some(table)) if table.numeric_columns.is_some() => {
                return table.read(row, fields, options);
            }
            (None, table) => table.as_ref().map(|table| table.header.clone()),
            (Some(candidate), _) => candidate.confirm(fields, options.sizes),
        };
        let Some(header) = header else { return TableRow::NotInTable };
        let table = Table::starting_with(header, fields, options.sizes);
        let first: TableRow = table.read(row, fields, options);
        if !matches!(first, TableRow::NotInTable) {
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
    options: &ReadOptions,
) -> Option<(&'a [u8], &'a [u8])> {
    let has_odd_quote = memchr::memchr_iter(b'"', line).count() % 2 == 1;
    let starts_as_name = matches!(line, [b'"' | b',' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..]);
    if !has_odd_quote || !starts_as_name || fields.split(line, delimiter(line)) {
        return Some((line, after));
    }
    let (row, rest) = fields.split_lines(input, delimiter(line), MOST_COLUMNS, at_end)?;
    let header = Header::new(row, &plain_text(row), fields, options);
    Some(if header.is_some_and(|it| it.names_a_puzzle()) { (row, rest) } else { (line, after) })
}
