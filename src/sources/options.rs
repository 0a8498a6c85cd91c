//! The sources of a run, and how they are to be read.

use std::fs::File;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use numplace::{Answers, Entry, ReadOptions, read_all};
use same_file::Handle;

use super::stream;
use super::walk::{Found, Origin, SourceKind, Walk};

/// What to read.
#[derive(Debug)]
pub struct Sources {
    /// Files, folders and [`STDIN`](super::STDIN), in order.
    pub paths: Vec<PathBuf>,
    /// If it is not empty, the files that a walk may take.
    pub globs: GlobSet,
    pub options: ReadOptions,
    /// The files and folders that this run writes, which it must not read.
    pub outputs: Vec<Handle>,
    /// Whether a file that starts with these bytes is a report, which a walk skips.
    pub is_report: fn(&[u8]) -> bool,
    /// If set, the whole content of the source `-`, in place of standard input.
    pub typed: Option<Vec<u8>>,
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            paths: Vec::new(),
            globs: GlobSet::default(),
            options: ReadOptions::default(),
            outputs: Vec::new(),
            is_report: |_| false,
            typed: None,
        }
    }
}

impl Sources {
    /// The total size in bytes, if every source has one. This walks the folders.
    pub fn size(&self) -> Option<u64> {
        self.files().map(|(_, size)| size).sum()
    }

    /// The path of each source, and its size if it has one. This walks the folders.
    pub fn files(&self) -> impl Iterator<Item = (PathBuf, Option<u64>)> {
        let size = |found: &Found| match found.kind {
            SourceKind::File => Some(found.path.metadata().map_or(0, |metadata| metadata.len())),
            SourceKind::Stdin if self.typed.is_some() => {
                self.typed.as_ref().map(|it| it.len() as u64)
            }
            SourceKind::Stdin => {
                stream::stdin().ok()?.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
            }
            SourceKind::Special => None,
            SourceKind::Skipped(_) | SourceKind::Unreadable(_) => Some(0),
        };
        let read = self.walk().filter(|found| !matches!(found.kind, SourceKind::Skipped(_)));
        read.map(move |found| (found.path.clone(), size(&found)))
    }

    /// Whether a walk of these sources would reach the file at `path`, by any spelling or link.
    pub fn walks(&self, path: &Path) -> bool {
        // Opening a FIFO would wait for its writer.
        let is_target =
            |found: Found| same_file::is_same_file(found.path, path).is_ok_and(|same| same);
        path.is_file()
            && self
                .walk()
                .filter(|found| {
                    found.origin == Origin::Walked && matches!(found.kind, SourceKind::File)
                })
                .any(is_target)
    }

    pub(super) fn walk(&self) -> Walk<'_> {
        Walk::new(&self.paths, &self.globs, &self.outputs)
    }

    pub(super) fn is_output(&self, file: &File) -> bool {
        let handle = || Handle::from_file(file.try_clone()?);
        !self.outputs.is_empty() && handle().is_ok_and(|handle| self.outputs.contains(&handle))
    }

    /// Has the records keep their fields if `keeps_fields`, and so much of their `answers`.
    pub fn needing(mut self, keeps_fields: bool, answers: Answers) -> Self {
        let answers: Answers = if keeps_fields { Answers::Titled } else { answers };
        self.options.answers = self.options.answers.max(answers);
        self.options.keeps_fields = keeps_fields;
        self
    }
}

/// The records in a little input that is read outside the pipeline, damaged or not.
pub fn entries_in(bytes: &[u8], options: &ReadOptions) -> Vec<Entry> {
    let records = read_all(bytes, &options.clone().into(), numplace::Origin::Stream);
    records.unwrap_or_default().into_parts().0
}
