//! How a contender did.

use super::peer::PeerNote;
use crate::stats::Times;

#[derive(Default)]
pub struct Score {
    /// The number of puzzles that it was timed on.
    pub puzzles: usize,
    /// Whether it was too slow for the common set, and was timed on the puzzles that it finished.
    pub is_apart: bool,
    /// Puzzles a second in each run, ascending.
    pub rates: Vec<f64>,
    /// The time of each puzzle in each run.
    pub times: Times,
    /// The guesses that go with `times`.
    pub guesses: u64,
    /// The puzzles that it gave up on in its warm-up.
    pub timeouts: usize,
    /// What became of its process.
    pub note: Option<PeerNote>,
}

impl Score {
    pub fn median_rate(&self) -> Option<f64> {
        let upper: f64 = *self.rates.get(self.rates.len() / 2)?;
        Some(upper.midpoint(self.rates[(self.rates.len() - 1) / 2]))
    }

    /// The median rate, if it is for the common set.
    pub fn comparable_rate(&self) -> Option<f64> {
        self.median_rate().filter(|_| !self.is_apart)
    }

    /// The range of the rates over their median, given two runs or more.
    pub fn spread(&self) -> Option<f64> {
        let [slowest, .., fastest] = self.rates[..] else { return None };
        Some((fastest - slowest) / self.median_rate()?)
    }
}
