//! Reading the records of one JSON value in order, a slice at a time if there are many.

use std::borrow::Cow;

use numplace_core::RuleSet;

use super::cell_objects;
use super::found::{Found, Records};
use super::list::List;
use super::node::Node;
use super::python;
use super::search::{Parent, Search};
use crate::decode::decode;
use crate::draft::Draft;
use crate::lines::line_ends;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::record::Record;

/// What a value yields, each after the number of line ends before it in the value.
pub(crate) type Outputs = Vec<(u64, Output)>;

pub(crate) enum Output {
    Record(Record),
    Damage(Cause, Confidence),
    /// A puzzle that is in no record.
    Unread,
}

/// A valid value, and the place that reading has reached in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading<'a> {
    text: Cow<'a, str>,
    is_guessed: bool,
    progress: Progress,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Progress {
    /// The lists that are being read, the innermost last, each with the rules that it shares.
    lists: Vec<(List, Option<RuleSet>)>,
    /// The offset of the latest output, and the number of line ends before it.
    offset: usize,
    line: u64,
}

impl<'a> Reading<'a> {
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
        let mut reading = Self { text, is_guessed, progress: Progress::default() };
        if reading.search_top(parent, options, outputs).is_none() {
            reading.text = python::to_json(&reading.text)?.into();
            reading.search_top(parent, options, outputs)?;
        }
        Some(reading)
    }

    fn search_top(
        &mut self,
        parent: Parent,
        options: &ReadOptions,
        outputs: &mut Outputs,
    ) -> Option<()> {
        let node: Node<'_> = Node::parse(&self.text)?;
        let search: Search<'_> = search(&self.text, self.is_guessed, options);
        let found: Option<Found> = search.find(node, parent).or_else(|| {
            let must_hold_one = parent == Parent::List || node.is_object();
            (must_hold_one || cell_objects::count(node).is_some()).then(|| search.missing(node))
        });
        found.into_iter().for_each(|found| self.progress.add(found, search, outputs));
        Some(())
    }

    /// Reads on until `outputs` has `most` entries, or the value is done.
    pub(crate) fn advance(&mut self, most: usize, options: &ReadOptions, outputs: &mut Outputs) {
        let search: Search<'_> = search(&self.text, self.is_guessed, options);
        while outputs.len() < most
            && let Some((list, _)) = self.progress.lists.last_mut()
        {
            match list.next(search) {
                Some(found) => self.progress.add(found, search, outputs),
                None => drop(self.progress.lists.pop()),
            }
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.progress.lists.is_empty()
    }

    /// The same reading, free of the buffer that holds the value. Rather than copy a huge value, it
    /// must then be [given](Self::give_text) that buffer, unless it had a text of its own.
    pub(super) fn detach(self) -> Reading<'static> {
        let Self { text, is_guessed, progress } = self;
        let text: String = match text {
            Cow::Borrowed(_) => String::new(),
            Cow::Owned(text) => text,
        };
        Reading { text: text.into(), is_guessed, progress }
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

fn search<'a>(document: &'a str, is_guessed: bool, options: &'a ReadOptions) -> Search<'a> {
    let puzzle_path: Option<&str> = options.puzzle_field.as_deref();
    Search { document, options, puzzle_path, is_guessed, is_probe: false }
}

impl Progress {
    fn add(&mut self, found: Found, search: Search<'_>, outputs: &mut Outputs) {
        let document: &str = search.document;
        let shared_rules: Option<RuleSet> = found.shared_rules.or_else(|| self.lists.last()?.1);
        for offset in found.unread {
            outputs.push((self.line_at(offset, document), Output::Unread));
        }
        match found.records {
            Records::Many(list) => self.lists.push((list, shared_rules)),
            Records::One(hit) => {
                let damage = |(cause, confidence)| Output::Damage(cause, confidence);
                let settle = |draft: Draft| {
                    let draft = Draft { rules: draft.rules.or(shared_rules), ..draft };
                    let record = match search.sizes().is_usual() {
                        true => draft.settle_before_map(0, search.options.rules),
                        false => draft.settle(0, search.options.rules),
                    };
                    record.map_err(|cause| (cause, Confidence::Clear))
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
