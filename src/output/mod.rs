//! Where results go, and what becomes of them when a run is cut short.

mod destination;
mod folder;
mod guard;
mod links;
mod mirror;
mod staged;
mod stdout;
mod stop;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use destination::{CURRENT, Destination};
pub use guard::check_plot;
pub use mirror::{Deferred, FileCounts, Mirror};
pub use staged::{Existing, is_unfinished_output};
pub use stop::{before_stopping, stop_on_panic};

use crate::console::{self, ProblemsShown};
use crate::failure::{Exit, Failure};
use crate::report::{Format, wrap};
use crate::sources::Sources;
use crate::sync::lock;

/// The one output of a run. Opening it also takes over the signals that end a run.
pub struct Output {
    path: Option<PathBuf>,
    is_terminal: bool,
    /// The width to which lines are broken, if they are for a person at a terminal.
    width: Option<usize>,
    /// The exit status if the reader of a pipe closes it.
    pub on_closed_pipe: Exit,
}

impl Output {
    /// Opens `path`, or else standard output, having checked that it spoils none of `sources`.
    ///
    /// The sources then hold the old file open, so they must go before [`finish`](Self::finish):
    /// Windows replaces no file that is open.
    pub fn open(
        path: Option<&Path>,
        existing: Existing,
        sources: &mut Sources,
    ) -> Result<Self, Failure> {
        let path = path.filter(|path| path.as_os_str() != "-");
        guard::protect(path, sources)?;
        Self::install(path, || Destination::open(path, existing))
    }

    /// Opens a folder, in which each write makes a file.
    pub fn open_folder(
        path: &Path,
        format: Format,
        sources: &mut Sources,
    ) -> Result<Self, Failure> {
        guard::protect_folder(path, sources)?;
        Self::install(Some(path), || Destination::folder(path, format))
    }

    fn install(
        path: Option<&Path>,
        open: impl FnOnce() -> io::Result<Destination>,
    ) -> Result<Self, Failure> {
        stop::stop_on_signals();
        let mut current = lock(&CURRENT);
        *current = Some(open().map_err(|cause| Failure::write(path, cause))?);
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        Ok(Self {
            path: path.map(Path::to_owned),
            is_terminal,
            width: None,
            on_closed_pipe: Exit::Success,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// On a terminal, lays out the formats that are for people to fit its width.
    pub fn fit_to_terminal(&mut self, format: Format) {
        if self.is_terminal && matches!(format, Format::Text | Format::Grid) {
            self.width = terminal_size::terminal_size_of(io::stdout()).map(|(it, _)| it.0.into());
        }
    }

    /// Where the user sees the problems, if the results in `format` tell of every record.
    pub fn where_problems_show(&self, format: Format) -> ProblemsShown {
        let shares_screen = self.is_terminal && io::stderr().is_terminal();
        match shares_screen && matches!(format, Format::Text | Format::Grid) {
            true => ProblemsShown::AmongResults,
            false => ProblemsShown::OnlyByLog,
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Writes whole rows, which no signal cuts in two.
    ///
    /// A failure ends the process there and then. Nothing else could stop it promptly, since other
    /// threads may be deep in a search or waiting on a silent pipe.
    pub fn write(&self, rows: &[u8]) {
        let fitted = self.width.map(|width| wrap(&String::from_utf8_lossy(rows), width));
        let rows: &[u8] = fitted.as_ref().map_or(rows, String::as_bytes);
        let mut current = lock(&CURRENT);
        let Some(destination) = current.as_mut().filter(|_| !rows.is_empty()) else { return };
        let written = match self.is_terminal {
            true => console::aside(|| destination.write(rows)),
            false => destination.write(rows),
        };
        if let Err(cause) = written {
            *current = None;
            stop::clean_up();
            console::clear_progress();
            let failure = Failure::write(self.path.as_deref(), cause);
            std::process::exit(failure.report().max(self.on_closed_pipe) as i32);
        }
    }

    /// Puts the complete file in its place.
    pub fn finish(self) -> Result<(), Failure> {
        let mut current = lock(&CURRENT);
        let committed = current.take().map_or(Ok(()), Destination::commit);
        committed.map_err(|cause| Failure::write(self.path.as_deref(), cause))
    }

    /// Ends a run that had nothing to read. A mistyped path must not replace an earlier report with
    /// an empty one.
    pub fn finish_unless_replacing(self) -> Result<(), Failure> {
        if lock(&CURRENT).as_ref().is_some_and(Destination::replaces_a_file) {
            return Err(Failure::usage("nothing was read, so the output file is left as it was"));
        }
        self.finish()
    }
}

impl Drop for Output {
    /// Removes an unfinished file.
    fn drop(&mut self) {
        *lock(&CURRENT) = None;
    }
}

/// Writes a whole file, so that it is either complete or as it was.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || {
        let mut destination = Destination::open(Some(path), Existing::Replace)?;
        destination.write(content)?;
        destination.commit()
    };
    write().map_err(|cause| Failure::write(Some(path), cause))
}
