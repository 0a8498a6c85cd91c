//! Step one: bytes become blocks of whole lines, and a line becomes plain text.

mod binary;
mod text;
mod utf16;

use std::io::{self, Read};

pub use binary::Packaging;
pub(crate) use text::plain_text;
use utf16::Transcoder;

/// Small enough that a block and all that is made from it stay in a core's own cache.
pub(crate) const BLOCK_SIZE: usize = 128 << 10;

/// The longest line that is kept whole: about 100,000 puzzles run together.
pub(super) const LINE_LIMIT: usize = 8 << 20;

/// A part of a source that can be classified without the rest.
#[derive(Debug)]
pub(crate) enum Block {
    /// Whole lines, or none. The last line of a source may lack its line end.
    Lines(Vec<u8>),
    /// The start of a line that is over [`LINE_LIMIT`].
    LongLine(Vec<u8>),
    /// The source is no text, but seems to be this.
    Binary(&'static str),
}

/// Cuts a source into blocks.
#[derive(Default)]
pub(crate) struct Splitter {
    transcoder: Transcoder,
    /// The start of a line whose end has not arrived.
    carry: Vec<u8>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Start,
    Reading,
    /// The last block ended in CR, so an LF is not a new line.
    AfterCarriageReturn,
    SkippingLongLine,
    Done,
}

impl Splitter {
    /// The one block of a source that is all in memory.
    pub(crate) fn whole(bytes: Vec<u8>) -> Block {
        Self::default().accept(bytes, 0, true)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.state == State::Done
    }

    /// Reads once, so it waits only while the source has nothing at all to give.
    pub(crate) fn read(&mut self, source: &mut impl Read) -> io::Result<Block> {
        let mut bytes: Vec<u8> = std::mem::take(&mut self.carry);
        let carried: usize = bytes.len();
        bytes.resize(carried + BLOCK_SIZE, 0);
        let count: usize = loop {
            match source.read(&mut bytes[carried..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.inspect_err(|_| self.state = State::Done)?,
            }
        };
        bytes.truncate(carried + count);
        Ok(self.accept(bytes, carried, count == 0))
    }

    /// Takes `bytes`, of which the first `carried` are decoded and hold no line end.
    fn accept(&mut self, mut bytes: Vec<u8>, carried: usize, at_end: bool) -> Block {
        self.transcoder.convert(&mut bytes, carried, at_end);
        if self.state == State::Start
            && let Some(kind) = binary::sniff(&bytes)
        {
            self.state = State::Done;
            return Block::Binary(kind);
        }
        self.resume(&mut bytes);
        if at_end {
            self.state = State::Done;
            return Block::Lines(bytes);
        }

        let line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let first_line: usize = memchr::memchr2(b'\n', b'\r', &bytes[carried..])
            .map_or(bytes.len(), |end| carried + end);
        if first_line == bytes.len() {
            if first_line <= LINE_LIMIT {
                self.carry = bytes;
                return Block::Lines(Vec::new());
            }
            self.state = State::SkippingLongLine;
            return Block::LongLine(bytes);
        }
        let end: usize = bytes.iter().rposition(line_end).map_or(0, |last| last + 1);
        self.carry = bytes.split_off(end);
        let split_crlf: bool = self.carry.is_empty() && bytes.ends_with(b"\r");
        self.state = if split_crlf { State::AfterCarriageReturn } else { State::Reading };
        Block::Lines(bytes)
    }

    /// Drops what belongs to the last line of the previous block.
    fn resume(&mut self, bytes: &mut Vec<u8>) {
        if self.state == State::SkippingLongLine {
            let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) else { return bytes.clear() };
            let is_lf: bool = bytes[end] == b'\n';
            self.state = if is_lf { State::Reading } else { State::AfterCarriageReturn };
            bytes.drain(..=end);
        }
        if self.state == State::AfterCarriageReturn && !bytes.is_empty() {
            bytes.drain(..usize::from(bytes[0] == b'\n'));
            self.state = State::Reading;
        }
    }
}

/// Whether `bytes` have a stretch that could be a row of a puzzle in an 8-bit encoding.
fn has_run_of_cells(bytes: &[u8]) -> bool {
    let in_puzzle = |byte: &u8| b"0123456789 .,;|-_*xX\t\r\n".contains(byte);
    bytes.split(|byte| !in_puzzle(byte)).any(|run| run.len() >= 9)
}
