//! Where puzzles come from: files, folders and standard input.

mod batch;
mod chunk;
mod feed;
mod name;
mod prefetch;
mod stream;
mod walk;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use same_file::Handle;

use crate::reader::{InputFormat, Packaging, Reader, Record};
pub use batch::RecordBatch;
pub use feed::Feed;
pub use name::SourceName;
pub(crate) use stream::Stream;
pub(crate) use walk::{Found, Kind, Origin, Walk};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// What to read.
#[derive(Debug)]
pub struct Sources {
    /// Files, folders and [`STDIN`], in order.
    pub paths: Vec<PathBuf>,
    /// If it is not empty, the files that a walk may take.
    pub globs: GlobSet,
    pub format: InputFormat,
    /// The files that this run writes, which it must not read.
    pub outputs: Vec<Handle>,
    /// Whether a file that starts with these bytes is a report, which a walk skips.
    pub is_report: fn(&[u8]) -> bool,
    /// Whether records keep the fields of their table row or JSON object.
    pub keeps_fields: bool,
    /// Whether a full grid that follows a puzzle is its answer.
    pub answers_follow: bool,
    /// Whether answers matter, so that a puzzle is worth holding for one that may follow it.
    pub awaits_answers: bool,
    /// If set, the whole content of the source [`STDIN`], in place of standard input.
    pub typed: Option<Vec<u8>>,
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            paths: Vec::new(),
            globs: GlobSet::default(),
            format: InputFormat::default(),
            outputs: Vec::new(),
            is_report: |_| false,
            keeps_fields: false,
            answers_follow: false,
            awaits_answers: false,
            typed: None,
        }
    }
}

impl Sources {
    /// The total size in bytes, if every source has one. This walks the folders.
    pub fn size(&self) -> Option<u64> {
        let size = |found: Found| match found.kind {
            Kind::File => Some(found.path.metadata().map_or(0, |metadata| metadata.len())),
            Kind::Stdin if self.typed.is_some() => self.typed.as_ref().map(|it| it.len() as u64),
            Kind::Stdin => {
                stream::stdin().ok()?.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
            }
            Kind::Special => None,
            Kind::Skipped(_) | Kind::Unreadable(_) => Some(0),
        };
        self.walk().map(size).sum()
    }

    /// Whether a walk of these sources would reach the file at `path`, by any spelling or link.
    pub fn walks(&self, path: &Path) -> bool {
        // Opening a FIFO would wait for its writer.
        let is_target =
            |found: Found| same_file::is_same_file(found.path, path).is_ok_and(|same| same);
        path.is_file()
            && self
                .walk()
                .filter(|found| found.origin == Origin::Walked && matches!(found.kind, Kind::File))
                .any(is_target)
    }

    /// Whether the file at `path` starts with unsolved puzzles, and a walk would read them. An
    /// earlier output does not: it is a report, or a list of solutions.
    pub fn walks_puzzles_in(&self, path: &Path) -> bool {
        let mut head: Vec<u8> = Vec::new();
        let read = File::open(path).and_then(|file| file.take(16 << 10).read_to_end(&mut head));
        let (Ok(_), Ok(target)) = (read, path.canonicalize()) else { return false };
        let is_unsolved = |record: Record| !record.puzzle.is_full();
        let holds_target =
            |root: &&PathBuf| root.canonicalize().is_ok_and(|root| target.starts_with(root));
        let is_target = |found: Found| {
            matches!(found.kind, Kind::File)
                && found.path.canonicalize().is_ok_and(|path| path == target)
        };
        !(self.is_report)(&head)
            && Reader::new(&head[..]).flatten().any(is_unsolved)
            && self
                .paths
                .iter()
                .filter(holds_target)
                .flat_map(|root| self.walk_root(root))
                .any(is_target)
    }

    pub(crate) fn is_output(&self, file: &File) -> bool {
        let handle = || Handle::from_file(file.try_clone()?);
        !self.outputs.is_empty() && handle().is_ok_and(|handle| self.outputs.contains(&handle))
    }
}

/// Why a walk passed over an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Hidden,
    Special,
    Output,
    OwnReport,
    NoPuzzle,
    Unopenable(Packaging),
}

impl Skip {
    /// Whether puzzles may have gone unread, so that the user should hear of it in any case.
    pub fn may_hold_puzzles(self) -> bool {
        matches!(self, Self::Unopenable(_))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "hidden",
            Self::Special => "not a regular file",
            Self::Output => "the output of this run",
            Self::OwnReport => "a numplace report",
            Self::NoPuzzle => "nothing like a puzzle in it",
            Self::Unopenable(packaging) => return packaging.fmt(f),
        })
    }
}
