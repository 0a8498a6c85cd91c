//! Where results go, and what becomes of them when a run is cut short.

mod destination;
mod guard;
mod into;
mod names;
mod staged;

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError, mpsc};
use std::time::{Duration, Instant};

use destination::Destination;
pub use guard::check_plot;
pub use into::{Deferred, FileCounts, Mirror};
use signal_hook::consts::{SIGINT, SIGTERM};
pub use staged::Existing;

use crate::console;
use crate::failure::{Exit, Failure};
use crate::report::Format;
use crate::sources::{SourceName, Sources};
use crate::sync::lock;

/// The run's output. It is locked for each piece of whole rows, so a signal or a panic finds no
/// row half written.
static CURRENT: Mutex<Option<Destination>> = Mutex::new(None);

/// The one output of a run. Opening it also takes over the signals that end a run.
pub struct Output {
    path: Option<PathBuf>,
    is_terminal: bool,
    /// The exit status if the reader of a pipe closes it.
    pub on_closed_pipe: Exit,
}

impl Output {
    /// Opens `path`, or else standard output, having checked that it spoils none of `sources`.
    /// They then hold the old file open, and must be dropped before [`finish`](Self::finish).
    pub fn open(
        path: Option<&Path>,
        existing: Existing,
        sources: &mut Sources,
    ) -> Result<Self, Failure> {
        let path = path.filter(|path| path.as_os_str() != "-");
        guard::protect(path, existing, sources)?;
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
        stop_on_signals();
        let mut current = lock(&CURRENT);
        *current = Some(open().map_err(|cause| Failure::write(path, cause))?);
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        Ok(Self { path: path.map(Path::to_owned), is_terminal, on_closed_pipe: Exit::Success })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Writes whole rows, which no signal cuts in two.
    ///
    /// A failure ends the process there and then. Nothing else could stop it promptly, since other
    /// threads may be deep in a search or waiting on a silent pipe.
    pub fn write(&self, rows: &[u8]) {
        let mut current = lock(&CURRENT);
        let Some(destination) = current.as_mut().filter(|_| !rows.is_empty()) else { return };
        let written = match self.is_terminal {
            true => console::aside(|| destination.write(rows)),
            false => destination.write(rows),
        };
        if let Err(cause) = written {
            *current = None;
            clean_up();
            console::clear_progress();
            let failure = Failure::write(self.path.as_deref(), cause);
            std::process::exit(console::report_failure(failure).max(self.on_closed_pipe) as i32);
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

/// How long to wait for a write in progress. A write to a pipe that nobody reads never ends.
const GRACE: Duration = Duration::from_millis(400);

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Registers `clean_up`, to be called when a signal, a panic or a failed write ends the run.
pub fn before_stopping(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
}

/// Removes unfinished solution files, and calls what [`before_stopping`] registered. The process must then end.
fn clean_up() {
    staged::abandon_all();
    CLEAN_UP.get().into_iter().for_each(|clean_up| clean_up());
}

/// Makes a panic on any thread end the process. The other threads would wait for ever for the rows
/// of the thread that panicked.
pub fn stop_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        let _held = save_rows(&format!("this is a bug in numplace, which {panic}"));
        std::process::exit(Exit::Error as i32);
    }));
}

/// Starts a thread that, on a signal, saves the finished rows and dies of that signal.
///
/// The thread does not wait for the workers, so it acts whatever they are doing. If it cannot start,
/// the signals keep their usual effect.
fn stop_on_signals() {
    let Some(wait) = listen() else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        let signal = wait();
        let _held = save_rows("interrupted");
        // Process 1, as in a container with no init, cannot die of a signal that it raises itself.
        if std::process::id() != 1 {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    });
}

/// Keeps the finished rows, and says so after `cause`. The lock that this returns keeps other
/// threads from writing or exiting.
fn save_rows(cause: &str) -> Option<MutexGuard<'static, Option<Destination>>> {
    let deadline = Instant::now() + GRACE;
    let mut current = loop {
        match CURRENT.try_lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => std::thread::yield_now(),
            locked => break locked.ok(),
        }
    };
    clean_up();
    say_briefly(match current.as_mut().and_then(|it| it.take()).map(Destination::salvage) {
        Some(Ok(Some(path))) => {
            format!("{cause}; the finished rows are in {}", SourceName::new(&path))
        }
        Some(Err(error)) => format!("{cause}; the finished rows could not be kept: {error}"),
        Some(Ok(None)) | None => cause.to_owned(),
    });
    current
}

/// Prints `message`, but gives up after a moment, since standard error too may be a stalled pipe.
fn say_briefly(message: String) {
    let (done, is_done) = mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        console::clear_progress();
        console::say(format_args!("numplace: {message}"));
        drop(done);
    });
    let _ = is_done.recv_timeout(GRACE);
}

/// Catches the signals that are not ignored, and returns a function that waits for one.
#[cfg(unix)]
fn listen() -> Option<impl FnOnce() -> c_int> {
    use signal_hook::consts::{SIGHUP, SIGXFSZ};
    // If the system does not tell which are ignored, assume SIGHUP, as under `nohup`.
    let ignored: u64 = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|it| ignored >> (it - 1) & 1 == 0);
    // Past a file size limit, a write should fail as on a full disk rather than kill the process.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).ok()?;
    let mut signals = signal_hook::iterator::Signals::new(wanted).ok()?;
    Some(move || signals.forever().next().unwrap_or(SIGTERM))
}

/// A bit for each ignored signal, from signal 1 up. Asking `sigaction` would take `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let mut status = String::with_capacity(4096);
    std::io::Read::read_to_string(&mut std::fs::File::open("/proc/self/status").ok()?, &mut status)
        .ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(not(unix))]
fn listen() -> Option<impl FnOnce() -> c_int> {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let caught: Arc<AtomicUsize> = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize).ok()?;
    }
    Some(move || {
        while caught.load(Relaxed) == 0 {
            std::thread::sleep(Duration::from_millis(50));
        }
        caught.load(Relaxed) as c_int
    })
}
