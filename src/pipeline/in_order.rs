//! A serial step between parallel ones, at which no thread ever waits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Items that arrive in any order, and the state `S` that must see them in order.
///
/// The state is a baton. A thread that brings the next item takes it, and works through every
/// item that is due; a thread that is early leaves its item and goes.
pub(crate) struct InOrder<T, S>(Mutex<Queue<T, S>>);

struct Queue<T, S> {
    next: u64,
    /// By the start of its span: the span's end, and the item.
    early: BTreeMap<u64, (u64, T)>,
    baton: Option<S>,
}

impl<T, S> InOrder<T, S> {
    pub(crate) fn new(state: S) -> Self {
        Self(Mutex::new(Queue { next: 0, early: BTreeMap::new(), baton: Some(state) }))
    }

    /// Submits the item for `span`. Spans are not empty, and together cover the numbers from 0.
    pub(crate) fn submit(&self, span: Range<u64>, item: T, mut step: impl FnMut(&mut S, T)) {
        let mut queue = self.lock();
        queue.early.insert(span.start, (span.end, item));
        let Some(mut state) = queue.baton.take() else { return };
        while let next = queue.next
            && let Some((end, item)) = queue.early.remove(&next)
        {
            queue.next = end;
            drop(queue);
            step(&mut state, item);
            queue = self.lock();
        }
        queue.baton = Some(state);
    }

    fn lock(&self) -> MutexGuard<'_, Queue<T, S>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
