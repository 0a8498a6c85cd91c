//! Finding digits for a pattern of clues.
//!
//! The clues start as those of a random grid. Each step tries some *neighbours*, which differ in a
//! clue or two, and moves towards the one in which the lanes' deductions leave the fewest
//! candidates. Once every cell has one, the deductions have proved the solution unique.
//!
//! Such a puzzle is easy or medium. For a harder one, the solver tests the other neighbours too.
//! Puzzles come in clusters, so the walk lingers at each one that is no further from the grade than
//! the last.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::time::Duration;

use super::any::{Drafter, Filled};
use super::generated::{GenerateError, Generated, Made, PatternFault};
use super::graded::{Grade, rating_work};
use super::pattern::Pattern;
use super::search::{BoundedSearch, one_of};
use crate::cancel::Cancel;
use crate::canonical::Random;
use crate::engine::{Goal, candidates_left};
use crate::geometry::{Constraints, Geometry, Rule, Rules, Size};
use crate::puzzle::{Board, DigitSet, Puzzle};
use crate::rating::{Difficulty, Level, Rater, Rating};
use crate::solver::{Outcome, Solver};

/// The neighbours of a step. It does not follow the number of lanes, or the puzzles would too.
const NEIGHBOURS: usize = 16;

/// A walk starts again from a new grid after this many steps without progress.
const PATIENCE: usize = 400;

/// The steps for which a walk stays at a puzzle that misses the grade.
const LINGERING: usize = 50;

/// A step that leaves more candidates is refused, for each of them, with one chance in this many.
const TEMPERATURE: usize = 20;

/// The work of testing a board with the solver, of a step of filling a grid, and of a unit of
/// [`rating_work`], all in boards tried.
const SOLVING_WORK: u64 = 8;
const FILLING_WORK: u64 = 6;
const RATING_WORK: u64 = 3;

/// Counting to two tells whether a solution is unique, with no search for the smallest.
const UNIQUENESS: Goal = Goal::Count(NonZeroU64::new(2).unwrap());

/// No classic 9×9 puzzle has fewer clues, as McGuire, Tugemann and Civario proved.
const FEWEST_CLASSIC_CLUES: usize = 17;

/// The reason why `pattern` allows no puzzle, if there is one that needs no search.
fn fault(pattern: &Pattern, rules: Rules) -> Option<PatternFault> {
    let (size, side): (Size, usize) = (pattern.size(), pattern.size().side());
    // Two digits that no clue has could be swapped.
    let is_classic: bool = (size, rules) == (Size::NINE, Rules::Classic);
    let fewest: usize = if is_classic { FEWEST_CLASSIC_CLUES } else { side - 1 };
    if pattern.clues() < fewest {
        return Some(PatternFault::TooFewClues(pattern.clues(), fewest));
    }
    if rules.contains(Rule::Jigsaw) {
        return None;
    }
    let constraints: &Constraints = Constraints::of(size, rules);
    let swappable_lines = |stride: usize| {
        let line_of = move |place: usize| place / stride % side;
        let is_empty = move |&line: &usize| pattern.places.iter().all(|&it| line_of(it) != line);
        let empty: Vec<usize> = (0..side).filter(is_empty).collect();
        let mut pairs = empty.iter().flat_map(|&b| empty.iter().map(move |&a| (a, b)));
        let (a, b) = pairs.find(|&(a, b)| {
            let swapped = |place: usize| match line_of(place) {
                line if line == a => place + (b - a) * stride,
                line if line == b => place - (b - a) * stride,
                _ => place,
            };
            let keeps_peers = |one: usize| {
                (0..one).all(|other| {
                    constraints.are_peers(one, other)
                        == constraints.are_peers(swapped(one), swapped(other))
                })
            };
            a < b && (0..size.cells()).all(keeps_peers)
        })?;
        Some((a + 1, b + 1))
    };
    let rows = swappable_lines(side).map(|(a, b)| PatternFault::EmptyRows(a, b));
    rows.or_else(|| swappable_lines(1).map(|(a, b)| PatternFault::EmptyColumns(a, b)))
}

/// The search for one puzzle on a pattern.
pub(super) struct Setter<'a> {
    pattern: &'a Pattern,
    grade: Option<&'a Grade>,
    solver: &'a Solver,
    cancel: Cancel,
    random: Random,
    work: u64,
}

/// Where a walk is.
struct Walk {
    givens: Board,
    /// The candidates that deductions leave in `givens`, and the fewest so far.
    left: u16,
    fewest: u16,
    /// The steps since the last progress.
    stalled: usize,
    /// How many more steps the walk lingers at a puzzle, and how far that is from the grade.
    lingering: usize,
    distance: usize,
    /// The puzzles that have been rated.
    seen: HashSet<Board>,
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        pattern: &'a Pattern,
        grade: Option<&'a Grade>,
        solver: &'a Solver,
        random: Random,
    ) -> Self {
        let cancel: Cancel = solver.settings().cancel.clone().unwrap_or_default();
        Self { pattern, grade, solver, cancel, random, work: 0 }
    }

    /// Walks from one grid after another, until a walk ends in a puzzle.
    pub(super) fn set(mut self, drafter: &Drafter, rules: Rules) -> Made {
        if let Some(fault) = fault(self.pattern, rules) {
            return Err(fault.into());
        }
        loop {
            let mut search = BoundedSearch::new(&mut self.random, &self.cancel);
            let filled: Filled = drafter.fill(&mut search)?;
            let steps: u64 = search.steps;
            self.spend(FILLING_WORK * steps)?;
            if let Some(made) = self.walk(&filled)? {
                return Ok(made);
            }
        }
    }

    fn walk(&mut self, filled: &Filled) -> Result<Option<Generated>, GenerateError> {
        let geometry: &Geometry = filled.puzzle.geometry();
        let mut givens = Board::empty(geometry.size());
        for &place in &self.pattern.places {
            givens.digits_mut()[place] = filled.puzzle.givens().digits()[place];
        }
        let rivals = Rivals::new(self.pattern, geometry, &givens);
        let (solved, uses_solver) = (geometry.size().cells() as u16, self.uses_solver());
        let mut boards: Vec<Board> = vec![givens.clone()];
        let mut walk = Walk {
            givens,
            left: u16::MAX,
            fewest: u16::MAX,
            stalled: 0,
            lingering: 0,
            distance: usize::MAX,
            seen: HashSet::new(),
        };
        while walk.stalled < PATIENCE {
            self.spend(NEIGHBOURS as u64)?;
            let scores = candidates_left(self.solver.settings().backend, geometry, &boards);
            let alive = scores.iter().zip(&boards).filter_map(|(&left, it)| Some((left?, it)));
            let hopeful = alive.clone().filter(|&(left, _)| uses_solver || left == solved);
            if let Some(made) = self.try_puzzles(filled, hopeful.collect(), &mut walk)? {
                return Ok(Some(made));
            }
            let best = alive.filter(|&(left, _)| left > solved).min_by_key(|&(left, _)| left);
            walk.step(best, &mut self.random);
            boards.clear();
            boards
                .extend((0..NEIGHBOURS).map(|_| rivals.neighbour(&walk.givens, &mut self.random)));
        }
        Ok(None)
    }

    /// Whether boards that deductions do not solve are tested too. With no grade, that is a last
    /// resort for patterns that have only hard puzzles. Above 9×9, one test could take seconds.
    fn uses_solver(&self) -> bool {
        match self.grade {
            Some(grade) => grade.ratings.end().level() > Level::Easy,
            None => self.work > PatternFault::BUDGET / 4 && self.pattern.size() <= Size::NINE,
        }
    }

    /// The first of `boards` that has one solution and the grade. The walk lingers at any other
    /// with one solution, unless that takes it further from the grade.
    fn try_puzzles(
        &mut self,
        filled: &Filled,
        mut boards: Vec<(u16, &Board)>,
        walk: &mut Walk,
    ) -> Result<Option<Generated>, GenerateError> {
        boards.retain(|(_, board)| !walk.seen.contains(board));
        if boards.is_empty() {
            return Ok(None);
        }
        self.spend(SOLVING_WORK * boards.len() as u64)?;
        let as_puzzle =
            |it: &(u16, &Board)| Puzzle::new(filled.puzzle.geometry().clone(), it.1.clone());
        let puzzles: Vec<Puzzle> = boards.iter().map(as_puzzle).collect::<Result<_, _>>()?;
        let found = self.solver.search_some(Duration::MAX, &puzzles, UNIQUENESS);
        for ((puzzle, searched), (left, board)) in puzzles.into_iter().zip(found).zip(boards) {
            let Outcome::Unique(solution) = searched.outcome else { continue };
            let (distance, difficulty) = self.distance(filled, &puzzle, &solution)?;
            if distance == 0 {
                return Ok(Some(Generated { puzzle, solution, difficulty }));
            }
            walk.seen.insert(board.clone());
            if distance <= walk.distance {
                (walk.givens, walk.left, walk.distance) = (board.clone(), left, distance);
                (walk.lingering, walk.stalled) = (LINGERING, 0);
            }
        }
        Ok(None)
    }

    /// How far a puzzle is from the grade, and its difficulty if it was rated.
    fn distance(
        &mut self,
        filled: &Filled,
        puzzle: &Puzzle,
        solution: &Board,
    ) -> Result<(usize, Option<Difficulty>), GenerateError> {
        let Some(grade) = self.grade else { return Ok((0, None)) };
        let rater: Rater = Rater::default().cancel_on(&self.cancel);
        let Ok(rateable) = rater.solved(puzzle, solution) else {
            self.spend(RATING_WORK * rating_work(Rating::MIN))?;
            return Ok((filled.links.blanks_after_hidden_singles(puzzle.givens()), None));
        };
        let (bottom, top): (Rating, Rating) = (*grade.ratings.start(), *grade.ratings.end());
        let difficulty: Option<Difficulty> = rateable.rate_within(&(Rating::MIN..=top));
        let rating: Rating = difficulty.map_or(top, |difficulty| difficulty.rating);
        self.spend(RATING_WORK * rating_work(rating))?;
        if difficulty.is_some_and(|difficulty| grade.admits(difficulty)) {
            return Ok((0, difficulty));
        }
        Ok((1 + usize::from(bottom.tenths().saturating_sub(rating.tenths())), difficulty))
    }

    /// Counts the work of trying so many boards, of which larger ones count for more.
    fn spend(&mut self, boards: u64) -> Result<(), GenerateError> {
        self.work += boards * self.pattern.size().cells().div_ceil(Size::NINE.cells()) as u64;
        if self.cancel.is_cancelled() {
            return Err(GenerateError::Cancelled);
        }
        if self.work > PatternFault::BUDGET {
            return Err(PatternFault::NotFound { is_graded: self.grade.is_some() }.into());
        }
        Ok(())
    }
}

impl Walk {
    /// Moves to the `best` neighbour, unless the walk lingers, or by chance if that one is worse.
    fn step(&mut self, best: Option<(u16, &Board)>, random: &mut Random) {
        self.stalled += 1;
        if self.lingering > 0 {
            self.lingering -= 1;
            return;
        }
        self.distance = usize::MAX;
        let Some((left, board)) = best else { return };
        if (self.left..left).all(|_| random.below(TEMPERATURE) != 0) {
            (self.left, self.givens) = (left, board.clone());
        }
        if left < self.fewest {
            (self.fewest, self.stalled) = (left, 0);
        }
    }
}

/// For each clue, its place and those of the clues that must differ from it.
struct Rivals(Vec<(usize, Vec<usize>)>);

impl Rivals {
    fn new(pattern: &Pattern, geometry: &Geometry, givens: &Board) -> Self {
        let is_clue = |&place: &usize| givens.digits()[place] != 0;
        let of_clue = |&place: &usize| (place, geometry.peers_of(place).filter(is_clue).collect());
        Self(pattern.places.iter().map(of_clue).collect())
    }

    /// `givens` with one clue changed, or as often two, to digits that clash with no other if
    /// there are any. Both are blanked first, so that they can trade digits.
    fn neighbour(&self, givens: &Board, random: &mut Random) -> Board {
        let chosen = [random.choose(&self.0), random.choose(&self.0)];
        let count: usize = if chosen[0].0 == chosen[1].0 { 1 } else { 1 + random.below(2) };
        let mut board: Board = givens.clone();
        let digits: &mut [u8] = board.digits_mut();
        chosen[..count].iter().for_each(|(place, _)| digits[*place] = 0);
        for (place, rivals) in &chosen[..count] {
            let old: u8 = givens.digits()[*place];
            let taken: DigitSet = rivals.iter().map(|&rival| digits[rival]).chain([old]).collect();
            digits[*place] = match DigitSet::all(givens.size()).bits() & !taken.bits() {
                0 => old,
                free => one_of(free, random).trailing_zeros() as u8 + 1,
            };
        }
        board
    }
}
