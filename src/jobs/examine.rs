//! The job of every command that reads puzzles: it finds out as much as is asked for, and no more.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numplace::schedule::Stopwatch;
use numplace::{
    Case, Checks, Difficulty, Goal, Opening, Outcome, Puzzle, Rater, Rating, Record, Review,
    RuleChoice, RulesOrigin, Settings, Solver, Status,
};

use super::verdict::{CanonicalNeed, Remark, Verdict};
use crate::pipeline::Job;
use crate::sources::RecordBatch;

/// If the further work on a puzzle costs far more than solving it, puzzles are solved this many at
/// a time: enough to fill the vector lanes, and few enough to check the clock often.
const COSTLY_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Examine {
    /// How to solve the puzzles. If they are not solved, they are not checked or rated either.
    pub search: Option<Solving>,
    pub check: Option<Checks>,
    pub rate: Option<Rate>,
    pub canonical: CanonicalNeed,
    /// Whether the puzzles are compared, transformed or selected by their rules, as they are for a
    /// canonical form too. One that suits only classic rules, where diagonal ones were merely
    /// assumed, is then `unsupported`. This needs a search.
    pub guards_rules: bool,
    /// Whether a puzzle of a kind that has no rating, such as a killer, is `unsupported`.
    pub requires_rateable: bool,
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
            return records.iter().map(|_| Verdict::unsearched()).collect();
        };
        let mut verdicts: Vec<Verdict> = search.run(records, quantum);
        if let Some(checks) = &self.check {
            search.review(records, &mut verdicts, checks);
        }
        search.doubt_rules(records, &mut verdicts, self.guards_rules || self.finds_canonical());
        if self.requires_rateable {
            for (record, verdict) in records.iter().zip(&mut verdicts) {
                let puzzle: &Puzzle = verdict.puzzle(record);
                if let Err(cause) = Rater::check(puzzle.size(), puzzle.rules()) {
                    verdict.remark(Remark::NoRating(cause));
                }
            }
        }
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
pub struct Solving {
    /// The solver of puzzles whose rules are settled.
    pub solver: Solver,
    /// Under `--rules auto`, the solver that settles them.
    settler: Option<Solver>,
    goal: Goal,
    /// Whether a puzzle has been found that `--rules auto` would make classic. A hint needs just one.
    met_classic: AtomicBool,
}

impl Solving {
    pub fn new(settings: Settings, goal: Goal) -> Self {
        let fixed = Settings { choice: RuleChoice::default(), ..settings.clone() };
        let settler =
            (settings.choice == RuleChoice::Auto).then(|| Solver::with_settings(settings));
        Self { solver: Solver::with_settings(fixed), settler, goal, met_classic: false.into() }
    }

    /// Solves the first of `records`, and as many more as can start within `quantum`.
    fn run(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let puzzles: Vec<&Puzzle> = records.iter().map(|record| record.as_puzzle()).collect();
        let mut verdicts: Vec<Verdict> = Vec::new();
        let Some(settler) = &self.settler else {
            self.solver.search_into(quantum, &puzzles, self.goal, &mut verdicts);
            return verdicts;
        };
        settler.search_into(quantum, &puzzles, self.goal, &mut verdicts);
        for ((record, puzzle), verdict) in records.iter().zip(puzzles).zip(&mut verdicts) {
            match verdict.rules.filter(|&rules| rules != puzzle.rules()) {
                // A record that names its rules keeps them.
                Some(_) if record.rules_origin() == RulesOrigin::Own => {
                    let again = self.solver.search_some(Duration::MAX, &[puzzle], self.goal);
                    again.into_iter().for_each(|searched| *verdict = searched.into());
                }
                Some(rules) => verdict.settle(puzzle.under(rules).into_owned()),
                None => {}
            }
        }
        verdicts
    }

    /// Adds what `checks` find to the `verdicts` on the first of `records`.
    fn review(&self, records: &[&Record], verdicts: &mut [Verdict], checks: &Checks) {
        let cases = records.iter().zip(&*verdicts).filter_map(|(record, verdict)| {
            let (puzzle, outcome) = (verdict.puzzle(record), verdict.outcome.as_ref()?);
            Some(Case { puzzle, rules: puzzle.rules(), outcome, answer: record.given_answer() })
        });
        let reviews: Vec<Review> = self.solver.review(cases, checks);
        for (Review { remarks, effort, .. }, verdict) in reviews.into_iter().zip(verdicts) {
            verdict.effort += effort;
            remarks.into_iter().for_each(|remark| verdict.remark(Remark::Checked(remark)));
        }
    }

    /// Looks for puzzles that fail only because diagonal rules were assumed: for all of them if it
    /// `refuses` them, and otherwise for one.
    fn doubt_rules(&self, records: &[&Record], verdicts: &mut [Verdict], refuses: bool) {
        if self.settler.is_some() || (!refuses && self.met_classic.load(Relaxed)) {
            return;
        }
        let (failed, doubted): (Vec<&Puzzle>, Vec<&mut Verdict>) = (records.iter().zip(verdicts))
            .filter(|(record, verdict)| verdict.fails_assumed_rules(record))
            .map(|(record, verdict)| (record.as_puzzle(), verdict))
            .unzip();
        if failed.is_empty() {
            return;
        }
        for (verdict, status) in doubted.into_iter().zip(self.solver.only_classic_batch(&failed)) {
            verdict.under_classic = status;
            if status == Some(Status::Unique) {
                self.met_classic.store(true, Relaxed);
            }
            if refuses && status.is_some() {
                verdict.remark(Remark::AssumedRules);
            }
        }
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
        let Some(solution) = verdict.solution() else { return };
        let Ok(solved) = rater.solved(puzzle, solution) else { return };
        let difficulty: Option<Difficulty> = match verdict.outcome {
            _ if verdict.difficulty().is_some() => verdict.difficulty(),
            Some(Outcome::Unique(_)) if self.range == (Rating::MIN..=Rating::MAX) => {
                Some(solved.rate())
            }
            Some(Outcome::Unique(_)) => solved.rate_within(&self.range),
            // The solution may be one of several.
            Some(Outcome::Solved(_)) => rater.rate(puzzle).ok(),
            _ => return,
        };
        let opening: Option<Opening> =
            difficulty.filter(|_| self.finds_opening).map(|_| solved.opening());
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
