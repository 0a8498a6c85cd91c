//! A serial step between parallel ones, at which no thread ever waits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use crate::sync::lock;

/// The number of a chunk, and the place of an item in it.
pub(super) type Position = (u64, usize);

/// Items that arrive in any order, and the state `S` that must see them in order.
///
/// The state is a baton. A thread that brings the next item takes it, and works through every
/// item that is due; a thread that is early leaves its item and goes.
pub(super) struct InOrder<T, S>(Mutex<Queue<T, S>>);

struct Queue<T, S> {
    next: Position,
    /// By the start of its span: the span's end, and the item.
    early: BTreeMap<Position, (Position, T)>,
    baton: Option<S>,
}

impl<T, S> InOrder<T, S> {
    pub(super) fn new(state: S) -> Self {
        Self(Mutex::new(Queue { next: (0, 0), early: BTreeMap::new(), baton: Some(state) }))
    }

    /// Submits the item for `span`. Each span is not empty, and starts where another ends.
    pub(super) fn submit(&self, span: Range<Position>, item: T, mut step: impl FnMut(&mut S, T)) {
        let mut queue = lock(&self.0);
        queue.early.insert(span.start, (span.end, item));
        let Some(mut state) = queue.baton.take() else { return };
        while let next = queue.next
            && let Some((end, item)) = queue.early.remove(&next)
        {
            queue.next = end;
            drop(queue);
            step(&mut state, item);
            queue = lock(&self.0);
        }
        queue.baton = Some(state);
    }
}
