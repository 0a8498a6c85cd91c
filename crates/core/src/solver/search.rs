//! From a call to the engine's searches: the `auto` rules, repeats, and sharing out a batch.

use std::borrow::Cow;
use std::num::NonZeroU64;
use std::time::Duration;

use super::subject::{Solvable, Subject, first_rules, unstarted};
use super::{Count, Measured, Solver};
use crate::engine::{self, Finding, Goal, Probe, Searched, Searcher};
use crate::geometry::{PlainRules, Rule, RuleChoice, Rules};
use crate::puzzle::{Board, Puzzle};

/// The runs of a repeated puzzle are this far apart if they can be, so that one spell of noise does
/// not cover them all.
const SHORTEST_PASS: Duration = Duration::from_millis(50);

impl Solver {
    /// Searches the first puzzle, and as many more as start within `quantum`, on this thread. Only
    /// a large count calls on the pool.
    #[doc(hidden)]
    pub fn search_some<P: Solvable>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        goal: Goal,
    ) -> Vec<Searched<P::Digits>> {
        if self.settings.is_cancelled() {
            return puzzles.iter().map(|puzzle| self.unstarted(puzzle)).collect();
        }
        if self.settings.repeat.get() == 1 {
            return self.search_once(quantum, puzzles, goal);
        }
        let mut results = self.search_once(quantum.max(SHORTEST_PASS), puzzles, goal);
        // Another puzzle must come between two runs of even a slow one.
        if let ([_], [_, second, ..]) = (&results[..], puzzles) {
            results.extend(self.search_once(quantum, std::slice::from_ref(second), goal));
        }
        self.keep_least_times(puzzles, goal, &mut results);
        results
    }

    /// For each probe, whether the puzzle has a solution with another digit in the probed cell, or
    /// `None` if the search was stopped.
    pub(crate) fn has_alternatives(
        &self,
        rules: PlainRules,
        probes: impl Iterator<Item = Probe>,
    ) -> Vec<Option<bool>> {
        self.searcher(rules).probe(probes).iter().map(Finding::is_solvable).collect()
    }

    /// The largest solution of each puzzle, if it has any and the search was not stopped.
    #[doc(hidden)]
    pub fn largest_puzzle_solutions(&self, puzzles: &[&Puzzle]) -> Vec<Measured<Option<Board>>> {
        // Reversing the order of the digits turns the largest solution into the smallest.
        let reversed: Vec<Puzzle> = puzzles.iter().map(|it| it.with_digits_reversed()).collect();
        let mut results = self.search_once(Duration::MAX, &reversed, Goal::Verdict);
        results.extend(reversed[results.len()..].iter().map(|it| self.unstarted(it)));
        let largest = |it: &Searched<Board>| it.outcome.solution().map(Board::with_digits_reversed);
        results.iter().map(|it| Measured::of(it, largest(it))).collect()
    }

    pub(crate) fn first_rules(&self) -> Rules {
        first_rules(&self.settings)
    }

    fn unstarted<P: Solvable>(&self, puzzle: &P) -> Searched<P::Digits> {
        unstarted(puzzle.rules_or(self.first_rules()))
    }

    /// Whether a puzzle with no solution is tried again without its diagonals.
    pub(super) fn is_auto(&self) -> bool {
        self.settings.choice == RuleChoice::Auto
    }

    pub(super) fn searcher(&self, rules: PlainRules) -> Searcher<'_> {
        Searcher::of_rules(&self.settings, rules)
    }

    /// Searches one puzzle on this thread. With no goal, it is not searched.
    pub(super) fn search_one<P: Solvable>(
        &self,
        puzzle: &P,
        goal: impl Into<Option<Goal>>,
    ) -> Searched<P::Digits> {
        let found = goal.into().and_then(|goal| {
            self.search_some(Duration::MAX, std::slice::from_ref(puzzle), goal).pop()
        });
        found.unwrap_or_else(|| self.unstarted(puzzle))
    }

    /// Searches every puzzle on the current pool, and keeps only what `keep` takes of each result.
    pub(super) fn search_all<P: Solvable, T: Send>(
        &self,
        puzzles: &[P],
        goal: impl Into<Option<Goal>>,
        keep: impl Fn(Searched<P::Digits>) -> T + Sync,
    ) -> Vec<T> {
        let mut results: Vec<T> =
            puzzles.iter().map(|puzzle| keep(self.unstarted(puzzle))).collect();
        if let Some(goal) = goal.into() {
            self.spread_into(puzzles, &mut results, |quantum, puzzles| {
                self.search_some(quantum, puzzles, goal).into_iter().map(&keep).collect()
            });
        }
        results
    }

    /// Does `work` on the current pool. The puzzles that it never reaches get `if_cancelled`.
    pub(super) fn spread<P: Sync, T: Clone + Send>(
        &self,
        puzzles: &[P],
        if_cancelled: T,
        work: impl Fn(Duration, &[P]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut results: Vec<T> = vec![if_cancelled; puzzles.len()];
        self.spread_into(puzzles, &mut results, work);
        results
    }

    fn spread_into<P: Sync, T: Send>(
        &self,
        puzzles: &[P],
        results: &mut [T],
        work: impl Fn(Duration, &[P]) -> Vec<T> + Sync,
    ) {
        engine::spread(puzzles, results, &|quantum, puzzles| {
            if self.settings.is_cancelled() { Vec::new() } else { work(quantum, puzzles) }
        });
    }

    fn search_once<P: Solvable>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        goal: Goal,
    ) -> Vec<Searched<P::Digits>> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        let mut results: Vec<Searched<P::Digits>> =
            P::search(&self.settings, quantum, puzzles, goal);
        if !self.is_auto() {
            return results;
        }
        let deserves_retry = |&at: &usize| {
            let Searched { outcome, count, rules, .. } = &results[at];
            matches!(count, Count::Exact(0) | Count::AtLeast(0))
                && !outcome.is_stopped()
                && rules.contains(Rule::Diagonal)
        };
        let failed: Vec<usize> = (0..results.len()).filter(deserves_retry).collect();
        if failed.is_empty() {
            return results;
        }
        let loosen = |&at: &usize| puzzles[at].to_puzzle(self.first_rules()).without_diagonals();
        let retried: Vec<Puzzle> = failed.iter().map(loosen).collect();
        let second_tries = Puzzle::search(&self.settings, quantum, &retried, goal);

        // The results end before the first puzzle whose second try did not start in time.
        results.truncate(failed.get(second_tries.len()).copied().unwrap_or(usize::MAX));
        for (at, mut second_try) in failed.into_iter().zip(second_tries) {
            second_try.effort += results[at].effort;
            results[at] = second_try.on();
        }
        results
    }

    /// Searches the puzzles that have `results` again, in passes over them all. A puzzle that ran
    /// out of time is left out.
    fn keep_least_times<P: Solvable>(
        &self,
        puzzles: &[P],
        goal: Goal,
        results: &mut [Searched<P::Digits>],
    ) {
        let (puzzles, mut results): (Vec<Cow<'_, Puzzle>>, Vec<&mut Searched<P::Digits>>) = puzzles
            .iter()
            .map(|it| it.to_puzzle(self.first_rules()))
            .zip(results)
            .filter(|(_, it)| !it.outcome.is_stopped())
            .unzip();
        for _ in (1..self.settings.repeat.get()).take_while(|_| !self.settings.is_cancelled()) {
            let pass = self.search_once(Duration::MAX, &puzzles, goal);
            for (kept, again) in
                results.iter_mut().zip(&pass).filter(|(_, it)| !it.outcome.is_stopped())
            {
                kept.effort.nanos = kept.effort.nanos.min(again.effort.nanos);
            }
        }
    }
}

/// A limit of 0 calls for no search.
pub(super) fn count_goal(limit: Option<u64>) -> Option<Goal> {
    NonZeroU64::new(limit.unwrap_or(u64::MAX)).map(Goal::Count)
}
