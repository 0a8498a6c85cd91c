//! Driving the steps that must see a source in order: assembling, pairing and screening.

use std::io;
use std::sync::Arc;

use super::assemble::{Assembler, Pause};
use super::entries::Entries;
use super::options::ReadOptions;
use super::pairing::{Answers, Pairing};
use super::scan::{AfterBlock, Context, Scan};
use super::screening::{Expectation, Rejection, Screening};
use super::size_hint::Head;
use super::sized;

/// What happens next to a source.
pub enum Event<'a> {
    /// The next bytes of the source.
    Block(&'a [u8]),
    /// The next block, scanned ahead of its turn in a context equal to the
    /// [parser's](Parser::context).
    Scanned(Box<Scan>),
    /// The source has been silent for a while.
    Pause(Pause),
    /// The next read may block, and the caller has no clock with which to report a pause.
    Drained,
    /// The last block.
    End(&'a [u8]),
    /// The source has failed.
    Failure(io::Error),
}

/// Turns the events of one source into its entries.
pub struct Parser {
    context: Context,
    assembler: Assembler,
    /// The state of the assembler for other sizes, which takes the place of the usual one.
    sized: Option<Box<sized::SizedState>>,
    /// Whether a long silence has shown that the source's writer waits for results.
    is_awaited: bool,
    /// The start of the source, for as long as it has given no record.
    head: Head,
    /// Whether all entries so far are held back, because the head may yet explain them better.
    holds_damage: bool,
}

/// The most damage that is held back for the sake of a better message.
const MOST_HELD_DAMAGE: usize = 100;

impl Parser {
    /// A parser for the start of a source.
    pub fn new(context: Context, expectation: Expectation, answers: Answers) -> Self {
        let pairing = Pairing::new(Screening::new(expectation), answers);
        Self {
            context,
            assembler: Assembler::new(pairing, expectation != Expectation::Anything),
            sized: None,
            is_awaited: false,
            head: Head::default(),
            holds_damage: true,
        }
    }

    pub(super) fn set_answers(&mut self, answers: Answers) {
        self.assembler.pairing.answers = answers;
    }

    /// Changes the options for the blocks to come.
    pub(super) fn change_options(&mut self, change: impl FnOnce(&mut ReadOptions)) {
        change(Arc::make_mut(&mut self.context.options));
    }

    /// The context in which the next block must be scanned.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Whether the next block must come as bytes, even if it has been scanned already.
    pub fn needs_bytes(&self) -> bool {
        self.may_be_other_size() && !self.head.is_cut()
    }

    /// The entries that `event` completes. Only the end of a source can reject it.
    pub fn step(&mut self, event: Event<'_>) -> Result<Entries, Rejection> {
        // Whoever reads the entries may be waiting for them.
        self.holds_damage &=
            !matches!(event, Event::Pause(Pause::Long) | Event::Drained | Event::Failure(_));
        match event {
            Event::Block(block) => {
                self.scan(block, AfterBlock::More);
                if self.needs_bytes() {
                    self.head.extend(block);
                }
            }
            Event::Scanned(scan) => self.add(*scan),
            Event::Pause(pause) => {
                self.sized().into_iter().for_each(|mut sized| sized.pause(pause));
                self.assembler.pause(pause);
                self.is_awaited |= pause == Pause::Long;
                if self.is_awaited {
                    self.assembler.pairing.pause();
                }
            }
            Event::Drained if self.assembler.is_after_one_line_puzzle() => {
                self.assembler.pairing.pause();
            }
            Event::Drained => {}
            Event::End(block) => {
                self.scan(block, AfterBlock::End);
                self.sized().into_iter().for_each(|mut sized| sized.finish());
                self.assembler.finish();
                self.assembler.pairing.finish();
                self.name_other_size(block);
                self.assembler.pairing.screening.finish()?;
            }
            Event::Failure(error) => {
                // The grids that were complete still count.
                self.scan(&[], AfterBlock::Failure);
                self.sized().into_iter().for_each(|mut sized| sized.fail());
                self.assembler.pause(Pause::Long);
                self.assembler.pairing.finish();
                self.assembler.pairing.screening.fail(error);
            }
        }
        self.holds_damage &=
            self.needs_bytes() && self.assembler.pairing.screening.len() <= MOST_HELD_DAMAGE;
        if self.holds_damage {
            return Ok(Entries::default());
        }
        let mut entries: Entries = self.assembler.pairing.screening.take();
        entries.rules = self.context.options.rules;
        Ok(entries)
    }

    fn may_be_other_size(&self) -> bool {
        !self.assembler.pairing.screening.has_record() && self.context.options.sizes.is_only_nine()
    }

    /// At the end of a source with no record, refuses it by its size if it has another.
    fn name_other_size(&mut self, last_block: &[u8]) {
        let held_all: bool = std::mem::take(&mut self.holds_damage);
        if !self.may_be_other_size() {
            return;
        }
        self.head.extend(last_block);
        let screening: &mut Screening = &mut self.assembler.pairing.screening;
        let is_replaceable: bool = (held_all && !self.head.is_cut()) || !screening.has_yielded();
        if is_replaceable && let Some(mut refusals) = self.head.refusals(&self.context.options) {
            // The last board of a head that was cut only seems to be damaged.
            refusals.truncate(if self.head.is_cut() { 1 } else { usize::MAX });
            screening.replace_damage(refusals);
        }
    }

    fn scan(&mut self, block: &[u8], after_block: AfterBlock) {
        let context = std::mem::take(&mut self.context);
        self.add(Scan::new(block, after_block, context));
    }

    fn add(&mut self, scan: Scan) {
        self.context = scan.context;
        self.assembler.pairing.rules = self.context.options.rules;
        match self.sized() {
            Some(mut sized) => sized.add(scan.scanned, scan.parts),
            None => self.assembler.add(scan.scanned),
        }
    }

    /// The assembler for other sizes, unless the source is read at 9×9.
    fn sized(&mut self) -> Option<sized::SizedAssembler<'_>> {
        let (options, pairing) = (&self.context.options, &mut self.assembler.pairing);
        (!options.sizes.is_only_nine()).then(|| sized::SizedAssembler {
            state: self.sized.get_or_insert_default(),
            options,
            answers: pairing.answers,
            screening: &mut pairing.screening,
        })
    }
}
