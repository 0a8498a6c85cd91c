//! Trying out suggestions on a draft, within one timeout for them all.

use std::time::Duration;

use super::MendError;
use super::suggestion::Suggestion;
use crate::puzzle::Puzzle;
use crate::solver::search::count_goal;
use crate::solver::{Count, Solver};

/// How long a batch of searches runs between two looks at the timeout.
const QUANTUM: Duration = Duration::from_millis(20);

/// Finds the suggestions for one draft.
pub(super) struct Adviser<'a> {
    /// It has fixed rules.
    pub(super) solver: Solver,
    pub(super) draft: &'a Puzzle,
    spent: Duration,
}

impl<'a> Adviser<'a> {
    pub(super) fn new(solver: Solver, draft: &'a Puzzle) -> Self {
        Self { solver, draft, spent: Duration::ZERO }
    }

    /// The number of solutions that the draft has after each of `ideas`, up to `limit`.
    pub(super) fn counts(
        &mut self,
        ideas: &[Suggestion],
        limit: u64,
    ) -> Result<Vec<u64>, MendError> {
        let edited: Vec<Puzzle> = ideas.iter().map(|idea| idea.apply(self.draft)).collect();
        let edited: Vec<&Puzzle> = edited.iter().collect();
        let goal = count_goal(Some(limit)).ok_or(MendError::Unfinished)?;
        let mut counts: Vec<u64> = Vec::with_capacity(edited.len());
        while counts.len() < edited.len() {
            if self.spent > self.solver.settings.timeout {
                return Err(MendError::Unfinished);
            }
            for searched in self.solver.search_some(QUANTUM, &edited[counts.len()..], goal) {
                self.spent += searched.effort.time();
                counts.push(match searched.count {
                    Count::AtLeast(found) if found < limit => return Err(MendError::Unfinished),
                    count => count.found().min(limit),
                });
            }
        }
        Ok(counts)
    }

    pub(super) fn count(&mut self, idea: Suggestion, limit: u64) -> Result<u64, MendError> {
        Ok(self.counts(&[idea], limit)?[0])
    }
}
