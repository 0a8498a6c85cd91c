//! From a call to the engine's searches: the choice of rules, repeats, and sharing out a batch.

use std::num::NonZeroU64;
use std::time::Duration;

use super::Measured;
use super::{Outcome, Solver};
use crate::engine::{self, Finding, Goal, Probe, Searched, Searcher};
use crate::geometry::{RuleChoice, Rules};
use crate::puzzle::Grid;

/// The runs of a repeated puzzle are this far apart if they can be, so that one spell of noise does
/// not cover them all.
const SHORTEST_PASS: Duration = Duration::from_millis(50);

impl Solver {
    /// Searches the first puzzle, and as many more as start within `quantum`, on this thread. Only
    /// a large count calls on the pool.
    #[doc(hidden)]
    pub fn search_some(&self, quantum: Duration, puzzles: &[Grid], goal: Goal) -> Vec<Searched> {
        if self.settings.is_cancelled() {
            return vec![Searched::cancelled(self.first_rules()); puzzles.len()];
        }
        if self.settings.repeat.get() == 1 {
            return self.search_once(quantum, puzzles, goal);
        }
        let mut results = self.search_once(quantum.max(SHORTEST_PASS), puzzles, goal);
        // Another puzzle must come between two runs of even a slow one.
        if let ([_], [_, second, ..]) = (&results[..], puzzles) {
            results.extend(self.search_once(quantum, &[*second], goal));
        }
        self.keep_least_times(puzzles, goal, &mut results);
        results
    }

    /// For each probe, whether the puzzle has a solution with another digit in the probed cell, or
    /// `None` if the search was stopped.
    pub(crate) fn has_alternatives(
        &self,
        probes: impl Iterator<Item = Probe>,
    ) -> Vec<Option<bool>> {
        self.searcher(self.first_rules()).probe(probes).iter().map(Finding::is_solvable).collect()
    }

    /// The largest solution of each puzzle, if it has any and the search was not stopped.
    #[doc(hidden)]
    pub fn largest_solutions(&self, puzzles: &[Grid]) -> Vec<Measured<Option<Grid>>> {
        // Turning 1 to 9 into 9 to 1 turns the largest solution into the smallest.
        let reversed = |grid: &Grid| Grid(grid.0.map(|digit| (10 - digit) % 10));
        let puzzles: Vec<Grid> = puzzles.iter().map(reversed).collect();
        let mut results = self.search_once(Duration::MAX, &puzzles, Goal::Verdict);
        results.resize(puzzles.len(), Searched::cancelled(self.first_rules()));
        results.iter().map(|it| Measured::of(it, it.outcome.solution().map(reversed))).collect()
    }

    pub(super) fn first_rules(&self) -> Rules {
        match self.settings.choice {
            RuleChoice::Fixed(rules) => rules,
            RuleChoice::Auto => Rules::Diagonal,
        }
    }

    /// The rules for a puzzle that has no solution under the first.
    pub(super) fn fallback_rules(&self) -> Option<Rules> {
        match self.settings.choice {
            RuleChoice::Fixed(_) => None,
            RuleChoice::Auto => Some(Rules::Classic),
        }
    }

    pub(super) fn searcher(&self, rules: Rules) -> Searcher<'_> {
        Searcher { rules, settings: &self.settings }
    }

    pub(super) fn search_one(&self, puzzle: &Grid, goal: Goal) -> Searched {
        self.search_some(Duration::MAX, std::slice::from_ref(puzzle), goal)[0]
    }

    /// Searches every puzzle on the current pool, and keeps only what `keep` takes of each result.
    pub(super) fn search_all<T: Clone + Send>(
        &self,
        puzzles: &[Grid],
        goal: Goal,
        keep: impl Fn(&Searched) -> T + Sync,
    ) -> Vec<T> {
        self.spread(puzzles, keep(&Searched::cancelled(self.first_rules())), |quantum, puzzles| {
            self.search_some(quantum, puzzles, goal).iter().map(&keep).collect()
        })
    }

    pub(super) fn count_one(&self, puzzle: &Grid, limit: Option<u64>) -> Searched {
        match count_goal(limit) {
            Some(goal) => self.search_one(puzzle, goal),
            None => Searched::cancelled(self.first_rules()),
        }
    }

    pub(super) fn count_all<T: Clone + Send>(
        &self,
        puzzles: &[Grid],
        limit: Option<u64>,
        keep: impl Fn(&Searched) -> T + Sync,
    ) -> Vec<T> {
        match count_goal(limit) {
            Some(goal) => self.search_all(puzzles, goal, keep),
            None => vec![keep(&Searched::cancelled(self.first_rules())); puzzles.len()],
        }
    }

    /// Does `work` on the current pool. The puzzles that it never reaches get `if_cancelled`.
    pub(super) fn spread<T: Clone + Send>(
        &self,
        puzzles: &[Grid],
        if_cancelled: T,
        work: impl Fn(Duration, &[Grid]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut results = vec![if_cancelled; puzzles.len()];
        engine::spread(puzzles, &mut results, &|quantum, puzzles| {
            if self.settings.is_cancelled() { Vec::new() } else { work(quantum, puzzles) }
        });
        results
    }

    fn search_once(&self, quantum: Duration, puzzles: &[Grid], goal: Goal) -> Vec<Searched> {
        let mut results = self.search_under(self.first_rules(), quantum, puzzles, goal);
        let Some(fallback) = self.fallback_rules() else { return results };
        let has_failed =
            |&at: &usize| matches!(results[at].outcome, Outcome::Unsolvable | Outcome::Conflict(_));
        let failed: Vec<usize> = (0..results.len()).filter(has_failed).collect();
        let retried: Vec<Grid> = failed.iter().map(|&at| puzzles[at]).collect();
        let second_tries = self.search_under(fallback, quantum, &retried, goal);

        // The results end before the first puzzle whose second try did not start in time.
        results.truncate(failed.get(second_tries.len()).copied().unwrap_or(usize::MAX));
        for (at, mut second_try) in failed.into_iter().zip(second_tries) {
            second_try.effort += results[at].effort;
            results[at] = second_try;
        }
        results
    }

    fn search_under(
        &self,
        rules: Rules,
        quantum: Duration,
        puzzles: &[Grid],
        goal: Goal,
    ) -> Vec<Searched> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        let searcher = self.searcher(rules);
        let findings = searcher.search(quantum, puzzles, goal);
        Searched::all(puzzles, &searcher, goal, &findings)
    }

    /// Searches the puzzles that have `results` again, in passes over them all. A puzzle that ran
    /// out of time is left out.
    fn keep_least_times(&self, puzzles: &[Grid], goal: Goal, results: &mut [Searched]) {
        let is_finished =
            |it: &Searched| !matches!(it.outcome, Outcome::Timeout | Outcome::Cancelled);
        let (puzzles, mut results): (Vec<Grid>, Vec<&mut Searched>) =
            puzzles.iter().copied().zip(results).filter(|(_, it)| is_finished(it)).unzip();
        for _ in (1..self.settings.repeat.get()).take_while(|_| !self.settings.is_cancelled()) {
            let pass = self.search_once(Duration::MAX, &puzzles, goal);
            for (kept, again) in results.iter_mut().zip(&pass).filter(|(_, it)| is_finished(it)) {
                kept.effort.nanos = kept.effort.nanos.min(again.effort.nanos);
            }
        }
    }
}

/// A limit of 0 calls for no search.
fn count_goal(limit: Option<u64>) -> Option<Goal> {
    NonZeroU64::new(limit.unwrap_or(u64::MAX)).map(Goal::Count)
}
