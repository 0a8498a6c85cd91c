//! A puzzle's solutions, one at a time.

use std::iter::FusedIterator;
use std::time::Duration;

use super::Solver;
use crate::engine::Ascending;
use crate::geometry::Rules;
use crate::puzzle::Grid;

/// The solutions of a puzzle, in ascending order. [`Solver::solutions`] makes one.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    solver: Solver,
    rules: Rules,
    /// The puzzle and its next rules, for as long as it may have no solution under the first.
    fallback: Option<(Grid, Rules)>,
    search: Ascending,
    /// Solutions that have been found, with the smallest last.
    ready: Vec<Grid>,
    spent: Duration,
}

impl Solver {
    /// Lists the solutions of `puzzle` in ascending order, as they are asked for, in bounded memory.
    ///
    /// The list ends early if it is cancelled, or once the time spent inside `next` passes the
    /// timeout. [`Solutions::is_finished`] tells which way it ended.
    ///
    /// ```
    /// use numplace_core::{Grid, Rules, Solver};
    ///
    /// let first: Vec<Grid> = Solver::new(Rules::Classic).solutions(&Grid::EMPTY).take(3).collect();
    /// assert!(first[0].to_string().starts_with("123456789456789123"));
    /// assert!(first.is_sorted());
    /// ```
    pub fn solutions(&self, puzzle: &Grid) -> Solutions {
        Solutions {
            solver: self.clone(),
            rules: self.first_rules(),
            fallback: self.fallback_rules().map(|rules| (*puzzle, rules)),
            search: Ascending::new(puzzle),
            ready: Vec::new(),
            spent: Duration::ZERO,
        }
    }
}

impl Solutions {
    /// Once `next` has returned `None`, whether every solution was listed. If not, time ran out or
    /// the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.ready.is_empty() && self.search.is_finished()
    }

    /// The rules that the solutions obey. [`RuleChoice::Auto`](crate::RuleChoice::Auto) settles
    /// them in the first call of `next`.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn refill(&mut self) {
        self.ready = self.search.advance(&self.solver.searcher(self.rules), &mut self.spent);
        if let Some((puzzle, rules)) = self.fallback.take()
            && self.is_finished()
        {
            (self.rules, self.search) = (rules, Ascending::new(&puzzle));
            self.refill();
        }
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        if self.solver.settings.is_cancelled() {
            return None;
        }
        if self.ready.is_empty() {
            self.refill();
        }
        self.ready.pop()
    }
}

impl FusedIterator for Solutions {}
