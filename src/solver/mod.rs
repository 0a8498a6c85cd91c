//! The library's front door to the engine.

use std::num::NonZeroU64;
use std::time::Duration;

use crate::engine::{self, Engine, Finding, Goal};
pub use crate::engine::{Count, Outcome};
use crate::puzzle::{Grid, Rules};

/// Solves and counts puzzles under one set of rules, with the fastest instructions of this CPU.
///
/// A solver holds only its settings, so it costs nothing to make, clone or share.
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
}

impl Solver {
    /// A solver with no timeout.
    pub fn new(rules: Rules) -> Self {
        Self { engine: Engine::new(rules) }
    }

    /// Gives up on each puzzle after `timeout`. Only counting is likely to need this.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { engine: Engine { timeout, ..self.engine } }
    }

    /// Finds whether `puzzle` has no solution, one or several. The outcome depends on the puzzle
    /// and the rules alone, and is never [`Outcome::Solved`].
    pub fn solve(&self, puzzle: &Grid) -> Outcome {
        self.solve_for(Goal::Verdict, puzzle)
    }

    /// Stops at the first solution, as [`Outcome::Solved`]. Which one that is may differ between
    /// CPUs and releases.
    pub fn solve_any(&self, puzzle: &Grid) -> Outcome {
        self.solve_for(Goal::Any, puzzle)
    }

    /// Does what [`solve`](Self::solve) does for each puzzle, on the current rayon pool.
    pub fn solve_batch(&self, puzzles: &[Grid]) -> Vec<Outcome> {
        let mut outcomes: Vec<Outcome> = vec![Outcome::Timeout; puzzles.len()];
        engine::spread(puzzles, &mut outcomes, &|quantum, puzzles| {
            let findings: Vec<Finding> = self.engine.search_for(quantum, puzzles, Goal::Verdict);
            let outcome =
                |(puzzle, finding)| Outcome::new(puzzle, self.engine.rules, Goal::Verdict, finding);
            puzzles.iter().zip(&findings).map(outcome).collect()
        });
        outcomes
    }

    /// Counts the solutions of `puzzle`, and stops at `limit` if there is one. A large count uses
    /// every thread of the current rayon pool.
    pub fn count(&self, puzzle: &Grid, limit: Option<u64>) -> Count {
        let Some(limit) = NonZeroU64::new(limit.unwrap_or(u64::MAX)) else {
            return Count::AtLeast(0);
        };
        let goal: Goal = Goal::Count(limit);
        Count::new(goal, &self.engine.search_alone(puzzle, goal))
    }

    fn solve_for(&self, goal: Goal, puzzle: &Grid) -> Outcome {
        Outcome::new(puzzle, self.engine.rules, goal, &self.engine.search_alone(puzzle, goal))
    }
}

impl Default for Solver {
    /// A solver for diagonal Sudoku.
    fn default() -> Self {
        Self::new(Rules::default())
    }
}
