//! Bytes to records, in three steps: [`decode`], [`classify`] and [`assemble`].
//!
//! `docs/input-formats.md` states the rules that these steps follow.

mod assemble;
mod classify;
mod decode;
mod fields;
mod record;

use std::fmt;
use std::io::Read;

pub(crate) use assemble::{Assembler, Entries, Expectation};
pub(crate) use classify::{Context, Scan};
pub(crate) use decode::{BLOCK_SIZE, Block, Packaging, Splitter};
pub(crate) use fields::{Field, FieldRole};
pub(crate) use record::{Answer, Entry};
pub use record::{Malformed, MalformedKind, ReadError, Record};

/// The layouts that a reader accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// Any of the others, told apart by content
    #[default]
    Auto,
    /// Nine rows of nine characters, with `;` comments and no titles
    Numplace,
    /// A puzzle on every line that is not empty or a comment
    Line,
    /// Nine rows in any layout, with or without titles
    Grid,
    /// Sheets and tables, delimited by commas, semicolons or tabs
    Csv,
    /// A JSON object on every line
    Jsonl,
}

/// An iterator over the records of any [`Read`], in bounded memory.
///
/// It detects the encoding and the layout, which may change along the way. A damaged record is
/// one [`ReadError::Malformed`], and reading goes on after it. The source needs no buffering.
///
/// A puzzle on one line is yielded as soon as it has been read. A puzzle on several lines waits
/// for up to four more, or for the end, because they show whether it has lost or gained a row.
pub struct Reader<R> {
    source: R,
    splitter: Splitter,
    assembler: Assembler,
    ready: std::vec::IntoIter<Entry>,
    answers_follow: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects the layout.
    pub fn new(source: R) -> Self {
        Self::with_format(source, InputFormat::Auto)
    }

    /// A reader that accepts only the layouts of `format`.
    pub fn with_format(source: R, format: InputFormat) -> Self {
        let assembler = Assembler::new(Context::new(format), Expectation::Stream);
        Self {
            source,
            splitter: Splitter::default(),
            assembler,
            ready: Default::default(),
            answers_follow: false,
        }
    }

    /// Takes a full grid that follows a puzzle for its answer, rather than for a record.
    #[must_use]
    pub fn answers_follow(self) -> Self {
        Self { answers_follow: true, ..self }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 && !self.splitter.is_done() {
            match self.splitter.read(&mut self.source) {
                Ok(block) => {
                    self.assembler.add_block(&block);
                    if self.splitter.is_done() {
                        self.assembler.finish();
                    }
                }
                Err(error) => self.assembler.fail(error),
            }
            self.ready = self.assembler.take().into_vec().into_iter();
        }
        self.ready.next()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
