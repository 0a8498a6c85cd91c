//! What a search reports.

use std::ops::AddAssign;
use std::time::Duration;

use super::node::{SMALL, Solution};

/// What a puzzle cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Effort {
    /// The number of times that the search tried a digit that it had not deduced.
    pub guesses: u64,
    /// The steps that the search took. When a puzzle with no cages and at most one solution is solved or
    /// counted, this is the same on every machine, in a batch or alone. It may change between releases.
    pub work: u64,
    /// The time charged to the puzzle, in nanoseconds.
    pub(crate) nanos: u64,
}

impl Effort {
    /// Charges more time to the puzzle.
    #[inline]
    pub fn add_time(&mut self, time: Duration) {
        self.nanos += time.as_nanos() as u64;
    }

    /// The processor time charged to the puzzle, summed over the threads that worked on it. The
    /// puzzles of a batch run side by side, and share its time by their work.
    pub fn time(self) -> Duration {
        Duration::from_nanos(self.nanos)
    }

    /// [`time`](Self::time) in nanoseconds.
    #[inline]
    pub fn nanos(self) -> u64 {
        self.nanos
    }
}

impl AddAssign for Effort {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.work += other.work;
        self.nanos += other.nanos;
    }
}

/// A factor in fixed point. Going through a float for every puzzle would cost easy ones 3%.
#[derive(Clone, Copy)]
pub(crate) struct Ratio(u128);

impl Ratio {
    const FRACTION_BITS: u32 = 32;

    pub(crate) fn new(numerator: u64, denominator: u64) -> Self {
        Self((u128::from(numerator) << Self::FRACTION_BITS) / u128::from(denominator.max(1)))
    }

    /// `part` must be no more than the denominator.
    #[inline]
    pub(crate) fn times(self, part: u64) -> u64 {
        let half = 1 << (Self::FRACTION_BITS - 1);
        ((self.0 * u128::from(part) + half) >> Self::FRACTION_BITS) as u64
    }
}

/// The result of searching one puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding<const N: usize = SMALL> {
    /// The number of solutions found, which is at most the goal's limit.
    pub(crate) solutions: u64,
    /// One of them, if there is any. For [`Goal::Verdict`](super::Goal::Verdict), the smallest.
    pub(crate) solution: Solution<N>,
    /// Whether the search went in ascending order, so that its solution is the smallest.
    pub(crate) is_ascending: bool,
    /// Whether time ran out before the goal was reached.
    pub(crate) timed_out: bool,
    /// What the search cost.
    pub(crate) effort: Effort,
}

impl<const N: usize> Finding<N> {
    pub(crate) const NOTHING: Self = Self {
        solutions: 0,
        solution: Solution::BLANK,
        is_ascending: false,
        timed_out: false,
        effort: Effort { guesses: 0, work: 0, nanos: 0 },
    };
    pub(crate) const UNFINISHED: Self = Self { timed_out: true, ..Self::NOTHING };

    /// Counts a solution, and keeps it if it is the first.
    pub(super) fn add_solution(&mut self, solution: Solution<N>) {
        if self.solutions == 0 {
            self.solution = solution;
        }
        self.solutions += 1;
    }

    /// Whether the puzzle has a solution, if that is known.
    pub(crate) fn is_solvable(&self) -> Option<bool> {
        (self.solutions > 0 || !self.timed_out).then_some(self.solutions > 0)
    }

    /// Whether the puzzle is proved to have no solution.
    pub(crate) fn is_refuted(&self) -> bool {
        self.solutions == 0 && !self.timed_out
    }
}
