//! Deciding what kind of data comes next, and handing it to its parser.

use super::context::{AfterBlock, Context, ScanState};
use super::groups::ScannedLines;
use crate::classify::{Line, Text, classify};
use crate::decode::{Opening, plain_text, sniff};
use crate::draft::Draft;
use crate::format::InputFormat;
use crate::json;
use crate::limits::{LINE_BYTES, TABLE_COLUMNS};
use crate::lines::{BYTE_ORDER_MARK, line_ends, split_line};
use crate::malformed::{Cause, Confidence};
use crate::passed_over::{PassedOver, PassedText};
use crate::record::Record;
use crate::regions::as_map;
use crate::sized::SizedPart;
use crate::table::{PlainRow, RowFields, TableRow, delimiter, extend_header};
use crate::walls::{self, Drawing};

/// Each step takes bytes from the start of its `input`, and returns those after them. It returns
/// `None`, having taken nothing, if it needs more.
pub(super) struct Scanner {
    pub(super) context: Context,
    pub(super) after_block: AfterBlock,
    pub(super) scanned: ScannedLines,
    /// At other sizes than 9×9, what has been scanned up to the last line of text.
    pub(super) parts: Vec<SizedPart>,
    pub(super) fields: RowFields,
}

impl Scanner {
    pub(super) fn new(context: Context, after_block: AfterBlock) -> Self {
        let passed_over = PassedOver::new(context.options.sizes);
        Self {
            context,
            after_block,
            scanned: ScannedLines { passed_over, ..ScannedLines::default() },
            parts: Vec::new(),
            fields: RowFields::default(),
        }
    }

    /// Whether to scan the `unread` bytes again, now that `fresh` ones have been added to them.
    /// Scanning a long line again for every block would take quadratic time.
    pub(super) fn can_advance(&self, fresh: &[u8], unread: &[u8]) -> bool {
        let awaits_line_end =
            !matches!(self.context.state, ScanState::Opening | ScanState::Json(_));
        let is_large_json =
            self.context.state == ScanState::Lines && self.starts_large_json(unread);
        !awaits_line_end
            || is_large_json
            || self.at_end()
            || unread.len() > LINE_BYTES
            || split_line(fresh).is_some()
    }

    /// Reads as far as it can, and returns the rest.
    pub(super) fn read<'a>(&mut self, mut input: &'a [u8]) -> &'a [u8] {
        while self.clear_backlog()
            && !input.is_empty()
            && let Some(rest) = self.step(input)
        {
            input = rest;
        }
        input
    }

    pub(super) fn finish(mut self) -> (ScannedLines, Vec<SizedPart>, Context) {
        if matches!(&self.context.state, ScanState::Json(document) if document.is_in_list())
            && self.after_block == AfterBlock::End
        {
            self.scanned.add(Line::Damage(Cause::UnfinishedJson, Confidence::Low));
        }
        (self.scanned, self.parts, self.context)
    }

    pub(super) fn may_have_tables(&self) -> bool {
        matches!(self.context.options.format, InputFormat::Auto | InputFormat::Csv)
    }

    pub(super) fn at_end(&self) -> bool {
        self.after_block != AfterBlock::More
    }

    fn step<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        match self.context.state {
            ScanState::Opening => self.open(input),
            ScanState::Binary => Some(&[]),
            ScanState::Lines => match self.take_plain(input) {
                rest if rest.len() < input.len() => Some(rest),
                _ => self.line(input),
            },
            ScanState::TextLine => self.line(input),
            ScanState::Json(_) => self.json(input),
            ScanState::RestOfLine { is_json } => {
                Some(split_line(input).map_or(&[], |(_, after)| {
                    self.scanned.lines += 1;
                    self.context.state =
                        if is_json { ScanState::BrokenJson } else { ScanState::Lines };
                    after
                }))
            }
            ScanState::BrokenJson => self.skip_broken_json(input),
        }
    }

    fn open<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        self.context.state = match sniff(input, self.at_end()) {
            Opening::TooShort => return None,
            Opening::Text => ScanState::Lines,
            Opening::Binary(kind) => {
                self.scanned.add(Line::Damage(Cause::Binary(kind), Confidence::Low));
                ScanState::Binary
            }
        };
        Some(input)
    }

    /// Takes the lines that the short cuts can read.
    fn take_plain<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let Context { options, tables, .. } = &self.context;
        let (format, keeps_fields) = (options.format, options.keeps_fields);
        if tables.has_candidate() {
            return rest;
        } else if !options.sizes.is_only_nine() {
            return self.take_sized_puzzles(rest);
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

    /// Reads the next line as the first of these that fits: a drawn jigsaw, a row of the current
    /// table, JSON, or text.
    fn line<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
        let whole =
            split_line(input).or((self.after_block == AfterBlock::End).then_some((input, &[])));
        let line = whole.map_or(input, |(line, _)| line);
        let may_be_json: bool = self.context.state == ScanState::Lines && self.may_be_json(line);
        let is_cut_off: bool = whole.is_none() && self.at_end();
        if may_be_json && (is_cut_off || self.starts_large_json(line)) {
            return Some(self.start_json(input));
        } else if line.len() > LINE_BYTES {
            return Some(self.long_line(input));
        }
        let (line, after) = whole?;
        if line.len() > TABLE_COLUMNS && self.is_too_wide(line) {
            self.scanned.add(Line::Damage(Cause::WideTable, Confidence::Low));
            self.context.state = ScanState::Lines;
            return Some(after);
        }
        if line.starts_with(b"+---")
            && matches!(self.context.options.format, InputFormat::Auto | InputFormat::Grid)
            && let Some(drawing) = walls::read(input, self.at_end())
        {
            return self.drawing(drawing);
        }
        if self.context.tables.may_start_row(line) && !(may_be_json && json::starts_with_key(line))
        {
            let (tables, at_end) = (&self.context.tables, self.at_end());
            let (row, after_row) = tables.split((line, after), input, at_end, &mut self.fields)?;
            if self.table_row(row, row.len() > line.len(), input.len()) {
                return Some(after_row);
            }
        }
        if may_be_json {
            match json::read_line(line, &self.context.options) {
                None => return Some(self.start_json(input)),
                Some(outputs) if outputs.is_empty() => {}
                Some(outputs) => {
                    self.put_json(outputs);
                    self.scanned.lines += 1;
                    return Some(after);
                }
            }
        }
        let (text, after) = match self.may_have_tables() {
            true => extend_header(
                (line, after),
                input,
                self.at_end(),
                &mut self.fields,
                &self.context.options,
            )?,
            false => (line, after),
        };
        self.text_line(text);
        self.scanned.lines += line_ends(&text[line.len()..]).count() as u64;
        Some(after)
    }

    fn is_too_wide(&self, line: &[u8]) -> bool {
        self.may_have_tables()
            && memchr::memchr_iter(delimiter(line), line).count() >= TABLE_COLUMNS
    }

    /// Adds a jigsaw that is drawn with walls.
    fn drawing<'a>(&mut self, drawing: Drawing<'a>) -> Option<&'a [u8]> {
        let Drawing::Read(draft, lines, after) = drawing else { return None };
        let options = &self.context.options;
        let settle = |draft: Draft| match draft.clues.size() {
            size if options.sizes.contains(size) => draft.settle(0, options.rules),
            size => Err(Cause::BoardSize(size.side())),
        };
        match draft.and_then(settle) {
            Ok(record) => self.scanned.put_record(0, record, 0),
            Err(cause) => self.scanned.put(0, Line::Damage(cause, Confidence::High)),
        }
        self.scanned.lines += lines;
        self.context.tables.drop_candidate();
        self.context.state = ScanState::Lines;
        Some(after)
    }

    fn text_line(&mut self, line: &[u8]) {
        if !self.context.options.sizes.is_only_nine() {
            return self.sized_line(line);
        }
        let text = plain_text(line);
        let mut content = classify(&text, &self.context.options);
        if self.may_have_tables() {
            content = self.context.tables.check_for_header(
                line,
                &text,
                content,
                &mut self.fields,
                &self.context.options,
            );
        }
        if let Line::Puzzles(found) = &content
            && !self.context.options.rules.needs_regions()
            && found.iter().any(|&(grid, _)| as_map(&grid.into()).is_some())
        {
            self.scanned.passed_over.add(self.scanned.lines + 1, PassedText::Map);
        }
        self.scanned.add_text(line, &text, content);
        self.context.state = ScanState::Lines;
    }

    /// Reads `row`, which has been split into fields, and returns whether it belongs to the table.
    /// The bytes `left` in the block show how many more rows to expect.
    fn table_row(&mut self, row: &[u8], has_lines: bool, left: usize) -> bool {
        let Context { tables, options, .. } = &mut self.context;
        let room = || if self.parts.is_empty() { left / (row.len() + 1) } else { 0 };
        if let Some(PlainRow { grid, answer, fields }) =
            tables.read_plain(row, &self.fields, options)
        {
            let line: u64 = self.scanned.lines + 1;
            let record = || Ok(Record { answer, fields, ..Record::new(line, grid) });
            // Unlike `push`, this makes room first, and so builds the record in place.
            self.scanned.puzzles(room()).extend(std::iter::once_with(record));
        } else {
            let is_first = tables.has_candidate();
            let content = tables.read(row, &self.fields, options);
            if is_first && !matches!(content, TableRow::NotInTable) {
                self.scanned.put(0, Line::Text(Text::Header));
            }
            match content {
                TableRow::NotInTable => return false,
                TableRow::Record(record) => self.scanned.put_record(0, record, room()),
                TableRow::Other(line) => self.scanned.put(0, line),
            }
        }
        if has_lines && let Some(delimiter) = tables.delimiter() {
            for (below, line) in self.fields.lines_like_rows(delimiter) {
                self.scanned.pass_over(below, &line, PassedText::QuotedField);
            }
            self.scanned.lines += line_ends(row).count() as u64;
        }
        self.scanned.lines += 1;
        self.context.state = ScanState::Lines;
        true
    }

    fn long_line<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        match self.context.options.sizes.is_only_nine() {
            true => self.scanned.put_long_line(input, &self.context.options),
            false => self.scanned.put(0, Line::Damage(Cause::LongLine, Confidence::Low)),
        }
        self.context.state = ScanState::RestOfLine { is_json: false };
        input
    }
}
