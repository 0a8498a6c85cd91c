//! Turning sources into chunks, without ever stalling a thread of the pool.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use numplace::Encoding;
use numplace_reader::stages::{BLOCK_SIZE, Blocks, Pause};
use rayon::prelude::*;

use super::batch::SourceRecords;
use super::chunk::{Block, InputChunk, OpenSource, Pace, SourceEvent};
use super::name::SourceName;
use super::options::Sources;
use super::small::{self, SmallFiles};
use super::span::FileSpans;
use super::stream::{self, Stream};
use super::walk::{Found, SourceKind, Walk};
use crate::pipeline::{Supply, Turn};

/// How many small files are read together: enough to keep every thread busy, in at most 4 MiB.
const FILES_AT_ONCE: usize = 256;

/// The fewest small files that are worth handing to another thread.
const FILES_FOR_A_THREAD: usize = 8;

/// How long a stream must be silent before its writer may be waiting for an answer.
const BRIEF_PAUSE: Duration = Duration::from_millis(10);

/// How long to wait for the rest of a damaged grid, or for a puzzle's answer.
const LONG_PAUSE: Duration = Duration::from_millis(500);

/// How long each later wait is. Nothing more is released by then, so any long time will do.
const IDLE: Duration = Duration::from_secs(3600);

/// How long to wait for a source's chunks to be parsed. It is about the time that one takes.
const CATCH_UP: Duration = Duration::from_micros(200);

/// Hands the sources of a run to the pipeline, in order and chunk by chunk.
pub struct Feed<'a> {
    sources: &'a Sources,
    walk: Walk<'a>,
    /// The records of small files, and the sources that must be read block by block.
    queue: VecDeque<Result<SourceRecords, Found>>,
    current: Option<Current>,
    /// What the last wait brought.
    awaited: Option<InputChunk>,
}

/// The source that is being read block by block.
struct Current {
    source: Arc<OpenSource>,
    input: Input,
    /// How long it has been silent.
    silence: Option<Pause>,
}

enum Input {
    FileSpans(FileSpans),
    Stream(Blocks<Stream>),
}

impl<'a> Feed<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, walk: sources.walk(), queue: VecDeque::new(), current: None, awaited: None }
    }

    fn read_small_files(&mut self) {
        let found: Vec<Found> = self.walk.by_ref().take(FILES_AT_ONCE).collect();
        let reader = || SmallFiles::new(self.sources);
        self.queue = found
            .into_par_iter()
            .with_min_len(FILES_FOR_A_THREAD)
            .map_init(reader, SmallFiles::read)
            .collect();
    }

    /// Takes the small files at the front of the queue, up to about a block's worth.
    fn gather(&mut self, first: SourceRecords) -> InputChunk {
        let (mut weight, mut parts) = (first.weight(), vec![first]);
        while weight < BLOCK_SIZE as u64
            && self.queue.front().is_some_and(Result::is_ok)
            && let Some(Ok(part)) = self.queue.pop_front()
        {
            weight += part.weight();
            parts.push(part);
        }
        InputChunk::records(parts)
    }

    /// Starts to read `found` block by block, or returns the chunk that says why not.
    fn open(&mut self, found: &Found) -> Option<InputChunk> {
        let name = SourceName::new(&found.path);
        let refusal = match self.input(found) {
            Err(error) => SourceRecords::unreadable(name, error),
            Ok(None) => small::refuse_output(found),
            Ok(Some(input)) => {
                let source = Arc::new(OpenSource::new(name, self.sources.parser(found)));
                self.current = Some(Current { source, input, silence: None });
                return None;
            }
        };
        Some(InputChunk::records(vec![refusal]))
    }

    /// Opens `found`, unless it is an output of this run. Opening a FIFO waits for its writer.
    fn input(&self, found: &Found) -> io::Result<Option<Input>> {
        let encoding: Option<Encoding> = self.sources.options.encoding;
        let stream = |stream| Input::Stream(Blocks::new(stream, encoding));
        let file = match (&found.kind, &self.sources.typed) {
            (SourceKind::Stdin, Some(text)) => {
                return Ok(Some(stream(Stream::typed(text.clone()))));
            }
            (SourceKind::Stdin, None) => stream::stdin()?,
            _ => File::open(&found.path)?,
        };
        if self.sources.is_output(&file) {
            return Ok(None);
        }
        // A decoder must see the bytes in order.
        Ok(Some(match encoding.is_none().then(|| FileSpans::new(&file)).flatten() {
            Some(spans) => Input::FileSpans(spans),
            None => stream(Stream::new(file)?),
        }))
    }
}

impl Current {
    /// Whether some of the source's chunks have yet to be parsed. Each holds on to the source.
    fn has_chunks_under_way(&self) -> bool {
        Arc::strong_count(&self.source) > 1
    }

    /// The next step, unless it must be waited for.
    fn read(&mut self) -> Option<SourceEvent> {
        if self.source.pace() == Pace::Backlog {
            return Some(SourceEvent::Block(Block::Bytes(Vec::new(), 0), None));
        }
        let Some(size) = self.source.block_size() else { return Some(SourceEvent::End) };
        let block = match &mut self.input {
            Input::FileSpans(spans) => spans.next(size).map(Block::FileSpan),
            Input::Stream(blocks) => match blocks.read(size) {
                Ok(bytes) => bytes.map(|bytes| Block::Bytes(bytes, blocks.source().take_count())),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                Err(error) => return Some(SourceEvent::Failure(error)),
            },
        };
        self.silence = None;
        Some(block.map_or(SourceEvent::End, |block| SourceEvent::Block(block, None)))
    }

    /// Waits for input. If none comes for a while, returns the pause.
    fn wait(&mut self) -> Option<Pause> {
        if self.source.pace() != Pace::Free && self.has_chunks_under_way() {
            std::thread::sleep(CATCH_UP);
            return None;
        }
        let Input::Stream(blocks) = &mut self.input else { return None };
        if self.source.pace() == Pace::Backlog {
            return None;
        }
        let (patience, pause) = match self.silence {
            None => (BRIEF_PAUSE, Pause::Brief),
            Some(Pause::Brief) => (LONG_PAUSE, Pause::Long),
            Some(Pause::Long) => (IDLE, Pause::Long),
        };
        (!blocks.source().wait(patience)).then(|| *self.silence.insert(pause))
    }
}

impl Supply for Feed<'_> {
    type Chunk = InputChunk;

    fn take(&mut self) -> Turn<InputChunk> {
        if let Some(chunk) = self.awaited.take() {
            return Turn::Ready(chunk);
        }
        if let Some(current) = &mut self.current {
            let is_lockstep: bool = current.source.pace() != Pace::Free;
            if is_lockstep && current.has_chunks_under_way() {
                return Turn::MustWait;
            }
            let Some(step) = current.read() else { return Turn::MustWait };
            let is_last = matches!(step, SourceEvent::End | SourceEvent::Failure(_));
            let chunk: InputChunk = match is_lockstep {
                true => InputChunk::parsed(&current.source, step),
                false => InputChunk::step(&current.source, step),
            };
            if is_last {
                self.current = None;
            }
            return Turn::Ready(chunk);
        }
        if self.queue.is_empty() {
            self.read_small_files();
        }
        match self.queue.pop_front() {
            None => Turn::Exhausted,
            Some(Ok(part)) => Turn::Ready(self.gather(part)),
            Some(Err(found)) if matches!(found.kind, SourceKind::Special) => {
                self.queue.push_front(Err(found));
                Turn::MustWait
            }
            Some(Err(found)) => self.open(&found).map_or_else(|| self.take(), Turn::Ready),
        }
    }

    fn wait(&mut self) {
        self.awaited = match &mut self.current {
            Some(current) => current
                .wait()
                .map(|pause| InputChunk::step(&current.source, SourceEvent::Pause(pause))),
            None => match self.queue.pop_front() {
                Some(Ok(part)) => Some(self.gather(part)),
                Some(Err(found)) => self.open(&found),
                None => None,
            },
        };
    }
}
