//! Measuring the processor time of this thread, so that a preemption is charged to no puzzle.
//!
//! The thread's own clock takes a system call, which can cost more than a puzzle. The wall clock is
//! cheap, and tells the same over any stretch that is too short to hold a preemption. Where the
//! thread's clock is missing, or ticks only every 16 ms as on Windows, the wall clock serves alone
//! and a preemption shows as one long lap among many short ones.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::finding::{Effort, Finding};
use super::settings::Settings;

/// A scheduler's slice is far longer than this, and a system call far shorter.
const UNBROKEN: Duration = Duration::from_micros(100);

/// An optimised search reads its stopwatch many times within this long.
const LONG_LAP: Duration = Duration::from_millis(1);

/// With fewer short laps than this to each long one, the search is slow and was not preempted.
const SHORT_LAPS_A_PAUSE: u32 = 4;

/// Both clocks, read at once.
#[derive(Clone, Copy)]
struct Reading {
    wall: Instant,
    thread: Duration,
}

thread_local! {
    static LATEST: Cell<Option<Reading>> = const { Cell::new(None) };
}

/// Measures processor time. It must be read on the thread that started it.
pub struct Stopwatch {
    start: Instant,
    /// A reading from the start or just before it, if the thread has a clock.
    anchor: Option<Reading>,
    laps: Laps,
}

impl Stopwatch {
    /// Starts at zero.
    pub fn start() -> Self {
        let now = Instant::now();
        let anchor = LATEST.get().filter(|latest| now < latest.wall + UNBROKEN).or_else(read_both);
        let start = anchor.map_or(now, |anchor| anchor.wall.max(now));
        Self { start, anchor, laps: Laps::default() }
    }

    /// Ends a lap, and returns the wall time since the start.
    pub(super) fn lap(&mut self) -> Duration {
        self.laps.end_at(self.start.elapsed());
        self.laps.total
    }

    /// Ends a lap, and returns the processor time since the start.
    pub fn elapsed(&mut self) -> Duration {
        if self.lap() >= UNBROKEN
            && let Some(anchor) = self.anchor
            && let Some(now) = read_both()
        {
            return now.thread.saturating_sub(anchor.thread + (self.start - anchor.wall));
        }
        self.laps.without_pauses()
    }
}

/// The stretches between the readings of a stopwatch, which hold about equal work.
#[derive(Default)]
struct Laps {
    total: Duration,
    short: u32,
    long: u32,
    long_total: Duration,
}

impl Laps {
    fn end_at(&mut self, total: Duration) {
        let lap = total.saturating_sub(std::mem::replace(&mut self.total, total));
        if lap < LONG_LAP {
            self.short = self.short.saturating_add(1);
        } else {
            (self.long, self.long_total) = (self.long.saturating_add(1), self.long_total + lap);
        }
    }

    /// The total, with each long lap counted as an average short one.
    fn without_pauses(&self) -> Duration {
        if self.long == 0 || self.short / SHORT_LAPS_A_PAUSE < self.long {
            return self.total;
        }
        let short_total = self.total - self.long_total;
        short_total + short_total / self.short * self.long
    }
}

fn read_both() -> Option<Reading> {
    LATEST.set(thread_time().map(|thread| Reading { wall: Instant::now(), thread }));
    LATEST.get()
}

#[cfg(any(target_os = "linux", target_os = "android", target_os = "macos", target_os = "freebsd"))]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(any(
    target_os = "linux",
    target_os = "android",
    target_os = "macos",
    target_os = "freebsd"
)))]
fn thread_time() -> Option<Duration> {
    None
}

/// Reading the thread's clock costs as much as some dozens of plain guesses.
const WORK_PER_READING: u64 = 2048;

/// The search ran out of time, or was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// The effort and the deadline of a search that runs alone.
pub(crate) struct Meter<'a> {
    settings: &'a Settings,
    stopwatch: Stopwatch,
    timeout: Duration,
    effort: Effort,
}

impl<'a> Meter<'a> {
    /// Times `search`, which notes its solutions in the finding that it is given.
    pub(super) fn measure<const N: usize>(
        settings: &'a Settings,
        timeout: Duration,
        search: impl FnOnce(&mut Self, &mut Finding<N>) -> Result<(), Stopped>,
    ) -> Finding<N> {
        let mut meter =
            Self { settings, stopwatch: Stopwatch::start(), timeout, effort: Effort::default() };
        let mut finding = Finding::NOTHING;
        finding.timed_out = search(&mut meter, &mut finding).is_err();
        finding.effort = Effort { work: meter.effort.work + 1, ..meter.effort };
        finding.effort.add_time(meter.stopwatch.elapsed());
        finding
    }

    pub(super) fn time_left(&mut self) -> Duration {
        self.timeout.saturating_sub(self.stopwatch.elapsed())
    }

    pub(super) fn count_guess(&mut self) -> Result<(), Stopped> {
        self.count(1, 1)
    }

    pub(super) fn count(&mut self, guesses: u64, work: u64) -> Result<(), Stopped> {
        let is_reading_due = self.effort.work % WORK_PER_READING + work >= WORK_PER_READING;
        self.effort += Effort { guesses, work, nanos: 0 };
        let is_late = is_reading_due && self.stopwatch.elapsed() > self.timeout;
        if is_late || self.settings.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_pauses(micros: &[u64]) -> u128 {
        let mut laps = Laps::default();
        for &lap in micros {
            laps.end_at(laps.total + Duration::from_micros(lap));
        }
        laps.without_pauses().as_micros()
    }

    #[test]
    fn a_pause_counts_as_an_average_lap() {
        assert_eq!(without_pauses(&[20, 40, 15_000, 30, 30]), 150);
        assert_eq!(without_pauses(&[15_000, 20, 40, 30, 30]), 150);
    }

    #[test]
    fn a_slow_search_has_no_pauses() {
        assert_eq!(without_pauses(&[5_000, 6_000, 4_000, 10]), 15_010);
        assert_eq!(without_pauses(&[5_000]), 5_000);
    }
}
