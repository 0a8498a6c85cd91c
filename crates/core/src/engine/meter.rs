//! The effort and the deadline of a search that runs alone.

use std::time::Duration;

use super::clock::Stopwatch;
use super::finding::{Effort, Finding};
use super::settings::Settings;

/// Reading the thread's clock costs as much as some dozens of plain guesses.
const WORK_PER_READING: u64 = 2048;

/// The search ran out of time, or was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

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
