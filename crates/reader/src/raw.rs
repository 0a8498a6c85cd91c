//! The lines or rows of a source as they are written, for a caller that looks for no puzzles.

use std::io::{self, ErrorKind, Read};

use crate::cells::{count_lines, split_line};
use crate::chunks::CHUNK_BYTES;
use crate::fields::Value;
use crate::input::{self, Decoded};
use crate::json::{Members, value_of, without_nan};
use crate::message::LINE_BYTES;
use crate::table::{self, Splitter};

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

/// Reads a source with the decoding of [`Reader`](crate::Reader): gzip, byte order marks and any
/// line ends. Files may be joined.
pub struct RowReader<R> {
    source: Decoded<R>,
    text: Vec<u8>,
    /// How much of `text` has been given out, and the number of the next line.
    taken: usize,
    line: u64,
    has_ended: bool,
    delimiter: Option<u8>,
    splitter: Splitter,
}

impl<R: Read> RowReader<R> {
    /// A reader at the start of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        let (source, splitter) = (input::decode(source, None), Splitter::default());
        Self {
            source,
            text: Vec::new(),
            taken: 0,
            line: 1,
            has_ended: false,
            delimiter: None,
            splitter,
        }
    }

    /// The text that comes next, which stays unread: 64 KiB or more, or all that is left.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn peek(&mut self) -> io::Result<&[u8]> {
        while !self.has_ended && self.text.len() - self.taken < CHUNK_BYTES {
            self.read_more()?;
        }
        Ok(&self.text[self.taken..])
    }

    /// The next line's number and its text.
    ///
    /// # Errors
    ///
    /// If the source fails, or the line is over the reader's limit.
    pub fn next_line(&mut self) -> io::Result<Option<(u64, String)>> {
        self.take(|text, is_all| {
            let (line, rest) = split_line(text).or(is_all.then_some((text, &[])))?;
            Some((line.len(), text.len() - rest.len()))
        })
    }

    /// The next row. Empty lines are passed over.
    ///
    /// # Errors
    ///
    /// As for [`next_line`](Self::next_line), or if a line starts as a JSON object and is none.
    pub fn next_row(&mut self) -> io::Result<Option<RawRow>> {
        let row_end =
            |text: &[u8], is_all: bool| table::row_end(text, is_all).map(|it| (it.length, it.next));
        loop {
            let is_json: bool = self
                .peek()?
                .strip_prefix("\u{feff}".as_bytes())
                .is_some_and(|it| it.starts_with(b"{\""))
                || self.peek()?.starts_with(b"{\"");
            let Some((line, text)) = if is_json { self.next_line() } else { self.take(row_end) }?
            else {
                return Ok(None);
            };
            if is_json {
                let text: String = without_nan(&text);
                let Members(members) =
                    serde_json::from_str(&text).map_err(|_| refusal(line, "invalid JSON"))?;
                let value = |raw: &str| {
                    if raw == "null" { String::new() } else { value_of(raw).text.into() }
                };
                let (keys, values) =
                    members.into_iter().map(|(key, raw)| (key.into(), value(raw.get()))).unzip();
                return Ok(Some(RawRow { line, values, keys: Some(keys) }));
            }
            if !text.trim().is_empty() {
                self.delimiter.take_if(|it| !text.as_bytes().contains(it));
                let delimiter: u8 = *self.delimiter.get_or_insert_with(|| table::delimiter(&text));
                let mut values: Vec<Value<'_>> = Vec::new();
                self.splitter.split(&text, delimiter, text.contains('"'), &mut values);
                let values: Vec<String> =
                    values.into_iter().map(|value| value.text.into()).collect();
                return Ok(Some(RawRow { line, values, keys: None }));
            }
        }
    }

    /// Gives out the text up to the `end`, which is its length without its line end and with it.
    fn take(
        &mut self,
        end: impl Fn(&[u8], bool) -> Option<(usize, usize)>,
    ) -> io::Result<Option<(u64, String)>> {
        loop {
            let rest: &[u8] = &self.text[self.taken..];
            // A CR at the very end may be half of a CRLF.
            match end(rest, self.has_ended).filter(|&(_, next)| next < rest.len() || self.has_ended)
            {
                _ if rest.is_empty() && self.has_ended => return Ok(None),
                Some((length, next)) => {
                    let text: String = String::from_utf8_lossy(&rest[..length])
                        .trim_start_matches('\u{feff}')
                        .into();
                    let line: u64 = self.line;
                    (self.line, self.taken) =
                        (line + count_lines(&rest[..next]), self.taken + next);
                    return Ok(Some((line, text)));
                }
                None if rest.len() > 2 * LINE_BYTES => {
                    return Err(refusal(self.line, "the line is too long"));
                }
                None => self.read_more()?,
            }
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.taken));
        let wanted: usize = self.text.len().max(4 * CHUNK_BYTES);
        self.has_ended =
            self.source.by_ref().take(wanted as u64).read_to_end(&mut self.text)? < wanted;
        Ok(())
    }
}

fn refusal(line: u64, cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("line {line}: {cause}"))
}
