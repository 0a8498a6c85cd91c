//! What a search reports.

use std::ops::AddAssign;
use std::time::Duration;

use crate::puzzle::Grid;

/// What a puzzle cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The number of times that the search tried a digit that it had not deduced.
    pub guesses: u64,
    /// The time charged to the puzzle, in nanoseconds.
    pub nanos: u64,
}

impl Effort {
    pub(crate) fn new(guesses: u64, time: Duration) -> Self {
        Self { guesses, nanos: time.as_nanos().try_into().unwrap_or(u64::MAX) }
    }

    /// The time charged to the puzzle.
    pub fn time(self) -> Duration {
        Duration::from_nanos(self.nanos)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.nanos += other.nanos;
    }
}

/// The result of searching one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The number of solutions found, which is at most the goal's limit.
    pub solutions: u64,
    /// One of them, if there is any. For [`Goal::Verdict`](super::Goal::Verdict), the smallest.
    pub solution: Grid,
    /// Whether time ran out before the goal was reached.
    pub timed_out: bool,
    /// What the search cost.
    pub effort: Effort,
}

impl Finding {
    pub(crate) const NOTHING: Self = Self {
        solutions: 0,
        solution: Grid::EMPTY,
        timed_out: false,
        effort: Effort { guesses: 0, nanos: 0 },
    };

    /// Counts a solution, and keeps it if it is the first.
    pub(super) fn add_solution(&mut self, solution: Grid) {
        if self.solutions == 0 {
            self.solution = solution;
        }
        self.solutions += 1;
    }

    /// Whether the puzzle is proved to have no solution.
    pub(crate) fn is_refuted(&self) -> bool {
        self.solutions == 0 && !self.timed_out
    }
}
