//! The two things that a solver searches: bare grids under its own rules, and puzzles under theirs.

use std::time::{Duration, Instant};

use crate::engine::{
    Count, Finding, Goal, LARGE, Outcome, PuzzleOutcome, SMALL, Searched, Searcher, Settings,
};
use crate::geometry::{Geometry, Rule, RuleChoice, RuleSet, Rules, Size};
use crate::puzzle::{Conflict, Grid, Puzzle};

/// Puzzles of mixed rules are searched this many at a time, grouped by their rules. That is enough
/// to fill the lanes with each of several kinds, and few enough to share slow ones among threads.
const MIXED_AT_ONCE: usize = 512;

/// A [`Grid`], or a reference to a [`Puzzle`].
pub trait Subject: Copy + Sync {
    /// What a search finds out.
    type Outcome: Clone + Send;
    /// The rules under which that holds.
    type Rules: Copy + Send;

    /// Searches the first subject, and as many more as start within `quantum`.
    fn search(settings: &Settings, quantum: Duration, all: &[Self], goal: Goal)
    -> Vec<Found<Self>>;

    /// The same without the diagonals, for [`RuleChoice::Auto`].
    fn search_without_diagonals(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Found<Self>>;

    /// Whether a search under `rules` has the diagonals.
    fn has_diagonals(rules: Self::Rules) -> bool;

    /// Whether time ran out, or the search was cancelled.
    fn is_stopped(outcome: &Self::Outcome) -> bool;

    /// A search that never started.
    fn cancelled(self, settings: &Settings) -> Found<Self>;
}

/// All that one search says about a subject.
pub type Found<S> = Searched<<S as Subject>::Outcome, <S as Subject>::Rules>;

impl Subject for Grid {
    type Outcome = Outcome;
    type Rules = Rules;

    fn search(settings: &Settings, quantum: Duration, all: &[Self], goal: Goal) -> Vec<Searched> {
        search_grids(settings, first_rules(settings), quantum, all, goal)
    }

    fn search_without_diagonals(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Searched> {
        search_grids(settings, Rules::Classic, quantum, all, goal)
    }

    fn has_diagonals(rules: Rules) -> bool {
        rules == Rules::Diagonal
    }

    fn is_stopped(outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Timeout | Outcome::Cancelled)
    }

    fn cancelled(self, settings: &Settings) -> Searched {
        unstarted(Outcome::Cancelled, first_rules(settings))
    }
}

impl Subject for &Puzzle {
    type Outcome = PuzzleOutcome;
    type Rules = RuleSet;

    fn search(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Found<Self>> {
        search_puzzles(settings, quantum, all, goal)
    }

    fn search_without_diagonals(
        settings: &Settings,
        quantum: Duration,
        all: &[Self],
        goal: Goal,
    ) -> Vec<Found<Self>> {
        let loosened: Vec<Puzzle> = all.iter().map(|it| it.without_diagonals()).collect();
        search_puzzles(settings, quantum, &loosened.iter().collect::<Vec<&Puzzle>>(), goal)
    }

    fn has_diagonals(rules: RuleSet) -> bool {
        rules.contains(Rule::Diagonal)
    }

    fn is_stopped(outcome: &PuzzleOutcome) -> bool {
        matches!(outcome, PuzzleOutcome::Timeout | PuzzleOutcome::Cancelled)
    }

    fn cancelled(self, _: &Settings) -> Found<Self> {
        unstarted(PuzzleOutcome::Cancelled, self.rules())
    }
}

/// The rules under which a grid is searched first.
pub(super) fn first_rules(settings: &Settings) -> Rules {
    match settings.choice {
        RuleChoice::Fixed(rules) => rules,
        RuleChoice::Auto => Rules::Diagonal,
    }
}

fn unstarted<O, R>(outcome: O, rules: R) -> Searched<O, R> {
    Searched { outcome, count: Count::AtLeast(0), rules, effort: Default::default() }
}

fn search_grids(
    settings: &Settings,
    rules: Rules,
    quantum: Duration,
    grids: &[Grid],
    goal: Goal,
) -> Vec<Searched> {
    let findings: Vec<Finding> = Searcher::of_rules(settings, rules).search(quantum, grids, goal);
    let as_unique = |finding: &Finding| Outcome::Unique(finding.solution.grid());
    interpret(&findings, goal, rules, as_unique, |index, finding| {
        let find_conflict = || Conflict::find(&grids[index], rules);
        Outcome::new(settings, goal, finding, finding.solution.grid(), find_conflict)
    })
}

/// What each finding means for its puzzle.
///
/// All are first taken for unique, which is a straight copy. Choosing an outcome as it is copied
/// stalls the processor, and costs an easy puzzle a twentieth of its time.
#[inline(always)]
fn interpret<O, R: Copy, const N: usize>(
    findings: &[Finding<N>],
    goal: Goal,
    rules: R,
    as_unique: impl Fn(&Finding<N>) -> O,
    outcome: impl Fn(usize, &Finding<N>) -> O,
) -> Vec<Searched<O, R>> {
    let searched = |finding: &Finding<N>| Searched {
        outcome: as_unique(finding),
        count: Count::new(goal, finding),
        rules,
        effort: finding.effort,
    };
    let mut all: Vec<Searched<O, R>> = findings.iter().map(searched).collect();
    for (index, (searched, finding)) in all.iter_mut().zip(findings).enumerate() {
        if searched.count != Count::Exact(1) {
            searched.outcome = outcome(index, finding);
        }
    }
    all
}

type FoundPuzzle = Searched<PuzzleOutcome, RuleSet>;

/// Whether two puzzles can share the lanes.
fn are_alike(a: &Puzzle, b: &Puzzle) -> bool {
    kind(a) == kind(b)
}

/// The size, the rules, and whether there are pencil marks.
#[inline]
fn kind(puzzle: &Puzzle) -> (Size, RuleSet, bool) {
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
    let mut results: Vec<FoundPuzzle> = puzzles.iter().map(|it| it.cancelled(settings)).collect();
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
    let as_unique = |finding: &Finding<N>| PuzzleOutcome::Unique(board(finding));
    interpret(&findings, goal, first.rules(), as_unique, |index, finding| {
        PuzzleOutcome::new(settings, goal, finding, board(finding), || puzzles[index].clash())
    })
}
