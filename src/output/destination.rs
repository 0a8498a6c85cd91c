//! An open output of any kind, compressed if its name asks for that.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::staged::{Existing, Staged, is_direct};
use crate::console::write_patiently;
use crate::report::{Format, is_gzip};

/// The quickest level that builds Huffman codes for the data. On digits, higher ones gain little.
const GZIP_LEVEL: Compression = Compression::new(2);

pub struct Destination {
    target: Target,
    compressor: Option<GzEncoder<Vec<u8>>>,
    is_empty: bool,
}

enum Target {
    Stdout(Stdout),
    /// A FIFO, a device or an open descriptor, which renaming would destroy.
    Direct(File),
    Staged(Staged),
    Folder(Folder),
}

impl Destination {
    pub fn open(path: Option<&Path>, existing: Existing) -> io::Result<Self> {
        let target = path.map_or_else(
            || Ok(Target::Stdout(Stdout::default())),
            |it| Target::open(it, existing),
        )?;
        let compressor = path.is_some_and(is_gzip).then(|| GzEncoder::new(Vec::new(), GZIP_LEVEL));
        Ok(Self { target, compressor, is_empty: true })
    }

    pub fn folder(path: &Path, format: Format) -> io::Result<Self> {
        let target = Target::Folder(Folder::open(path, format.extension())?);
        Ok(Self { target, compressor: None, is_empty: true })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.is_empty = false;
        let Some(compressor) = &mut self.compressor else { return self.target.write(bytes) };
        compressor.write_all(bytes)?;
        self.target.write(&std::mem::take(compressor.get_mut()))
    }

    pub fn replaces_a_file(&self) -> bool {
        matches!(&self.target, Target::Staged(file) if file.replaces_a_file())
    }

    pub fn commit(self) -> io::Result<()> {
        self.close()?.map_or(Ok(()), Staged::commit)
    }

    /// Keeps an unfinished file beside its target, and returns where.
    pub fn salvage(self) -> io::Result<Option<PathBuf>> {
        let is_empty = self.is_empty;
        self.close()?.filter(|_| !is_empty).map(|file| file.keep_as("partial")).transpose()
    }

    /// Writes the last bytes, and returns the file if it still needs its name.
    fn close(mut self) -> io::Result<Option<Staged>> {
        if let Some(compressor) = self.compressor {
            self.target.write(&compressor.finish()?)?;
        }
        Ok(if let Target::Staged(file) = self.target { Some(file) } else { None })
    }
}

impl Target {
    fn open(path: &Path, existing: Existing) -> io::Result<Self> {
        match path.metadata() {
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(old) if is_direct(path, &old) => {
                File::options().append(true).open(path).map(Self::Direct)
            }
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            old => Staged::create(path, old.ok(), existing).map(Self::Staged),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::Direct(file) => write_patiently(file, bytes),
            Self::Staged(file) => file.write(bytes),
            Self::Folder(folder) => folder.add(bytes),
        }
    }
}

/// A write of up to this many bytes to a pipe happens whole or not at all.
const ATOMIC_WRITE: usize = 4096;

/// Standard output, written so that a signal never leaves half a row in a pipe.
#[derive(Default)]
struct Stdout {
    #[cfg(target_os = "linux")]
    traffic: crate::pipe_size::PipeTraffic,
}

impl Stdout {
    /// Writes whole rows. A pipe gets only as many at once as cannot stall halfway.
    fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        self.traffic.add(io::stdout(), rows.len());
        while rows.len() > ATOMIC_WRITE
            && let Some(room) = room_in_pipe()
            && let Some(fitting) = rows.get(..room.max(ATOMIC_WRITE))
        {
            let end: usize = memchr::memrchr(b'\n', fitting).map_or(fitting.len(), |last| last + 1);
            write_patiently(io::stdout(), &rows[..end])?;
            rows = &rows[end..];
        }
        write_patiently(io::stdout(), rows)
    }
}

/// If standard output is a pipe, a number of bytes that it surely has room for.
#[cfg(target_os = "linux")]
fn room_in_pipe() -> Option<usize> {
    let capacity: usize = rustix::pipe::fcntl_getpipe_size(io::stdout()).ok()?;
    let queued = rustix::io::ioctl_fionread(io::stdout()).ok()? as usize;
    // A pipe holds pages. The first and the last may be nearly empty, and the others half empty.
    Some(capacity.saturating_sub(2 * queued + 2 * ATOMIC_WRITE))
}

/// Other systems do not tell.
#[cfg(not(target_os = "linux"))]
fn room_in_pipe() -> Option<usize> {
    None
}

/// A folder that gets a file for each puzzle: `q1.txt`, `q2.txt` and so on, numbered on from the
/// highest already there.
struct Folder {
    path: PathBuf,
    extension: &'static str,
    last_number: u64,
}

impl Folder {
    fn open(path: &Path, extension: &'static str) -> io::Result<Self> {
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix('q')?.split_once('.')?.0.parse::<u32>().ok()
        };
        fs::create_dir_all(path)?;
        let highest = fs::read_dir(path)?.flatten().filter_map(number).max();
        Ok(Self { path: path.to_owned(), extension, last_number: highest.map_or(0, u64::from) })
    }

    fn add(&mut self, text: &[u8]) -> io::Result<()> {
        loop {
            self.last_number += 1;
            let path = self.path.join(format!("q{}.{}", self.last_number, self.extension));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => {
                    let written = created?.write_all(text);
                    // Half a puzzle is worse than none.
                    return written.inspect_err(|_| drop(fs::remove_file(&path)));
                }
            }
        }
    }
}
