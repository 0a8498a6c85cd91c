//! Parts of a regular file, which any thread can read without the rest.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use numplace_reader::stages::GZIP_SIGNATURE;

/// How far past a span's end its last line may reach. A longer line is cut, and reads the same.
const SLACK: usize = 2 << 10;

/// The part of a file that has not been handed out.
pub(super) struct FileSpans {
    file: Arc<File>,
    rest: Range<u64>,
    is_first: bool,
}

/// The lines that start in a range of bytes. Two neighbouring spans agree on where they meet.
pub(super) struct FileSpan {
    file: Arc<File>,
    range: Range<u64>,
    is_first: bool,
    is_last: bool,
}

impl FileSpans {
    /// The rest of `file`, unless it can only be read in order, or has no size to go by.
    pub(super) fn new(mut file: &File) -> Option<Self> {
        let end = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        let start = file.stream_position().ok().filter(|&start| start + (SLACK as u64) < end)?;
        let shared = Arc::new(file.try_clone().ok()?);
        let mut signature = [0; 2];
        let is_plain = file.read_exact(&mut signature).is_ok() && signature != GZIP_SIGNATURE;
        // Standard input is left at its end, as if it had been read.
        file.seek(SeekFrom::Start(if is_plain { end } else { start })).ok()?;
        is_plain.then_some(Self { file: shared, rest: start..end, is_first: true })
    }

    /// The next span, of about `size` bytes.
    pub(super) fn next(&mut self, size: usize) -> Option<FileSpan> {
        let Range { start, end } = self.rest.clone();
        let cut = start + size.max(SLACK) as u64;
        let is_last = cut + SLACK as u64 > end;
        self.rest.start = if is_last { end } else { cut };
        let (file, is_first) = (Arc::clone(&self.file), std::mem::take(&mut self.is_first));
        (start < end).then_some(FileSpan { file, range: start..self.rest.start, is_first, is_last })
    }
}

impl FileSpan {
    pub(super) fn size(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// Calls `use_bytes` on the span, in a buffer that each thread reuses.
    pub(super) fn read<T>(&self, use_bytes: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
        thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        BUFFER.with_borrow_mut(|buffer| {
            let size = self.size() as usize;
            let length = if self.is_last { size } else { size + SLACK };
            buffer.resize(buffer.len().max(length), 0);
            let bytes = &mut buffer[..length];
            FileAt(&self.file, self.range.start).read_exact(bytes).map_err(explain)?;
            let start = if self.is_first { 0 } else { to_next_line(&bytes[..SLACK]) };
            Ok(use_bytes(&bytes[start..size + to_next_line(&bytes[size..])]))
        })
    }
}

/// The length of the line that ends in `bytes`, or 0 if none does.
fn to_next_line(bytes: &[u8]) -> usize {
    memchr::memchr(b'\n', bytes).or_else(|| memchr::memchr(b'\r', bytes)).map_or(0, |end| end + 1)
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("it became shorter while it was read"),
        _ => error,
    }
}

/// A file, read from an offset of its own.
struct FileAt<'a>(&'a File, u64);

impl Read for FileAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(self.0, buffer, self.1)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(self.0, buffer, self.1)?;
        self.1 += count as u64;
        Ok(count)
    }
}
