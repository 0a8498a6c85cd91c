//! Removing, in order, each group of clues that the rest can do without.
//!
//! One pass is enough for a minimal puzzle, because a clue that is needed stays needed when others
//! go.

use std::time::Duration;

use super::MendError;
use super::clue::Group;
use super::trial::{Ruling, Trial};
use crate::engine::Settings;
use crate::geometry::Symmetry;
use crate::puzzle::Puzzle;
use crate::solver::{Solvable, Solver};

/// A puzzle with one solution, and the groups of its clues that are still to be tried.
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

    fn next_group(&mut self) -> Option<Group<'a>> {
        let fits = |group: &Group<'_>| group.clue_cells(&self.puzzle).count() <= self.allowance;
        self.untried.find(fits).filter(|_| !self.is_stopped)
    }

    fn settle(&mut self, group: Group<'_>, ruling: &Ruling, settings: &Settings) {
        self.spent += ruling.effort.time();
        self.is_stopped =
            ruling.is_spare.is_none() || self.spent > settings.timeout || settings.is_cancelled();
        if ruling.is_spare == Some(true) {
            self.allowance -= group.clue_cells(&self.puzzle).count();
            self.puzzle = group.removed_from(&self.puzzle);
        }
    }
}

impl Solver {
    /// Removes the clues that `puzzle` can do without, trying them in reading order. The clues that
    /// `symmetry` maps to each other stay or go together.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Minimality<SpareClues>, Rules, Solver, Symmetry};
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
        self.spread(puzzles, Err(MendError::Unfinished), |quantum, puzzles| {
            self.minimise_some(quantum, puzzles, symmetry)
        })
    }

    /// Minimises puzzles that have one solution each under their own rules, on this thread.
    #[doc(hidden)]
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
        let solver: Self = self.for_trials();
        loop {
            let mut round: Vec<(Group<'_>, &mut Thinning<'_>)> =
                all.iter_mut().filter_map(|it| Some((it.next_group()?, it))).collect();
            if round.is_empty() {
                break;
            }
            let trials: Vec<Trial<'_>> =
                round.iter().map(|(group, it)| (&it.puzzle, *group)).collect();
            for (ruling, (group, thinning)) in solver.try_groups(&trials).iter().zip(&mut round) {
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
