//! Tables that are derived once for each size and set of rules.

use std::sync::OnceLock;

use super::rules::Rules;
use super::size::Size;

/// The values for one size, by set of rules.
type Shelf<T> = Box<[OnceLock<Box<T>>]>;

/// A value for each size and set of rules, made when it is first asked for. Reading takes no lock.
pub(crate) struct Cache<T>([OnceLock<Shelf<T>>; Size::MAX.side() + 1]);

impl<T> Cache<T> {
    pub(crate) const fn new() -> Self {
        Self([const { OnceLock::new() }; Size::MAX.side() + 1])
    }

    pub(crate) fn get(&self, size: Size, rules: Rules, make: impl FnOnce() -> T) -> &T {
        let empty_shelf = || (0..Rules::COUNT).map(|_| OnceLock::new()).collect();
        self.0[size.side()].get_or_init(empty_shelf)[rules.index()].get_or_init(|| Box::new(make()))
    }
}
