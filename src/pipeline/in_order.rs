//! A serial step between parallel ones, at which no thread ever waits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use crate::sync::lock;

/// The number of a chunk, and the place of an item in it.
pub(super) type Position = (u64, usize);

/// Items that arrive in any order, and the state `S` that must see them in order.
///
/// A thread adds its item to the queue. If no other thread holds the state, it takes the state and
/// processes every item that is next in order. Otherwise it returns at once, and the holder will
/// process the item.
pub(super) struct InOrder<T, S>(Mutex<Queue<T, S>>);

struct Queue<T, S> {
    next: Position,
    /// The items that wait for their turn, by the start of their span, each with the span's end.
    early: BTreeMap<Position, (Position, T)>,
    /// The state is taken out while a thread is processing items.
    state: Option<S>,
}

impl<T, S> InOrder<T, S> {
    pub(super) fn new(state: S) -> Self {
        Self(Mutex::new(Queue { next: (0, 0), early: BTreeMap::new(), state: Some(state) }))
    }

    /// Submits the item for `span`. The spans must be non-empty, and follow each other with no gap.
    pub(super) fn submit(&self, span: Range<Position>, item: T, mut step: impl FnMut(&mut S, T)) {
        let mut queue = lock(&self.0);
        queue.early.insert(span.start, (span.end, item));
        let Some(mut state) = queue.state.take() else { return };
        while let next = queue.next
            && let Some((end, item)) = queue.early.remove(&next)
        {
            queue.next = end;
            drop(queue);
            step(&mut state, item);
            queue = lock(&self.0);
        }
        queue.state = Some(state);
    }
}
