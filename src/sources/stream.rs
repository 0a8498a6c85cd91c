//! A source that is read chunk by chunk, and may have nothing to give for a while.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use numplace::{Chunk, Chunks, ReadOptions};

/// How many chunks the thread that reads a pipe may be ahead.
const CHUNKS_AHEAD: usize = 4;

/// What happens next to a source.
pub(super) enum Event {
    Chunk(Chunk),
    /// It has been silent for a while.
    Pause,
    End,
    Failure(io::Error),
}

pub(super) struct Stream {
    channel: Channel,
    /// The bytes that have been read since they were last asked for, before any unpacking.
    count: Arc<AtomicU64>,
}

enum Channel {
    /// Reading never waits for a writer.
    Ready(Box<Chunks<Box<dyn Read + Send>>>),
    /// A pipe, a terminal or the like. A thread waits for it, so that no thread of the pool does.
    Pipe(Receiver<io::Result<Chunk>>),
}

impl Stream {
    pub(super) fn new(file: File, options: &Arc<ReadOptions>) -> io::Result<Self> {
        let is_regular: bool = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let count: Arc<AtomicU64> = Arc::default();
        let file = CountedFile {
            file,
            count: Arc::clone(&count),
            #[cfg(target_os = "linux")]
            traffic: Default::default(),
        };
        if is_regular {
            let chunks = Chunks::new(Box::new(file) as Box<dyn Read + Send>, options);
            return Ok(Self { channel: Channel::Ready(Box::new(chunks)), count });
        }
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        let mut chunks = Chunks::new(file, options);
        std::thread::Builder::new().spawn(move || chunks.all(|it| sender.send(it).is_ok()))?;
        Ok(Self { channel: Channel::Pipe(receiver), count })
    }

    pub(super) fn typed(text: Vec<u8>, options: &Arc<ReadOptions>) -> Self {
        let count = Arc::new(AtomicU64::new(text.len() as u64));
        let chunks = Chunks::new(Box::new(io::Cursor::new(text)) as Box<dyn Read + Send>, options);
        Self { channel: Channel::Ready(Box::new(chunks)), count }
    }

    /// The number of bytes read since the last call.
    pub(super) fn take_count(&self) -> u64 {
        self.count.swap(0, Relaxed)
    }

    /// The next chunk or the end, or a pause if neither comes within `patience`.
    pub(super) fn next(&mut self, patience: Duration) -> Event {
        let next: Option<io::Result<Chunk>> = match &mut self.channel {
            Channel::Ready(chunks) => chunks.next(),
            Channel::Pipe(receiver) => match receiver.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return Event::Pause,
                received => received.ok(),
            },
        };
        next.map_or(Event::End, |next| next.map_or_else(Event::Failure, Event::Chunk))
    }
}

struct CountedFile {
    file: File,
    count: Arc<AtomicU64>,
    #[cfg(target_os = "linux")]
    traffic: crate::pipe_size::PipeTraffic,
}

impl Read for CountedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count: usize = self.file.read(buffer)?;
        self.count.fetch_add(count as u64, Relaxed);
        #[cfg(target_os = "linux")]
        self.traffic.add(&self.file, count);
        Ok(count)
    }
}

/// Standard input as a file, which shows whether it is a regular one.
pub(super) fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
