//! Sharing searches among threads when their costs are unknown.
//!
//! Puzzles differ in cost a thousandfold, so no chunk size suits them all. Instead a thread works
//! on all that it has for a quantum of time, and then offers the rest to the pool in two halves.

use std::ops::RangeInclusive;
use std::time::Duration;

use rayon::prelude::*;

/// How long a thread of the current pool works before it shares what is left. Each quantum ends
/// with the lanes running dry, which costs some tens of microseconds.
pub fn quantum() -> Duration {
    Duration::from_millis(if rayon::current_num_threads() > 1 { 2 } else { 20 })
}

/// The items that are offered at once: enough to fill the lanes, and few enough for the cache.
const AT_ONCE: RangeInclusive<usize> = 128..=2048;

/// Fills `results`, one for each item, on the current pool.
///
/// `work` returns the results of the first items that it is given. If it returns none, the rest of
/// those items are abandoned.
pub fn spread<T: Sync, R: Send>(
    items: &[T],
    results: &mut [R],
    work: &(impl Fn(Duration, &[T]) -> Vec<R> + Sync),
) {
    let share = items.len().div_ceil(rayon::current_num_threads());
    let size = share.clamp(*AT_ONCE.start(), *AT_ONCE.end());
    let parts = items.par_chunks(size).zip(results.par_chunks_mut(size)).with_max_len(1);
    parts.for_each(|(items, results)| work_on(items, results, work));
}

fn work_on<T: Sync, R: Send>(
    items: &[T],
    results: &mut [R],
    work: &(impl Fn(Duration, &[T]) -> Vec<R> + Sync),
) {
    let finished: Vec<R> = if items.is_empty() { Vec::new() } else { work(quantum(), items) };
    let done = finished.len();
    results.iter_mut().zip(finished).for_each(|(slot, result)| *slot = result);
    if done > 0 && done < items.len() {
        let half = (items.len() - done).div_ceil(2);
        let (items, results) = (items[done..].split_at(half), results[done..].split_at_mut(half));
        rayon::join(|| work_on(items.0, results.0, work), || work_on(items.1, results.1, work));
    }
}
