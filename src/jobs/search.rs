//! Solving or counting.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use numplace::{Board, Outcome, Puzzle, Record, Rule, RuleChoice, Solver};
use numplace_core::engine::{Goal, Searched, Settings};

use super::verdict::Verdict;

/// What the solver found for one puzzle.
pub type Solved = Searched<Board>;

pub struct Search {
    solver: Solver,
    goal: Goal,
    /// If `--rules` was not given: whether a puzzle has failed that the diagonals alone spoil.
    met_classic_puzzle: Option<AtomicBool>,
}

impl Search {
    pub fn new(settings: Settings, goal: Goal) -> Self {
        Self { solver: Solver::with_settings(settings), goal, met_classic_puzzle: None }
    }

    /// Also looks for signs that the user meant classic rules.
    #[must_use]
    pub fn watching_for_classic(self) -> Self {
        Self { met_classic_puzzle: Some(AtomicBool::new(false)), ..self }
    }

    pub fn met_classic_puzzle(&self) -> bool {
        self.met_classic_puzzle.as_ref().is_some_and(|met| met.load(Relaxed))
    }

    /// The solver for further questions about a puzzle, which never changes the puzzle's rules.
    pub fn follow_up_solver(&self) -> Solver {
        let choice = RuleChoice::default();
        Solver::with_settings(Settings { choice, ..self.solver.settings().clone() })
    }

    /// Solves the first of `records`, and as many more as can start within `quantum`.
    pub(super) fn run(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let puzzles: Vec<&Puzzle> = records.iter().map(|record| record.as_puzzle()).collect();
        let solved: Vec<Solved> = self.solver.search_some(quantum, &puzzles, self.goal);
        if let Some(met) = self.met_classic_puzzle.as_ref().filter(|met| !met.load(Relaxed))
            && self.any_failure_is_classic(records, &solved)
        {
            met.store(true, Relaxed);
        }
        solved.into_iter().map(Verdict::from).collect()
    }

    fn any_failure_is_classic(&self, records: &[&Record], solved: &[Solved]) -> bool {
        let has_failed =
            |it: &Solved| matches!(it.outcome, Outcome::Unsolvable | Outcome::Conflict(_));
        let failed = records.iter().zip(solved).filter(|(_, it)| has_failed(it));
        let classic: Vec<Puzzle> = failed.filter_map(|(record, _)| as_classic(record)).collect();
        if classic.is_empty() {
            return false;
        }
        let Settings { backend, timeout, .. } = *self.solver.settings();
        let quickest = Solver::with_settings(Settings { backend, timeout, ..Settings::default() });
        let solved = quickest.search_some(Duration::MAX, &Vec::from_iter(&classic), Goal::Any);
        solved.iter().any(|it| it.outcome.solution().is_some())
    }
}

/// The puzzle without its diagonals, if it has them only by default.
pub fn as_classic(record: &Record) -> Option<Puzzle> {
    let puzzle: &Puzzle = record.as_puzzle();
    let is_assumed = record.own_rules().is_none() && puzzle.rules().contains(Rule::Diagonal);
    is_assumed.then(|| puzzle.with_rules(puzzle.rules().without(Rule::Diagonal)).ok())?
}
