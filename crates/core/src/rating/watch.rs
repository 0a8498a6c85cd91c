//! Knowing when to give up.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::engine::Stopwatch;

/// A timeout and a switch. Once stopped, it stays so: a search that sees it returns what it has,
/// and its caller looks again and throws that away.
pub struct Watch<'a> {
    timer: Option<Timer>,
    cancel: Option<&'a Cancel>,
}

impl<'a> Watch<'a> {
    pub fn start(timeout: Option<Duration>, cancel: Option<&'a Cancel>) -> Self {
        Self { timer: timeout.and_then(Timer::start), cancel }
    }

    pub fn is_stopped(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.timer.as_ref().is_some_and(Timer::has_run_out)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.timer.as_ref().map(Timer::update)
    }
}

/// Counts down the processor time of this thread, so that a busy machine changes no result.
struct Timer {
    timeout: Duration,
    stopwatch: RefCell<Stopwatch>,
    /// When the time could first be up, or `None` once it is. The processor's clock is dear to
    /// read, and never runs ahead of the wall clock, so it is left alone until then.
    next_look: Cell<Option<Instant>>,
}

impl Timer {
    /// A timeout too long for the clock is none.
    fn start(timeout: Duration) -> Option<Self> {
        let next_look = Cell::new(Some(Instant::now().checked_add(timeout)?));
        Some(Self { timeout, stopwatch: RefCell::new(Stopwatch::start()), next_look })
    }

    fn has_run_out(&self) -> bool {
        self.next_look.get().is_none_or(|due| Instant::now() >= due && self.update().is_zero())
    }

    /// Reads the processor's clock, and returns the time that is left.
    fn update(&self) -> Duration {
        let Some(due) = self.next_look.get() else { return Duration::ZERO };
        let left: Duration = self.timeout.saturating_sub(self.stopwatch.borrow_mut().elapsed());
        let due: Instant = Instant::now().checked_add(left).unwrap_or(due);
        self.next_look.set((!left.is_zero()).then_some(due));
        left
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn time_off_the_processor_is_not_counted() {
        let watch = Watch::start(Some(Duration::from_millis(20)), None);
        std::thread::sleep(Duration::from_millis(40));
        assert!(!watch.is_stopped());
        while !watch.is_stopped() {}
        assert_eq!(watch.time_left(), Some(Duration::ZERO));
    }
}
