//! Running a long call on other threads, while the caller's thread watches for Ctrl-C.
//!
//! Python runs signal handlers only when its main thread asks, so that thread must stay free.
//! Rayon's global pool is never used: a forked process would inherit it without its threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use numplace::Cancel;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a signal may wait for its handler.
pub const SIGNAL_DELAY: Duration = Duration::from_millis(20);

/// Starting threads costs more than a small call, so the pools of the last few calls are kept.
const MOST_IDLE: usize = 4;

static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

/// Threads that serve one call at a time, so that no call waits behind another.
struct Pool {
    workers: ThreadPool,
    /// The number that was asked for, in which 0 means all cores.
    threads: usize,
    process: u32,
}

impl Pool {
    fn take(py: Python<'_>, threads: usize) -> PyResult<Self> {
        let (mut idle, process) = (idle_pools(py), std::process::id());
        // Dropping a parent's pool would take locks that its threads may have held at the fork.
        idle.extract_if(.., |pool| pool.process != process).for_each(std::mem::forget);
        if let Some(at) = idle.iter().rposition(|pool| pool.threads == threads) {
            return Ok(idle.remove(at));
        }
        let workers = ThreadPoolBuilder::new().num_threads(threads).build();
        let workers = workers.map_err(|error| PyOSError::new_err(error.to_string()))?;
        Ok(Self { workers, threads, process })
    }

    fn put_back(self, py: Python<'_>) {
        let mut idle = idle_pools(py);
        idle.push(self);
        if idle.len() > MOST_IDLE {
            idle.remove(0);
        }
    }
}

/// The mutex is held only under the interpreter lock, which a forking thread holds too. So no
/// child finds it locked.
fn idle_pools(_: Python<'_>) -> MutexGuard<'static, Vec<Pool>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` on a pool of `threads`, without the interpreter lock. If a signal's handler raises
/// an exception, the work is cancelled and the exception returned.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Cancel) -> PyResult<T> + Send,
) -> PyResult<T> {
    let (pool, cancel) = (Pool::take(py, threads)?, &Cancel::new());
    let result = pool.workers.in_place_scope(|scope| {
        let (sender, mut receiver) = mpsc::channel();
        scope.spawn(move |_| drop(sender.send(work(cancel))));
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(SIGNAL_DELAY)) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals().inspect_err(|_| cancel.cancel())?;
                }
                // The scope raises the worker's panic in place of this error.
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a worker panicked"));
                }
            }
        }
    });
    pool.put_back(py);
    result
}
