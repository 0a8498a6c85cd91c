//! Values in the notation of a table.
//!
//! A row must cost far less than the quarter of a microsecond in which a puzzle is solved. So only
//! text from users goes through the `csv` and `serde_json` crates, and a source's name only once.

use std::fmt::Display;

use numplace::{Board, Puzzle, Regions, Size};

use super::dialect::{Blank, Dialect};
use super::text;
use crate::report::cells;
use crate::sources::SourceName;

/// Excel refuses a formula with a longer string. Longer boards have letters or dots, and stay text.
const LONGEST_EXCEL_STRING: usize = 255;

/// A column's name, and the same as it stands before a value in JSON.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    name: String,
    json: Vec<u8>,
}

impl Key {
    pub(crate) fn new(name: &str) -> Self {
        let mut json: Vec<u8> = Vec::new();
        text::json_string(name, &mut json);
        json.push(b':');
        Self { name: name.to_owned(), json }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

/// Appends rows: for each field [`next`](Self::next) and one value, then [`end_row`](Self::end_row).
pub(crate) struct FieldWriter<'a> {
    dialect: Dialect,
    delimiter: u8,
    blank: Blank,
    out: &'a mut Vec<u8>,
    is_in_row: bool,
    /// The address of the last source's name, and the name as it was written.
    last_source: (*const SourceName, Vec<u8>),
}

impl<'a> FieldWriter<'a> {
    pub(crate) fn new(dialect: Dialect, blank: Blank, out: &'a mut Vec<u8>) -> Self {
        let (delimiter, last_source) = (dialect.delimiter(), (std::ptr::null(), Vec::new()));
        Self { dialect, delimiter, blank, out, is_in_row: false, last_source }
    }

    #[inline(always)]
    fn is_json(&self) -> bool {
        self.dialect == Dialect::JsonLines
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, key: &Key) -> &mut Self {
        let follows_another = std::mem::replace(&mut self.is_in_row, true);
        if self.is_json() {
            self.out.push(if follows_another { b',' } else { b'{' });
            self.out.extend_from_slice(&key.json);
        } else if follows_another {
            self.out.push(self.delimiter);
        }
        self
    }

    #[inline]
    pub(crate) fn end_row(&mut self) {
        // A row of one empty field needs quotes, since readers skip an empty line.
        if self.out.last().is_none_or(|&last| last == b'\n') {
            self.out.extend_from_slice(b"\"\"");
        }
        self.out.extend_from_slice(match self.dialect {
            Dialect::Csv | Dialect::Excel => b"\r\n",
            Dialect::Tsv => b"\n",
            Dialect::JsonLines => b"}\n",
        });
        self.is_in_row = false;
    }

    #[inline(always)]
    pub(crate) fn absent(&mut self) {
        if self.is_json() {
            self.out.extend_from_slice(b"null");
        }
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: Option<u64>) {
        let Some(number) = number else { return self.absent() };
        match number {
            // A copy of unknown length costs more than the digits of a small number.
            ..10 => self.out.push(b'0' + number as u8),
            10..100 => self.out.extend([number / 10, number % 10].map(|it| b'0' + it as u8)),
            _ => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// Something that displays as a decimal number.
    pub(crate) fn decimal(&mut self, number: Option<impl Display>) {
        let Some(number) = number else { return self.absent() };
        append!(self.out, "{number}");
    }

    pub(crate) fn flag(&mut self, flag: Option<bool>) {
        let Some(flag) = flag else { return self.absent() };
        self.out.extend_from_slice(if flag { b"true" } else { b"false" });
    }

    /// One of our own words, which need no escaping.
    #[inline(always)]
    pub(crate) fn word(&mut self, word: Option<&str>) {
        let Some(word) = word else { return self.absent() };
        self.plain(|out| out.extend_from_slice(word.as_bytes()));
    }

    #[inline(always)]
    fn plain(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.is_json() {
            self.out.push(b'"');
        }
        write(self.out);
        if self.is_json() {
            self.out.push(b'"');
        }
    }

    /// Digits and dots, which a spreadsheet would round or strip of their zeros.
    #[inline(always)]
    fn digits(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.dialect == Dialect::Excel {
            self.out.extend_from_slice(br#""="""#);
        }
        self.plain(write);
        if self.dialect == Dialect::Excel {
            self.out.extend_from_slice(br#"""""#);
        }
    }

    /// Cells, as `write` appends them.
    #[inline(always)]
    fn cells(&mut self, length: usize, write: impl FnOnce(u8, &mut Vec<u8>)) {
        let blank: u8 = self.blank.mark();
        match length <= LONGEST_EXCEL_STRING {
            true => self.digits(|out| write(blank, out)),
            false => self.plain(|out| write(blank, out)),
        }
    }

    #[inline(always)]
    pub(crate) fn board(&mut self, board: Option<&Board>) {
        let Some(board) = board else { return self.absent() };
        self.cells(board.size().cells(), |blank, out| cells::write_board(board, blank, out));
    }

    #[inline(always)]
    pub(crate) fn puzzle(&mut self, puzzle: Option<&Puzzle>) {
        let Some(puzzle) = puzzle else { return self.absent() };
        let size: Size = puzzle.size();
        let length: usize = size.cells() * if puzzle.marks().is_some() { size.side() } else { 1 };
        self.cells(length, |blank, out| cells::write_puzzle(puzzle, blank, out));
    }

    pub(crate) fn regions(&mut self, regions: Option<&Regions>) {
        let Some(regions) = regions else { return self.absent() };
        self.cells(regions.size().cells(), |_, out| append!(out, "{regions}"));
    }

    /// Text from users, written so that no spreadsheet takes it for a formula or a number.
    pub(crate) fn text(&mut self, text: Option<&str>) {
        let Some(text) = text else { return self.absent() };
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.digits(|out| out.extend_from_slice(text.as_bytes()));
        } else if self.is_json() {
            text::json_string(text, self.out);
        } else {
            text::delimited(&text::defuse(text), self.delimiter, self.out);
        }
    }

    /// As [`text`](Self::text), with escapes for the control characters that a terminal would act on.
    pub(crate) fn printable_text(&mut self, text: Option<&str>) {
        match text.filter(|_| !self.is_json()) {
            Some(text) => self.text(Some(&text::escape(text, |it| it.is_ascii_whitespace()))),
            None => self.text(text),
        }
    }

    /// A JSON value as it was written.
    pub(crate) fn json(&mut self, value: &str) {
        if self.is_json() { text::json(value, self.out) } else { self.text(Some(value)) }
    }

    /// A source's name, which is escaped only when it differs from the last one. Names are borrowed
    /// for as long as this writer lives, so comparing addresses is enough.
    #[inline(always)]
    pub(crate) fn source(&mut self, source: Option<&'a SourceName>) {
        let Some(source) = source else { return self.absent() };
        if !std::ptr::eq(self.last_source.0, source) {
            self.remember(source);
        }
        self.out.extend_from_slice(&self.last_source.1);
    }

    fn remember(&mut self, source: &SourceName) {
        let (address, written) = &mut self.last_source;
        *address = source;
        written.clear();
        match self.dialect {
            Dialect::JsonLines => text::json_string(source.unescaped(), written),
            _ => text::delimited(&text::source_cell(source), self.delimiter, written),
        }
    }
}
