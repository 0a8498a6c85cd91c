//! A puzzle's solutions, one at a time.

use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::time::Duration;

use super::search::Solver;
use super::solvable::{Digits, Solvable};
use crate::engine::{Ascending, LARGE, SMALL, Searcher, Solution};
use crate::geometry::Rules;
use crate::puzzle::{Board, Grid, Puzzle};

/// The solutions of a puzzle, in ascending order. [`Solver::solutions`] makes one.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions<D = Grid>(AnyListing, PhantomData<D>);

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
    pub fn solutions<P: Solvable>(&self, puzzle: &P) -> Solutions<P::Digits> {
        Solutions::new(self, self.settle(puzzle).into_owned())
    }
}

impl AnyListing {
    fn new(solver: &Solver, puzzle: Puzzle) -> Self {
        match puzzle.size().cells() {
            ..=SMALL => Self::Small(Listing::new(solver, puzzle)),
            _ => Self::Large(Listing::new(solver, puzzle)),
        }
    }

    fn next(&mut self) -> Option<Board> {
        either!(self, listing => listing.next().map(|it| it.board(listing.puzzle.size())))
    }
}

impl<const N: usize> Listing<N> {
    fn new(solver: &Solver, puzzle: Puzzle) -> Self {
        Self {
            solver: solver.clone(),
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
    }
}

impl<D> Solutions<D> {
    /// The solutions of a puzzle whose rules are settled.
    pub(super) fn new(solver: &Solver, puzzle: Puzzle) -> Self {
        Self(AnyListing::new(solver, puzzle), PhantomData)
    }

    /// Once `next` has returned `None`, whether every solution was listed. If not, time ran out or
    /// the search was cancelled.
    pub fn is_finished(&self) -> bool {
        either!(&self.0, listing => listing.is_finished())
    }

    /// The rules that the solutions obey.
    pub fn rules(&self) -> Rules {
        either!(&self.0, listing => listing.puzzle.rules())
    }
}

impl<D: Digits> Iterator for Solutions<D> {
    type Item = D;

    #[inline]
    fn next(&mut self) -> Option<D> {
        self.0.next().map(D::from_board)
    }
}

impl<D: Digits> FusedIterator for Solutions<D> {}
