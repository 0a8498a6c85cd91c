//! Keeping the items that share the smallest key.

/// Enough items for most puzzles, so that a list seldom grows.
const USUAL_ITEMS: usize = 16;

pub(super) struct Smallest<T> {
    key: u64,
    pub(super) items: Vec<T>,
}

impl<T> Smallest<T> {
    pub(super) fn new() -> Self {
        Self { key: u64::MAX, items: Vec::with_capacity(USUAL_ITEMS) }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, key: u64, item: T) {
        if key <= self.key {
            self.items.truncate(if key < self.key { 0 } else { usize::MAX });
            self.key = key;
            self.items.push(item);
        }
    }

    pub(super) fn clear(&mut self) {
        self.key = u64::MAX;
        self.items.clear();
    }
}
