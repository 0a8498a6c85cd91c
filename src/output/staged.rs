//! Files that get their name only when they are complete, so that half of one is never seen.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use crate::own_output::UNFINISHED_PREFIX;
use crate::sources::SourceName;
use crate::sync::lock;

/// What to do if the file exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// Replace it, unless it holds unsolved puzzles.
    SparePuzzles,
    Refuse,
}

impl Existing {
    /// What a report or a plot does, with or without `--force`.
    pub const fn for_report(is_forced: bool) -> Self {
        if is_forced { Self::Replace } else { Self::SparePuzzles }
    }
}

/// A file that is written under a hidden name, and is synced and renamed when it is complete.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
    existing: Existing,
}

impl Staged {
    /// `old` is the file that is at `path` now.
    pub fn create(path: &Path, old: Option<Metadata>, existing: Existing) -> io::Result<Self> {
        match old {
            Some(_) if existing == Existing::Refuse => {
                let cause = "it already exists, and is not overwritten without --force";
                return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
            }
            // Renaming would replace even a file that is write-protected.
            Some(_) => drop(File::options().append(true).open(path)?),
            None if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            None => {}
        }
        let target = follow(path);
        let file: NamedTempFile = create_hidden(folder_of(&target))?;
        if let Some(old) = old {
            inherit(file.as_file(), &old)?;
        }
        Ok(Self { file, target, existing })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)
    }

    pub fn replaces_a_file(&self) -> bool {
        self.target.exists()
    }

    /// Syncs the file and renames it. Without the sync, a power cut could lose both the old file and
    /// the new one.
    pub fn commit(self) -> io::Result<()> {
        let is_unsupported = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        };
        self.file
            .as_file()
            .sync_data()
            .or_else(|it| if is_unsupported(&it) { Ok(()) } else { Err(it) })?;
        let renamed = match self.existing {
            Existing::Replace | Existing::SparePuzzles => self.file.persist(&self.target),
            Existing::Refuse => self.file.persist_noclobber(&self.target),
        };
        let Err(failure) = renamed else { return Ok(()) };
        let cause = match (Self { file: failure.file, ..self }).keep_as("new") {
            Ok(kept) => format!("{}; the results are in {}", failure.error, SourceName::new(&kept)),
            Err(lost) => lost.to_string(),
        };
        Err(io::Error::new(failure.error.kind(), cause))
    }

    /// Keeps the file beside its target, with a further extension, and returns where.
    pub fn keep_as(self, extension: &str) -> io::Result<PathBuf> {
        let mut file = self.file;
        if !file.path().exists() {
            let cause = "the unfinished file or its folder was removed, so the results are lost";
            return Err(io::Error::new(ErrorKind::NotFound, cause));
        }
        for attempt in 1.. {
            let number = if attempt == 1 { String::new() } else { attempt.to_string() };
            let mut name = OsString::from(&self.target);
            name.push(format!(".{extension}{number}"));
            match file.persist_noclobber(&name) {
                Ok(_) => return Ok(name.into()),
                Err(failure) => file = failure.file,
            }
            if fs::symlink_metadata(&name).is_err() {
                break;
            }
        }
        file.keep().map(|(_, path)| path).map_err(|failure| failure.error)
    }
}

/// Makes a file in `folder` that is removed unless it gets its proper name.
fn create_hidden(folder: &Path) -> io::Result<NamedTempFile> {
    // `tempfile` by itself would make the file private, and name it in error messages.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(UNFINISHED_PREFIX).make_in(folder, create)
}

/// Gives `file` the mode of the `old` one, and its owner and group as far as this user may.
pub fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}

/// The hidden files that exist now: at most one for each thread, and one more.
static HIDDEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every unfinished file, and lets no thread start another. The process must then end.
pub fn abandon_all() {
    let hidden = lock(&HIDDEN);
    hidden.iter().for_each(|path| drop(fs::remove_file(path)));
    std::mem::forget(hidden);
}

/// How a file takes the place of an old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replacing {
    /// The old file may go first, which is several times quicker.
    Quickly,
    /// The name never lacks a file, because this run's walk may be about to open it.
    Seamlessly,
}

/// A solution file in the making. These come by the thousand, so they are not synced.
pub enum Unnamed {
    /// A file that is in no folder, so it vanishes however the process ends.
    #[cfg(target_os = "linux")]
    Unlinked(fs::File),
    Hidden(NamedTempFile, Registration),
}

/// A path that is in [`HIDDEN`] until this is dropped.
pub struct Registration(PathBuf);

impl Drop for Registration {
    fn drop(&mut self) {
        lock(&HIDDEN).retain(|path| *path != self.0);
    }
}

impl Unnamed {
    /// Starts a file that can be given a name in `folder`.
    pub fn create(folder: &Path, replacing: Replacing) -> io::Result<Self> {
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

    pub fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unlinked(file) => file,
            Self::Hidden(file, _) => file.as_file(),
        }
    }

    /// Gives the file the name `path`. If that is taken, `may_replace` is shown this file, and decides.
    pub fn name(
        self,
        path: &Path,
        may_replace: impl Fn(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unlinked(file) => loop {
                // The loop repeats only to replace an old file, or if another thread has the same source.
                match unlinked::link(&file, path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    linked => return linked,
                }
                match may_replace(&file).and_then(|()| fs::remove_file(path)) {
                    Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                    _ => {}
                }
            },
            Self::Hidden(file, _registration) => match file.persist_noclobber(path) {
                Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                    may_replace(refusal.file.as_file())?;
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
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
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
fn follow(path: &Path) -> PathBuf {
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
