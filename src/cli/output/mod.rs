//! Where results go, and what becomes of them when a run is cut short.

mod destination;
mod guard;
mod signals;
mod stdout;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use numplace::internal::Sources;

use crate::console;
use crate::failure::{Exit, Failure};
use destination::Destination;
pub use destination::Existing;
pub use guard::check_plot;

/// The one output of a run. Opening it also takes over the signals that end a run.
pub struct Output {
    path: Option<PathBuf>,
    is_terminal: bool,
    /// The exit status if the reader of a pipe closes it.
    pub on_closed_pipe: Exit,
    /// It is locked for each piece of whole rows, so a signal finds no row half written.
    destination: Arc<Mutex<Option<Destination>>>,
}

impl Output {
    /// Opens `path`, or else standard output, having checked that it spoils none of `sources`.
    pub fn open(
        path: Option<&Path>,
        existing: Existing,
        sources: &mut Sources,
    ) -> Result<Self, Failure> {
        let path: Option<&Path> = path.filter(|path| path.as_os_str() != "-");
        guard::protect(path, sources)?;
        let destination: Arc<Mutex<Option<Destination>>> = Arc::default();
        signals::watch(Arc::clone(&destination));
        let is_terminal: bool = path.is_none() && io::stdout().is_terminal();
        let output = Self {
            path: path.map(Path::to_owned),
            is_terminal,
            on_closed_pipe: Exit::Success,
            destination,
        };
        let mut slot = output.lock();
        *slot =
            Some(Destination::open(path, existing).map_err(|cause| Failure::write(path, cause))?);
        drop(slot);
        Ok(output)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Writes whole rows, or ends the process.
    pub fn write(&self, rows: &[u8]) {
        self.attempt(|destination| {
            match self.is_terminal {
                _ if rows.is_empty() => Ok(()),
                true => console::aside(|| destination.write(rows)),
                false => destination.write(rows),
            }
            .map_err(|cause| Failure::write(self.path.as_deref(), cause))
        });
    }

    /// Does some writing that a signal must not cut in two.
    ///
    /// A failure ends the process there and then. Nothing else could stop it promptly, since other
    /// threads may be deep in a search or waiting on a silent pipe.
    pub fn attempt(&self, write: impl FnOnce(&mut Destination) -> Result<(), Failure>) {
        let mut destination = self.lock();
        if let Some(Err(failure)) = destination.as_mut().map(write) {
            *destination = None;
            console::clear_progress();
            std::process::exit(failure.report().max(self.on_closed_pipe) as i32);
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Whether finishing would replace a file.
    pub fn replaces_a_file(&self) -> bool {
        matches!(&*self.lock(), Some(Destination::Staged { target, .. }) if target.exists())
    }

    /// Puts the complete file in its place.
    pub fn finish(self) -> Result<(), Failure> {
        let mut destination = self.lock();
        destination
            .take()
            .map_or(Ok(()), Destination::commit)
            .map_err(|cause| Failure::write(self.path.as_deref(), cause))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Destination>> {
        self.destination.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Output {
    /// The signal thread shares the destination, and would keep an unfinished file alive.
    fn drop(&mut self) {
        *self.lock() = None;
    }
}

/// Writes a whole file, so that it is either complete or as it was.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || {
        let mut destination: Destination = Destination::open(Some(path), Existing::Replace)?;
        destination.write(content)?;
        destination.commit()
    };
    write().map_err(|cause| Failure::write(Some(path), cause))
}
