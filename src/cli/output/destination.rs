//! An open output. A regular file is written under a hidden name, and renamed when it is complete.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::stdout::Stdout;

/// What to do if the file exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Refuse,
}

pub enum Destination {
    Stdout(Stdout),
    /// A FIFO, a device or an open descriptor, which renaming would destroy.
    Direct(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
        existing: Existing,
    },
}

impl Destination {
    pub fn open(path: Option<&Path>, existing: Existing) -> io::Result<Self> {
        let Some(path) = path else { return Ok(Self::Stdout(Stdout::open())) };
        let old: Option<Metadata> = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        match &old {
            Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(old) if is_direct(path, old) => {
                return File::options().append(true).open(path).map(Self::Direct);
            }
            Some(_) if existing == Existing::Refuse => {
                return Err(io::Error::new(
                    ErrorKind::AlreadyExists,
                    "it already exists, and is not overwritten",
                ));
            }
            // Renaming would replace even a file that is write-protected.
            Some(_) => drop(File::options().append(true).open(path)?),
            None if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            None => {}
        }
        let target: PathBuf = follow_links(path);
        let folder: &Path = target
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        // Creating it ourselves gives the usual permissions, and errors that name no hidden file.
        let file: NamedTempFile = tempfile::Builder::new()
            .prefix(".numplace-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Staged { file, target, existing })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::Direct(file) => file.write_all(bytes),
            Self::Staged { file, .. } => file.as_file_mut().write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        let Self::Staged { file, target, existing } = self else { return Ok(()) };
        let renamed = match existing {
            Existing::Replace => file.persist(target),
            Existing::Refuse => file.persist_noclobber(target),
        };
        renamed.map(drop).map_err(|failure| failure.error)
    }

    /// Keeps an unfinished file beside its target, and returns where.
    pub fn salvage(self) -> io::Result<Option<PathBuf>> {
        let Self::Staged { mut file, target, .. } = self else { return Ok(None) };
        if file.as_file().metadata()?.len() == 0 {
            return Ok(None);
        }
        for attempt in 1.. {
            let mut name: OsString = target.clone().into();
            name.push(if attempt == 1 {
                ".partial".to_owned()
            } else {
                format!(".partial{attempt}")
            });
            match file.persist_noclobber(&name) {
                Ok(_) => return Ok(Some(name.into())),
                Err(failure) => file = failure.file,
            }
            if fs::symlink_metadata(&name).is_err() {
                break;
            }
        }
        file.keep().map(|(_, path)| Some(path)).map_err(|failure| failure.error)
    }
}

/// Whether an existing `path` is written in place. `/dev/stdout` may lead to a regular file, which
/// the shell has open.
pub fn is_direct(path: &Path, metadata: &Metadata) -> bool {
    let is_descriptor = |link: PathBuf| {
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|start| link.starts_with(start))
    };
    !metadata.is_file() || links(path).any(is_descriptor)
}

/// The file that a link leads to, whether or not it exists yet.
fn follow_links(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.to_owned())
}

/// `path`, and each path that it leads to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const LONGEST_CHAIN: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LONGEST_CHAIN)
}
