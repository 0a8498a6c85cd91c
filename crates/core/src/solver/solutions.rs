//! A puzzle's solutions, one at a time.

use std::iter::FusedIterator;
use std::time::Duration;

use super::Solver;
use crate::engine::{Ascending, LARGE, SMALL, Searcher, Solution};
use crate::geometry::{Rule, RuleSet, Rules};
use crate::puzzle::{Board, Grid, Puzzle};

/// The solutions of a grid, in ascending order. [`Solver::solutions`] makes one.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions(Listing<SMALL>);

/// The solutions of a puzzle, in ascending order. [`Solver::puzzle_solutions`] makes one.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct PuzzleSolutions(AnyListing);

#[derive(Clone, Debug)]
enum AnyListing {
    Small(Listing<SMALL>),
    Large(Listing<LARGE>),
}

/// Evaluates `$body` with `$listing` bound to the listing inside an [`AnyListing`].
macro_rules! either {
    ($any:expr, $listing:ident => $body:expr) => {
        match $any {
            AnyListing::Small($listing) => $body,
            AnyListing::Large($listing) => $body,
        }
    };
}

#[derive(Clone, Debug)]
struct Listing<const N: usize> {
    solver: Solver,
    puzzle: Puzzle,
    /// Whether the puzzle is to lose its diagonals if it proves to have no solution.
    may_loosen: bool,
    search: Ascending<N>,
    /// Solutions that have been found, with the smallest last.
    ready: Vec<Solution<N>>,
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
        Solutions(Listing::new(self, Puzzle::from_grid(*puzzle, self.first_rules())))
    }

    /// [`solutions`](Self::solutions) under the puzzle's own rules.
    pub fn puzzle_solutions(&self, puzzle: &Puzzle) -> PuzzleSolutions {
        PuzzleSolutions(match puzzle.size().cells() {
            ..=SMALL => AnyListing::Small(Listing::new(self, puzzle.clone())),
            _ => AnyListing::Large(Listing::new(self, puzzle.clone())),
        })
    }
}

impl<const N: usize> Listing<N> {
    fn new(solver: &Solver, puzzle: Puzzle) -> Self {
        Self {
            solver: solver.clone(),
            may_loosen: solver.is_auto() && puzzle.rules().contains(Rule::Diagonal),
            search: Ascending::new(&puzzle),
            puzzle,
            ready: Vec::new(),
            spent: Duration::ZERO,
        }
    }

    fn is_finished(&self) -> bool {
        self.ready.is_empty() && self.search.is_finished()
    }

    #[inline]
    fn next(&mut self) -> Option<Solution<N>> {
        if self.solver.settings.is_cancelled() {
            return None;
        }
        if self.ready.is_empty() {
            self.refill();
        }
        self.ready.pop()
    }

    fn refill(&mut self) {
        let geometries = [self.puzzle.geometry()];
        let searcher = Searcher::new(&self.solver.settings, &geometries);
        self.ready = self.search.advance(&searcher, &mut self.spent);
        if std::mem::take(&mut self.may_loosen) && self.is_finished() {
            self.puzzle = self.puzzle.without_diagonals();
            self.search = Ascending::new(&self.puzzle);
            self.refill();
        }
    }
}

impl Solutions {
    /// Once `next` has returned `None`, whether every solution was listed. If not, time ran out or
    /// the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// The rules that the solutions obey. [`RuleChoice::Auto`](crate::RuleChoice::Auto) settles
    /// them in the first call of `next`.
    pub fn rules(&self) -> Rules {
        self.0.puzzle.rules().as_rules().unwrap_or_default()
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        self.0.next().map(|solution| solution.grid())
    }
}

impl FusedIterator for Solutions {}

impl PuzzleSolutions {
    /// See [`Solutions::is_finished`].
    pub fn is_finished(&self) -> bool {
        either!(&self.0, listing => listing.is_finished())
    }

    /// See [`Solutions::rules`].
    pub fn rules(&self) -> RuleSet {
        either!(&self.0, listing => listing.puzzle.rules())
    }
}

impl Iterator for PuzzleSolutions {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        either!(&mut self.0, listing => listing.next().map(|it| it.board(listing.puzzle.size())))
    }
}

impl FusedIterator for PuzzleSolutions {}
