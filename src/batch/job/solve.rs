//! Solving or counting, and the choice of rules.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::batch::{Job, Status, Verdict};
use crate::engine::{Algorithm, Count, Engine, Finding, Goal, Outcome, Timing};
use crate::puzzle::{Grid, Rules};
use crate::reader::Record;

/// How the rules are chosen for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleChoice {
    /// The engine's, and nothing else is tried.
    Stated,
    /// The engine's, noting whether a puzzle that fails would have a classic solution.
    Assumed,
    /// The engine's, and then classic if the puzzle has no solution.
    Auto,
}

pub struct Solve {
    engine: Engine,
    goal: Goal,
    choice: RuleChoice,
    met_classic_puzzle: AtomicBool,
}

impl Solve {
    pub fn new(engine: Engine, goal: Goal, choice: RuleChoice) -> Self {
        Self { engine, goal, choice, met_classic_puzzle: AtomicBool::new(false) }
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Under [`RuleChoice::Assumed`], whether a puzzle that failed has a classic solution.
    pub fn met_classic_puzzle(&self) -> bool {
        self.met_classic_puzzle.load(Relaxed)
    }

    fn verdicts(&self, engine: &Engine, quantum: Duration, puzzles: &[Grid]) -> Vec<Verdict> {
        let findings: Vec<Finding> = engine.search_for(quantum, puzzles, self.goal);
        let verdict = |(puzzle, finding): (&Grid, &Finding)| {
            let outcome = Outcome::new(puzzle, engine.rules, self.goal, finding);
            Verdict::new(outcome, engine.rules, Count::new(self.goal, finding), finding.effort)
        };
        puzzles.iter().zip(&findings).map(verdict).collect()
    }
}

impl Job for Solve {
    type Verdict = Verdict;

    fn judge(&self, quantum: Duration, records: &[&Record]) -> Vec<Verdict> {
        let puzzles: Vec<Grid> = records.iter().map(|record| record.puzzle).collect();
        let mut verdicts: Vec<Verdict> = self.verdicts(&self.engine, quantum, &puzzles);
        if self.choice == RuleChoice::Stated || self.met_classic_puzzle() {
            return verdicts;
        }
        let has_failed =
            |at: &usize| matches!(verdicts[*at].status, Status::Unsolvable | Status::Conflict);
        let failed: Vec<usize> = (0..verdicts.len()).filter(has_failed).collect();
        let retried: Vec<Grid> = failed.iter().map(|&at| puzzles[at]).collect();
        let classic = Engine { rules: Rules::Classic, ..self.engine };
        if retried.is_empty() {
            return verdicts;
        }
        if self.choice == RuleChoice::Assumed {
            let quickest =
                Engine { algorithm: Algorithm::Simd, preferred_timing: Timing::Shared, ..classic };
            let solves: bool =
                quickest.search(&retried, Goal::Any).iter().any(|it| it.solutions > 0);
            self.met_classic_puzzle.fetch_or(solves, Relaxed);
            return verdicts;
        }

        // Failing takes no time, so the second try may be where the quantum runs out.
        let second_tries: Vec<Verdict> = self.verdicts(&classic, quantum, &retried);
        verdicts.truncate(failed.get(second_tries.len()).copied().unwrap_or(usize::MAX));
        for (at, mut verdict) in failed.into_iter().zip(second_tries) {
            verdict.effort += verdicts[at].effort;
            verdicts[at] = verdict;
        }
        verdicts
    }
}
