//! The progress bar, which appears only on a terminal and only when a run is long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use numplace::internal::{Amount, Grouped};

const DELAY: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// The bar that is on the screen. There is one terminal, which every writer must share with it.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen while `write` runs.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    let bar: Option<ProgressBar> = shown().clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Takes the bar off the screen for good.
pub fn clear() {
    if let Some(bar) = shown().take() {
        bar.finish_and_clear();
    }
}

/// Workers only add to counters, and a thread of its own does the drawing.
pub struct Progress(Arc<State>);

#[derive(Default)]
struct State {
    position: AtomicU64,
    puzzles: AtomicU64,
    /// If it is not empty, it is shown instead of the puzzles and their rate.
    activity: Mutex<String>,
    is_over: AtomicBool,
}

impl Progress {
    /// `length` gives the final position if that is known. It is called only if the bar appears.
    pub fn start(wanted: bool, length: impl FnOnce() -> Option<u64> + Send + 'static) -> Self {
        let state: Arc<State> = Arc::default();
        if wanted && io::stderr().is_terminal() {
            let state: Arc<State> = Arc::clone(&state);
            // A run is no worse for having no bar.
            drop(std::thread::Builder::new().spawn(move || state.draw(length)));
        }
        Self(state)
    }

    pub fn advance(&self, distance: u64, puzzles: u64) {
        self.0.position.fetch_add(distance, Relaxed);
        self.0.puzzles.fetch_add(puzzles, Relaxed);
    }

    pub fn announce(&self, activity: String) {
        *self.0.activity.lock().unwrap_or_else(PoisonError::into_inner) = activity;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
        clear();
    }
}

impl State {
    fn draw(&self, length: impl FnOnce() -> Option<u64>) {
        let start: Instant = Instant::now();
        std::thread::sleep(DELAY);
        if self.is_over.load(Relaxed) {
            return;
        }
        let (bar, template) = match length() {
            Some(length) => {
                (ProgressBar::new(length), "{bar:20} {percent:>3}% ETA {eta}  {wide_msg}")
            }
            None => (ProgressBar::no_length(), "{spinner} {wide_msg}"),
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar: ProgressBar = bar.with_style(style).with_position(self.position.load(Relaxed));
        bar.reset_eta();
        {
            // Under the lock, the run cannot end between the look and the showing.
            let mut shown = shown();
            if self.is_over.load(Relaxed) {
                return;
            }
            *shown = Some(bar.clone());
        }
        while !bar.is_finished() {
            bar.set_message(self.message(start.elapsed()));
            bar.set_position(self.position.load(Relaxed));
            bar.tick();
            std::thread::sleep(TICK);
        }
    }

    fn message(&self, elapsed: Duration) -> String {
        let activity: String = self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let puzzles: u64 = self.puzzles.load(Relaxed);
        let rate = Grouped((puzzles as f64 / elapsed.as_secs_f64()) as u64);
        if activity.is_empty() {
            format!("{}, {rate}/s", Amount(puzzles, "puzzle"))
        } else {
            activity
        }
    }
}
