//! The two things that a solver searches: bare grids under its own rules, and puzzles under theirs.

use std::borrow::Cow;
use std::fmt::Debug;
use std::time::{Duration, Instant};

use super::mending::SpareClues;
use crate::engine::{Count, Finding, Goal, LARGE, Outcome, SMALL, Searched, Searcher, Settings};
use crate::geometry::{Cell, Geometry, RuleChoice, Rules, Size};
use crate::puzzle::{Board, Grid, Puzzle};

/// Puzzles of mixed rules are searched this many at a time, grouped by their rules. That is enough
/// to fill the lanes with each of several kinds, and few enough to share slow ones among threads.
const MIXED_AT_ONCE: usize = 512;

/// What a [`Solver`](super::Solver) or a [`Rater`](crate::Rater) works on.
///
/// - A [`Grid`] has no rules of its own, and gets those of the solver.
/// - A [`Puzzle`], or anything that is `AsRef<Puzzle>`, keeps its own. A batch may mix sizes and
///   rules.
pub trait Solvable: Subject<<Self as Solvable>::Digits, <Self as Solvable>::Spare> {
    /// A solution or an answer: a [`Grid`] for a grid, and a [`Board`] for a puzzle.
    type Digits: Digits;
    /// What [`Minimality::Spare`](super::Minimality::Spare) holds: the first spare [`Cell`] of a
    /// grid, and all the [`SpareClues`] of a puzzle.
    type Spare: Clone + Send;
}

/// The private side of [`Solvable`].
pub trait Subject<D, S>: Sized + Sync {
    /// The subject as a puzzle, under `rules` if it has none of its own.
    fn to_puzzle(&self, rules: Rules) -> Cow<'_, Puzzle>;

    /// Its own rules, or else `rules`.
    fn rules_or(&self, rules: Rules) -> Rules;

    /// Searches the first subject, and as many more as start within `quantum`.
    fn search(settings: &Settings, quantum: Duration, all: &[Self], goal: Goal)
    -> Vec<Searched<D>>;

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

    fn search(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Searched<Self>> {
        search_grids(settings, first_rules(settings), quantum, all, goal)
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

    fn search(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Searched<Board>> {
        search_puzzles(settings, quantum, &Vec::from_iter(all.iter().map(P::as_ref)), goal)
    }

    fn spare(clues: SpareClues) -> SpareClues {
        clues
    }
}

/// The rules under which a grid is searched first.
pub(super) fn first_rules(settings: &Settings) -> Rules {
    match settings.choice {
        RuleChoice::Fixed(rules) => rules,
        RuleChoice::Auto => Rules::Diagonal,
    }
}

/// A search that never started.
pub(super) fn unstarted<D>(rules: Rules) -> Searched<D> {
    Searched {
        outcome: Outcome::Cancelled,
        count: Count::AtLeast(0),
        rules,
        effort: Default::default(),
    }
}

fn search_grids(
    settings: &Settings,
    rules: Rules,
    quantum: Duration,
    grids: &[Grid],
    goal: Goal,
) -> Vec<Searched<Grid>> {
    let Some(plain) = rules.as_plain() else {
        let puzzles: Vec<Puzzle> = grids.iter().map(|&it| Puzzle::from_grid(it, rules)).collect();
        let found = Puzzle::search(settings, quantum, &puzzles, goal);
        return found.into_iter().map(Searched::on).collect();
    };
    let findings: Vec<Finding> = Searcher::of_rules(settings, plain).search(quantum, grids, goal);
    let as_unique = |finding: &Finding| Outcome::Unique(finding.solution.grid());
    interpret(&findings, goal, rules, as_unique, |index, finding| {
        let find_conflict = || grids[index].conflict(rules);
        Outcome::new(settings, goal, finding, finding.solution.grid(), find_conflict)
    })
}

/// What each finding means for its puzzle.
///
/// All are first taken for unique, which is a straight copy. Choosing an outcome as it is copied
/// stalls the processor, and costs an easy puzzle a twentieth of its time.
#[inline(always)]
fn interpret<D, const N: usize>(
    findings: &[Finding<N>],
    goal: Goal,
    rules: Rules,
    as_unique: impl Fn(&Finding<N>) -> Outcome<D>,
    outcome: impl Fn(usize, &Finding<N>) -> Outcome<D>,
) -> Vec<Searched<D>> {
    let searched = |finding: &Finding<N>| Searched {
        outcome: as_unique(finding),
        count: Count::new(goal, finding),
        rules,
        effort: finding.effort,
    };
    let mut all: Vec<Searched<D>> = findings.iter().map(searched).collect();
    for (index, (searched, finding)) in all.iter_mut().zip(findings).enumerate() {
        if searched.count != Count::Exact(1) {
            searched.outcome = outcome(index, finding);
        }
    }
    all
}

impl Searched<Board> {
    /// The same result, with the digits of another subject.
    pub(super) fn on<D: Digits>(self) -> Searched<D> {
        let Self { outcome, count, rules, effort } = self;
        Searched { outcome: outcome.map(D::from_board), count, rules, effort }
    }
}

type FoundPuzzle = Searched<Board>;

/// Whether two puzzles can share the lanes.
fn are_alike(a: &Puzzle, b: &Puzzle) -> bool {
    kind(a) == kind(b)
}

/// The size, the rules, and whether there are pencil marks.
#[inline]
fn kind(puzzle: &Puzzle) -> (Size, Rules, bool) {
    (puzzle.size(), puzzle.rules(), puzzle.marks().is_some())
}

fn search_puzzles(
    settings: &Settings,
    quantum: Duration,
    puzzles: &[&Puzzle],
    goal: Goal,
) -> Vec<FoundPuzzle> {
    if puzzles.iter().all(|puzzle| are_alike(puzzle, puzzles[0])) {
        return search_alike(settings, quantum, puzzles, goal);
    }
    let (start, mut results) = (Instant::now(), Vec::new());
    for some in puzzles.chunks(MIXED_AT_ONCE) {
        results.extend(search_mixed(settings, some, goal));
        if start.elapsed() >= quantum {
            break;
        }
    }
    results
}

/// Searches every puzzle, each together with those that are like it.
fn search_mixed(settings: &Settings, puzzles: &[&Puzzle], goal: Goal) -> Vec<FoundPuzzle> {
    let mut results: Vec<FoundPuzzle> = puzzles.iter().map(|it| unstarted(it.rules())).collect();
    let mut places: Vec<usize> = (0..puzzles.len()).collect();
    places.sort_by_key(|&at| kind(puzzles[at]));
    for group in places.chunk_by(|&a, &b| are_alike(puzzles[a], puzzles[b])) {
        let alike: Vec<&Puzzle> = group.iter().map(|&at| puzzles[at]).collect();
        for (&at, result) in group.iter().zip(search_alike(settings, Duration::MAX, &alike, goal)) {
            results[at] = result;
        }
    }
    results
}

fn search_alike(
    settings: &Settings,
    quantum: Duration,
    puzzles: &[&Puzzle],
    goal: Goal,
) -> Vec<FoundPuzzle> {
    match puzzles.first().map(|puzzle| puzzle.size().cells()) {
        None => Vec::new(),
        Some(..=SMALL) => search_in_room::<SMALL>(settings, quantum, puzzles, goal),
        Some(_) => search_in_room::<LARGE>(settings, quantum, puzzles, goal),
    }
}

/// Searches one or more puzzles that are alike, and fit in nodes with room `N`.
fn search_in_room<const N: usize>(
    settings: &Settings,
    quantum: Duration,
    puzzles: &[&Puzzle],
    goal: Goal,
) -> Vec<FoundPuzzle> {
    let first: &Geometry = puzzles[0].geometry();
    let differing: usize = if first.regions().is_some() { puzzles.len() } else { 1 };
    let geometries: Vec<&Geometry> = puzzles[..differing].iter().map(|it| it.geometry()).collect();
    let searcher = Searcher::new(settings, &geometries);
    let searcher =
        if puzzles[0].marks().is_some() { searcher.for_pencil_marks() } else { searcher };
    let findings: Vec<Finding<N>> = searcher.search_puzzles(quantum, puzzles, goal);
    let board = |finding: &Finding<N>| finding.solution.board(first.size());
    let as_unique = |finding: &Finding<N>| Outcome::Unique(board(finding));
    interpret(&findings, goal, first.rules(), as_unique, |index, finding| {
        Outcome::new(settings, goal, finding, board(finding), || puzzles[index].conflict())
    })
}
