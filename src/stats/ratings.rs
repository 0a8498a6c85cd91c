//! A distribution of ratings.

use std::collections::BTreeMap;

use numplace::{Level, Rating};

/// How many puzzles have each rating.
#[derive(Clone, Debug, Default)]
pub struct Ratings(BTreeMap<Rating, u64>);

impl Ratings {
    pub(super) fn record(&mut self, rating: Rating, puzzles: u64) {
        *self.0.entry(rating).or_default() += puzzles;
    }

    /// The ratings that occurred, ascending, each with its number of puzzles.
    pub fn counts(&self) -> impl Iterator<Item = (Rating, u64)> + Clone {
        self.0.iter().map(|(&rating, &count)| (rating, count))
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count_at(&self, level: Level) -> u64 {
        self.0.range(level.ratings()).map(|(_, count)| count).sum()
    }
}
