//! Where a path leads.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

/// Whether an existing `path` must be written in place, rather than replaced by a new file.
///
/// That holds for FIFOs and devices. It also holds for `/dev/stdout` and its like even if they lead
/// to a regular file, since the shell has that file open.
pub fn is_direct(path: &Path, metadata: &Metadata) -> bool {
    let is_descriptor = |link: PathBuf| {
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|start| link.starts_with(start))
    };
    !metadata.is_file() || links(path).any(is_descriptor)
}

/// The file that a link leads to, whether or not it exists yet.
pub fn follow(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.to_owned())
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether writing to either path would make or replace the same file.
pub fn lead_to_one_file(a: &Path, b: &Path) -> bool {
    let (a, b) = (follow(a), follow(b));
    let is_one = |a: &Path, b: &Path| same_file::is_same_file(a, b).unwrap_or(false);
    // The usual file systems of Windows and macOS ignore case.
    let have_one_name = a.file_name().zip(b.file_name()).is_some_and(|(a, b)| {
        a == b || (cfg!(any(windows, target_os = "macos")) && a.eq_ignore_ascii_case(b))
    });
    (have_one_name && is_one(folder_of(&a), folder_of(&b)))
        || (a.is_file() && b.is_file() && is_one(&a, &b))
}

/// `path`, and each path that it leads to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Linux gives up on a loop of links after as many.
    const LONGEST_CHAIN: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LONGEST_CHAIN)
}
