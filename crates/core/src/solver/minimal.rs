//! Whether a puzzle needs all of its clues, and removing those that it does not.
//!
//! A puzzle keeps its one solution without a group of clues unless the other clues allow one of the
//! group to be false. So each clue gets a *probe*: a search for any solution of the puzzle without
//! the group, and with that clue denied.

use std::borrow::Cow;
use std::time::Duration;

use super::clue::{Clue, Group, MendError, SpareClues};
use super::outcome::{Count, Measured, Outcome, Searched};
use super::search::Solver;
use super::solvable::Solvable;
use crate::engine::{Effort, Goal, Probe, Searcher, Settings};
use crate::geometry::{Cell, PlainRules, Symmetry};
use crate::puzzle::{Board, Grid, Puzzle};

/// With a search for every clue, this many diagonal or classic puzzles take about a quantum.
const PLAIN_AT_ONCE: usize = 64;

/// The same for any others.
const OTHERS_AT_ONCE: usize = 8;

/// Whether a puzzle keeps its one solution without some clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Minimality<S = Cell> {
    /// Every clue is needed, or every symmetric group of clues.
    Minimal,
    /// Some clue can go. For a grid, this is the first such cell in reading order. For a puzzle,
    /// these are all its [`SpareClues`].
    Spare(S),
    /// The puzzle has no solution, or several.
    Improper,
    /// Time ran out, or the search was cancelled.
    Unfinished,
}

impl Solver {
    /// Finds whether `puzzle` needs every clue. The clues that `symmetry` maps to each other stay
    /// or go together; with [`Symmetry::None`], each stands alone. A killer's cages all stay.
    pub fn minimality<P: Solvable>(&self, puzzle: &P, symmetry: Symmetry) -> Minimality<P::Spare> {
        let found = self.minimality_of_some(Duration::MAX, std::slice::from_ref(puzzle), symmetry);
        found.into_iter().next().unwrap_or(Minimality::Unfinished)
    }

    /// [`minimality`](Self::minimality) for each puzzle.
    pub fn minimality_batch<P: Solvable>(
        &self,
        puzzles: &[P],
        symmetry: Symmetry,
    ) -> Vec<Minimality<P::Spare>> {
        self.spread(
            puzzles,
            |_| Minimality::Unfinished,
            |quantum, puzzles| self.minimality_of_some(quantum, puzzles, symmetry),
        )
    }

    /// The minimality of puzzles that have one solution each under their own rules, on this thread.
    pub fn minimality_of_proper_puzzles(
        &self,
        puzzles: &[&Puzzle],
        symmetry: Symmetry,
    ) -> Vec<Measured<Minimality<SpareClues>>> {
        let alike =
            puzzles.chunks(PLAIN_AT_ONCE).flat_map(|it| it.chunk_by(|a, b| a.size() == b.size()));
        alike.flat_map(|some| self.try_all_groups(some, &symmetry.orbits(some[0].size()))).collect()
    }

    /// The minimality of the first puzzle, and of some more.
    fn minimality_of_some<P: Solvable>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        symmetry: Symmetry,
    ) -> Vec<Minimality<P::Spare>> {
        let judge = |proper: &[&Puzzle]| self.minimality_of_proper_puzzles(proper, symmetry);
        let flatten = |found: Result<Measured<Minimality<SpareClues>>, MendError>| match found {
            Ok(Measured { value: Minimality::Spare(clues), .. }) => {
                Minimality::Spare(P::spare(clues))
            }
            Ok(Measured { value: Minimality::Minimal, .. }) => Minimality::Minimal,
            Err(MendError::Improper) => Minimality::Improper,
            Ok(_) | Err(MendError::Unfinished) => Minimality::Unfinished,
        };
        self.on_proper(quantum, puzzles, judge).into_iter().map(flatten).collect()
    }

    fn try_all_groups(
        &self,
        puzzles: &[&Puzzle],
        orbits: &[Vec<usize>],
    ) -> Vec<Measured<Minimality<SpareClues>>> {
        let (mut trials, mut counts): (Vec<Trial<'_>>, Vec<usize>) = (Vec::new(), Vec::new());
        for &puzzle in puzzles {
            let earlier: usize = trials.len();
            trials.extend(Group::all(puzzle, orbits).map(|group| (puzzle, group)));
            counts.push(trials.len() - earlier);
        }
        let mut rulings = trials.iter().zip(self.try_groups(&trials));
        let judge = |(puzzle, count): (&&Puzzle, usize)| {
            let (mut spare, mut is_unfinished) = (Vec::<Vec<Clue>>::new(), false);
            let mut effort = Effort::default();
            for ((_, group), ruling) in rulings.by_ref().take(count) {
                effort += ruling.effort;
                is_unfinished |= ruling.is_spare.is_none();
                if ruling.is_spare == Some(true) {
                    spare.push(group.clues(puzzle).collect());
                }
            }
            spare.iter_mut().for_each(|group| group.sort_unstable());
            spare.sort_unstable();
            let value = match spare[..] {
                [] if is_unfinished => Minimality::Unfinished,
                [] => Minimality::Minimal,
                _ => Minimality::Spare(spare),
            };
            Measured { value, rules: puzzle.rules(), effort }
        };
        puzzles.iter().zip(counts).map(judge).collect()
    }
}

/// A puzzle with one solution, and the groups of its clues that are still to be tried.
///
/// One pass is enough for a minimal puzzle, because a clue that is needed stays needed when others go.
pub(crate) struct Thinning<'a> {
    puzzle: Puzzle,
    untried: std::vec::IntoIter<Group<'a>>,
    /// How many more clues may go.
    allowance: usize,
    spent: Duration,
    is_stopped: bool,
}

impl<'a> Thinning<'a> {
    pub(crate) fn new(puzzle: Puzzle, order: Vec<Group<'a>>, allowance: usize) -> Self {
        Self {
            puzzle,
            untried: order.into_iter(),
            allowance,
            spent: Duration::ZERO,
            is_stopped: false,
        }
    }

    /// Removes each group that `can_go`, which is given the clues that would be left and the cells
    /// of the group. Returns the puzzle, and the groups that went.
    pub(crate) fn by<E>(
        mut self,
        mut can_go: impl FnMut(&Board, &[usize]) -> Result<bool, E>,
    ) -> Result<(Puzzle, Vec<&'a [usize]>), E> {
        let mut removed: Vec<&[usize]> = Vec::new();
        while let Some(group) = self.next_group() {
            if can_go(group.removed_from(&self.puzzle).givens(), group.cells)? {
                self.remove(group);
                removed.push(group.cells);
            }
        }
        Ok((self.puzzle, removed))
    }

    fn next_group(&mut self) -> Option<Group<'a>> {
        let fits = |group: &Group<'_>| group.clue_cells(&self.puzzle).count() <= self.allowance;
        self.untried.find(fits).filter(|_| !self.is_stopped)
    }

    fn settle(&mut self, group: Group<'_>, ruling: &Ruling, settings: &Settings) {
        self.spent += ruling.effort.time();
        self.is_stopped =
            ruling.is_spare.is_none() || self.spent > settings.timeout || settings.is_cancelled();
        if ruling.is_spare == Some(true) {
            self.remove(group);
        }
    }

    fn remove(&mut self, group: Group<'_>) {
        self.allowance -= group.clue_cells(&self.puzzle).count();
        self.puzzle = group.removed_from(&self.puzzle);
    }
}

impl Solver {
    /// Removes the clues that `puzzle` can do without, trying them in reading order. The clues that
    /// `symmetry` maps to each other stay or go together.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Minimality, Rules, Solver, Symmetry};
    ///
    /// let grid: Board = "1234341221434321".parse()?;
    /// let full = Puzzle::new(Geometry::new(grid.size(), Rules::Classic)?, grid)?;
    /// let solver = Solver::default();
    /// let sparse = solver.minimise(&full, Symmetry::None)?;
    /// assert_eq!(solver.minimality(&sparse, Symmetry::None), Minimality::Minimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle does not have exactly one solution, or a search is stopped.
    pub fn minimise<P: Solvable>(
        &self,
        puzzle: &P,
        symmetry: Symmetry,
    ) -> Result<Puzzle, MendError> {
        let mut found = self.minimise_some(Duration::MAX, std::slice::from_ref(puzzle), symmetry);
        found.pop().unwrap_or(Err(MendError::Unfinished))
    }

    /// [`minimise`](Self::minimise) for each puzzle.
    pub fn minimise_batch<P: Solvable>(
        &self,
        puzzles: &[P],
        symmetry: Symmetry,
    ) -> Vec<Result<Puzzle, MendError>> {
        self.spread(
            puzzles,
            |_| Err(MendError::Unfinished),
            |quantum, puzzles| self.minimise_some(quantum, puzzles, symmetry),
        )
    }

    /// [`minimise`](Self::minimise) on this thread, for puzzles that are known to have one solution
    /// each under their own rules. Any other puzzle gets a meaningless result.
    pub fn minimise_proper(
        &self,
        puzzles: &[&Puzzle],
        symmetry: Symmetry,
    ) -> Vec<Result<Puzzle, MendError>> {
        let minimise = |alike: &[&Puzzle]| {
            let orbits: Vec<Vec<usize>> = symmetry.orbits(alike[0].size());
            let start = |&puzzle: &&Puzzle| {
                Thinning::new(puzzle.clone(), Group::all(puzzle, &orbits).collect(), usize::MAX)
            };
            self.thin(alike.iter().map(start).collect())
        };
        puzzles.chunk_by(|a, b| a.size() == b.size()).flat_map(minimise).collect()
    }

    /// Thins the puzzles side by side, so that their probes fill the lanes.
    pub(crate) fn thin(&self, mut all: Vec<Thinning<'_>>) -> Vec<Result<Puzzle, MendError>> {
        loop {
            let mut round: Vec<(Group<'_>, &mut Thinning<'_>)> =
                all.iter_mut().filter_map(|it| Some((it.next_group()?, it))).collect();
            if round.is_empty() {
                break;
            }
            let trials: Vec<Trial<'_>> =
                round.iter().map(|(group, it)| (&it.puzzle, *group)).collect();
            for (ruling, (group, thinning)) in self.try_groups(&trials).iter().zip(&mut round) {
                thinning.settle(*group, ruling, &self.settings);
            }
        }
        let finish = |it: Thinning<'_>| {
            if it.is_stopped { Err(MendError::Unfinished) } else { Ok(it.puzzle) }
        };
        all.into_iter().map(finish).collect()
    }

    fn minimise_some<P: Solvable>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        symmetry: Symmetry,
    ) -> Vec<Result<Puzzle, MendError>> {
        let found =
            self.on_proper(quantum, puzzles, |proper| self.minimise_proper(proper, symmetry));
        found.into_iter().map(Result::flatten).collect()
    }
}

/// A puzzle with one solution, and a group of its clues.
type Trial<'a> = (&'a Puzzle, Group<'a>);

/// What the probes of a group found.
struct Ruling {
    /// Whether the group can go, unless a search was stopped too soon to tell.
    is_spare: Option<bool>,
    /// It has no `work`: that of a probe depends on which solution it meets first.
    effort: Effort,
}

/// Whether a probe has a solution, unless it was stopped, and what it cost.
type Answer = (Option<bool>, Effort);

impl Solver {
    /// Solves the first puzzle and some more, and does `work` on those with one solution, under the
    /// rules of that solution.
    fn on_proper<P: Solvable, T>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        work: impl FnOnce(&[&Puzzle]) -> Vec<T>,
    ) -> Vec<Result<T, MendError>> {
        let is_plain: bool = self.puzzle_of(&puzzles[0]).as_grid().is_some();
        let at_once: usize = if is_plain { PLAIN_AT_ONCE } else { OTHERS_AT_ONCE };
        let some: Vec<Cow<'_, Puzzle>> =
            puzzles.iter().take(at_once).map(|it| self.puzzle_of(it)).collect();
        let verdicts: Vec<Searched<Board>> = self.search_some(quantum, &some, Goal::Verdict);
        let settled: Vec<Result<Cow<'_, Puzzle>, MendError>> = (verdicts.iter().zip(&some))
            .map(|(verdict, puzzle)| match verdict.outcome {
                Outcome::Unique(_) => Ok(puzzle.under(verdict.rules)),
                Outcome::Timeout | Outcome::Cancelled => Err(MendError::Unfinished),
                _ => Err(MendError::Improper),
            })
            .collect();
        let proper: Vec<&Puzzle> = settled.iter().flatten().map(|puzzle| &**puzzle).collect();
        let mut results = work(&proper).into_iter();
        let result =
            |it: Result<_, _>| it.and_then(|_| results.next().ok_or(MendError::Unfinished));
        settled.into_iter().map(result).collect()
    }

    /// Rules on each trial.
    fn try_groups(&self, trials: &[Trial<'_>]) -> Vec<Ruling> {
        let rules_of =
            |(puzzle, _): &Trial<'_>| puzzle.as_grid().and_then(|(_, rules)| rules.as_plain());
        let first: Option<PlainRules> = trials.first().and_then(rules_of);
        let answers: Vec<Answer> = match first {
            Some(rules) if trials.iter().all(|it| rules_of(it) == first) => {
                self.probe_grids(rules, trials)
            }
            _ => self.probe_puzzles(trials),
        };
        let mut answers = answers.into_iter().chain(std::iter::repeat((None, Effort::default())));
        let rule = |&(puzzle, group): &Trial<'_>| {
            let mut ruling = Ruling { is_spare: Some(true), effort: Effort::default() };
            for (is_solvable, effort) in answers.by_ref().take(group.clue_cells(puzzle).count()) {
                ruling.effort += Effort { work: 0, ..effort };
                if ruling.is_spare != Some(false) && is_solvable != Some(false) {
                    ruling.is_spare = is_solvable.map(|_| false);
                }
            }
            ruling
        };
        trials.iter().map(rule).collect()
    }

    /// The same as [`probe_puzzles`](Self::probe_puzzles), with no allocation for each probe.
    fn probe_grids(&self, rules: PlainRules, trials: &[Trial<'_>]) -> Vec<Answer> {
        let probes = trials.iter().flat_map(|&(whole, group)| {
            let mut puzzle: Grid = whole.givens().as_grid().copied().unwrap_or(Grid::EMPTY);
            group.cells.iter().for_each(|&cell| puzzle.0[cell] = 0);
            let digits: &[u8] = whole.givens().digits();
            group.clue_cells(whole).map(move |cell| Probe { puzzle, cell, digit: digits[cell] })
        });
        Searcher::of_rules(&self.settings, rules)
            .probe(probes)
            .iter()
            .map(|it| (it.is_solvable(), it.effort))
            .collect()
    }

    fn probe_puzzles(&self, trials: &[Trial<'_>]) -> Vec<Answer> {
        let probes = trials.iter().flat_map(|&(whole, group)| {
            group.clues(whole).map(move |clue| {
                let mut probe: Puzzle = group.removed_from(whole);
                clue.deny_in(&mut probe);
                probe
            })
        });
        let probes: Vec<Puzzle> = probes.collect();
        let found = self.search(Duration::MAX, Goal::Any).results(&probes);
        let is_solvable = |count: Count| (count != Count::AtLeast(0)).then_some(count.found() > 0);
        found.iter().map(|searched| (is_solvable(searched.count), searched.effort)).collect()
    }
}
