//! Reading the records of one JSON value in order, a slice at a time if there are many.

use std::borrow::Cow;

use numplace_core::Rules;

use super::cell_objects;
use super::finder::{Parent, RecordFinder};
use super::found::{Records, ValueRecords};
use super::list::List;
use super::node::Node;
use super::python;
use crate::decode::decode;
use crate::draft::Draft;
use crate::lines::line_ends;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::record::Record;

/// What a value yields, each with the number of line ends before it in the value.
pub(crate) type Outputs = Vec<(u64, Output)>;

pub(crate) enum Output {
    Record(Record),
    Damage(Cause, Confidence),
    /// A puzzle that is in no record.
    Unread,
}

/// A valid value, and the place that reading has reached in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ValueReader<'a> {
    text: Cow<'a, str>,
    is_guessed: bool,
    cursor: Cursor,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Cursor {
    /// The lists that are being read, the innermost last, each with the rules that it shares.
    lists: Vec<(List, Option<Rules>)>,
    /// The offset of the latest output, and the number of line ends before it.
    offset: usize,
    line: u64,
}

impl<'a> ValueReader<'a> {
    /// Starts on the value that is all of `bytes`, unless it is invalid. If the value is a single
    /// record, that goes to `outputs` at once.
    ///
    /// An object, and any item of a list, must hold a record. Any other value may yield nothing.
    pub(super) fn start(
        bytes: &'a [u8],
        parent: Parent,
        options: &ReadOptions,
        outputs: &mut Outputs,
    ) -> Option<Self> {
        let text: Cow<'a, str> = decode(bytes);
        let is_guessed: bool = matches!(text, Cow::Owned(_));
        let mut value_reader = Self { text, is_guessed, cursor: Cursor::default() };
        if value_reader.start_at_top(parent, options, outputs).is_none() {
            value_reader.text = python::to_json(&value_reader.text)?.into();
            value_reader.start_at_top(parent, options, outputs)?;
        }
        Some(value_reader)
    }

    fn start_at_top(
        &mut self,
        parent: Parent,
        options: &ReadOptions,
        outputs: &mut Outputs,
    ) -> Option<()> {
        let node: Node<'_> = Node::parse(&self.text)?;
        let finder: RecordFinder<'_> = finder(&self.text, self.is_guessed, options);
        let found: Option<ValueRecords> = finder.find(node, parent).or_else(|| {
            let must_hold_one = parent == Parent::List || node.is_object();
            (must_hold_one || cell_objects::count(node).is_some()).then(|| finder.missing(node))
        });
        found.into_iter().for_each(|found| self.cursor.add(found, finder, outputs));
        Some(())
    }

    /// Reads on until `outputs` has `most` entries, or the value is done.
    pub(crate) fn advance(&mut self, most: usize, options: &ReadOptions, outputs: &mut Outputs) {
        let finder: RecordFinder<'_> = finder(&self.text, self.is_guessed, options);
        while outputs.len() < most
            && let Some((list, _)) = self.cursor.lists.last_mut()
        {
            match list.next(finder) {
                Some(found) => self.cursor.add(found, finder, outputs),
                None => drop(self.cursor.lists.pop()),
            }
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.cursor.lists.is_empty()
    }

    /// The same reader, no longer borrowing the value. A huge value is not copied: if the reader
    /// then [lacks its text](Self::lacks_text), the caller [gives](Self::give_text) it the buffer.
    pub(super) fn detach(self) -> ValueReader<'static> {
        let Self { text, is_guessed, cursor } = self;
        let text: String = match text {
            Cow::Borrowed(_) => String::new(),
            Cow::Owned(text) => text,
        };
        ValueReader { text: text.into(), is_guessed, cursor }
    }

    pub(crate) fn lacks_text(&self) -> bool {
        self.text.is_empty()
    }

    /// Gives back the bytes of the value that it was detached from.
    pub(crate) fn give_text(&mut self, value: Vec<u8>) {
        self.text =
            String::from_utf8(value).unwrap_or_else(|it| decode(it.as_bytes()).into()).into();
    }
}

fn finder<'a>(document: &'a str, is_guessed: bool, options: &'a ReadOptions) -> RecordFinder<'a> {
    let puzzle_path: Option<&str> = options.puzzle_field.as_deref();
    RecordFinder { document, options, puzzle_path, is_guessed, wants_only_grids: false }
}

impl Cursor {
    fn add(&mut self, found: ValueRecords, finder: RecordFinder<'_>, outputs: &mut Outputs) {
        let document: &str = finder.document;
        let shared_rules: Option<Rules> = found.shared_rules.or_else(|| self.lists.last()?.1);
        for offset in found.unread {
            outputs.push((self.line_at(offset, document), Output::Unread));
        }
        match found.records {
            Records::Many(list) => self.lists.push((list, shared_rules)),
            Records::One(hit) => {
                let damage = |(cause, confidence)| Output::Damage(cause, confidence);
                let settle = |draft: Draft| {
                    let draft = Draft { rules: draft.rules.or(shared_rules), ..draft };
                    let record = match finder.sizes().is_only_nine() {
                        true => draft.settle_before_map(0, finder.options.rules),
                        false => draft.settle(0, finder.options.rules),
                    };
                    record.map_err(|cause| (cause, Confidence::High))
                };
                let output: Output =
                    hit.record.and_then(settle).map_or_else(damage, Output::Record);
                outputs.push((self.line_at(hit.offset, document), output));
            }
        }
    }

    /// The number of line ends before `offset`. It counts from the last offset, which is near.
    fn line_at(&mut self, offset: usize, document: &str) -> u64 {
        let between: &[u8] = &document.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let ends = line_ends(between).count() as u64;
        self.line = if offset < self.offset { self.line - ends } else { self.line + ends };
        self.offset = offset;
        self.line
    }
}
