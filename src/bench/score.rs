//! How a contender did.

use super::peer::PeerNote;
use crate::stats::Times;

/// What the check of a contender's answers found. Only right ones are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Right,
    Wrong,
    /// The contender printed nothing that could be checked.
    Unverified,
    /// The contender's process failed, or there was no puzzle to give it.
    Absent,
}

impl Answers {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unverified => "unverified",
            Self::Absent => "absent",
        }
    }
}

/// One contender's measurements on one input.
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
    /// Whether this engine gave a wrong result, or another result than the first engine.
    pub disagrees: bool,
    /// What became of its process.
    pub note: Option<PeerNote>,
}

impl Score {
    pub fn answers(&self) -> Answers {
        match self.note {
            _ if self.disagrees => Answers::Wrong,
            _ if self.puzzles == 0 => Answers::Absent,
            None | Some(PeerNote::Right) => Answers::Right,
            Some(PeerNote::Wrong { .. } | PeerNote::Miscounted { .. }) => Answers::Wrong,
            Some(PeerNote::Unchecked) => Answers::Unverified,
            Some(PeerNote::Failed(_)) => Answers::Absent,
        }
    }

    pub fn median_rate(&self) -> Option<f64> {
        let upper: f64 = *self.rates.get(self.rates.len() / 2)?;
        Some(upper.midpoint(self.rates[(self.rates.len() - 1) / 2]))
    }

    /// The median rate, if it is for right answers to the common set.
    pub fn comparable_rate(&self) -> Option<f64> {
        self.median_rate().filter(|_| !self.is_apart && self.answers() == Answers::Right)
    }

    /// The range of the rates over their median, given two runs or more.
    pub fn spread(&self) -> Option<f64> {
        let [slowest, .., fastest] = self.rates[..] else { return None };
        Some((fastest - slowest) / self.median_rate()?)
    }
}
