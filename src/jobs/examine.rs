//! The job of every command that reads puzzles: it finds out as much as is asked for, and no more.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numplace::{
    Count, Difficulty, Effort, Opening, Outcome, Puzzle, Rater, Rating, Record, Rule, RuleChoice,
    Solver,
};
use numplace_core::engine::{Goal, Searched, Settings, Stopwatch};

use super::check::Check;
use super::remark::Remark;
use super::status::Status;
use super::verdict::{CanonicalNeed, Verdict};
use crate::pipeline::Job;
use crate::sources::RecordBatch;

/// If the further work on a puzzle costs far more than solving it, puzzles are solved this many at
/// a time: enough to fill the vector lanes, and few enough to check the clock often.
const COSTLY_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Examine {
    /// How to solve the puzzles. If they are not solved, they are not checked or rated either.
    pub search: Option<Search>,
    pub check: Option<Check>,
    pub rate: Option<Rate>,
    pub canonical: CanonicalNeed,
    /// Whether the puzzles are compared, transformed or selected by their rules, as they are for a
    /// canonical form too. One that suits only classic rules, where diagonal ones were merely
    /// assumed, is then `unsupported`. This needs a search.
    pub guards_rules: bool,
}

impl Examine {
    /// Examines the first of `records`, and as many more as can start within `quantum`.
    pub fn examine(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let is_costly = self.rate.is_some()
            || self.finds_canonical()
            || self.check.is_some_and(|check| check.is_costly());
        if !is_costly {
            return self.search_and_check(records, quantum);
        }
        let (start, mut verdicts) = (Instant::now(), Vec::new());
        let is_late = || start.elapsed() >= quantum;
        while verdicts.is_empty() || !is_late() {
            let rest: &[&Record] = &records[verdicts.len()..];
            if rest.is_empty() {
                break;
            }
            let some = self.search_and_check(&rest[..rest.len().min(COSTLY_AT_ONCE)], quantum);
            for (record, mut verdict) in rest.iter().zip(some) {
                // Time is up. Idle threads take the rest, although they must solve those puzzles again.
                if self.rate.is_some() && !verdicts.is_empty() && is_late() {
                    break;
                }
                self.add_to(&verdict.puzzle(record).clone(), &mut verdict);
                verdicts.push(verdict);
            }
        }
        verdicts
    }

    /// Adds the rating and the canonical form, if they are wanted.
    pub fn add_to(&self, puzzle: &Puzzle, verdict: &mut Verdict) {
        if let Some(rate) = &self.rate {
            rate.run(puzzle, verdict);
        }
        if self.finds_canonical() && !verdict.is_unsupported() {
            verdict.add_canonical(puzzle, self.canonical);
        }
    }

    fn search_and_check(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let Some(search) = self.search.as_ref().filter(|_| !records.is_empty()) else {
            return vec![Verdict::new(None, Count::AtLeast(0), Effort::default()); records.len()];
        };
        let mut verdicts: Vec<Verdict> = search.run(records, quantum);
        if let Some(check) = &self.check {
            check.run(&search.follow_up_solver(), records, &mut verdicts);
        }
        search.doubt_rules(records, &mut verdicts, self.guards_rules || self.finds_canonical());
        verdicts
    }

    pub fn finds_canonical(&self) -> bool {
        self.canonical != CanonicalNeed::Nothing
    }
}

impl Job<RecordBatch> for Examine {
    type Result = Verdict;

    fn run(
        &self,
        batch: &RecordBatch,
        span: Range<usize>,
        time: Duration,
    ) -> (usize, Vec<Verdict>) {
        let mut records: Vec<&Record> = Vec::with_capacity(span.len());
        records.extend(batch.entries[span.clone()].iter().flatten());
        let verdicts = self.examine(&records, time);
        let is_whole = verdicts.len() == records.len();
        (if is_whole { span.len() } else { entries_done(batch, span, verdicts.len()) }, verdicts)
    }
}

/// How many of the entries in `span` are done, once the first `records` among them are.
fn entries_done(batch: &RecordBatch, span: Range<usize>, records: usize) -> usize {
    let entries = &batch.entries[span];
    let mut places = entries.iter().enumerate().filter(|(_, entry)| entry.is_ok());
    places.nth(records).map_or(entries.len(), |(place, _)| place)
}

/// Solving or counting.
pub struct Search {
    solver: Solver,
    goal: Goal,
    /// Whether `--rules` was not given.
    assumes_rules: bool,
    /// Whether a puzzle has been found that suits only classic rules. A hint needs just one.
    met_classic: AtomicBool,
}

impl Search {
    pub fn new(settings: Settings, goal: Goal, assumes_rules: bool) -> Self {
        Self {
            solver: Solver::with_settings(settings),
            goal,
            assumes_rules,
            met_classic: false.into(),
        }
    }

    /// The solver for further questions about a puzzle, which never changes the puzzle's rules.
    pub fn follow_up_solver(&self) -> Solver {
        let choice = RuleChoice::default();
        Solver::with_settings(Settings { choice, ..self.solver.settings().clone() })
    }

    /// Solves the first of `records`, and as many more as can start within `quantum`.
    fn run(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let puzzles: Vec<&Puzzle> = records.iter().map(|record| record.as_puzzle()).collect();
        let solved = self.solver.search_some(quantum, &puzzles, self.goal).into_iter().zip(puzzles);
        let verdicts = solved.map(|(Searched { outcome, count, rules, effort }, puzzle)| {
            let mut verdict = Verdict::new(Some(outcome), count, effort);
            if rules != puzzle.rules() {
                puzzle.with_rules(rules).into_iter().for_each(|settled| verdict.settle(settled));
            }
            verdict
        });
        verdicts.collect()
    }

    /// Looks for puzzles that fail only because diagonal rules were assumed: for every one if they
    /// are to be refused, and otherwise for one.
    fn doubt_rules(&self, records: &[&Record], verdicts: &mut [Verdict], refuses: bool) {
        let is_wanted = || refuses || !self.met_classic.load(Relaxed);
        if !self.assumes_rules || !is_wanted() {
            return;
        }
        for (record, verdict) in records.iter().zip(verdicts) {
            if matches!(verdict.outcome, Some(Outcome::Unsolvable | Outcome::Conflict(_)))
                && record.own_rules().is_none()
                && is_wanted()
                && self.suits_classic(record.as_puzzle())
            {
                self.met_classic.store(true, Relaxed);
                verdict.suits_only_classic = true;
                if refuses {
                    verdict.remark(Remark::AssumedRules);
                }
            }
        }
    }

    fn suits_classic(&self, puzzle: &Puzzle) -> bool {
        let solver = Solver::default().timeout(self.solver.settings().timeout);
        let classic = puzzle.with_rules(puzzle.rules().without(Rule::Diagonal));
        classic.is_ok_and(|it| solver.solve_any(&it).solution().is_some())
    }
}

/// Rating the puzzles that have one solution.
#[derive(Clone, Debug)]
pub struct Rate {
    pub timeout: Duration,
    /// A puzzle that proves to be outside this range is left unrated, which saves time.
    pub range: RangeInclusive<Rating>,
    /// Whether the time of rating counts as the puzzle's, beside that of solving.
    pub is_timed: bool,
    /// Whether to rate the opening too: the first step, and the steps up to the first placement.
    pub finds_opening: bool,
}

impl Rate {
    /// Rates every puzzle, for a column.
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, range: Rating::MIN..=Rating::MAX, is_timed: false, finds_opening: false }
    }

    /// Adds what `verdict` lacks. Only a 9×9 puzzle with one solution gets a rating.
    fn run(&self, puzzle: &Puzzle, verdict: &mut Verdict) {
        let mut stopwatch = Stopwatch::start();
        let rater = Rater::default().timeout(self.timeout);
        let difficulty: Option<Difficulty> = match &verdict.outcome {
            _ if verdict.difficulty().is_some() => verdict.difficulty(),
            Some(Outcome::Unique(solution)) if self.range == (Rating::MIN..=Rating::MAX) => {
                rater.rate_solved_puzzle(puzzle, solution)
            }
            Some(Outcome::Unique(solution)) => {
                rater.rate_puzzle_within(puzzle, solution, &self.range)
            }
            Some(Outcome::Solved(_)) => rater.rate(puzzle).ok(),
            _ => return,
        };
        let opening: Option<Opening> = (verdict.solution())
            .filter(|_| self.finds_opening && difficulty.is_some())
            .and_then(|solution| rater.rate_solved_opening(puzzle, solution));
        if self.is_timed {
            verdict.effort.add_time(stopwatch.elapsed());
        }
        let Some(difficulty) = difficulty else { return };
        let is_exact = difficulty.is_exact && opening.is_none_or(|it| it.is_exact);
        if !is_exact && matches!(verdict.status(), Some(Status::Unique | Status::Solved)) {
            verdict.remark(Remark::Unfinished);
        }
        verdict.add_difficulty(difficulty);
        if let Some(opening) = opening {
            verdict.add_opening(opening);
        }
    }
}
