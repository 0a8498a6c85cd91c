//! Whether a puzzle needs all of its clues.

use std::time::Duration;

use super::clue::{Clue, Group, SpareClues};
use super::trial::Trial;
use super::{MendError, PLAIN_AT_ONCE};
use crate::geometry::{Cell, Symmetry};
use crate::puzzle::Puzzle;
use crate::solver::{Effort, Measured, Solvable, Solver};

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
    /// or go together; with [`Symmetry::None`], each stands alone.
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
        self.spread(puzzles, Minimality::Unfinished, |quantum, puzzles| {
            self.minimality_of_some(quantum, puzzles, symmetry)
        })
    }

    /// The minimality of puzzles that have one solution each under their own rules, on this thread.
    #[doc(hidden)]
    pub fn minimality_of_proper_puzzles(
        &self,
        puzzles: &[&Puzzle],
        symmetry: Symmetry,
    ) -> Vec<Measured<Minimality<SpareClues>>> {
        let solver: Self = self.for_trials();
        let alike =
            puzzles.chunks(PLAIN_AT_ONCE).flat_map(|it| it.chunk_by(|a, b| a.size() == b.size()));
        alike
            .flat_map(|some| solver.try_all_groups(some, &symmetry.orbits(some[0].size())))
            .collect()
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
