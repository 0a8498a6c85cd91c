//! The files of earlier runs, which are the only ones that a run may replace or remove.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::report::is_whole_report;

/// Succeeds if `path` is a report that numplace wrote, with nothing added to it.
pub(super) fn require_own(path: &Path) -> io::Result<()> {
    let metadata: fs::Metadata = path.symlink_metadata()?;
    if !metadata.is_file() || !is_whole_report(File::open(path)?)? {
        return Err(io::Error::other(
            "it exists, and is not a numplace report, so it is left alone",
        ));
    }
    match metadata.permissions().readonly() {
        true => Err(ErrorKind::PermissionDenied.into()),
        false => Ok(()),
    }
}

/// Removes `path` if it is an earlier run's. Anything else there is none of this run's concern.
pub(super) fn remove_own(path: &Path) -> io::Result<()> {
    match require_own(path).map(|()| fs::remove_file(path)) {
        Ok(Err(error)) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}
