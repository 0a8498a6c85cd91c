//! Listing the sources, with folders walked in natural name order.
//!
//! `walkdir` lists and sorts on one thread, which would be a sixth of a run on small files, and it
//! gives no path for a link to an unreadable folder. `ignore` lists in parallel, but in no order.

use std::ffi::OsString;
use std::fs::{self, DirEntry, FileType};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{slice, vec};

use globset::GlobSet;
use rayon::prelude::*;
use same_file::{Handle, is_same_file};

use super::name::{STDIN, Skip};
use crate::own_output::UNFINISHED_PREFIX;

/// When the walk meets a folder, it lists those among this many entries that follow at the same time.
const LOOK_AHEAD: usize = 256;

/// It starts no more of them once they hold this many entries, which bounds its memory.
const MOST_LISTED_AHEAD: usize = 1 << 16;

/// The fewest entries that are worth handing to another thread.
const ENTRIES_FOR_A_THREAD: usize = 512;

/// A source that has not been opened.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) origin: Origin,
    pub(super) kind: SourceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The user named it, so it is never skipped.
    Named,
    Walked,
}

#[derive(Debug)]
pub(super) enum SourceKind {
    File,
    Stdin,
    /// A named FIFO or device.
    Special,
    Skipped(Skip),
    Unreadable(io::Error),
}

/// Follows links, and never stops at an error. An error names the entry that caused it.
pub(super) struct Walk<'a> {
    roots: slice::Iter<'a, PathBuf>,
    lister: Lister<'a>,
    /// The folders from the current root down, each with its entries still to come.
    folders: Vec<(PathBuf, vec::IntoIter<Entry>)>,
}

struct Entry {
    path: PathBuf,
    content: Content,
}

enum Content {
    Source(SourceKind),
    /// A file that no glob admits, or that a run is still writing.
    Unwanted,
    /// A folder that has not been listed.
    Folder {
        is_link: bool,
    },
    Listed {
        is_link: bool,
        entries: Vec<Entry>,
    },
}

/// Lists the folders under one root, on any thread.
struct Lister<'a> {
    root: &'a Path,
    globs: &'a GlobSet,
    outputs: &'a [Handle],
}

impl<'a> Walk<'a> {
    pub(super) fn new(roots: &'a [PathBuf], globs: &'a GlobSet, outputs: &'a [Handle]) -> Self {
        let lister = Lister { root: Path::new(""), globs, outputs };
        Self { roots: roots.iter(), lister, folders: Vec::new() }
    }

    fn next_root(&mut self) -> Option<Entry> {
        let root: &Path = self.roots.next()?;
        self.lister.root = root;
        let content = match (root.as_os_str() != STDIN).then(|| root.metadata()) {
            None => Content::Source(SourceKind::Stdin),
            Some(Ok(metadata)) if metadata.is_dir() => self.lister.list(root, false),
            Some(Ok(metadata)) if metadata.is_file() => Content::Source(SourceKind::File),
            Some(Ok(_)) => Content::Source(SourceKind::Special),
            Some(Err(error)) => Content::Source(SourceKind::Unreadable(error)),
        };
        Some(Entry { path: root.to_owned(), content })
    }

    fn is_above(&self, path: &Path) -> bool {
        self.folders.iter().any(|(above, _)| is_same_file(above, path).unwrap_or(false))
    }
}

impl Iterator for Walk<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let (entry, origin) = match self.folders.last_mut() {
                None => (Some(self.next_root()?), Origin::Named),
                Some((_, rest)) => {
                    self.lister.list_ahead(rest.as_mut_slice());
                    (rest.next(), Origin::Walked)
                }
            };
            let Some(Entry { path, content }) = entry else {
                self.folders.pop();
                continue;
            };
            match content {
                Content::Source(kind) => return Some(Found { path, origin, kind }),
                Content::Unwanted => {}
                Content::Listed { is_link: true, .. } if self.is_above(&path) => {
                    let error = io::Error::other("a link loop: it leads back to a folder above it");
                    return Some(Found { path, origin, kind: SourceKind::Unreadable(error) });
                }
                Content::Listed { entries, .. } => self.folders.push((path, entries.into_iter())),
                Content::Folder { .. } => unreachable!("the first of the rest is always listed"),
            }
        }
    }
}

impl Lister<'_> {
    /// If the first of `entries` is a folder that has not been listed, lists it and its neighbours.
    fn list_ahead(&self, entries: &mut [Entry]) {
        let [Entry { content: Content::Folder { .. }, .. }, ..] = entries else { return };
        let size = |entry: &Entry| match &entry.content {
            Content::Listed { entries, .. } => entries.len(),
            _ => 0,
        };
        let end: usize = entries.len().min(LOOK_AHEAD);
        let held = AtomicUsize::new(entries[..end].iter().map(size).sum());
        entries[..end].par_iter_mut().enumerate().for_each(|(place, entry)| {
            if let Content::Folder { is_link } = entry.content
                && (place == 0 || held.load(Relaxed) < MOST_LISTED_AHEAD)
            {
                entry.content = match self.is_output(&entry.path) {
                    true => Content::Source(SourceKind::Skipped(Skip::Output)),
                    false => self.list(&entry.path, is_link),
                };
                held.fetch_add(size(entry), Relaxed);
            }
        });
    }

    /// The system gives a folder's names to one thread. All else is shared out.
    fn list(&self, folder: &Path, is_link: bool) -> Content {
        let found: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
            Ok(found) => found,
            Err(error) => return Content::Source(SourceKind::Unreadable(error)),
        };
        let found = found.into_par_iter().with_min_len(ENTRIES_FOR_A_THREAD);
        let describe = |found: DirEntry| {
            let name: OsString = found.file_name();
            let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
            path.extend([folder.as_os_str(), &name]);
            let content: Content = self.examine(&found, name.as_encoded_bytes(), &path);
            (natural_key(name.as_encoded_bytes()), Entry { path, content })
        };
        let mut keyed: Vec<(Vec<u8>, Entry)> = found.map(describe).collect();
        keyed.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let sorted = keyed.into_par_iter().with_min_len(ENTRIES_FOR_A_THREAD);
        Content::Listed { is_link, entries: sorted.map(|(_, entry)| entry).collect() }
    }

    fn examine(&self, entry: &DirEntry, name: &[u8], path: &Path) -> Content {
        if name.starts_with(UNFINISHED_PREFIX.as_bytes()) {
            return Content::Unwanted;
        } else if name.starts_with(b".") {
            return Content::Source(SourceKind::Skipped(Skip::Hidden));
        }
        let own_type: io::Result<FileType> = entry.file_type();
        let is_link: bool = own_type.as_ref().is_ok_and(FileType::is_symlink);
        let target = if is_link { path.metadata().map(|it| it.file_type()) } else { own_type };
        Content::Source(match target {
            Ok(target) if target.is_dir() => return Content::Folder { is_link },
            _ if !self.admits(path) => return Content::Unwanted,
            Ok(target) if target.is_file() => SourceKind::File,
            Ok(_) => SourceKind::Skipped(Skip::Special),
            Err(error) if is_link && error.kind() == ErrorKind::NotFound => {
                let message = "a dangling link: its target does not exist";
                SourceKind::Unreadable(io::Error::new(error.kind(), message))
            }
            Err(error) => SourceKind::Unreadable(error),
        })
    }

    /// A glob may match a file's name, or its path with or without the folder that is walked.
    fn admits(&self, path: &Path) -> bool {
        self.globs.is_empty()
            || [path.file_name().map(Path::new), path.strip_prefix(self.root).ok(), Some(path)]
                .into_iter()
                .flatten()
                .any(|candidate| self.globs.is_match(candidate))
    }

    fn is_output(&self, folder: &Path) -> bool {
        !self.outputs.is_empty()
            && Handle::from_path(folder).is_ok_and(|folder| self.outputs.contains(&folder))
    }
}

/// Bytes that sort as `name` should: `q2` before `q10`, and `q1` before `q01`. Sorting by these is
/// several times as fast as comparing names with `alphanumeric-sort`, whose order this follows.
fn natural_key(name: &[u8]) -> Vec<u8> {
    /// In UTF-8, the characters past Latin-1 start with this byte or a greater one.
    const PAST_LATIN: u8 = 0xc4;
    let mut key: Vec<u8> = Vec::with_capacity(2 * name.len() + 5);
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let padding: usize = run.iter().take_while(|&&digit| digit == b'0').count();
            key.extend([b'0', (run.len() - padding) as u8]);
            key.extend_from_slice(&run[padding..]);
        } else {
            // A counter stays with its number: `1問` comes before `1-2問`.
            key.extend((!key.is_empty() && run[0] >= PAST_LATIN).then_some(1));
            key.extend_from_slice(run);
        }
    }
    // Names that are alike so far differ in their zeros, and the first with fewer comes first.
    key.push(0);
    key.extend(name.iter().map(|&byte| u8::from(byte == b'0') + 1));
    key
}
