//! The bound on how far reading may run ahead of writing.

use std::sync::{Condvar, Mutex};

use crate::sync::lock;

/// The bytes that may be read but not yet written, for each thread: a few blocks, to keep it busy.
const BYTES_A_THREAD: u64 = 1 << 20;

/// Even an empty chunk takes some memory.
const LEAST_WEIGHT: u64 = 4 << 10;

pub(super) struct Throttle {
    limit: u64,
    in_flight: Mutex<u64>,
    eased: Condvar,
}

/// Counts a chunk as in flight until it is dropped.
pub(super) struct Permit<'a> {
    throttle: &'a Throttle,
    weight: u64,
}

impl Throttle {
    pub(super) fn new(threads: usize) -> Self {
        let limit = threads as u64 * BYTES_A_THREAD;
        Self { limit, in_flight: Mutex::new(0), eased: Condvar::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        *lock(&self.in_flight) >= self.limit
    }

    /// Waits until there is room, or until `is_over`.
    pub(super) fn wait_for_room(&self, is_over: impl Fn() -> bool) {
        self.wait(|in_flight| in_flight < self.limit || is_over());
    }

    /// Waits until nothing is in flight, or until `is_over`.
    pub(super) fn wait_until_idle(&self, is_over: impl Fn() -> bool) {
        self.wait(|in_flight| in_flight == 0 || is_over());
    }

    fn wait(&self, is_done: impl Fn(u64) -> bool) {
        drop(self.eased.wait_while(lock(&self.in_flight), |in_flight| !is_done(*in_flight)));
    }

    /// Wakes the waiting thread, to check whether the run is over.
    pub(super) fn wake(&self) {
        let _held = lock(&self.in_flight);
        self.eased.notify_one();
    }

    pub(super) fn admit(&self, weight: u64) -> Permit<'_> {
        let weight = weight.max(LEAST_WEIGHT);
        *lock(&self.in_flight) += weight;
        Permit { throttle: self, weight }
    }
}

impl Permit<'_> {
    /// Counts the chunk as `weight` from now on, if that is more.
    pub(super) fn raise(&mut self, weight: u64) {
        if weight > self.weight {
            *lock(&self.throttle.in_flight) += weight - std::mem::replace(&mut self.weight, weight);
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut in_flight = lock(&self.throttle.in_flight);
        if *in_flight >= self.throttle.limit || *in_flight == self.weight {
            self.throttle.eased.notify_one();
        }
        *in_flight -= self.weight;
    }
}
