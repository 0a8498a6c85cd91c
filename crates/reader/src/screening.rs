//! Deciding whether a source is a puzzle file at all.
//!
//! A folder may hold READMEs and source code, in which some lines look a little like damaged rows.
//! So in a walk, damage of low confidence is held back until the file shows a puzzle, or damage of
//! high confidence. If it never does, the file is skipped.

use std::io;

use super::decode::{Binary, Packaging};
use super::entries::Entries;
use super::malformed::{Cause, Confidence, Malformed};
use super::notice::{Notice, NoticeKind, notice};
use super::record::{Entry, Record};

/// How much damage is held back. Any more is only counted, to keep memory bounded.
const MOST_HELD: usize = 10_000;

/// What to make of a source that shows nothing like a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// A file that the user named. It is malformed, even if empty.
    Puzzles,
    /// Standard input, or the source of a `Reader`. It is malformed, unless it has only comments
    /// and empty lines.
    Stream,
    /// A file that a walk found. It yields nothing.
    Anything,
}

/// Why a file that a walk found has yielded nothing.
#[derive(Clone, Copy, Debug)]
pub enum Rejection {
    /// It holds nothing that looks like a puzzle.
    NoPuzzle,
    /// It is an archive or a document that the reader cannot open.
    Unopenable(Packaging),
}

pub(super) struct Screening {
    expectation: Expectation,
    /// Whether the source has had a line that is neither part of a record nor a comment.
    has_text: bool,
    /// Whether it has had anything but white space and NULs.
    has_content: bool,
    has_yielded: bool,
    has_record: bool,
    /// The line of the latest JSON object that was a single cell.
    last_cell_object: Option<u64>,
    has_notice: bool,
    /// Damage of low confidence, held back while the source may still prove to be no puzzle file.
    held: Vec<Malformed>,
    held_notice: Option<Notice>,
    ready: Entries,
}

impl Screening {
    pub(super) fn new(expectation: Expectation) -> Self {
        let (held, ready) = Default::default();
        Self {
            expectation,
            has_text: false,
            has_content: false,
            has_yielded: false,
            has_record: false,
            last_cell_object: None,
            has_notice: false,
            held,
            held_notice: None,
            ready,
        }
    }

    /// The entries that are ready and have not been taken.
    pub(super) fn take(&mut self) -> Entries {
        std::mem::take(&mut self.ready)
    }

    /// The number of entries that are ready.
    pub(super) fn len(&self) -> usize {
        self.ready.len()
    }

    pub(super) fn has_record(&self) -> bool {
        self.has_record
    }

    /// Whether any entry has been made ready.
    pub(super) fn has_yielded(&self) -> bool {
        self.has_yielded
    }

    /// Puts `refusals` in the place of all the damage and notices that have not been taken.
    pub(super) fn replace_damage(&mut self, refusals: Vec<Malformed>) {
        (self.held, self.held_notice, self.ready) = Default::default();
        refusals.into_iter().for_each(|damage| self.accept().push(Err(damage.into())));
    }

    pub(super) fn add_notice(&mut self, notice: Notice) {
        // Uneven rows mean nothing in a file that has no puzzles, so the first such notice waits.
        if notice.kind() == NoticeKind::MayBeShifted && self.is_in_doubt() {
            self.held_notice.get_or_insert(notice);
            return;
        }
        self.has_notice = true;
        self.ready.add_notice(notice);
    }

    pub(super) fn note_content(&mut self) {
        self.has_content = true;
    }

    pub(super) fn note_text(&mut self) {
        self.has_text = true;
    }

    #[inline]
    pub(super) fn add(&mut self, record: Record) {
        self.has_record = true;
        self.accept().push(Ok(record));
    }

    pub(super) fn add_records(&mut self, entries: Vec<Entry>, lines_before: u64) {
        self.has_record = true;
        self.accept().append(entries, lines_before);
    }

    pub(super) fn add_damage(&mut self, damage: Malformed, confidence: Confidence) {
        // JSON Lines with a cell on each line get one refusal for all of them.
        if (damage.cause, confidence) == (Cause::CellObjects, Confidence::Low)
            && self.last_cell_object.replace(damage.line) == Some(damage.line - 1)
        {
            return;
        }
        if confidence == Confidence::High || !self.is_in_doubt() {
            return self.accept().push(Err(damage.into()));
        }
        match self.held.get_mut(MOST_HELD) {
            Some(Malformed { cause: Cause::More(count), .. }) => *count += 1,
            Some(last) => last.cause = Cause::More(2),
            None => self.held.push(damage),
        }
    }

    pub(super) fn fail(&mut self, error: io::Error) {
        self.accept().push(Err(error.into()));
    }

    /// The source has ended.
    pub(super) fn finish(&mut self) -> Result<(), Rejection> {
        let is_all_damage = !self.has_text && self.held.iter().all(|it| it.cause.is_only_cells());
        match (self.expectation, self.held.first().map(|damage| damage.cause)) {
            _ if self.has_yielded => {}
            (Expectation::Anything, _) if !self.has_content => {
                let cause = "the file is empty or all NULs, so a puzzle may have been lost";
                self.add_notice(notice(1, NoticeKind::EmptySource, cause));
            }
            (_, Some(_)) if is_all_damage => _ = self.accept(),
            (_, Some(Cause::Binary(Binary::Packaged(packaging)))) => {
                return Err(Rejection::Unopenable(packaging));
            }
            (Expectation::Anything, _) if self.has_notice => {}
            (Expectation::Anything, _) => return Err(Rejection::NoPuzzle),
            (Expectation::Stream, _) if !self.has_text => {}
            _ => self.add_damage(Malformed::new(1, Cause::NoPuzzle), Confidence::High),
        }
        Ok(())
    }

    /// Whether the source may yet prove to be no puzzle file, and be skipped.
    fn is_in_doubt(&self) -> bool {
        self.expectation == Expectation::Anything && !self.has_yielded
    }

    /// Takes the source for a puzzle file, so that all of its damage counts.
    #[inline]
    fn accept(&mut self) -> &mut Entries {
        if !std::mem::replace(&mut self.has_yielded, true) {
            self.held.drain(..).for_each(|damage| self.ready.push(Err(damage.into())));
            self.held_notice.take().into_iter().for_each(|notice| self.ready.add_notice(notice));
        }
        &mut self.ready
    }
}
