//! An open output of any kind, compressed if its name asks for that.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::folder::Folder;
use super::links::is_direct;
use super::staged::{Existing, Staged};
use super::stdout::Stdout;
use crate::console::write_patiently;
use crate::report::{Format, is_gzip};

/// The run's output. It is locked for each piece of whole rows, so a signal or a panic finds no
/// row half written.
pub static CURRENT: Mutex<Option<Destination>> = Mutex::new(None);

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
