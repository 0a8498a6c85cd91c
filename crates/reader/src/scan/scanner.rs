//! Deciding what kind of data comes next, and handing it to its parser.

use super::context::{AfterBlock, Context, State};
use super::groups::ScannedLines;
use crate::classify::{Line, Text, classify};
use crate::decode::{Opening, plain_text, sniff};
use crate::format::InputFormat;
use crate::json::{self, Document, Hits, Step};
use crate::limits::LINE_BYTES;
use crate::lines::{BYTE_ORDER_MARK, line_ends, split_line};
use crate::malformed::{Cause, Confidence};
use crate::table::{RowFields, TableRow, extend_header};

/// Each step takes bytes from the start of its `input`, and returns those after them. It returns
/// `None`, having taken nothing, if it needs more.
pub(super) struct Scanner {
    context: Context,
    after_block: AfterBlock,
    scanned: ScannedLines,
    fields: RowFields,
}

impl Scanner {
    pub(super) fn new(context: Context, after_block: AfterBlock) -> Self {
        Self {
            context,
            after_block,
            scanned: ScannedLines::default(),
            fields: RowFields::default(),
        }
    }

    /// Whether `fresh` bytes, which bring those unread to `total`, are worth another attempt.
    pub(super) fn can_advance(&self, fresh: &[u8], total: usize) -> bool {
        let awaits_line_end = !matches!(self.context.state, State::Opening | State::Json(_));
        !awaits_line_end || self.at_end() || total > LINE_BYTES || split_line(fresh).is_some()
    }

    /// Reads as far as it can, and returns the rest.
    pub(super) fn read<'a>(&mut self, mut input: &'a [u8]) -> &'a [u8] {
        while !input.is_empty()
            && let Some(rest) = self.step(input)
        {
            input = rest;
        }
        input
    }

    pub(super) fn finish(mut self) -> (ScannedLines, Context) {
        if matches!(&self.context.state, State::Json(document) if document.is_unfinished())
            && self.after_block == AfterBlock::End
        {
            self.scanned.add(Line::Damage(Cause::UnfinishedJson, Confidence::Faint));
        }
        (self.scanned, self.context)
    }

    fn may_have_tables(&self) -> bool {
        matches!(self.context.options.format, InputFormat::Auto | InputFormat::Csv)
    }

    fn at_end(&self) -> bool {
        self.after_block != AfterBlock::More
    }

    fn step<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        match self.context.state {
            State::Opening => self.open(input),
            State::Binary => Some(&[]),
            State::Lines => match self.take_plain(input) {
                rest if rest.len() < input.len() => Some(rest),
                _ => self.line(input),
            },
            State::TextLine => self.line(input),
            State::Json(_) => self.json(input),
            State::RestOfLine { is_json } => Some(split_line(input).map_or(&[], |(_, after)| {
                self.scanned.lines += 1;
                self.context.state = if is_json { State::BrokenJson } else { State::Lines };
                after
            })),
            State::BrokenJson => self.skip_broken_json(input),
        }
    }

    fn open<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        self.context.state = match sniff(input, self.at_end()) {
            Opening::TooShort => return None,
            Opening::Text => State::Lines,
            Opening::Binary(kind) => {
                self.scanned.add(Line::Damage(Cause::Binary(kind), Confidence::Faint));
                State::Binary
            }
        };
        Some(input)
    }

    fn take_plain<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let Context { options, tables, .. } = &self.context;
        let (format, keeps_fields) = (options.format, options.keeps_fields);
        if tables.has_candidate() {
            return rest;
        }
        let (scanned, is_text) = (&mut self.scanned, !tables.has_table());
        if matches!(format, InputFormat::Auto | InputFormat::Line) {
            rest = scanned.take_puzzles(rest);
            if is_text || (tables.is_of_pairs() && !keeps_fields) {
                rest = scanned.take_pairs(rest);
            }
        }
        if is_text
            && matches!(format, InputFormat::Auto | InputFormat::Numplace | InputFormat::Grid)
        {
            rest = scanned.take_comments(rest);
            rest = scanned.take_packed_rows(rest);
            rest = scanned.take_grids(rest);
            rest = scanned.take_rows(rest);
        }
        rest
    }

    fn line<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
        let whole =
            split_line(input).or((self.after_block == AfterBlock::End).then_some((input, &[])));
        let line = whole.map_or(input, |(line, _)| line);
        let may_be_json =
            matches!(self.context.options.format, InputFormat::Auto | InputFormat::Jsonl)
                && self.context.state == State::Lines
                && json::may_start(line);
        let Some((line, after)) = whole.filter(|_| line.len() <= LINE_BYTES) else {
            return match (line.len() > LINE_BYTES, may_be_json) {
                (true, false) => Some(self.long_line(input)),
                (is_long, true) if is_long || self.at_end() => Some(self.start_json(input)),
                _ => None,
            };
        };
        if self.context.tables.may_start_row(line) && !(may_be_json && json::starts_with_key(line))
        {
            let (tables, at_end) = (&self.context.tables, self.at_end());
            let (row, after_row) = tables.split((line, after), input, at_end, &mut self.fields)?;
            if self.table_row(row, row.len() > line.len(), input.len()) {
                return Some(after_row);
            }
        }
        if may_be_json {
            match json::read_line(line, self.context.options.keeps_fields) {
                None => return Some(self.start_json(input)),
                Some(hits) if hits.is_empty() => {}
                Some(hits) => {
                    self.put_hits(hits);
                    self.scanned.lines += 1;
                    return Some(after);
                }
            }
        }
        let (text, after) = match self.may_have_tables() {
            true => extend_header((line, after), input, self.at_end(), &mut self.fields)?,
            false => (line, after),
        };
        self.text_line(text);
        self.scanned.lines += line_ends(&text[line.len()..]).count() as u64;
        Some(after)
    }

    fn text_line(&mut self, line: &[u8]) {
        let text = plain_text(line);
        let mut content = classify(&text, self.context.options.format);
        if self.may_have_tables() {
            content = self.context.tables.consider(line, &text, content, &mut self.fields);
        }
        self.scanned.add_text(line, &text, content);
        self.context.state = State::Lines;
    }

    /// Reads the `row` that has been split, with so many bytes `left`. Returns whether it is one.
    fn table_row(&mut self, row: &[u8], has_lines: bool, left: usize) -> bool {
        let Context { tables, options, .. } = &mut self.context;
        let is_first = tables.has_candidate();
        let content = tables.read(row, &self.fields, options.keeps_fields);
        if is_first && !matches!(content, TableRow::Foreign) {
            self.scanned.put(0, Line::Text(Text::Header));
        }
        match content {
            TableRow::Foreign => return false,
            TableRow::Record(record) => self.scanned.put_record(0, record, left / (row.len() + 1)),
            TableRow::Other(line) => self.scanned.put(0, line),
        }
        self.scanned.lines += 1 + if has_lines { line_ends(row).count() as u64 } else { 0 };
        self.context.state = State::Lines;
        true
    }

    fn long_line<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        self.scanned.put_long_line(input, self.context.options.format);
        self.context.state = State::RestOfLine { is_json: false };
        input
    }

    fn start_json<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        self.context.tables.drop_candidate();
        self.context.state = State::Json(Document::default());
        input.trim_ascii_start()
    }

    fn json<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let at_end = self.at_end();
        let State::Json(document) = &mut self.context.state else { return None };
        match document.step(input, at_end, self.context.options.keeps_fields) {
            Step::NeedMore => return None,
            Step::Read(length, hits) => {
                self.put_hits(hits);
                self.scanned.lines += line_ends(&input[..length]).count() as u64;
                return Some(&input[length..]);
            }
            Step::Text if matches!(input[0], b'\n' | b'\r') => {
                self.context.state = State::RestOfLine { is_json: false };
            }
            Step::Text => self.context.state = State::TextLine,
            Step::Broken(cause, confidence) => {
                if (cause, self.after_block) != (Cause::UnfinishedJson, AfterBlock::Failure) {
                    self.scanned.put(0, Line::Damage(cause, confidence));
                }
                self.context.state = State::RestOfLine { is_json: true };
            }
        }
        Some(input)
    }

    /// Passes over a line that plainly continues a broken value, unless an object starts on it.
    fn skip_broken_json<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let line = split_line(input).map(|(line, _)| line);
        let line = line.or((self.at_end() || input.len() > LINE_BYTES).then_some(input))?;
        let continues = matches!(line, [b' ' | b'\t' | b'"' | b']' | b'}', ..])
            && !line.trim_ascii_start().starts_with(b"{");
        self.context.state =
            if continues { State::RestOfLine { is_json: true } } else { State::Lines };
        Some(input)
    }

    fn put_hits(&mut self, hits: Hits) {
        self.context.tables.drop_candidate();
        for (below, hit) in hits {
            match hit {
                Ok(record) => self.scanned.put_record(below, record, 0),
                Err((cause, confidence)) => {
                    self.scanned.put(below, Line::Damage(cause, confidence))
                }
            }
        }
    }
}
