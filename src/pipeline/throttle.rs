//! The bound on how far reading may run ahead of writing.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The input that may be in flight for each thread.
const BYTES_A_THREAD: u64 = 1 << 20;

/// Even an empty parcel takes some memory.
const LEAST_WEIGHT: u64 = 4 << 10;

pub(crate) struct Throttle {
    limit: u64,
    in_flight: Mutex<u64>,
    eased: Condvar,
}

/// Counts some input as in flight until it is dropped.
pub(crate) struct Permit<'a> {
    throttle: &'a Throttle,
    weight: u64,
}

impl Throttle {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            limit: threads as u64 * BYTES_A_THREAD,
            in_flight: Mutex::new(0),
            eased: Condvar::new(),
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        *self.in_flight() >= self.limit
    }

    pub(crate) fn wait_for_room(&self) {
        drop(self.eased.wait_while(self.in_flight(), |in_flight| *in_flight >= self.limit));
    }

    pub(crate) fn admit(&self, bytes: u64) -> Permit<'_> {
        let weight: u64 = bytes.max(LEAST_WEIGHT);
        *self.in_flight() += weight;
        Permit { throttle: self, weight }
    }

    fn in_flight(&self) -> MutexGuard<'_, u64> {
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut in_flight = self.throttle.in_flight();
        if *in_flight >= self.throttle.limit {
            self.throttle.eased.notify_one();
        }
        *in_flight -= self.weight;
    }
}
