//! The public reader.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use numplace_core::{Rules, Size};

use super::decode::{BLOCK_SIZE, Blocks, Encoding};
use super::fields::Field;
use super::format::InputFormat;
use super::notice::{Notice, NoticeKind, notice};
use super::options::{ChosenRules, ReadOptions};
use super::pairing::Answers;
use super::parser::{Event, Parser};
use super::record::{Entry, ReadError, Record};
use super::scan::Context;
use super::screening::Expectation;

/// The most notices that wait to be taken, since a caller may never ask for them.
const MOST_NOTICES: usize = 10_000;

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
    notices: Vec<Notice>,
    /// Whether a notice has said that an encoding was guessed. One is enough.
    has_told_of_guess: bool,
    is_done: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects the layout.
    pub fn new(source: R) -> Self {
        Self::with_format(source, InputFormat::Auto)
    }

    /// A reader that accepts only the layouts of `format`.
    pub fn with_format(source: R, format: InputFormat) -> Self {
        let options = ReadOptions {
            format,
            rules: ChosenRules::OwnForGrids,
            keeps_fields: true,
            ..ReadOptions::default()
        };
        Self {
            blocks: Blocks::new(source, None),
            parser: Parser::new(Context::new(options.into()), Expectation::Stream, Answers::Titled),
            ready: VecDeque::new(),
            notices: Vec::new(),
            has_told_of_guess: false,
            is_done: false,
        }
    }

    /// Takes a full grid that follows a puzzle for its answer, rather than for a record.
    #[must_use]
    pub fn answers_follow(mut self) -> Self {
        self.parser.set_answers(Answers::Following);
        self
    }

    /// Takes the puzzle from the column or key `name`, and from no other. In JSON it may be a
    /// dotted path, such as `input.1.content`. A row or object that lacks it is malformed.
    #[must_use]
    pub fn puzzle_field(mut self, name: &str) -> Self {
        self.parser.change_options(|options| options.puzzle_field = Some(name.to_owned()));
        self
    }

    /// Takes the answer from the field `name`, as [`puzzle_field`](Self::puzzle_field) does the
    /// puzzle. A table that lacks the column is malformed. An object that lacks the key has no
    /// answer.
    #[must_use]
    pub fn answer_field(mut self, name: &str) -> Self {
        self.parser.change_options(|options| options.answer_field = Some(name.to_owned()));
        self
    }

    /// Decodes the source as `encoding`, rather than guessing.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.blocks.set_encoding(encoding);
        self.parser.change_options(|options| options.encoding = Some(encoding));
        self
    }

    /// Reads jigsaws and pencil marks too, which are malformed otherwise. They are more than a
    /// grid, so take each puzzle from [`Record::as_puzzle`].
    #[must_use]
    pub fn variants(mut self) -> Self {
        self.parser.change_options(|options| {
            options.rules = options.rules.given().map_or(ChosenRules::Own, ChosenRules::Given);
        });
        self
    }

    /// Gives every puzzle these rules, with a notice for each record that names others. A jigsaw
    /// keeps its regions. It implies [`variants`](Self::variants).
    #[must_use]
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.parser.change_options(|options| options.rules = ChosenRules::Given(rules.into()));
        self
    }

    /// Reads boards of this size, and refuses any other. It implies [`variants`](Self::variants).
    ///
    /// At another size than 9×9, fewer layouts are read, and each puzzle waits for the next one or
    /// for the end, in case its answer follows.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.parser.change_options(|options| options.sizes = size.into());
        self.variants()
    }

    /// The notices that have come up since the last call. Reading runs ahead of the records that
    /// are yielded, so call it once more after the last record.
    ///
    /// At most 10,000 wait to be taken. The last of them then says that others were dropped.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn read(&mut self) {
        if self.parser.context().has_backlog() {
            return self.step(Event::Block(&[]));
        }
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
        let (entries, mut notices) = self.parser.step(event).unwrap_or_default().finish();
        let is_news =
            |record: &&Record| !self.has_told_of_guess && Field::has_guessed_encoding(record);
        if let Some(record) = entries.iter().flatten().find(is_news) {
            let cause = "the encoding of this record's fields is not known, so they may be garbled";
            notices.push(notice(record.line(), NoticeKind::GuessedEncoding, cause));
            self.has_told_of_guess = true;
        }
        for next in notices {
            match MOST_NOTICES - self.notices.len() {
                0 => break,
                1 => {
                    let cause = "there are too many notices, so the rest are dropped";
                    self.notices.push(notice(next.line(), NoticeKind::PassedOver, cause));
                }
                _ => self.notices.push(next),
            }
        }
        self.ready = entries.into();
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_done {
            if self.blocks.is_drained() && !self.parser.context().has_backlog() {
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
