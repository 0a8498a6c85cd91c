//! Stopping at once, on a signal or a panic, with the finished rows saved.

use std::ffi::c_int;
use std::sync::{Arc, MutexGuard, OnceLock, TryLockError, mpsc};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::destination::{CURRENT, Destination};
use crate::console;
use crate::failure::Exit;
use crate::sources::SourceName;

/// How long to wait for a write in progress. A write to a pipe that nobody reads never ends.
const GRACE: Duration = Duration::from_millis(400);

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Registers `clean_up`, to be called when a signal, a panic or a failed write ends the run.
pub fn before_stopping(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
}

/// Calls what [`before_stopping`] registered. The process must then end.
pub(super) fn clean_up() {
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
pub fn stop_on_signals() {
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
