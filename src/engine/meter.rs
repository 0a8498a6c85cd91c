//! The effort and the deadline of a search that runs alone.

use std::time::Duration;

use super::clock::Stopwatch;
use super::finding::{Effort, Finding};
use super::settings::Settings;

/// Reading the thread's clock costs as much as some dozens of plain guesses.
const GUESSES_PER_READING: u64 = 2048;

/// The search ran out of time, or was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeout;

pub(crate) struct Meter<'a> {
    settings: &'a Settings,
    stopwatch: Stopwatch,
    timeout: Duration,
    guesses: u64,
}

impl<'a> Meter<'a> {
    /// Times `search`, which notes its solutions in the finding that it is given.
    pub(super) fn measure(
        settings: &'a Settings,
        timeout: Duration,
        search: impl FnOnce(&mut Self, &mut Finding) -> Result<(), Timeout>,
    ) -> Finding {
        let mut meter = Self { settings, stopwatch: Stopwatch::start(), timeout, guesses: 0 };
        let mut finding = Finding::NOTHING;
        finding.timed_out = search(&mut meter, &mut finding).is_err();
        finding.effort = Effort { guesses: meter.guesses, work: meter.guesses + 1, nanos: 0 };
        finding.effort.add_time(meter.stopwatch.elapsed());
        finding
    }

    pub(super) fn count_guess(&mut self) -> Result<(), Timeout> {
        self.count_guesses(1)
    }

    pub(super) fn count_guesses(&mut self, guesses: u64) -> Result<(), Timeout> {
        let is_reading_due = self.guesses % GUESSES_PER_READING + guesses >= GUESSES_PER_READING;
        self.guesses += guesses;
        let is_late = is_reading_due && self.stopwatch.elapsed() > self.timeout;
        if is_late || self.settings.is_cancelled() { Err(Timeout) } else { Ok(()) }
    }
}
