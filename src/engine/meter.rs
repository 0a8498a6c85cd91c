//! The guess count and deadline of a search that runs alone.

use std::time::{Duration, Instant};

use super::{Effort, Finding};

/// Reading the clock costs as much as a few plain guesses.
const GUESSES_PER_READING: u64 = 256;

/// The search ran out of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeout;

pub(crate) struct Meter {
    start: Instant,
    timeout: Duration,
    guesses: u64,
}

impl Meter {
    /// Times `search`, which notes its solutions in the finding that it is given.
    pub(super) fn measure(
        timeout: Duration,
        search: impl FnOnce(&mut Self, &mut Finding) -> Result<(), Timeout>,
    ) -> Finding {
        let mut meter = Self { start: Instant::now(), timeout, guesses: 0 };
        let mut finding = Finding::NOTHING;
        finding.timed_out = search(&mut meter, &mut finding).is_err();
        finding.effort = Effort::new(meter.guesses, meter.start.elapsed());
        finding
    }

    pub(super) fn count_guess(&mut self) -> Result<(), Timeout> {
        self.count_guesses(1)
    }

    pub(super) fn count_guesses(&mut self, guesses: u64) -> Result<(), Timeout> {
        let is_reading_due: bool =
            self.guesses % GUESSES_PER_READING + guesses >= GUESSES_PER_READING;
        self.guesses += guesses;
        if is_reading_due && self.start.elapsed() > self.timeout { Err(Timeout) } else { Ok(()) }
    }
}
