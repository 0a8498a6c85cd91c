//! Listing the sources, with folders walked in natural name order.

use std::cmp::Ordering;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use same_file::{Handle, is_same_file};

use super::name::STDIN;
use super::skip::Skip;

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
    roots: std::slice::Iter<'a, PathBuf>,
    globs: &'a GlobSet,
    outputs: &'a [Handle],
    /// The folders from the current root down, each with its entries still to come, last first.
    folders: Vec<(PathBuf, Vec<(PathBuf, FileType)>)>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(roots: &'a [PathBuf], globs: &'a GlobSet, outputs: &'a [Handle]) -> Self {
        Self { roots: roots.iter(), globs, outputs, folders: Vec::new() }
    }

    /// What `root` is, or `None` if it is a folder and has been entered.
    fn visit_root(&mut self, root: &Path) -> Option<SourceKind> {
        Some(match (root.as_os_str() != STDIN).then(|| root.metadata()) {
            None => SourceKind::Stdin,
            Some(Ok(metadata)) if metadata.is_dir() => {
                SourceKind::Unreadable(self.enter(root).err()?)
            }
            Some(Ok(metadata)) if metadata.is_file() => SourceKind::File,
            Some(Ok(_)) => SourceKind::Special,
            Some(Err(error)) => SourceKind::Unreadable(error),
        })
    }

    /// What a folder's entry is, or `None` if it has been entered or no glob admits it.
    fn visit(&mut self, path: &Path, own_type: FileType) -> Option<SourceKind> {
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            return Some(SourceKind::Skipped(Skip::Hidden));
        }
        let is_link = own_type.is_symlink();
        let target = if is_link { path.metadata().map(|it| it.file_type()) } else { Ok(own_type) };
        Some(match target {
            Ok(target) if target.is_dir() => return self.visit_folder(path, is_link),
            _ if !self.admits(path) => return None,
            Ok(target) if target.is_file() => SourceKind::File,
            Ok(_) => SourceKind::Skipped(Skip::Special),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let message = "a dangling link: its target does not exist";
                SourceKind::Unreadable(io::Error::new(error.kind(), message))
            }
            Err(error) => SourceKind::Unreadable(error),
        })
    }

    fn visit_folder(&mut self, path: &Path, is_link: bool) -> Option<SourceKind> {
        let is_above = |(above, _): &(PathBuf, _)| is_same_file(above, path).is_ok_and(|same| same);
        let is_output = || Handle::from_path(path).is_ok_and(|it| self.outputs.contains(&it));
        Some(if is_link && self.folders.iter().any(is_above) {
            SourceKind::Unreadable(io::Error::other(
                "a link loop: it leads back to a folder above it",
            ))
        } else if !self.outputs.is_empty() && is_output() {
            SourceKind::Skipped(Skip::Output)
        } else {
            SourceKind::Unreadable(self.enter(path).err()?)
        })
    }

    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| Ok((entry.path(), entry.file_type()?));
        let entries = fs::read_dir(folder)?.map(|entry| describe(entry?));
        let mut entries: Vec<_> = entries.collect::<io::Result<_>>()?;
        entries.sort_by(|(a, _), (b, _)| natural_order(b, a));
        self.folders.push((folder.to_owned(), entries));
        Ok(())
    }

    /// A glob may match a file's name, or its path with or without the folder that is walked.
    fn admits(&self, path: &Path) -> bool {
        let within = || path.strip_prefix(&self.folders.first()?.0).ok();
        self.globs.is_empty()
            || [path.file_name().map(Path::new), within(), Some(path)]
                .into_iter()
                .flatten()
                .any(|candidate| self.globs.is_match(candidate))
    }
}

impl Iterator for Walk<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let (kind, path, origin) = match self.folders.last_mut().map(|(_, rest)| rest.pop()) {
                Some(Some((path, own_type))) => (self.visit(&path, own_type), path, Origin::Walked),
                Some(None) => {
                    self.folders.pop();
                    continue;
                }
                None => {
                    let root = self.roots.next()?;
                    (self.visit_root(root), root.clone(), Origin::Named)
                }
            };
            if let Some(kind) = kind {
                return Some(Found { path, origin, kind });
            }
        }
    }
}

/// Orders two entries of a folder so that `q2` comes before `q10`. For speed, the start that their
/// paths share is skipped, but never a part of a number.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let shared = std::iter::zip(a, b).take_while(|(a, b)| a == b).count();
    let is_break = |byte: &u8| byte.is_ascii() && !byte.is_ascii_digit();
    let start = a[..shared].iter().rposition(is_break).map_or(0, |last| last + 1);
    let [a, b] = [&a[start..], &b[start..]];
    // The strict conversion is much the quicker.
    let text =
        |name| str::from_utf8(name).map_or_else(|_| String::from_utf8_lossy(name), Into::into);
    alphanumeric_sort::compare_str(text(a), text(b)).then(a.cmp(b))
}
