//! Splitting a table's row into fields, as RFC 4180 says.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::{memchr, memchr_iter, memmem};

use crate::decode::{decode, plain_text};
use crate::limits::{LINE_BYTES, TABLE_ROW_LINES};
use crate::lines::split_line;

/// The fields of the latest row. It keeps its buffers and its parser from row to row.
#[derive(Default)]
pub(crate) struct RowFields {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
    ends: Vec<usize>,
    /// The parser and its delimiter. It is slow to build, so it waits for the first quote.
    parser: Option<(u8, Box<csv_core::Reader>)>,
}

impl RowFields {
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The length of all the fields together, or a little more.
    pub(crate) fn total_bytes(&self) -> usize {
        self.bytes.len()
    }

    /// The field in `column`, which is empty if the row is too short.
    #[inline]
    pub(crate) fn bytes(&self, column: usize) -> &[u8] {
        self.spans.get(column).map_or(&[], |span| &self.bytes[span.clone()])
    }

    pub(crate) fn text(&self, column: usize) -> Cow<'_, str> {
        decode(self.bytes(column))
    }

    pub(crate) fn is_utf8(&self) -> bool {
        self.bytes.is_ascii() || (0..self.len()).all(|it| str::from_utf8(self.bytes(it)).is_ok())
    }

    /// The lines inside quoted fields that have a `delimiter`, and so may have been meant for rows.
    /// Each comes with the number of line ends before it in the row.
    pub(crate) fn lines_like_rows(&self, delimiter: u8) -> Vec<(u64, Cow<'_, str>)> {
        let (mut found, mut line_ends) = (Vec::new(), 0);
        for mut rest in
            (0..self.len()).map(|it| self.bytes(it)).filter(|it| split_line(it).is_some())
        {
            loop {
                let (line, after) =
                    split_line(rest).map_or((rest, None), |(line, after)| (line, Some(after)));
                found.extend(line.contains(&delimiter).then(|| (line_ends, plain_text(line))));
                let Some(after) = after else { break };
                (rest, line_ends) = (after, line_ends + 1);
            }
        }
        found
    }

    /// Splits whole lines. Returns whether they end outside quotes.
    #[inline]
    pub(crate) fn split(&mut self, row: &[u8], delimiter: u8) -> bool {
        self.bytes.clear();
        self.spans.clear();
        if memchr(b'"', row).is_some() {
            return self.parse(row, delimiter);
        }
        self.bytes.extend_from_slice(row);
        let mut start = 0;
        for end in memchr_iter(delimiter, row).chain([row.len()]) {
            self.spans.push(start..end);
            start = end + 1;
        }
        true
    }

    fn parse(&mut self, row: &[u8], delimiter: u8) -> bool {
        self.parser.take_if(|(known, _)| *known != delimiter);
        let build = || (delimiter, Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        let (_, parser) = self.parser.get_or_insert_with(build);
        parser.reset();
        self.bytes.resize(row.len() + 2, 0);
        self.ends.resize(memchr_iter(delimiter, row).count() + 2, 0);
        let (mut written, mut fields) = (0, 0);
        // An empty input tells the parser that no more will come.
        let last_input = [row, b"\n", b""].into_iter().find(|input| {
            let (result, _, bytes, ends) =
                parser.read_record(input, &mut self.bytes[written..], &mut self.ends[fields..]);
            (written, fields) = (written + bytes, fields + ends);
            result == ReadRecordResult::Record
        });
        let ends = &self.ends[..fields];
        let starts = std::iter::once(&0).chain(ends);
        self.spans.extend(starts.zip(ends).map(|(&start, &end)| start..end));
        last_input.is_some_and(|input| !input.is_empty())
    }

    /// Splits the row that starts `input`, whose first line leaves a quote open. Returns the row
    /// and the bytes after it, or `None` if more input is needed.
    ///
    /// Unless the quote closes properly in a row of at most `columns` fields, it is a stray. The
    /// row is then its first line, so that no later row is swallowed.
    pub(crate) fn split_lines<'a>(
        &mut self,
        input: &'a [u8],
        delimiter: u8,
        columns: usize,
        at_end: bool,
    ) -> Option<(&'a [u8], &'a [u8])> {
        let next_line = |bytes: &'a [u8]| split_line(bytes).or(at_end.then_some((bytes, &[])));
        let (first, after_first) = next_line(input)?;
        let mut rest = after_first;
        for _ in 1..TABLE_ROW_LINES {
            let Some((line, after)) = next_line(rest) else {
                if input.len() > LINE_BYTES {
                    break;
                }
                return None;
            };
            let row = &input[..input.len() - rest.len() + line.len()];
            if row.len() > LINE_BYTES {
                break;
            }
            if line.contains(&b'"') {
                let is_closed = self.split(row, delimiter);
                if self.len() > columns || (is_closed && !self.are_lines_quoted(row)) {
                    break;
                } else if is_closed {
                    return Some((row, after));
                }
            }
            rest = after;
        }
        let unquoted: Vec<u8> = first.iter().copied().filter(|&byte| byte != b'"').collect();
        self.split(&unquoted, delimiter);
        Some((first, after_first))
    }

    /// Whether each field of several lines stands in `row` between quotes, with nothing after them.
    fn are_lines_quoted(&self, row: &[u8]) -> bool {
        let fields = (0..self.len()).map(|column| self.bytes(column));
        fields.filter(|field| split_line(field).is_some()).all(|field| {
            let parts: Vec<&[u8]> = field.split(|&byte| byte == b'"').collect();
            let quoted = [b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat();
            memmem::find(row, &quoted).is_some()
        })
    }
}
