//! The public reader.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use numplace_core::{Rules, Size};

use crate::assembler::{Assembler, Origin};
use crate::chunks::Chunks;
use crate::message::{Notice, NoticeKind};
use crate::options::{Answers, Encoding, InputFormat, ReadOptions};
use crate::record::{Entry, Record, Records};
use crate::symbols::Symbols;

/// The most notices that wait to be taken, since a caller may never ask for them.
const MOST_NOTICES: usize = 10_000;

/// An iterator over the records of any [`Read`], in bounded memory.
///
/// It reads text, CSV, TSV and JSON, and unpacks gzip. A damaged record is one
/// [`ReadError::Malformed`](crate::ReadError::Malformed), and reading goes on after it. The source
/// needs no buffering.
///
/// In text, a puzzle is yielded once the next has been read, or the source has ended, since its
/// answer, map or cages may follow it.
pub struct Reader<R> {
    options: ReadOptions,
    /// The source, until the first record is asked for. Then its chunks, until they end.
    source: Option<R>,
    reading: Option<(Chunks<R>, Assembler)>,
    ready: std::vec::IntoIter<Entry>,
    notices: Vec<Notice>,
    /// Whether a notice has said that a field is garbled. One is enough.
    has_told_of_encoding: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of 9×9 puzzles in any layout.
    pub fn new(source: R) -> Self {
        Self::with_format(source, InputFormat::Auto)
    }

    /// A reader that accepts only the layouts of `format`.
    pub fn with_format(source: R, format: InputFormat) -> Self {
        let answers = Answers::Titled;
        Self {
            options: ReadOptions { format, answers, keeps_fields: true, ..ReadOptions::default() },
            source: Some(source),
            reading: None,
            ready: Vec::new().into_iter(),
            notices: Vec::new(),
            has_told_of_encoding: false,
        }
    }

    /// Takes a full grid that follows a puzzle for its answer, rather than for a record.
    #[must_use]
    pub fn answers_follow(mut self) -> Self {
        self.options.answers = Answers::Following;
        self
    }

    /// Takes the puzzle from the column or key `name`, and from no other. In JSON it may be a
    /// dotted path, such as `input.1.content`. A row or object that lacks it is malformed.
    #[must_use]
    pub fn puzzle_field(mut self, name: &str) -> Self {
        self.options.puzzle_field = Some(name.to_owned());
        self
    }

    /// Takes the answer from the field `name`, as [`puzzle_field`](Self::puzzle_field) does the
    /// puzzle. A table that lacks the column is malformed. An object that lacks the key has no
    /// answer.
    #[must_use]
    pub fn answer_field(mut self, name: &str) -> Self {
        self.options.answer_field = Some(name.to_owned());
        self
    }

    /// Decodes the source as `encoding`, unless it has a byte order mark.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// Gives every puzzle these rules, with a notice for each record that names others. A puzzle
    /// keeps its regions and cages.
    #[must_use]
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.options.rules = Some(rules.into());
        self
    }

    /// Reads boards of this size, and refuses any other. Take each from [`Record::as_puzzle`].
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        (self.options.sizes, self.options.symbols) = (size.into(), None);
        self
    }

    /// Reads boards whose digits are written as `symbols`, and so have their size.
    #[must_use]
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.options.symbols = Some(symbols);
        self
    }

    /// The notices that have come up since the last call. Reading runs ahead of the records that
    /// are yielded, so call it once more after the last record.
    ///
    /// At most 10,000 wait to be taken. The last of them then says that others were dropped.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// The records that the next chunk completes, unless the source has ended.
    fn read(&mut self) -> Option<Records> {
        if let Some(source) = self.source.take() {
            let options: Arc<ReadOptions> = Arc::new(self.options.clone());
            self.reading =
                Some((Chunks::new(source, &options), Assembler::new(&options, Origin::Stream)));
        }
        let (chunks, assembler) = self.reading.as_mut()?;
        match chunks.next() {
            Some(Ok(chunk)) => Some(assembler.push(chunk)),
            Some(Err(error)) => Some(self.reading.take()?.1.fail(error)),
            None => self.reading.take()?.1.finish().ok(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.len() == 0 {
            let (entries, mut notices) = self.read()?.into_parts();
            let undecodable =
                |it: &Record| it.full_fields().find_map(|field| field.undecodable(it.line));
            if !self.has_told_of_encoding
                && let Some(notice) = entries.iter().flatten().find_map(undecodable)
            {
                notices.push(notice);
                self.has_told_of_encoding = true;
            }
            for notice in notices {
                const CAUSE: &str = "there are too many notices, so the rest are dropped";
                match MOST_NOTICES - self.notices.len() {
                    0 => break,
                    1 => {
                        self.notices.push(Notice::new(notice.line(), NoticeKind::PassedOver, CAUSE))
                    }
                    _ => self.notices.push(notice),
                }
            }
            self.ready = entries.into_iter();
        }
        self.ready.next()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}
