//! Stopping on Ctrl-C and SIGTERM.

use std::ffi::c_int;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use numplace::internal::SourceName;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::destination::Destination;
use crate::console;

/// How long a write may take to finish. One to a pipe that nobody reads never does.
const GRACE: Duration = Duration::from_millis(400);

/// Starts a thread that, on a signal, saves the finished rows and dies of that signal.
///
/// It does not ask the workers to stop, so it works whatever they are doing. If it cannot start,
/// the signals keep their usual effect.
pub fn watch(destination: Arc<Mutex<Option<Destination>>>) {
    let Some(wait) = listen() else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        let signal: c_int = wait();
        let deadline: Instant = Instant::now() + GRACE;
        // The lock is held to the end, so that no thread writes or exits in the meantime.
        let mut locked = destination.try_lock();
        while locked.is_err() && Instant::now() < deadline {
            std::thread::yield_now();
            locked = destination.try_lock();
        }
        let message: String =
            salvage(locked.as_mut().ok().and_then(|destination| destination.take()));
        say_briefly(message);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    });
}

/// Keeps the rows of an interrupted run, and returns what to say about them.
fn salvage(destination: Option<Destination>) -> String {
    match destination.map(Destination::salvage) {
        Some(Ok(Some(path))) => {
            format!("interrupted; the finished rows are in {}", SourceName::new(&path))
        }
        Some(Err(error)) => format!("interrupted; the finished rows could not be kept: {error}"),
        Some(Ok(None)) | None => "interrupted".to_owned(),
    }
}

/// Standard error too may be a pipe that nobody reads.
fn say_briefly(message: String) {
    let (done, is_done) = mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        console::clear_progress();
        console::say(format_args!("numplace: {message}"));
        drop(done);
    });
    let _ = is_done.recv_timeout(GRACE / 2);
}

/// Catches the signals, and returns a function that waits for one.
#[cfg(unix)]
fn listen() -> Option<impl FnOnce() -> c_int> {
    // Past a file size limit, a write should fail as on a full disk rather than kill the process.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok()?;
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).ok()?;
    Some(move || signals.forever().next().unwrap_or(SIGTERM))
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
