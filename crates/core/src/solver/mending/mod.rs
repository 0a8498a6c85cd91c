//! Mending a setter's draft: which clues to take out, to change or to add.
//!
//! Each answer takes many small searches, which share the lanes. Only facts about the puzzle decide
//! an answer, so it is the same on every machine.

mod additions;
mod adviser;
mod clue;
mod minimality;
mod removals;
mod suggestion;
mod thinning;
mod trial;

use std::borrow::Cow;
use std::time::Duration;

pub(crate) use clue::Group;
pub use clue::{Clue, SpareClues};
pub use minimality::Minimality;
pub use suggestion::{Edit, Suggestion};
pub(crate) use thinning::Thinning;

use adviser::Adviser;

use super::{Solvable, Solver};
use crate::engine::{Goal, Outcome, Searched, Settings};
use crate::geometry::{RuleChoice, Rules, Symmetry};
use crate::puzzle::{Board, Puzzle};

/// With a search for every clue, this many diagonal or classic puzzles take about a quantum.
const PLAIN_AT_ONCE: usize = 64;

/// The same for any others.
const OTHERS_AT_ONCE: usize = 8;

/// Why a puzzle was not mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MendError {
    /// The call needs a puzzle with exactly one solution.
    #[error("the puzzle has no solution, or several")]
    Improper,
    /// Time ran out, or the search was cancelled.
    #[error("the search was stopped before it was finished")]
    Unfinished,
}

impl Solver {
    /// The ways to mend `puzzle`, best first. Any one of them is enough, and a puzzle with one
    /// solution gets none.
    ///
    /// - With no solution, these are each clue whose removal restores one, and each change of a clue
    ///   that gives exactly one. Those that make the puzzle unique come first. If no one clue is to
    ///   blame, each suggestion removes several.
    /// - With several solutions, one suggestion adds a few clues, in the groups of `symmetry`. None
    ///   of its groups can be left out.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Outcome<Board>, Rules, Solver, Symmetry};
    ///
    /// let givens: Board = "12..3...........".parse()?;
    /// let draft = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
    /// let solver = Solver::default();
    /// let suggestion = &solver.suggest(&draft, Symmetry::None)?[0];
    /// println!("{suggestion}");
    /// assert!(matches!(solver.solve(&suggestion.apply(&draft)), Outcome::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`MendError::Unfinished`], if a search is stopped.
    pub fn suggest<P: Solvable>(
        &self,
        puzzle: &P,
        symmetry: Symmetry,
    ) -> Result<Vec<Suggestion>, MendError> {
        let puzzle: &Puzzle = &puzzle.to_puzzle(self.first_rules());
        let verdict = self.search_one(puzzle, Goal::Verdict);
        let draft: Puzzle = under(puzzle, verdict.rules);
        let mut adviser = Adviser::new(self.for_trials(), &draft);
        match verdict.outcome {
            Outcome::Unique(_) | Outcome::Solved(_) => Ok(Vec::new()),
            Outcome::Multiple(smallest) => Ok(vec![adviser.additions(&smallest, symmetry)?]),
            Outcome::Unsolvable | Outcome::Conflict(_) => adviser.removals(),
            Outcome::Timeout | Outcome::Cancelled => Err(MendError::Unfinished),
        }
    }

    /// This solver without the `auto` rules, under which a trial that fails could seem to succeed.
    fn for_trials(&self) -> Self {
        let choice = RuleChoice::Fixed(self.first_rules());
        Self::with_settings(Settings { choice, ..self.settings.clone() })
    }

    /// Solves the first puzzle and some more, and does `work` on those with one solution, under the
    /// rules of that solution.
    fn on_proper<P: Solvable, T>(
        &self,
        quantum: Duration,
        puzzles: &[P],
        work: impl FnOnce(&[&Puzzle]) -> Vec<T>,
    ) -> Vec<Result<T, MendError>> {
        let all = puzzles.iter().map(|it| it.to_puzzle(self.first_rules()));
        let some: Vec<Cow<'_, Puzzle>> =
            all.take(at_once(&puzzles[0].to_puzzle(self.first_rules()))).collect();
        let settle = |(verdict, puzzle): (Searched<Board>, &Cow<'_, Puzzle>)| match verdict.outcome
        {
            Outcome::Unique(_) => Ok(under(puzzle, verdict.rules)),
            Outcome::Timeout | Outcome::Cancelled => Err(MendError::Unfinished),
            _ => Err(MendError::Improper),
        };
        let verdicts = self.search_some(quantum, &some, Goal::Verdict);
        let settled: Vec<Result<Puzzle, MendError>> =
            verdicts.into_iter().zip(&some).map(settle).collect();
        let mut results = work(&Vec::from_iter(settled.iter().flatten())).into_iter();
        settled
            .into_iter()
            .map(|it| it.and_then(|_| results.next().ok_or(MendError::Unfinished)))
            .collect()
    }
}

/// How many puzzles like `first` to work on side by side.
fn at_once(first: &Puzzle) -> usize {
    if first.as_grid().is_some() { PLAIN_AT_ONCE } else { OTHERS_AT_ONCE }
}

/// `puzzle` under the rules that a search settled on, which are its own or fewer.
fn under(puzzle: &Puzzle, rules: Rules) -> Puzzle {
    if rules == puzzle.rules() { puzzle.clone() } else { puzzle.without_diagonals() }
}
