//! The lines or rows of a source as they are written, for a caller that looks for no puzzles.

use std::io::{self, ErrorKind, Read};

use crate::decode::{BLOCK_SIZE, Blocks, Transcoder, decode};
use crate::json;
use crate::limits::LINE_BYTES;
use crate::lines::{BYTE_ORDER_MARK, line_ends, split_line};
use crate::table::{RowFields, delimiter};

/// A row of CSV or TSV, or a line of JSON Lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawRow {
    /// The line on which the row starts, counted from 1.
    pub line: u64,
    /// The text of each value. JSON's `null` is empty.
    pub values: Vec<String>,
    /// The name of each value, if the row is a JSON object. A table's header is a row of its own.
    pub keys: Option<Vec<String>>,
}

/// Reads a source with the decoding of [`Reader`](crate::Reader): gzip, byte order marks, UTF-16
/// and any line ends. Files may be joined.
pub struct RowReader<R> {
    blocks: Blocks<R>,
    transcoder: Transcoder,
    text: Vec<u8>,
    /// How much of `text` has been given out.
    taken: usize,
    /// The number of lines that have been given out.
    lines: u64,
    has_ended: bool,
    delimiter: u8,
    fields: RowFields,
}

impl<R: Read> RowReader<R> {
    /// A reader at the start of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self {
            blocks: Blocks::new(source, None),
            transcoder: Transcoder::default(),
            text: Vec::new(),
            taken: 0,
            lines: 0,
            has_ended: false,
            delimiter: b',',
            fields: RowFields::default(),
        }
    }

    /// The text that comes next, which stays unread: a block's worth, or all that is left.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn peek(&mut self) -> io::Result<&[u8]> {
        while !self.has_ended && self.rest().len() < BLOCK_SIZE {
            self.read_more()?;
        }
        Ok(self.rest())
    }

    /// The next line's number and its text.
    ///
    /// # Errors
    ///
    /// If the source fails, or the line is over the reader's limit.
    pub fn next_line(&mut self) -> io::Result<Option<(u64, String)>> {
        let Some(length) = self.await_line()? else { return Ok(None) };
        let text: String = decode(&self.rest()[..length]).into_owned();
        Ok(Some((self.take(length), text)))
    }

    /// The next row. Empty lines are passed over.
    ///
    /// # Errors
    ///
    /// As for [`next_line`](Self::next_line), or if a line starts as a JSON object and is none.
    pub fn next_row(&mut self) -> io::Result<Option<RawRow>> {
        while let Some(length) = self.await_line()? {
            let line: &[u8] = &self.rest()[..length];
            if line.trim_ascii().is_empty() {
                self.take(length);
            } else if json::starts_with_key(line) {
                let (keys, values) =
                    json::object_texts(line).ok_or_else(|| self.refuse("invalid JSON"))?;
                return Ok(Some(RawRow { line: self.take(length), values, keys: Some(keys) }));
            } else if let Some(length) = self.split_row(length) {
                let values = (0..self.fields.len()).map(|at| self.fields.text(at).into()).collect();
                return Ok(Some(RawRow { line: self.take(length), values, keys: None }));
            } else {
                self.read_more()?;
            }
        }
        Ok(None)
    }

    /// Splits the row whose first line has `length` bytes. Returns the length of the whole row, or
    /// `None` if a quoted field goes on past the text that has been read.
    fn split_row(&mut self, length: usize) -> Option<usize> {
        let rest: &[u8] = self.text.get(self.taken..)?;
        let line: &[u8] = &rest[..length];
        if self.lines == 0 || !line.contains(&self.delimiter) {
            self.delimiter = delimiter(line);
        }
        if self.fields.split(line, self.delimiter) {
            return Some(length);
        }
        let (row, _) = self.fields.split_lines(rest, self.delimiter, usize::MAX, self.has_ended)?;
        Some(row.len())
    }

    /// Reads until the next line is whole, and returns its length.
    fn await_line(&mut self) -> io::Result<Option<usize>> {
        loop {
            if self.rest().starts_with(BYTE_ORDER_MARK) {
                self.taken += BYTE_ORDER_MARK.len();
            }
            let rest: &[u8] = self.rest();
            match split_line(rest) {
                // A CR at the very end may be half of a CRLF.
                Some((line, after)) if !after.is_empty() || self.has_ended => {
                    return Ok(Some(line.len()));
                }
                None if self.has_ended => return Ok(Some(rest.len()).filter(|&it| it > 0)),
                None if rest.len() > LINE_BYTES => return Err(self.refuse("the line is too long")),
                _ => self.read_more()?,
            }
        }
    }

    /// Gives out `length` bytes and the line end after them. Returns the number of their first
    /// line.
    fn take(&mut self, length: usize) -> u64 {
        let (row, end) = self.rest().split_at(length);
        let after: usize = split_line(end).map_or(0, |(_, after)| after.len());
        let first: u64 = self.lines + 1;
        self.lines = first + line_ends(row).count() as u64;
        self.taken = self.text.len() - after;
        first
    }

    fn rest(&self) -> &[u8] {
        &self.text[self.taken..]
    }

    fn read_more(&mut self) -> io::Result<()> {
        let block: Option<Vec<u8>> = self.blocks.read(BLOCK_SIZE)?;
        self.has_ended = block.is_none();
        self.text.drain(..std::mem::take(&mut self.taken));
        self.text.extend(&*self.transcoder.convert(&block.unwrap_or_default(), self.has_ended));
        Ok(())
    }

    fn refuse(&self, cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, format!("line {}: {cause}", self.lines + 1))
    }
}
