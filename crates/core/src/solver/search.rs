//! The solver: its settings, its searches, and the one place that knows the `auto` rules.

use std::borrow::Cow;
use std::convert::identity;
use std::num::NonZeroU64;
use std::time::Duration;

use super::outcome::{Count, Measured, Outcome, Searched, Status};
use super::solvable::{Digits, Search, Solvable};
use crate::cancel::Cancel;
use crate::engine::{self, Finding, Goal, Probe, Searcher, Settings};
use crate::geometry::{PlainRules, Rule, RuleChoice, Rules};
use crate::puzzle::{Board, Puzzle};

/// The runs of a repeated puzzle are this far apart if they can be, so that one spell of noise does
/// not cover them all.
const SHORTEST_PASS: Duration = Duration::from_millis(50);

/// Solves and counts puzzles, with the fastest instructions of this CPU.
///
/// A solver holds only its settings, so it is cheap to make, clone or share. Each `_batch`
/// call does for many puzzles what its namesake does for one, on the current rayon pool, and is
/// several times faster than a loop even on one thread.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) settings: Settings,
}

impl Solver {
    /// A solver with no timeout, whose `rules` are for grids: a puzzle has its own.
    /// To choose the rules for each puzzle, convert a [`RuleChoice`].
    pub fn new(rules: Rules) -> Self {
        RuleChoice::Fixed(rules).into()
    }

    /// Gives up on a puzzle after `timeout` of [processor time](crate::Effort::time). Only
    /// counting and listing are likely to need this.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Ends every call within 50 ms of `cancel` being thrown. What is unfinished by then is
    /// [`Outcome::Cancelled`], [`Count::AtLeast`] or [`Minimality::Unfinished`](crate::Minimality::Unfinished).
    #[must_use]
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = Some(cancel.clone());
        self
    }

    /// Finds whether `puzzle` has no solution, one or several. The outcome depends on the puzzle
    /// and the rules alone, and is never [`Outcome::Solved`].
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Outcome<P::Digits> {
        self.search_one(puzzle, Goal::Verdict).outcome
    }

    /// [`solve`](Self::solve) for each puzzle.
    pub fn solve_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Outcome<P::Digits>> {
        self.search_all(puzzles, Goal::Verdict, |searched| searched.outcome)
    }

    /// Stops at the first solution, as [`Outcome::Solved`]. Which one that is may differ between
    /// CPUs, batches and releases.
    pub fn solve_any<P: Solvable>(&self, puzzle: &P) -> Outcome<P::Digits> {
        self.search_one(puzzle, Goal::Any).outcome
    }

    /// [`solve_any`](Self::solve_any) for each puzzle.
    pub fn solve_any_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Outcome<P::Digits>> {
        self.search_all(puzzles, Goal::Any, |searched| searched.outcome)
    }

    /// Counts the solutions of `puzzle`, and stops at `limit` if there is one. A large count uses
    /// every thread of the current rayon pool.
    pub fn count<P: Solvable>(&self, puzzle: &P, limit: Option<u64>) -> Count {
        self.search_one(puzzle, count_goal(limit)).count
    }

    /// [`count`](Self::count) for each puzzle.
    pub fn count_batch<P: Solvable>(&self, puzzles: &[P], limit: Option<u64>) -> Vec<Count> {
        self.search_all(puzzles, count_goal(limit), |searched| searched.count)
    }

    /// The same solver, with results that tell their rules and their cost.
    ///
    /// ```
    /// use numplace_core::{Count, Grid, Solver};
    ///
    /// let counted = Solver::default().measured().count(&Grid::EMPTY, Some(100));
    /// assert_eq!(counted.value, Count::AtLeast(100));
    /// println!("{} guesses in {:?}", counted.effort.guesses, counted.effort.time());
    /// ```
    pub fn measured(&self) -> MeasuredSolver {
        MeasuredSolver(self.clone())
    }
}

/// The calls beneath the others, for a program that times searches or shares them out itself.
impl Solver {
    /// A solver with any algorithm, instruction set or timing.
    pub fn with_settings(settings: Settings) -> Self {
        Self { settings }
    }

    /// All that the solver holds.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// All that a search for `goal` says about each puzzle, on the current rayon pool.
    pub fn search_batch<P: Solvable>(&self, puzzles: &[P], goal: Goal) -> Vec<Searched<P::Digits>> {
        self.search_all(puzzles, goal, identity)
    }

    /// Searches the first puzzle, and as many more as start within `quantum`, on this thread. Only
    /// a large count calls on the pool.
    pub fn search_some<P: Solvable>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        goal: Goal,
    ) -> Vec<Searched<P::Digits>> {
        let mut results: Vec<Searched<P::Digits>> = Vec::new();
        self.search_into(quantum, puzzles, goal, &mut results);
        results
    }

    /// [`search_some`](Self::search_some), with each result appended to `out` in the caller's own
    /// type. For easy puzzles, that is measurably quicker than converting them afterwards.
    pub fn search_into<P: Solvable, T: From<Searched<P::Digits>>>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        goal: Goal,
        out: &mut Vec<T>,
    ) {
        self.append(self.search(quantum, goal), puzzles, T::from, out);
    }

    pub(super) fn search(&self, quantum: Duration, goal: Goal) -> Search<'_> {
        Search { settings: &self.settings, quantum, goal }
    }

    /// Searches one puzzle on this thread. With no goal, it is not searched.
    pub(super) fn search_one<P: Solvable>(
        &self,
        puzzle: &P,
        goal: impl Into<Option<Goal>>,
    ) -> Searched<P::Digits> {
        let search =
            |goal| self.search_some(Duration::MAX, std::slice::from_ref(puzzle), goal).pop();
        goal.into().and_then(search).unwrap_or_else(|| self.cancelled(puzzle))
    }

    /// Searches every puzzle on the current pool, and keeps only what `keep` takes of each result.
    fn search_all<P: Solvable, T: Send>(
        &self,
        puzzles: &[P],
        goal: impl Into<Option<Goal>>,
        keep: impl Fn(Searched<P::Digits>) -> T + Sync,
    ) -> Vec<T> {
        let goal: Option<Goal> = goal.into();
        self.spread(
            puzzles,
            |puzzle| keep(self.cancelled(puzzle)),
            |quantum, puzzles| {
                let mut results: Vec<T> = Vec::new();
                if let Some(goal) = goal {
                    self.append(self.search(quantum, goal), puzzles, &keep, &mut results);
                }
                results
            },
        )
    }

    /// Does `work` on the current pool. The items that it never reaches get `if_cancelled`.
    pub(super) fn spread<I: Sync, T: Send>(
        &self,
        items: &[I],
        if_cancelled: impl Fn(&I) -> T,
        work: impl Fn(Duration, &[I]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let mut results: Vec<T> = items.iter().map(if_cancelled).collect();
        engine::spread(items, &mut results, &|quantum, items| {
            if self.settings.is_cancelled() { Vec::new() } else { work(quantum, items) }
        });
        results
    }

    fn append<P: Solvable, T>(
        &self,
        search: Search<'_>,
        puzzles: &[P],
        keep: impl Fn(Searched<P::Digits>) -> T,
        out: &mut Vec<T>,
    ) {
        if self.settings.is_cancelled() {
            out.extend(puzzles.iter().map(|puzzle| keep(self.cancelled(puzzle))));
        } else if self.settings.repeat.get() > 1 {
            out.extend(self.repeated(search, puzzles).into_iter().map(keep));
        } else if self.settings.choice == RuleChoice::Auto {
            out.extend(self.settling(search, puzzles).into_iter().map(keep));
        } else {
            P::search(search, puzzles, keep, out);
        }
    }

    /// Searches the puzzles in passes over them all, and keeps the least time of each. One that ran
    /// out of time is not searched again.
    fn repeated<P: Solvable>(&self, search: Search<'_>, puzzles: &[P]) -> Vec<Searched<P::Digits>> {
        let mut results =
            self.settling(Search { quantum: search.quantum.max(SHORTEST_PASS), ..search }, puzzles);
        // Another puzzle must come between two runs of even a slow one.
        if let ([_], [_, second, ..]) = (&results[..], puzzles) {
            results.extend(self.settling(search, std::slice::from_ref(second)));
        }
        let all = puzzles.iter().map(|it| self.puzzle_of(it)).zip(&mut results);
        let (puzzles, mut finished): (Vec<Cow<'_, Puzzle>>, Vec<&mut Searched<P::Digits>>) =
            all.filter(|(_, it)| !it.outcome.is_stopped()).unzip();
        for _ in (1..self.settings.repeat.get()).take_while(|_| !self.settings.is_cancelled()) {
            let pass = self.settling(Search { quantum: Duration::MAX, ..search }, &puzzles);
            for (kept, again) in
                finished.iter_mut().zip(&pass).filter(|(_, it)| !it.outcome.is_stopped())
            {
                kept.effort.nanos = kept.effort.nanos.min(again.effort.nanos);
            }
        }
        results
    }

    /// For each probe, whether the puzzle has a solution with another digit in the probed cell, or
    /// `None` if the search was stopped.
    pub(crate) fn has_alternatives(
        &self,
        rules: PlainRules,
        probes: impl Iterator<Item = Probe>,
    ) -> Vec<Option<bool>> {
        Searcher::of_rules(&self.settings, rules)
            .probe(probes)
            .iter()
            .map(Finding::is_solvable)
            .collect()
    }

    pub(super) fn cancelled<P: Solvable, D>(&self, puzzle: &P) -> Searched<D> {
        Searched::cancelled(puzzle.rules_or(self.first_rules()))
    }

    pub(crate) fn first_rules(&self) -> Rules {
        self.settings.choice.first_rules()
    }

    pub(super) fn puzzle_of<'a, P: Solvable>(&self, puzzle: &'a P) -> Cow<'a, Puzzle> {
        puzzle.to_puzzle(self.first_rules())
    }
}

/// Diagonal or classic?
impl Solver {
    /// `puzzle` under the rules by which this solver treats it. Only [`RuleChoice::Auto`] needs a
    /// search to tell.
    pub fn settle<'a, P: Solvable>(&self, puzzle: &'a P) -> Cow<'a, Puzzle> {
        let puzzle: Cow<'a, Puzzle> = self.puzzle_of(puzzle);
        let is_open: bool =
            self.settings.choice == RuleChoice::Auto && puzzle.rules().contains(Rule::Diagonal);
        if is_open && self.search_one(&puzzle, Goal::Any).rules != puzzle.rules() {
            return Cow::Owned(puzzle.without_diagonals());
        }
        puzzle
    }

    /// If `puzzle` has no solution with its diagonals and some without them, its status then:
    /// [`Status::Unique`] or [`Status::Multiple`].
    ///
    /// If the diagonal rule was only assumed, it was then probably assumed wrongly, and nothing
    /// should be decided by it. A search that is stopped gives `None`.
    pub fn only_classic<P: Solvable>(&self, puzzle: &P) -> Option<Status> {
        self.only_classic_batch(std::slice::from_ref(puzzle))[0]
    }

    /// [`only_classic`](Self::only_classic) for each puzzle, on this thread.
    pub fn only_classic_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Option<Status>> {
        let Settings { choice, backend, timeout, ref cancel, .. } = self.settings;
        let quickest =
            Settings { choice, backend, timeout, cancel: cancel.clone(), ..Settings::default() };
        let search = Search { settings: &quickest, quantum: Duration::MAX, goal: Goal::Any };
        let mut results: Vec<Searched<P::Digits>> = Vec::new();
        P::search(search, puzzles, identity, &mut results);
        let (failed, loosened) = self.failed_without_diagonals(puzzles, &results);
        let mut statuses: Vec<Option<Status>> = vec![None; puzzles.len()];
        let classic = Search { goal: Goal::Verdict, ..search }.results(&loosened);
        for (at, Searched { outcome, .. }) in failed.into_iter().zip(classic) {
            statuses[at] = outcome.solution().map(|_| outcome.status());
        }
        statuses
    }

    /// Searches the puzzles. Under `auto`, one that fails loses its diagonals if it then has exactly
    /// one solution: a diagonal puzzle with a typo often has several.
    fn settling<P: Solvable>(&self, search: Search<'_>, puzzles: &[P]) -> Vec<Searched<P::Digits>> {
        let mut results: Vec<Searched<P::Digits>> = Vec::new();
        P::search(search, puzzles, identity, &mut results);
        if self.settings.choice != RuleChoice::Auto {
            return results;
        }
        let (failed, loosened) = self.failed_without_diagonals(puzzles, &results);
        let second_tries: Vec<Searched<Board>> =
            Search { goal: Goal::Verdict, ..search }.results(&loosened);
        // The results end before the first puzzle whose second try did not start in time.
        results.truncate(failed.get(second_tries.len()).copied().unwrap_or(usize::MAX));
        for (at, Searched { outcome, rules, effort, .. }) in failed.into_iter().zip(second_tries) {
            let result: &mut Searched<P::Digits> = &mut results[at];
            result.effort += effort;
            (result.outcome, result.count, result.rules) = match outcome.map(P::Digits::from_board)
            {
                Outcome::Unique(it) if search.goal.limit() == 1 => {
                    (Outcome::Solved(it), Count::AtLeast(1), rules)
                }
                unique @ Outcome::Unique(_) => (unique, Count::Exact(1), rules),
                stopped if stopped.is_stopped() => (stopped, Count::AtLeast(0), rules),
                _ => continue,
            };
        }
        results
    }

    /// The places of the puzzles that have no solution with their diagonals, and each without them.
    fn failed_without_diagonals<P: Solvable>(
        &self,
        puzzles: &[P],
        results: &[Searched<P::Digits>],
    ) -> (Vec<usize>, Vec<Puzzle>) {
        let has_failed = |&at: &usize| {
            results[at].outcome.is_refuted() && results[at].rules.contains(Rule::Diagonal)
        };
        let failed = (0..results.len()).filter(has_failed);
        failed.map(|at| (at, self.puzzle_of(&puzzles[at]).without_diagonals())).unzip()
    }
}

impl From<RuleChoice> for Solver {
    fn from(choice: RuleChoice) -> Self {
        Self::with_settings(Settings { choice, ..Settings::default() })
    }
}

/// A [`Solver`] whose results are [`Measured`]. [`Solver::measured`] makes one.
#[derive(Clone, Debug)]
pub struct MeasuredSolver(Solver);

impl MeasuredSolver {
    /// See [`Solver::solve`].
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Measured<Outcome<P::Digits>> {
        self.0.search_one(puzzle, Goal::Verdict).measured_outcome()
    }

    /// See [`Solver::solve_batch`].
    pub fn solve_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Measured<Outcome<P::Digits>>> {
        self.0.search_all(puzzles, Goal::Verdict, Searched::measured_outcome)
    }

    /// See [`Solver::solve_any`].
    pub fn solve_any<P: Solvable>(&self, puzzle: &P) -> Measured<Outcome<P::Digits>> {
        self.0.search_one(puzzle, Goal::Any).measured_outcome()
    }

    /// See [`Solver::solve_any_batch`].
    pub fn solve_any_batch<P: Solvable>(&self, puzzles: &[P]) -> Vec<Measured<Outcome<P::Digits>>> {
        self.0.search_all(puzzles, Goal::Any, Searched::measured_outcome)
    }

    /// See [`Solver::count`].
    pub fn count<P: Solvable>(&self, puzzle: &P, limit: Option<u64>) -> Measured<Count> {
        self.0.search_one(puzzle, count_goal(limit)).measured_count()
    }

    /// See [`Solver::count_batch`].
    pub fn count_batch<P: Solvable>(
        &self,
        puzzles: &[P],
        limit: Option<u64>,
    ) -> Vec<Measured<Count>> {
        self.0.search_all(puzzles, count_goal(limit), Searched::measured_count)
    }
}

/// A limit of 0 calls for no search.
pub(super) fn count_goal(limit: Option<u64>) -> Option<Goal> {
    NonZeroU64::new(limit.unwrap_or(u64::MAX)).map(Goal::Count)
}
