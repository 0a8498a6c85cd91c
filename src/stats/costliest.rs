//! The puzzles that cost the most, in memory that does not grow with the input.

use std::cmp::Reverse;
use std::sync::Arc;

use numplace::Effort;
use numplace_core::engine::Timing;

use crate::sources::SourceName;

/// The cost by which puzzles are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    #[default]
    Time,
    Work,
}

impl Ranking {
    /// A shared time rises with any delay to the puzzle's batch, so it makes a poor ranking.
    pub fn suiting(timing: Timing) -> Self {
        if timing == Timing::Shared { Self::Work } else { Self::Time }
    }

    fn cost(self, effort: &Effort) -> u64 {
        match self {
            Self::Time => effort.nanos(),
            Self::Work => effort.work,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CostlyPuzzle {
    pub effort: Effort,
    pub source: Arc<SourceName>,
    pub line: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Costliest {
    pub ranking: Ranking,
    wanted: usize,
    /// Up to twice as many as are wanted, in no order, so that adding one seldom needs a sort.
    puzzles: Vec<CostlyPuzzle>,
    /// A puzzle that costs less cannot be among the costliest.
    least_cost: u64,
}

impl Costliest {
    pub fn new(wanted: usize, ranking: Ranking) -> Self {
        Self { ranking, wanted, ..Self::default() }
    }

    #[inline]
    pub(super) fn offer(&mut self, effort: &Effort, source: &Arc<SourceName>, line: u64) {
        if self.wanted == 0 || self.ranking.cost(effort) < self.least_cost {
            return;
        }
        self.puzzles.push(CostlyPuzzle { effort: *effort, source: Arc::clone(source), line });
        if self.puzzles.len() / 2 >= self.wanted {
            self.sort_and_trim();
            self.least_cost = self.puzzles.last().map_or(0, |it| self.ranking.cost(&it.effort));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.puzzles.extend_from_slice(&other.puzzles);
        self.sort_and_trim();
    }

    /// Ties go by source and line, so that the list does not depend on the order of the threads.
    fn sort_and_trim(&mut self) {
        let cost = |puzzle: &CostlyPuzzle| Reverse(self.ranking.cost(&puzzle.effort));
        self.puzzles
            .sort_by(|a, b| (cost(a), &a.source, a.line).cmp(&(cost(b), &b.source, b.line)));
        self.puzzles.truncate(self.wanted);
    }

    /// After a merge, the puzzles, with the costliest first.
    pub fn puzzles(&self) -> &[CostlyPuzzle] {
        &self.puzzles
    }
}
