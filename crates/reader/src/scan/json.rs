//! The scanner's steps through JSON.

use super::context::{AfterBlock, Backlog, ScanState};
use super::scanner::Scanner;
use crate::classify::Line;
use crate::format::InputFormat;
use crate::json::{self, Document, LARGE_VALUE, Output, Outputs, Piece};
use crate::limits::LINE_BYTES;
use crate::lines::{line_ends, split_line};
use crate::malformed::Cause;
use crate::passed_over::PassedText;

/// How many records of a large value one scan gives out: about as many as a block of lines holds.
const SLICE: usize = 2048;

impl Scanner {
    pub(super) fn may_be_json(&self, line: &[u8]) -> bool {
        matches!(self.context.options.format, InputFormat::Auto | InputFormat::Jsonl)
            && json::may_start(line)
    }

    /// Whether `line`, which may be unfinished, is too long to be read as JSON in one go.
    pub(super) fn starts_large_json(&self, line: &[u8]) -> bool {
        line.len() > LARGE_VALUE && self.may_be_json(line)
    }

    pub(super) fn start_json<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        self.context.tables.drop_candidate();
        self.context.state = ScanState::Json(Document::default());
        input.trim_ascii_start()
    }

    pub(super) fn json<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let at_end: bool = self.at_end();
        let ScanState::Json(document) = &mut self.context.state else { return None };
        let lines = |length: usize| line_ends(&input[..length]).count() as u64;
        match document.step(input, at_end, &self.context.options) {
            Piece::NeedMore => return None,
            Piece::Read(length, outputs) => {
                self.put_json(outputs);
                self.scanned.lines += lines(length);
                return Some(&input[length..]);
            }
            Piece::Large(length, outputs, value_reader) => {
                self.put_json(outputs);
                self.context.backlog = Some(Box::new(Backlog {
                    value_reader: *value_reader,
                    length,
                    lines: lines(length),
                }));
                return Some(&input[length..]);
            }
            Piece::Text if matches!(input[0], b'\n' | b'\r') => {
                self.context.state = ScanState::RestOfLine { is_json: false };
            }
            Piece::Text => self.context.state = ScanState::TextLine,
            Piece::Broken(cause, confidence) => {
                if (cause, self.after_block) != (Cause::UnfinishedJson, AfterBlock::Failure) {
                    self.scanned.put(0, Line::Damage(cause, confidence));
                }
                self.context.state = ScanState::RestOfLine { is_json: true };
            }
        }
        Some(input)
    }

    /// Whether the scan has stopped after a large value, whose bytes the backlog needs.
    pub(super) fn awaits_value(&self) -> bool {
        self.context.backlog.as_ref().is_some_and(|backlog| backlog.value_reader.lacks_text())
    }

    /// Gives the backlog the `buffer` that ends with its value.
    pub(super) fn keep_value(&mut self, mut buffer: Vec<u8>) {
        if let Some(backlog) = &mut self.context.backlog {
            buffer.drain(..buffer.len() - backlog.length);
            buffer.shrink_to_fit();
            backlog.value_reader.give_text(buffer);
        }
    }

    /// Gives out a slice of the backlog, or all of it at the end of the source. Returns whether
    /// none is left.
    #[inline]
    pub(super) fn clear_backlog(&mut self) -> bool {
        let Some(mut backlog) = self.context.backlog.take_if(|it| !it.value_reader.lacks_text())
        else {
            return !self.context.has_backlog();
        };
        let mut outputs = Outputs::new();
        let most: usize = if self.at_end() { usize::MAX } else { SLICE };
        backlog.value_reader.advance(most, &self.context.options, &mut outputs);
        self.put_json(outputs);
        match backlog.value_reader.is_done() {
            true => self.scanned.lines += backlog.lines,
            false => self.context.backlog = Some(backlog),
        }
        !self.context.has_backlog()
    }

    /// Passes over a line that plainly continues a broken value, unless an object starts on it.
    pub(super) fn skip_broken_json<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let line = split_line(input).map(|(line, _)| line);
        let line: &[u8] = line.or((self.at_end() || input.len() > LINE_BYTES).then_some(input))?;
        let continues: bool = matches!(line, [b' ' | b'\t' | b'"' | b']' | b'}', ..])
            && !line.trim_ascii_start().starts_with(b"{");
        self.context.state =
            if continues { ScanState::RestOfLine { is_json: true } } else { ScanState::Lines };
        Some(input)
    }

    pub(super) fn put_json(&mut self, outputs: Outputs) {
        self.context.tables.drop_candidate();
        for (below, output) in outputs {
            match output {
                Output::Record(record) => self.scanned.put_record(below, record, 0),
                Output::Damage(cause, confidence) => {
                    self.scanned.put(below, Line::Damage(cause, confidence))
                }
                Output::Unread => {
                    self.scanned.passed_over.add(self.scanned.lines + 1 + below, PassedText::Json);
                }
            }
        }
    }
}
