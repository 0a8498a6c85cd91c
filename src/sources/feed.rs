//! Handing the sources of a run to the pipeline, without ever stalling a thread of the pool.
//!
//! Small files are read whole, many at once. Any other source is cut into chunks, which are scanned
//! on any thread and then assembled in order.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use numplace::{Assembler, CHUNK_BYTES, ReadOptions, Records, read_all};
use rayon::prelude::*;

use super::batch::{RecordBatch, SourceRecords};
use super::name::{Skip, SourceName};
use super::options::Sources;
use super::stream::{self, Event, Stream};
use super::walk::{Found, Origin, SourceKind, Walk};
use crate::pipeline::{Load, Supply, Turn};

/// A file up to this size, about 200 puzzles, is read in one go. Of a larger file, so much is read
/// to see whether it is a report.
const SMALL_FILE: usize = 16 << 10;

/// How many small files are read together: enough to keep every thread busy, in at most 4 MiB.
const FILES_AT_ONCE: usize = 256;

/// The fewest small files that are worth handing to another thread.
const FILES_FOR_A_THREAD: usize = 8;

/// How long a stream must be silent before its writer may be waiting for an answer.
const PAUSE: Duration = Duration::from_millis(10);

/// Hands the sources of a run to the pipeline, in order.
pub struct Feed<'a> {
    sources: &'a Sources,
    options: Arc<ReadOptions>,
    walk: Walk<'a>,
    /// The records of small files, and the sources that must be read chunk by chunk.
    queue: VecDeque<Result<SourceRecords, Found>>,
    /// The source that is being read chunk by chunk, and whether its last event was a pause.
    current: Option<(Stream, bool)>,
    /// What the last wait brought.
    awaited: Option<Input>,
}

/// Some input, in the order in which it was read.
pub struct Input(Step);

enum Step {
    Records(Vec<SourceRecords>),
    /// The start of a source that is read chunk by chunk.
    Open(Box<OpenSource>),
    /// What happened next to that source, and how many of its bytes that took.
    Event(Event, u64),
}

/// A source that is read chunk by chunk, and the number of records that it has given.
pub struct OpenSource {
    name: Arc<SourceName>,
    assembler: Assembler,
    count: u64,
}

impl OpenSource {
    /// The records that `event` completes, and the source unless it has ended.
    fn advance(mut self: Box<Self>, event: Event) -> (Result<Records, Skip>, Option<Box<Self>>) {
        let records: Records = match event {
            Event::Chunk(chunk) => self.assembler.push(chunk),
            Event::Pause => self.assembler.pause(),
            Event::End => return (self.assembler.finish().map_err(Skip::from), None),
            Event::Failure(error) => return (Ok(self.assembler.fail(error)), None),
        };
        self.count += records.len() as u64;
        (Ok(records), Some(self))
    }
}

impl<'a> Feed<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (options, queue) = (Arc::new(sources.options.clone()), VecDeque::new());
        Self { sources, options, walk: sources.walk(), queue, current: None, awaited: None }
    }

    fn read_small_files(&mut self) {
        let found: Vec<Found> = self.walk.by_ref().take(FILES_AT_ONCE).collect();
        // Each thread has its own options, so that their reference count is not fought over.
        let start = || (vec![0; SMALL_FILE + 1], Arc::new(self.sources.options.clone()));
        self.queue = found
            .into_par_iter()
            .with_min_len(FILES_FOR_A_THREAD)
            .map_init(start, |(buffer, options), found| {
                read_small(found, self.sources, options, buffer)
            })
            .collect();
    }

    /// Takes what is at the front of the queue: small files up to about a chunk's worth, or else
    /// the start of another source. Opening a FIFO waits for its writer.
    fn take_queued(&mut self) -> Option<Input> {
        let first: SourceRecords = match self.queue.pop_front()? {
            Ok(first) => first,
            Err(found) => match self.open(&found) {
                Ok(Some(stream)) => {
                    self.current = Some((stream, false));
                    let assembler = Assembler::new(&self.options, origin(&found));
                    let name = Arc::new(SourceName::new(&found.path));
                    return Some(Input(Step::Open(Box::new(OpenSource {
                        name,
                        assembler,
                        count: 0,
                    }))));
                }
                Ok(None) => refuse_output(&found),
                Err(error) => SourceRecords::whole(&found.path, Ok(error.into()), 0),
            },
        };
        let (mut weight, mut parts) = (first.weight(), vec![first]);
        while weight < CHUNK_BYTES as u64
            && self.queue.front().is_some_and(Result::is_ok)
            && let Some(Ok(part)) = self.queue.pop_front()
        {
            weight += part.weight();
            parts.push(part);
        }
        Some(Input(Step::Records(parts)))
    }

    /// Opens `found`, unless it is an output of this run.
    fn open(&self, found: &Found) -> io::Result<Option<Stream>> {
        let file: File = match (&found.kind, &self.sources.typed) {
            (SourceKind::Stdin, Some(text)) => {
                return Ok(Some(Stream::typed(text.clone(), &self.options)));
            }
            (SourceKind::Stdin, None) => stream::stdin()?,
            _ => File::open(&found.path)?,
        };
        (!self.sources.is_output(&file)).then(|| Stream::new(file, &self.options)).transpose()
    }

    /// The next event of the current source. With no `patience`, silence is not yet a pause.
    fn take_event(&mut self, patience: Duration) -> Option<Input> {
        let (stream, is_paused) = self.current.as_mut()?;
        let (event, bytes) = match stream.next(patience) {
            Event::Pause if patience.is_zero() => return None,
            event => (event, stream.take_count()),
        };
        *is_paused = matches!(event, Event::Pause);
        self.current.take_if(|_| matches!(event, Event::End | Event::Failure(_)));
        Some(Input(Step::Event(event, bytes)))
    }
}

impl Supply for Feed<'_> {
    type Load = Input;

    fn take(&mut self) -> Turn<Input> {
        if self.awaited.is_some() || self.current.is_some() {
            let input = self.awaited.take().or_else(|| self.take_event(Duration::ZERO));
            return input.map_or(Turn::MustWait, Turn::Ready);
        }
        if self.queue.is_empty() {
            self.read_small_files();
        }
        match self.queue.front() {
            Some(Err(Found { kind: SourceKind::Special, .. })) => Turn::MustWait,
            _ => self.take_queued().map_or(Turn::Exhausted, Turn::Ready),
        }
    }

    fn wait(&mut self) {
        self.awaited = match self.current {
            Some((_, is_paused)) => self.take_event(if is_paused { Duration::MAX } else { PAUSE }),
            None => self.take_queued(),
        };
    }
}

impl Load for Input {
    type Carry = Option<Box<OpenSource>>;
    type Batch = RecordBatch;

    fn weight(&self) -> u64 {
        match &self.0 {
            Step::Records(parts) => parts.iter().map(SourceRecords::weight).sum(),
            Step::Event(Event::Chunk(chunk), _) => chunk.size() as u64,
            Step::Open(_) | Step::Event(..) => 0,
        }
    }

    fn scan(&mut self) {
        if let Step::Event(Event::Chunk(chunk), _) = &mut self.0 {
            chunk.scan();
        }
    }

    fn assemble(&mut self, open: &mut Option<Box<OpenSource>>) {
        let size: u64 = self.weight();
        self.0 = match std::mem::replace(&mut self.0, Step::Records(Vec::new())) {
            Step::Open(source) => return *open = Some(source),
            Step::Event(event, bytes) => {
                let Some(source) = open.take() else { return };
                let (name, offset) = (Arc::clone(&source.name), source.count);
                let records: Result<Records, Skip>;
                (records, *open) = source.advance(event);
                Step::Records(vec![SourceRecords { source: name, offset, records, bytes, size }])
            }
            whole @ Step::Records(_) => whole,
        };
    }

    fn into_batch(self) -> RecordBatch {
        RecordBatch::new(if let Step::Records(parts) = self.0 { parts } else { Vec::new() })
    }
}

fn origin(found: &Found) -> numplace::Origin {
    match (found.origin, &found.kind) {
        (Origin::Walked, _) => numplace::Origin::Walked,
        (Origin::Named, SourceKind::Stdin) => numplace::Origin::Stream,
        (Origin::Named, _) => numplace::Origin::Named,
    }
}

/// What becomes of a source that turns out to be one of this run's outputs.
fn refuse_output(found: &Found) -> SourceRecords {
    let records = match found.origin {
        Origin::Walked => Err(Skip::Output),
        Origin::Named => Ok(io::Error::other("it is also the output of this run").into()),
    };
    SourceRecords::whole(&found.path, records, 0)
}

/// Reads `found` whole, or gives it back if it must be read chunk by chunk. It is not held open, or
/// many would run out of descriptors.
fn read_small(
    found: Found,
    sources: &Sources,
    options: &Arc<ReadOptions>,
    buffer: &mut [u8],
) -> Result<SourceRecords, Found> {
    let file: File = match found.kind {
        SourceKind::Skipped(reason) => {
            return Ok(SourceRecords::whole(&found.path, Err(reason), 0));
        }
        SourceKind::Unreadable(error) => {
            return Ok(SourceRecords::whole(&found.path, Ok(error.into()), 0));
        }
        SourceKind::Stdin | SourceKind::Special => return Err(found),
        SourceKind::File => match File::open(&found.path) {
            Err(error) => return Ok(SourceRecords::whole(&found.path, Ok(error.into()), 0)),
            Ok(file) if sources.is_output(&file) => return Ok(refuse_output(&found)),
            Ok(file) => file,
        },
    };
    let (bytes, mut is_whole) = fill(buffer, file);
    let mut size: usize = bytes;
    if buffer[..bytes].starts_with(b"\x1f\x8b") {
        let (packed, is_all) = (buffer[..bytes].to_vec(), is_whole);
        (size, is_whole) = fill(buffer, MultiGzDecoder::new(&packed[..]));
        is_whole &= is_all;
    }
    let records = match found.origin {
        Origin::Walked if (sources.is_report)(&buffer[..size]) => Err(Skip::OwnReport),
        // After a failure the file is read again, so that what came before it counts.
        _ if !is_whole => return Err(found),
        _ => read_all(&buffer[..size], options, origin(&found)).map_err(Skip::from),
    };
    Ok(SourceRecords::whole(&found.path, records, bytes as u64))
}

/// Reads into `buffer`. Returns the number of bytes, and whether `source` has ended with those.
///
/// `read_to_end` would zero 8 KiB for each file, which takes longer than parsing a puzzle.
fn fill(buffer: &mut [u8], mut source: impl Read) -> (usize, bool) {
    let mut size: usize = 0;
    while size < buffer.len() {
        match source.read(&mut buffer[size..]) {
            Ok(0) => return (size, true),
            Ok(count) => size += count,
            Err(_) => break,
        }
    }
    (size, false)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use numplace::{Entry, Reader};

    use super::{Feed, RecordBatch, Skip, Sources};
    use crate::pipeline::{Load, Supply, Turn};

    /// Reads `path`, scanning so many chunks `ahead` of those that are assembled.
    fn batches(path: &Path, ahead: usize) -> Vec<RecordBatch> {
        let paths = vec![path.to_owned()];
        let sources =
            Sources { paths, ..Sources::default() }.needing(true, numplace::Answers::Titled);
        let (mut feed, mut batches, mut open) = (Feed::new(&sources), Vec::new(), None);
        loop {
            let take = || if let Turn::Ready(chunk) = feed.take() { Some(chunk) } else { None };
            let mut chunks: Vec<_> = std::iter::from_fn(take).take(ahead).collect();
            if chunks.is_empty() {
                return batches;
            }
            chunks.iter_mut().rev().for_each(Load::scan);
            for mut chunk in chunks {
                chunk.assemble(&mut open);
                batches.push(chunk.into_batch());
            }
        }
    }

    #[test]
    fn chunks_read_as_the_whole_file_does() {
        let puzzles = || include_str!("../../data/minimal.txt").lines().cycle().take(4000);
        let each = |write: fn(&str) -> String| puzzles().map(write).collect::<String>();
        let rows = |p: &str| (0..9).map(|row| format!("{};\n", &p[9 * row..][..9])).collect();
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let lines = each(|puzzle| format!("{puzzle}\r\n"));
        let files = [
            lines.clone().into_bytes(),
            lines.replace('\n', "").into_bytes(),
            each(str::to_owned).into_bytes(),
            each(rows).into_bytes(),
            format!("id,puzzle\n{}", each(|puzzle| format!("\"a\nb\",{puzzle}\n"))).into_bytes(),
            format!("[{}]", each(|puzzle| format!("{{\"puzzle\":\n\"{puzzle}\"}},")))
                .replace(",]", "]")
                .into_bytes(),
            format!(
                "id,puzzle\n{}puzzle,id\n{}",
                each(|it| format!("1,{it}\n")),
                each(|it| format!("{it},2\n"))
            )
            .into_bytes(),
            utf16(&format!("\u{feff}{lines}")),
        ];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("puzzles");
        for (number, bytes) in files.iter().enumerate() {
            fs::write(&path, bytes).unwrap();
            let expected: Vec<_> = Reader::new(&bytes[..]).map(Entry::unwrap).collect();
            assert_eq!(expected.len() % 4000, 0);
            for ahead in [1, 5] {
                let batches = batches(&path, ahead);
                assert_eq!(
                    batches.iter().map(|batch| batch.bytes).sum::<u64>(),
                    bytes.len() as u64
                );
                let records =
                    batches.into_iter().flat_map(|batch| batch.entries).map(Entry::unwrap);
                assert!(records.eq(expected.iter().cloned()), "file {number}, {ahead} ahead");
            }
        }
    }

    #[test]
    fn short_records_come_in_small_batches() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        fs::write(&path, format!("id,puzzle\n{}", "1,\n".repeat(50_000))).unwrap();
        let sizes: Vec<_> = batches(&path, 5).iter().map(|batch| batch.entries.len()).collect();
        assert_eq!(sizes.iter().sum::<usize>(), 50_000);
        assert!(sizes.iter().all(|&size| size < 3000), "{sizes:?}");
    }

    #[test]
    fn a_walk_tells_what_it_cannot_open_from_what_has_no_puzzle() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), [&b"\xfd7zXZ\0"[..], &[7; 100_000]].concat()).unwrap();
        fs::write(folder.path().join("b"), b"PAR1\x15\0").unwrap();
        fs::write(folder.path().join("c"), r#"{"name": "a package", "sizes": [1, 2, 3]}"#).unwrap();
        let skipped = batches(folder.path(), 1).into_iter().flat_map(|batch| batch.skipped);
        let reasons: Vec<Skip> = skipped.map(|(_, reason)| reason).collect();
        assert!(matches!(reasons[..], [Skip::Unopenable(_), Skip::Unopenable(_), Skip::NoPuzzle]));
        assert!(reasons[0].to_string().contains("unxz"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_an_unreadable_folder_is_named_itself() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let (root, locked) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        symlink(locked.path(), root.path().join("link")).unwrap();
        fs::set_permissions(locked.path(), fs::Permissions::from_mode(0o000)).unwrap();
        // Permissions do not bind the superuser.
        let is_locked = fs::read_dir(locked.path()).is_err();
        let batches = batches(root.path(), 1);
        fs::set_permissions(locked.path(), fs::Permissions::from_mode(0o700)).unwrap();
        let sources = batches.iter().flat_map(|batch| batch.by_source(0..batch.entries.len()));
        let blames_link: Vec<_> =
            sources.map(|(name, ..)| name.unescaped().ends_with("link")).collect();
        assert_eq!(blames_link, vec![true; usize::from(is_locked)]);
    }
}
