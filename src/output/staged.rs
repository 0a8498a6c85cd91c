//! A regular file, which is written under a hidden name and renamed when it is complete.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::links;
use crate::sources::SourceName;

/// How the name of an unfinished file starts.
const HIDDEN_PREFIX: &str = ".numplace-";

/// Makes a file in `folder` that is removed unless it gets its proper name.
pub(super) fn create_hidden(folder: &Path) -> io::Result<NamedTempFile> {
    // `tempfile` by itself would make the file private, and name it in error messages.
    tempfile::Builder::new().prefix(HIDDEN_PREFIX).make_in(folder, |path| File::create_new(path))
}

/// Whether `path` is a file that a run is still writing, which a walk may come across.
pub fn is_unfinished_output(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(HIDDEN_PREFIX))
}

/// What to do if the file exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Refuse,
}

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
                let cause = "it already exists, and is not overwritten";
                return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
            }
            // Renaming would replace even a file that is write-protected.
            Some(_) => drop(File::options().append(true).open(path)?),
            None if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            None => {}
        }
        let target = links::follow(path);
        let file: NamedTempFile = create_hidden(links::folder_of(&target))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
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
            Existing::Replace => self.file.persist(&self.target),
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
