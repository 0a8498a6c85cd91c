//! Turning sources into chunks, without ever stalling a thread of the pool.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::chunk::{Event, InputChunk, OpenSource, SourceRecords};
use super::prefetch::{self, Prefetched, Prefetcher};
use super::{Found, Kind, SourceName, Sources, Stream, Walk};
use crate::pipeline::{Supply, Turn};
use crate::reader::{BLOCK_SIZE, Context, Splitter};

const FILES_AT_ONCE: usize = 256;

/// How long a stream must be silent before its writer is taken to be waiting for an answer.
const PAUSE: Duration = Duration::from_millis(10);

pub struct Feed<'a> {
    sources: &'a Sources,
    walk: Walk<'a>,
    queue: VecDeque<Prefetched>,
    reading: Option<Reading>,
    /// What the last wait brought.
    awaited: Option<InputChunk>,
}

struct Reading {
    source: Arc<OpenSource>,
    stream: Stream,
    splitter: Splitter,
    is_paused: bool,
}

impl<'a> Feed<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, walk: sources.walk(), queue: VecDeque::new(), reading: None, awaited: None }
    }

    fn prefetch(&mut self) {
        let found: Vec<Found> = self.walk.by_ref().take(FILES_AT_ONCE).collect();
        let prefetcher = || Prefetcher::new(self.sources);
        self.queue =
            found.into_par_iter().with_min_len(8).map_init(prefetcher, Prefetcher::fetch).collect();
    }

    /// Starts to read `found` block by block, or returns the chunk that says why not.
    fn open(&mut self, found: &Found) -> Option<InputChunk> {
        let name = SourceName::new(&found.path);
        let refusal: SourceRecords = match Stream::open(found) {
            Err(error) => SourceRecords::unreadable(name, error),
            Ok(stream) if self.sources.is_output(stream.file()) => prefetch::refuse_output(found),
            Ok(stream) => {
                let context = Context::new(self.sources.format);
                let source = Arc::new(OpenSource::new(name, context, prefetch::expectation(found)));
                self.reading = Some(Reading {
                    source,
                    stream,
                    splitter: Splitter::default(),
                    is_paused: false,
                });
                return None;
            }
        };
        Some(InputChunk::whole(vec![refusal]))
    }

    fn read(&mut self, mut reading: Reading) -> InputChunk {
        let event: Event = match reading.splitter.read(&mut reading.stream) {
            Ok(block) if reading.splitter.is_done() => Event::End(block),
            Ok(block) => Event::Block(block, None),
            Err(error) => Event::Failure(error),
        };
        let chunk = InputChunk::event(Arc::clone(&reading.source), event);
        if !reading.splitter.is_done() {
            self.reading = Some(Reading { is_paused: false, ..reading });
        }
        chunk
    }

    /// Takes the small files at the front of the queue, up to about a block's worth.
    fn gather(&mut self, first: SourceRecords) -> InputChunk {
        let (mut bytes, mut parts) = (first.bytes, vec![first]);
        while bytes < BLOCK_SIZE as u64 {
            match self.queue.pop_front() {
                Some(Prefetched::Done(part)) => {
                    bytes += part.bytes;
                    parts.push(part);
                }
                other => {
                    other.into_iter().for_each(|later| self.queue.push_front(later));
                    break;
                }
            }
        }
        InputChunk::whole(parts)
    }
}

impl Supply for Feed<'_> {
    type Chunk = InputChunk;

    fn take(&mut self) -> Turn<InputChunk> {
        if let Some(chunk) = self.awaited.take() {
            return Turn::Ready(chunk);
        }
        if let Some(reading) =
            self.reading.take_if(|reading| reading.stream.is_ready(Duration::ZERO))
        {
            return Turn::Ready(self.read(reading));
        }
        if self.reading.is_some() {
            return Turn::MustWait;
        }
        if self.queue.is_empty() {
            self.prefetch();
        }
        match self.queue.pop_front() {
            None => Turn::Exhausted,
            Some(Prefetched::Done(part)) => Turn::Ready(self.gather(part)),
            Some(Prefetched::Later(found)) if matches!(found.kind, Kind::Special) => {
                self.queue.push_front(Prefetched::Later(found));
                Turn::MustWait
            }
            Some(Prefetched::Later(found)) => {
                self.open(&found).map_or_else(|| self.take(), Turn::Ready)
            }
        }
    }

    fn wait(&mut self) {
        self.awaited = match self.reading.take() {
            Some(reading) if reading.is_paused || reading.stream.is_ready(PAUSE) => {
                Some(self.read(reading))
            }
            Some(reading) => {
                let pause = InputChunk::event(Arc::clone(&reading.source), Event::Pause);
                self.reading = Some(Reading { is_paused: true, ..reading });
                Some(pause)
            }
            None => match self.queue.pop_front() {
                Some(Prefetched::Later(found)) => self.open(&found),
                Some(Prefetched::Done(part)) => Some(self.gather(part)),
                None => None,
            },
        };
    }
}
