//! The job of every command that reads puzzles: it finds out as much as is asked for, and no more.

use std::ops::Range;
use std::time::{Duration, Instant};

use numplace::{Puzzle, Record};

use super::check::Check;
use super::rate::Rate;
use super::row::entries_done;
use super::search::Search;
use super::verdict::Verdict;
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
}

/// How much a job must find out about the equivalents of each puzzle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CanonicalNeed {
    #[default]
    Nothing,
    Form,
    /// The form, and the fingerprint by which puzzles are compared.
    Fingerprint,
}

impl CanonicalNeed {
    pub fn of(writes_form: bool, compares_puzzles: bool) -> Self {
        match (writes_form, compares_puzzles) {
            (_, true) => Self::Fingerprint,
            (true, false) => Self::Form,
            (false, false) => Self::Nothing,
        }
    }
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
                self.add_to(record.as_puzzle(), &mut verdict);
                verdicts.push(verdict);
            }
        }
        verdicts
    }

    /// Adds the rating and the canonical form, if they are wanted.
    pub(super) fn add_to(&self, puzzle: &Puzzle, verdict: &mut Verdict) {
        let puzzle: &Puzzle = &verdict.apply_rules(puzzle);
        if let Some(rate) = &self.rate {
            rate.run(puzzle, verdict);
        }
        if self.finds_canonical() {
            verdict.add_canonical(puzzle, self.canonical);
        }
    }

    fn search_and_check(&self, records: &[&Record], quantum: Duration) -> Vec<Verdict> {
        let Some(search) = self.search.as_ref().filter(|_| !records.is_empty()) else {
            return records.iter().map(|it| Verdict::unsearched(it.as_puzzle().rules())).collect();
        };
        let mut verdicts: Vec<Verdict> = search.run(records, quantum);
        if let Some(check) = &self.check {
            check.run(search, records, &mut verdicts);
        }
        verdicts
    }

    pub fn finds_canonical(&self) -> bool {
        self.canonical != CanonicalNeed::Nothing
    }

    pub fn met_classic_puzzle(&self) -> bool {
        self.search.as_ref().is_some_and(Search::met_classic_puzzle)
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
