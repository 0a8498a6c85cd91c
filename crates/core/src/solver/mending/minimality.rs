//! Whether a puzzle needs all of its clues.

use std::time::Duration;

use super::clue::{Clue, Group};
use super::trial::Trial;
use super::{MendError, PLAIN_AT_ONCE};
use crate::geometry::{Cell, RuleSet, Symmetry};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::{Effort, Measured, Solver};

/// Whether a puzzle keeps its one solution without some clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Minimality {
    /// Every clue is needed, or every symmetric group of clues.
    Minimal,
    /// This is the first clue in reading order that can go, with the rest of its symmetric group.
    Spare(Cell),
    /// The puzzle has no solution, or several.
    Improper,
    /// Time ran out, or the search was cancelled.
    Unfinished,
}

/// The [`Minimality`] of a [`Puzzle`], with all of its spare clues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum PuzzleMinimality {
    /// Every clue is needed, or every symmetric group of clues.
    Minimal,
    /// Any one of these groups of clues can go, though perhaps no two. They are in reading order,
    /// and without a symmetry each has one clue. If a search was stopped, there may be more.
    Spare(Vec<Vec<Clue>>),
    /// The puzzle has no solution, or several.
    Improper,
    /// Time ran out, or the search was cancelled.
    Unfinished,
}

impl PuzzleMinimality {
    fn of_grid(&self) -> Minimality {
        match self {
            Self::Minimal => Minimality::Minimal,
            Self::Spare(groups) => {
                groups[0][0].square().as_cell().map_or(Minimality::Improper, Minimality::Spare)
            }
            Self::Improper => Minimality::Improper,
            Self::Unfinished => Minimality::Unfinished,
        }
    }
}

impl Solver {
    /// Finds whether `puzzle` needs every clue. The clues that `symmetry` maps to each other stay
    /// or go together; with [`Symmetry::None`], each stands alone.
    pub fn minimality(&self, puzzle: &Grid, symmetry: Symmetry) -> Minimality {
        self.minimality_puzzle(&Puzzle::from_grid(*puzzle, self.first_rules()), symmetry).of_grid()
    }

    /// [`minimality`](Self::minimality) for each puzzle.
    pub fn minimality_batch(&self, puzzles: &[Grid], symmetry: Symmetry) -> Vec<Minimality> {
        self.spread(puzzles, Minimality::Unfinished, |quantum, grids| {
            let some = grids.iter().take(PLAIN_AT_ONCE);
            let some: Vec<Puzzle> =
                some.map(|&it| Puzzle::from_grid(it, self.first_rules())).collect();
            let found: Vec<PuzzleMinimality> = self.minimality_of_some(quantum, &some, symmetry);
            found.iter().map(PuzzleMinimality::of_grid).collect()
        })
    }

    /// [`minimality`](Self::minimality) under the puzzle's own rules.
    pub fn minimality_puzzle(&self, puzzle: &Puzzle, symmetry: Symmetry) -> PuzzleMinimality {
        let found = self.minimality_of_some(Duration::MAX, std::slice::from_ref(puzzle), symmetry);
        found.into_iter().next().unwrap_or(PuzzleMinimality::Unfinished)
    }

    /// [`minimality_puzzle`](Self::minimality_puzzle) for each puzzle.
    pub fn minimality_puzzles(
        &self,
        puzzles: &[Puzzle],
        symmetry: Symmetry,
    ) -> Vec<PuzzleMinimality> {
        self.spread(puzzles, PuzzleMinimality::Unfinished, |quantum, puzzles| {
            self.minimality_of_some(quantum, puzzles, symmetry)
        })
    }

    /// The minimality of puzzles that have one solution each under their own rules, on this thread.
    #[doc(hidden)]
    pub fn minimality_of_proper_puzzles(
        &self,
        puzzles: &[&Puzzle],
        symmetry: Symmetry,
    ) -> Vec<Measured<PuzzleMinimality, RuleSet>> {
        let solver: Self = self.for_trials();
        let alike =
            puzzles.chunks(PLAIN_AT_ONCE).flat_map(|it| it.chunk_by(|a, b| a.size() == b.size()));
        alike
            .flat_map(|some| solver.try_all_groups(some, &symmetry.orbits(some[0].size())))
            .collect()
    }

    /// The minimality of the first puzzle, and of some more.
    fn minimality_of_some(
        &self,
        quantum: Duration,
        puzzles: &[Puzzle],
        symmetry: Symmetry,
    ) -> Vec<PuzzleMinimality> {
        let judge = |proper: &[&Puzzle]| self.minimality_of_proper_puzzles(proper, symmetry);
        let flatten = |found: Result<Measured<PuzzleMinimality, RuleSet>, MendError>| match found {
            Ok(measured) => measured.value,
            Err(MendError::Improper) => PuzzleMinimality::Improper,
            Err(MendError::Unfinished) => PuzzleMinimality::Unfinished,
        };
        self.on_proper(quantum, puzzles, judge).into_iter().map(flatten).collect()
    }

    fn try_all_groups(
        &self,
        puzzles: &[&Puzzle],
        orbits: &[Vec<usize>],
    ) -> Vec<Measured<PuzzleMinimality, RuleSet>> {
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
                [] if is_unfinished => PuzzleMinimality::Unfinished,
                [] => PuzzleMinimality::Minimal,
                _ => PuzzleMinimality::Spare(spare),
            };
            Measured { value, rules: puzzle.rules(), effort }
        };
        puzzles.iter().zip(counts).map(judge).collect()
    }
}
