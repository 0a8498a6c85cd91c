//! Solving or counting.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use numplace::{Grid, Outcome, Rules, Solver};
use numplace_core::engine::{Goal, Searched, Settings};

use super::verdict::Verdict;

pub struct Search {
    solver: Solver,
    goal: Goal,
    /// If the rules were only assumed: whether a puzzle that failed has a classic solution.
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

    /// The same solver, held to `rules`.
    pub fn solver_for(&self, rules: Rules) -> Solver {
        Solver::with_settings(Settings { choice: rules.into(), ..self.solver.settings().clone() })
    }

    pub(super) fn run(&self, puzzles: &[Grid], quantum: Duration) -> Vec<Verdict> {
        let searched: Vec<Searched> = self.solver.search_some(quantum, puzzles, self.goal);
        if let Some(met) = self.met_classic_puzzle.as_ref().filter(|met| !met.load(Relaxed)) {
            let has_failed =
                |it: &Searched| matches!(it.outcome, Outcome::Unsolvable | Outcome::Conflict(_));
            let pairs = puzzles.iter().zip(&searched);
            let failed: Vec<Grid> =
                pairs.filter(|(_, it)| has_failed(it)).map(|(puzzle, _)| *puzzle).collect();
            if !failed.is_empty() && self.any_is_classic(&failed) {
                met.store(true, Relaxed);
            }
        }
        searched.into_iter().map(Verdict::from).collect()
    }

    fn any_is_classic(&self, puzzles: &[Grid]) -> bool {
        let (choice, backend) = (Rules::Classic.into(), self.solver.settings().backend);
        let quickest = Solver::with_settings(Settings { choice, backend, ..Settings::default() });
        let searched = quickest.search_some(Duration::MAX, puzzles, Goal::Any);
        searched.iter().any(|it| it.outcome.solution().is_some())
    }
}
