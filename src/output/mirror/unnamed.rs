//! A file that gets its name only when it is complete, so that half of it is never seen.
//!
//! These are made by the thousand, so unlike a [`Staged`](super::super::staged::Staged) file they
//! are not synced.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use crate::output::staged::create_hidden;
use crate::sync::lock;

/// The hidden files that exist now: at most one for each thread, and one more.
static HIDDEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every unfinished file, and lets no thread start another. The process must then end.
pub(super) fn abandon_all() {
    let hidden = lock(&HIDDEN);
    hidden.iter().for_each(|path| drop(fs::remove_file(path)));
    std::mem::forget(hidden);
}

/// How a file takes the place of an old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replacing {
    /// The old file may go first, which is several times quicker.
    Quickly,
    /// The name never lacks a file, because this run's walk may be about to open it.
    Seamlessly,
}

pub(super) enum Unnamed {
    /// A file that is in no folder, so it vanishes however the process ends.
    #[cfg(target_os = "linux")]
    Unlinked(fs::File),
    Hidden(NamedTempFile, Registration),
}

/// A path that is in [`HIDDEN`] until this is dropped.
pub(super) struct Registration(PathBuf);

impl Drop for Registration {
    fn drop(&mut self) {
        lock(&HIDDEN).retain(|path| *path != self.0);
    }
}

impl Unnamed {
    /// Starts a file that can be given a name in `folder`.
    pub(super) fn create(folder: &Path, replacing: Replacing) -> io::Result<Self> {
        if replacing == Replacing::Quickly
            && let Some(unlinked) = unlinked::create(folder)
        {
            return Ok(unlinked);
        }
        let mut hidden = lock(&HIDDEN);
        let file: NamedTempFile = create_hidden(folder)?;
        hidden.push(file.path().to_owned());
        let registration = Registration(file.path().to_owned());
        Ok(Self::Hidden(file, registration))
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unlinked(file) => file.write_all(bytes),
            Self::Hidden(file, _) => file.as_file_mut().write_all(bytes),
        }
    }

    /// Gives the file the name `path`. An existing file is replaced only if `may_replace` agrees.
    pub(super) fn name(
        self,
        path: &Path,
        may_replace: fn(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unlinked(file) => loop {
                // The loop repeats only to replace an old file, or if another thread has the same source.
                match unlinked::link(&file, path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    linked => return linked,
                }
                match may_replace(path).and_then(|()| fs::remove_file(path)) {
                    Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                    _ => {}
                }
            },
            Self::Hidden(file, _registration) => match file.persist_noclobber(path) {
                Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                    may_replace(path)?;
                    Ok(refusal.file.into_temp_path().persist(path)?)
                }
                named => Ok(named.map(drop)?),
            },
        }
    }
}

#[cfg(target_os = "linux")]
mod unlinked {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;
    use std::sync::LazyLock;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::Unnamed;

    const OPEN_FILES: &str = "/proc/self/fd";

    /// `None` if the file system, or the lack of `/proc`, does not allow it.
    pub(super) fn create(folder: &Path) -> Option<Unnamed> {
        static CAN_LINK: LazyLock<bool> = LazyLock::new(|| Path::new(OPEN_FILES).is_dir());
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = CAN_LINK.then(|| rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)))?;
        Some(Unnamed::Unlinked(file.ok()?.into()))
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unlinked {
    pub(super) fn create(_: &std::path::Path) -> Option<super::Unnamed> {
        None
    }
}
