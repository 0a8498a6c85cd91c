//! The progress bar, which appears only on a terminal and only when a run is long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::report::{Amount, Grouped};
use crate::sync::lock;

/// A shorter run is over before a bar could be read.
const DELAY: Duration = Duration::from_millis(300);
/// The time between two redraws.
const TICK: Duration = Duration::from_millis(100);

/// The bar that is on the screen. Whoever writes to the terminal must first hide it.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the bar off the screen while `write` runs.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    let bar: Option<ProgressBar> = lock(&SHOWN).clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Takes the bar off the screen for good.
pub fn clear() {
    if let Some(bar) = lock(&SHOWN).take() {
        bar.finish_and_clear();
    }
}

/// Workers only add to counters, and a thread of its own does the drawing.
pub struct Progress(Arc<State>);

#[derive(Default)]
struct State {
    position: AtomicU64,
    puzzles: AtomicU64,
    /// A description of the current work. If there is one, it is shown instead of the puzzles and their rate.
    activity: Mutex<String>,
    is_over: AtomicBool,
}

impl Progress {
    /// `length` gives the final position if that is known. It is called only if the bar appears.
    pub fn start(wanted: bool, length: impl FnOnce() -> Option<u64> + Send + 'static) -> Self {
        let state: Arc<State> = Arc::default();
        if wanted && io::stderr().is_terminal() {
            let state = Arc::clone(&state);
            // If the thread cannot start, the run goes on without a bar.
            drop(std::thread::Builder::new().spawn(move || state.draw(length)));
        }
        Self(state)
    }

    pub fn advance(&self, distance: u64, puzzles: u64) {
        self.0.position.fetch_add(distance, Relaxed);
        self.0.puzzles.fetch_add(puzzles, Relaxed);
    }

    pub fn announce(&self, activity: String) {
        *lock(&self.0.activity) = activity;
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
        let start = Instant::now();
        std::thread::sleep(DELAY);
        if self.is_over.load(Relaxed) {
            return;
        }
        let (bar, template) = match length() {
            Some(length) => {
                (ProgressBar::new(length), "{bar:20} {percent:>3}% ETA {prefix}  {wide_msg}")
            }
            None => (ProgressBar::no_length(), "{spinner} {wide_msg}"),
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = bar.with_style(style).with_position(self.position.load(Relaxed)).with_prefix("?");
        {
            // Check under the lock, or the run could end just before the bar appears.
            let mut shown = lock(&SHOWN);
            if self.is_over.load(Relaxed) {
                return;
            }
            *shown = Some(bar.clone());
        }
        while !bar.is_finished() {
            bar.set_message(self.message(start.elapsed()));
            let position = self.position.load(Relaxed);
            if let Some(left) = bar.length().and_then(|it| time_left(start.elapsed(), position, it))
            {
                bar.set_prefix(format!("{:#}", HumanDuration(left)));
            }
            bar.set_position(position);
            bar.tick();
            std::thread::sleep(TICK);
        }
    }

    fn message(&self, elapsed: Duration) -> String {
        let activity = lock(&self.activity).clone();
        let puzzles = self.puzzles.load(Relaxed);
        let rate = Grouped((puzzles as f64 / elapsed.as_secs_f64()) as u64);
        if activity.is_empty() {
            format!("{}, {rate}/s", Amount(puzzles, "puzzle"))
        } else {
            activity
        }
    }
}

/// Estimates from the whole run. The estimate of `indicatif` would miss the time before the bar.
fn time_left(elapsed: Duration, position: u64, length: u64) -> Option<Duration> {
    let share_left = length.saturating_sub(position) as f64 / position as f64;
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * share_left).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_estimate_counts_the_time_before_the_bar() {
        let left = time_left(Duration::from_millis(500), 1, 14);
        assert_eq!(left, Some(Duration::from_millis(6500)));
        assert_eq!(time_left(Duration::from_secs(1), 0, 100), None);
    }
}
