//! The units in which input travels, and their way from bytes to records.

use std::io;
use std::sync::{Arc, Mutex};

use numplace_reader::stages::{AfterBlock, BLOCK_SIZE, Context, Event, Parser, Pause, Scan};

use super::batch::{RecordBatch, SourceRecords, weight};
use super::name::SourceName;
use super::span::FileSpan;
use crate::pipeline::Chunk;
use crate::sync::lock;

/// The size of a source's first block, which shows its format and how many records a byte holds.
const SMALLEST_BLOCK: usize = 4 << 10;

/// Some input, in the order in which it was read.
pub struct InputChunk(Payload);

enum Payload {
    Records(Vec<SourceRecords>),
    /// What happened next to a source that is read block by block.
    SourceEvent(Arc<OpenSource>, SourceEvent),
}

pub(super) enum SourceEvent {
    /// A block. Once it has been scanned ahead of its turn, also the guessed context and that scan.
    Block(Block, Option<(Box<Context>, Box<Scan>)>),
    Pause(Pause),
    End,
    Failure(io::Error),
}

pub(super) enum Block {
    /// Bytes, and how many they were in their source before they were unpacked.
    Bytes(Vec<u8>, u64),
    FileSpan(FileSpan),
}

/// A source that is read block by block.
pub(super) struct OpenSource {
    name: Arc<SourceName>,
    /// The parser and the number of records that it has given, until the source ends.
    progress: Mutex<Option<(Parser, u64)>>,
    forecast: Mutex<Forecast>,
}

/// What the blocks so far suggest of those to come.
struct Forecast {
    context: Option<Context>,
    /// The bytes that the next block should have for its [`weight`] to be [`BLOCK_SIZE`], or 0 if
    /// the rest of the source need not be read.
    block_size: usize,
    pace: Pace,
}

/// How far the reading of a source may run ahead of its parser.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// As far as the pipeline has room.
    Free,
    /// Not at all. The first block shows what kind of data follows, and any block of a JSON
    /// document may complete a value with millions of records.
    Lockstep,
    /// Nothing is read until the parser has given out all the records of a large JSON value.
    Backlog,
}

impl OpenSource {
    pub(super) fn new(name: SourceName, parser: Parser) -> Self {
        let forecast = Mutex::new(Forecast {
            context: None,
            block_size: SMALLEST_BLOCK,
            pace: Pace::Lockstep,
        });
        Self { name: Arc::new(name), progress: Mutex::new(Some((parser, 0))), forecast }
    }

    /// The size that the next block should have, unless the rest of the source is of no use.
    pub(super) fn block_size(&self) -> Option<usize> {
        Some(lock(&self.forecast).block_size).filter(|&size| size > 0)
    }

    pub(super) fn pace(&self) -> Pace {
        lock(&self.forecast).pace
    }

    /// Revises the forecast after a step that took so many `bytes`, and gave so many `records`.
    fn revise(&self, context: &Context, bytes: usize, records: usize) {
        let mut forecast = lock(&self.forecast);
        forecast.pace = if context.has_backlog() {
            Pace::Backlog
        } else if context.is_in_json() || (records == 0 && context.is_before_json()) {
            Pace::Lockstep
        } else {
            Pace::Free
        };
        if bytes > 0 {
            let size = (BLOCK_SIZE as u64 * bytes as u64 / weight(bytes as u64, records)) as usize;
            forecast.block_size = if context.is_binary() { 0 } else { size.max(SMALLEST_BLOCK) };
            forecast.context = context.guess();
        }
    }

    /// Gives `step` to the parser. Returns `None` if the source has already ended.
    fn assemble(&self, step: SourceEvent) -> Option<SourceRecords> {
        let mut progress = lock(&self.progress);
        let (parser, count) = progress.as_mut()?;
        let (size, bytes) = step.sizes();
        let mut is_last = matches!(step, SourceEvent::End | SourceEvent::Failure(_));
        let entries = match step {
            SourceEvent::Block(_, Some((guess, scan)))
                if *guess == *parser.context() && !parser.needs_bytes() =>
            {
                parser.step(Event::Scanned(scan))
            }
            SourceEvent::Block(block, _) => {
                block.read(|bytes| parser.step(Event::Block(bytes))).unwrap_or_else(|error| {
                    is_last = true;
                    parser.step(Event::Failure(error))
                })
            }
            SourceEvent::Pause(pause) => parser.step(Event::Pause(pause)),
            SourceEvent::End => parser.step(Event::End(&[])),
            SourceEvent::Failure(error) => parser.step(Event::Failure(error)),
        };
        let (offset, records) = (*count, entries.as_ref().map_or(0, |entries| entries.len()));
        *count += records as u64;
        if is_last {
            *progress = None;
            *lock(&self.forecast) = Forecast { context: None, block_size: 0, pace: Pace::Free };
        } else {
            self.revise(parser.context(), size, records);
        }
        let entries = entries.map_err(Into::into);
        Some(SourceRecords { source: Arc::clone(&self.name), offset, entries, bytes })
    }
}

impl Block {
    fn read<T>(&self, use_bytes: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
        match self {
            Self::Bytes(bytes, _) => Ok(use_bytes(bytes)),
            Self::FileSpan(span) => span.read(use_bytes),
        }
    }
}

impl SourceEvent {
    /// The number of bytes to scan, and the number that they were in their source.
    fn sizes(&self) -> (usize, u64) {
        match self {
            Self::Block(Block::Bytes(bytes, packed), _) => (bytes.len(), *packed),
            Self::Block(Block::FileSpan(span), _) => (span.size() as usize, span.size()),
            Self::Pause(_) | Self::End | Self::Failure(_) => (0, 0),
        }
    }
}

impl InputChunk {
    pub(super) fn records(parts: Vec<SourceRecords>) -> Self {
        Self(Payload::Records(parts))
    }

    pub(super) fn step(source: &Arc<OpenSource>, step: SourceEvent) -> Self {
        Self(Payload::SourceEvent(Arc::clone(source), step))
    }

    /// The chunk of a `step` that is parsed at once. No other chunk of `source` may be under way.
    pub(super) fn parsed(source: &OpenSource, step: SourceEvent) -> Self {
        Self::records(Vec::from_iter(source.assemble(step)))
    }
}

impl Chunk for InputChunk {
    type Carry = ();
    type Batch = RecordBatch;

    fn weight(&self) -> u64 {
        match &self.0 {
            Payload::Records(parts) => parts.iter().map(SourceRecords::weight).sum(),
            Payload::SourceEvent(_, step @ SourceEvent::Block(_, Some((_, scan)))) => {
                weight(step.sizes().0 as u64, scan.records())
            }
            Payload::SourceEvent(source, step) => {
                let usual = source.block_size().unwrap_or(BLOCK_SIZE);
                step.sizes().0 as u64 * BLOCK_SIZE as u64 / usual as u64
            }
        }
    }

    fn scan(&mut self) {
        if let Payload::SourceEvent(source, SourceEvent::Block(block, early @ None)) = &mut self.0 {
            let Some(context) = lock(&source.forecast).context.clone() else { return };
            // If the block cannot be read, that is reported when its turn comes.
            let scan = block.read(|bytes| Scan::new(bytes, AfterBlock::More, context.clone()));
            *early = scan.ok().map(|scan| (Box::new(context), Box::new(scan)));
        }
    }

    fn assemble(&mut self, (): &mut ()) {
        self.0 = match std::mem::replace(&mut self.0, Payload::Records(Vec::new())) {
            Payload::SourceEvent(source, step) => {
                Payload::Records(Vec::from_iter(source.assemble(step)))
            }
            records => records,
        };
    }

    fn into_batch(self) -> RecordBatch {
        match self.0 {
            Payload::Records(parts) => RecordBatch::new(parts),
            Payload::SourceEvent(..) => RecordBatch::default(),
        }
    }
}
