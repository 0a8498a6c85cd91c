//! Handing grids and puzzles to the engine, in groups that can share its lanes.

use std::borrow::Cow;
use std::convert::identity;
use std::fmt::Debug;
use std::time::{Duration, Instant};

use super::clue::SpareClues;
use super::outcome::{Count, Outcome, Searched};
use crate::engine::{Finding, Goal, LARGE, Roots, SMALL, Searcher, Settings};
use crate::geometry::{Cell, Geometry, PlainRules, Rules, Size};
use crate::puzzle::{Board, Conflict, Grid, Puzzle};

/// Puzzles of mixed rules are searched this many at a time, grouped by their rules. That is enough
/// to fill the lanes with each of several kinds, and few enough to share slow ones among threads.
const MIXED_AT_ONCE: usize = 512;

/// What a [`Solver`](crate::Solver) or a [`Rater`](crate::Rater) works on.
///
/// - A [`Grid`] has no rules of its own, and gets those of the solver.
/// - A [`Puzzle`], or anything that is `AsRef<Puzzle>`, keeps its own. A batch may mix sizes and
///   rules.
pub trait Solvable: Subject<<Self as Solvable>::Digits, <Self as Solvable>::Spare> {
    /// A solution or an answer: a [`Grid`] for a grid, and a [`Board`] for a puzzle.
    type Digits: Digits;
    /// What [`Minimality::Spare`](crate::Minimality::Spare) holds: the first spare [`Cell`] of a
    /// grid, and all the [`SpareClues`] of a puzzle.
    type Spare: Clone + Send;
}

/// The private side of [`Solvable`].
pub trait Subject<D, S>: Sized + Sync {
    /// The subject as a puzzle, under `rules` if it has none of its own.
    fn to_puzzle(&self, rules: Rules) -> Cow<'_, Puzzle>;

    /// Its own rules, or else `rules`.
    fn rules_or(&self, rules: Rules) -> Rules;

    /// Searches the first subject, and as many more as start in time. Appends what `keep` takes of
    /// each result, which saves a copy of the whole.
    fn search<T>(
        search: Search<'_>,
        all: &[Self],
        keep: impl Fn(Searched<D>) -> T,
        out: &mut Vec<T>,
    );

    /// What is told of spare clues, of which there is at least one.
    fn spare(clues: SpareClues) -> S;
}

/// A [`Grid`] or a [`Board`].
pub trait Digits: Clone + Debug + Eq + Send + Sync + Into<Board> {
    /// The digits of `board`, which is 9×9 if they are a grid.
    fn from_board(board: Board) -> Self;
}

impl Digits for Grid {
    #[inline]
    fn from_board(board: Board) -> Self {
        board.as_grid().copied().unwrap_or(Self::EMPTY)
    }
}

impl Digits for Board {
    #[inline]
    fn from_board(board: Board) -> Self {
        board
    }
}

impl Solvable for Grid {
    type Digits = Self;
    type Spare = Cell;
}

impl Subject<Self, Cell> for Grid {
    fn to_puzzle(&self, rules: Rules) -> Cow<'_, Puzzle> {
        Cow::Owned(Puzzle::from_grid(*self, rules))
    }

    #[inline]
    fn rules_or(&self, rules: Rules) -> Rules {
        rules
    }

    fn search<T>(
        search: Search<'_>,
        all: &[Self],
        keep: impl Fn(Searched<Self>) -> T,
        out: &mut Vec<T>,
    ) {
        search.grids(all, keep, out);
    }

    fn spare(clues: SpareClues) -> Cell {
        clues[0][0].cell()
    }
}

impl<P: AsRef<Puzzle> + Sync> Solvable for P {
    type Digits = Board;
    type Spare = SpareClues;
}

impl<P: AsRef<Puzzle> + Sync> Subject<Board, SpareClues> for P {
    fn to_puzzle(&self, _: Rules) -> Cow<'_, Puzzle> {
        Cow::Borrowed(self.as_ref())
    }

    fn rules_or(&self, _: Rules) -> Rules {
        self.as_ref().rules()
    }

    fn search<T>(
        search: Search<'_>,
        all: &[Self],
        keep: impl Fn(Searched<Board>) -> T,
        out: &mut Vec<T>,
    ) {
        search.puzzles(&Vec::from_iter(all.iter().map(P::as_ref)), keep, out);
    }

    fn spare(clues: SpareClues) -> SpareClues {
        clues
    }
}

/// One call on the engine, under settled rules.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(super) settings: &'a Settings,
    /// No puzzle but the first starts after this long.
    pub(super) quantum: Duration,
    pub(super) goal: Goal,
}

impl Search<'_> {
    /// The results for the first puzzle, and for as many more as start in time.
    pub(super) fn results<P: AsRef<Puzzle>>(self, puzzles: &[P]) -> Vec<Searched<Board>> {
        let mut results: Vec<Searched<Board>> = Vec::new();
        self.puzzles(&Vec::from_iter(puzzles.iter().map(P::as_ref)), identity, &mut results);
        results
    }

    fn grids<T>(self, grids: &[Grid], keep: impl Fn(Searched<Grid>) -> T, out: &mut Vec<T>) {
        let rules: Rules = self.settings.choice.first_rules();
        let Some(plain) = rules.as_plain() else {
            let puzzles: Vec<Puzzle> =
                grids.iter().map(|&it| Puzzle::from_grid(it, rules)).collect();
            return out.extend(
                self.results(&puzzles).into_iter().map(|it| keep(it.map(Grid::from_board))),
            );
        };
        let findings: Vec<Finding> = self.find_grids(plain, grids);
        let conflict = |index: usize| grids[index].conflict(rules);
        self.interpret(&findings, rules, |it| it.solution.grid(), conflict, keep, out);
    }

    fn puzzles<T>(
        self,
        puzzles: &[&Puzzle],
        keep: impl Fn(Searched<Board>) -> T,
        out: &mut Vec<T>,
    ) {
        let Some(first) = puzzles.first() else { return };
        if !puzzles.iter().all(|puzzle| kind(puzzle) == kind(first)) {
            return out.extend(self.mixed(puzzles).into_iter().map(keep));
        }
        let (size, rules) = (first.size(), first.rules());
        let conflict = |index: usize| puzzles[index].conflict();
        if size.cells() <= SMALL {
            let findings: Vec<Finding<SMALL>> = self.find_small(puzzles);
            self.interpret(&findings, rules, |it| it.solution.board(size), conflict, keep, out);
        } else {
            let findings: Vec<Finding<LARGE>> = self.find_large(puzzles);
            self.interpret(&findings, rules, |it| it.solution.board(size), conflict, keep, out);
        }
    }

    /// Searches each puzzle together with those of its kind.
    fn mixed(self, puzzles: &[&Puzzle]) -> Vec<Searched<Board>> {
        let (start, mut results) = (Instant::now(), Vec::<Searched<Board>>::new());
        for some in puzzles.chunks(MIXED_AT_ONCE) {
            let mut places: Vec<usize> = (results.len()..results.len() + some.len()).collect();
            results.extend(some.iter().map(|it| Searched::cancelled(it.rules())));
            places.sort_by_key(|&at| kind(puzzles[at]));
            for group in places.chunk_by(|&a, &b| kind(puzzles[a]) == kind(puzzles[b])) {
                let alike: Vec<&Puzzle> = group.iter().map(|&at| puzzles[at]).collect();
                let found = Self { quantum: Duration::MAX, ..self }.results(&alike);
                group.iter().zip(found).for_each(|(&at, result)| results[at] = result);
            }
            if start.elapsed() >= self.quantum {
                break;
            }
        }
        results
    }

    // These three are not generic, so that the engine is compiled and optimised in this crate.

    #[inline(never)]
    fn find_grids(self, rules: PlainRules, grids: &[Grid]) -> Vec<Finding> {
        Searcher::of_rules(self.settings, rules).search(
            self.quantum,
            Roots::Grids(grids),
            self.goal,
        )
    }

    #[inline(never)]
    fn find_small(self, puzzles: &[&Puzzle]) -> Vec<Finding<SMALL>> {
        self.find(puzzles)
    }

    #[inline(never)]
    fn find_large(self, puzzles: &[&Puzzle]) -> Vec<Finding<LARGE>> {
        self.find(puzzles)
    }

    /// Searches one or more puzzles of one kind, which fit in nodes with room `N`.
    fn find<const N: usize>(self, puzzles: &[&Puzzle]) -> Vec<Finding<N>> {
        let differing: usize =
            if puzzles[0].geometry().has_own_parts() { puzzles.len() } else { 1 };
        let geometries: Vec<&Geometry> =
            puzzles[..differing].iter().map(|it| it.geometry()).collect();
        let searcher = Searcher::new(self.settings, &geometries);
        let searcher =
            if puzzles[0].marks().is_some() { searcher.for_pencil_marks() } else { searcher };
        searcher.search(self.quantum, Roots::Puzzles(puzzles), self.goal)
    }

    /// Appends what each finding means for its puzzle.
    ///
    /// All are first taken for unique, which is a straight copy. Choosing an outcome as it is copied
    /// stalls the processor, and costs an easy puzzle a twentieth of its time.
    #[inline(always)]
    fn interpret<D, T, const N: usize>(
        self,
        findings: &[Finding<N>],
        rules: Rules,
        solution: impl Fn(&Finding<N>) -> D,
        conflict: impl Fn(usize) -> Option<Conflict>,
        keep: impl Fn(Searched<D>) -> T,
        out: &mut Vec<T>,
    ) {
        let (Self { settings, goal, .. }, start) = (self, out.len());
        let mut are_unique: bool = true;
        out.extend(findings.iter().map(|it| {
            are_unique &= Count::new(goal, it) == Count::Exact(1);
            keep(Searched {
                outcome: Outcome::Unique(solution(it)),
                count: Count::Exact(1),
                rules,
                effort: it.effort,
            })
        }));
        for (index, it) in findings.iter().enumerate().take_while(|_| !are_unique) {
            let count = Count::new(goal, it);
            if count != Count::Exact(1) {
                let outcome = Outcome::new(settings, goal, it, solution(it), || conflict(index));
                out[start + index] = keep(Searched { outcome, count, rules, effort: it.effort });
            }
        }
    }
}

/// What puzzles must have in common to share the lanes: the size, the rules, and whether there are
/// pencil marks.
#[inline]
fn kind(puzzle: &Puzzle) -> (Size, Rules, bool) {
    (puzzle.size(), puzzle.rules(), puzzle.marks().is_some())
}
