//! Knowing when to give up.

use std::time::{Duration, Instant};

use crate::cancel::Cancel;

/// A deadline and a switch. Once stopped, it stays so: a search that sees it returns what it has,
/// and its caller looks again and throws that away.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    deadline: Option<Instant>,
    cancel: Option<&'a Cancel>,
}

impl<'a> Watch<'a> {
    pub fn start(timeout: Option<Duration>, cancel: Option<&'a Cancel>) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), cancel }
    }

    pub fn is_stopped(self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
