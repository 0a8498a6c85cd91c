//! The public reader.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::decode::{BLOCK_SIZE, Blocks};
use super::format::InputFormat;
use super::pairing::Answers;
use super::parser::{Event, Parser};
use super::record::{Entry, ReadError, Record};
use super::scan::Context;
use super::screening::Expectation;

/// An iterator over the records of any [`Read`], in bounded memory.
///
/// It reads text, CSV, TSV and JSON, unpacks gzip, and detects the encoding and the layout, which
/// may change along the way. A damaged record is one [`ReadError::Malformed`], and reading goes on
/// after it. The source needs no buffering.
///
/// A puzzle on one line is yielded as soon as it has been read, unless the source has shown that
/// answers follow its puzzles. A puzzle on several lines waits for a few more, or for the end,
/// because they show whether it has lost or gained a row.
pub struct Reader<R> {
    blocks: Blocks<R>,
    parser: Parser,
    ready: VecDeque<Entry>,
    is_done: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects the layout.
    pub fn new(source: R) -> Self {
        Self::with_format(source, InputFormat::Auto)
    }

    /// A reader that accepts only the layouts of `format`.
    pub fn with_format(source: R, format: InputFormat) -> Self {
        let parser = Parser::new(Context::new(format, true), Expectation::Stream, Answers::Titled);
        Self { blocks: Blocks::new(source), parser, ready: VecDeque::new(), is_done: false }
    }

    /// Takes a full grid that follows a puzzle for its answer, rather than for a record.
    #[must_use]
    pub fn answers_follow(mut self) -> Self {
        self.parser.set_answers(Answers::Following);
        self
    }

    fn read(&mut self) {
        let is_binary = self.parser.context().is_binary();
        let block = if is_binary { Ok(None) } else { self.blocks.read(BLOCK_SIZE) };
        self.is_done = !matches!(block, Ok(Some(_)));
        match block {
            Ok(Some(block)) => self.step(Event::Block(&block)),
            Ok(None) => self.step(Event::End(&[])),
            Err(error) => self.step(Event::Failure(error)),
        }
    }

    fn step(&mut self, event: Event<'_>) {
        self.ready = self.parser.step(event).unwrap_or_default().into_vec().into();
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_done {
            if self.blocks.is_drained() {
                self.step(Event::Drained);
            }
            if self.ready.is_empty() {
                self.read();
            }
        }
        self.ready.pop_front()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
