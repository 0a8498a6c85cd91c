//! The units in which input travels, and their way from bytes to records.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{RecordBatch, Skip, SourceName};
use crate::pipeline::Chunk;
use crate::reader::{Assembler, Block, Context, Entries, Expectation, Scan};

/// Some input, in the order in which it was read.
pub struct InputChunk(Content);

enum Content {
    /// Sources that were small enough to be read whole.
    Whole(Vec<SourceRecords>),
    /// What happened next to a source that is read block by block.
    Event(Arc<OpenSource>, Event),
}

pub(super) enum Event {
    /// A block, and its scan in some context once it has one.
    Block(Block, Option<(Context, Scan)>),
    /// The last block.
    End(Block),
    /// There is nothing more for now.
    Pause,
    Failure(io::Error),
}

/// Neighbouring records of one source, or else why that source is skipped.
pub(super) struct SourceRecords {
    pub(super) source: Arc<SourceName>,
    /// The number of the source's records before these.
    pub(super) offset: u64,
    pub(super) entries: Result<Entries, Skip>,
    /// The size of the input that these came from.
    pub(super) bytes: u64,
}

impl SourceRecords {
    pub(super) fn whole(source: SourceName, entries: Result<Entries, Skip>, bytes: u64) -> Self {
        Self { source: Arc::new(source), offset: 0, entries, bytes }
    }

    pub(super) fn unreadable(source: SourceName, error: io::Error) -> Self {
        let mut entries = Entries::default();
        entries.push(Err(error.into()));
        Self::whole(source, Ok(entries), 0)
    }
}

pub(super) struct OpenSource {
    name: Arc<SourceName>,
    expectation: Expectation,
    /// The context after the blocks that are assembled: the best guess for those still to scan.
    context: Mutex<Context>,
}

impl OpenSource {
    pub(super) fn new(name: SourceName, context: Context, expectation: Expectation) -> Self {
        Self { name: Arc::new(name), expectation, context: Mutex::new(context) }
    }

    fn context(&self) -> MutexGuard<'_, Context> {
        self.context.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InputChunk {
    pub(super) fn whole(parts: Vec<SourceRecords>) -> Self {
        Self(Content::Whole(parts))
    }

    pub(super) fn event(source: Arc<OpenSource>, event: Event) -> Self {
        Self(Content::Event(source, event))
    }
}

impl Content {
    fn bytes(&self) -> u64 {
        match self {
            Self::Whole(parts) => parts.iter().map(|part| part.bytes).sum(),
            Self::Event(_, Event::Block(Block::Lines(bytes) | Block::LongLine(bytes), _)) => {
                bytes.len() as u64
            }
            Self::Event(_, Event::End(Block::Lines(bytes))) => bytes.len() as u64,
            Self::Event(..) => 0,
        }
    }
}

impl Chunk for InputChunk {
    type Carry = Assembly;
    type Batch = RecordBatch;

    fn weight(&self) -> u64 {
        self.0.bytes()
    }

    fn scan(&mut self) {
        if let Content::Event(source, Event::Block(block, scan)) = &mut self.0 {
            let context: Context = *source.context();
            *scan = Some((context, Scan::new(block, context)));
        }
    }

    fn assemble(&mut self, assembly: &mut Assembly) {
        let content = std::mem::replace(&mut self.0, Content::Whole(Vec::new()));
        self.0 = Content::Whole(assembly.add(content));
    }

    fn into_batch(self) -> RecordBatch {
        match self.0 {
            Content::Whole(parts) => RecordBatch::new(parts),
            Content::Event(..) => RecordBatch::default(),
        }
    }
}

/// Does the part of reading that must go in order.
#[derive(Default)]
pub struct Assembly {
    /// The assembler of the open source, and the number of records that it has given.
    open: Option<(Assembler, u64)>,
}

impl Assembly {
    fn add(&mut self, chunk: Content) -> Vec<SourceRecords> {
        let bytes: u64 = chunk.bytes();
        let (source, event) = match chunk {
            Content::Whole(parts) => return parts,
            Content::Event(source, event) => (source, event),
        };
        let start = || (Assembler::new(*source.context(), source.expectation), 0);
        let (mut assembler, offset) = self.open.take().unwrap_or_else(start);
        let is_last: bool = matches!(event, Event::End(_) | Event::Failure(_));
        let mut is_skipped: bool = false;
        match event {
            Event::Block(_, Some((guess, scan))) if guess == assembler.context() => {
                assembler.add_scan(scan)
            }
            Event::Block(block, _) => assembler.add_block(&block),
            Event::End(block) => {
                assembler.add_block(&block);
                is_skipped = !assembler.finish() && source.expectation == Expectation::Anything;
            }
            Event::Pause => assembler.pause(),
            Event::Failure(error) => assembler.fail(error),
        }
        *source.context() = assembler.context();
        let entries: Entries = assembler.take();
        if !is_last {
            self.open = Some((assembler, offset + entries.len() as u64));
        }
        let entries = if is_skipped { Err(Skip::NoPuzzle) } else { Ok(entries) };
        vec![SourceRecords { source: Arc::clone(&source.name), offset, entries, bytes }]
    }
}
