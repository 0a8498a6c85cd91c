//! Listing the sources, with folders walked in natural name order.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{STDIN, Skip, Sources};

/// A source that has not been opened.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) path: PathBuf,
    pub(crate) origin: Origin,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The user named it, so it is never skipped.
    Named,
    Walked,
}

#[derive(Debug)]
pub(crate) enum Kind {
    File,
    Stdin,
    /// A named FIFO or device.
    Special,
    Skipped(Skip),
    Unreadable(io::Error),
}

pub(crate) type Walk<'a> = Box<dyn Iterator<Item = Found> + Send + 'a>;

impl Sources {
    pub(crate) fn walk(&self) -> Walk<'_> {
        Box::new(self.paths.iter().flat_map(|root| self.walk_root(root)))
    }

    pub(super) fn walk_root<'a>(&'a self, root: &'a Path) -> Walk<'a> {
        let kind: Kind = match (root.as_os_str() != STDIN).then(|| root.metadata()) {
            None => Kind::Stdin,
            Some(Ok(metadata)) if metadata.is_dir() => return self.walk_folder(root),
            Some(Ok(metadata)) if metadata.is_file() => Kind::File,
            Some(Ok(_)) => Kind::Special,
            Some(Err(error)) => Kind::Unreadable(error),
        };
        Box::new(std::iter::once(Found { path: root.to_owned(), origin: Origin::Named, kind }))
    }

    fn walk_folder<'a>(&'a self, root: &'a Path) -> Walk<'a> {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by(natural_order).into_iter();
        let found = |path: PathBuf, kind: Kind| Some(Found { path, origin: Origin::Walked, kind });
        Box::new(std::iter::from_fn(move || {
            loop {
                match entries.next()? {
                    Ok(entry) if entry.depth() > 0 && is_hidden(entry.path()) => {
                        if entry.file_type().is_dir() {
                            entries.skip_current_dir();
                        }
                        return found(entry.into_path(), Kind::Skipped(Skip::Hidden));
                    }
                    Ok(entry) if entry.file_type().is_dir() || !self.admits(root, entry.path()) => {
                    }
                    Ok(entry) if entry.file_type().is_file() => {
                        return found(entry.into_path(), Kind::File);
                    }
                    Ok(entry) => return found(entry.into_path(), Kind::Skipped(Skip::Special)),
                    Err(error) => {
                        let path: PathBuf = error.path().unwrap_or(root).to_owned();
                        if error.depth() > 0 && is_hidden(&path) {
                            return found(path, Kind::Skipped(Skip::Hidden));
                        } else if path.is_dir() || self.admits(root, &path) {
                            let cause: io::Error = explain(error, &path);
                            return found(path, Kind::Unreadable(cause));
                        }
                    }
                }
            }
        }))
    }

    /// A glob may match a file's name, or its path with or without the folder that is walked.
    fn admits(&self, root: &Path, path: &Path) -> bool {
        self.globs.is_empty()
            || [path.file_name().map(Path::new), path.strip_prefix(root).ok(), Some(path)]
                .into_iter()
                .flatten()
                .any(|candidate| self.globs.is_match(candidate))
    }
}

/// Siblings differ only in their names, so their shared start is skipped up to any digits.
fn natural_order(a: &DirEntry, b: &DirEntry) -> std::cmp::Ordering {
    let [a, b] = [a, b].map(|entry| entry.path().as_os_str().as_encoded_bytes());
    let shared: usize = std::iter::zip(a, b).take_while(|(a, b)| a == b).count();
    let is_break = |byte: &u8| byte.is_ascii() && !byte.is_ascii_digit();
    let start: usize = a[..shared].iter().rposition(is_break).map_or(0, |last| last + 1);
    let [a, b] = [&a[start..], &b[start..]];
    alphanumeric_sort::compare_str(String::from_utf8_lossy(a), String::from_utf8_lossy(b))
        .then(a.cmp(b))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn explain(error: walkdir::Error, path: &Path) -> io::Error {
    match error.into_io_error() {
        None => io::Error::other("a link loop: it leads back to a folder above it"),
        Some(cause) if cause.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            io::Error::new(cause.kind(), "a dangling link: its target does not exist")
        }
        Some(cause) => cause,
    }
}
