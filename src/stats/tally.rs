//! What a run has come to.

use std::cmp::Reverse;
use std::sync::Arc;

use numplace_reader::stages::Answer;

use super::ratings::Ratings;
use super::times::Times;
use crate::jobs::{Row, Status};
use crate::sources::SourceName;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub records: u64,
    statuses: [u64; Status::ALL.len()],
    pub answers: AnswerCounts,
    pub times: Times,
    pub ratings: Ratings,
    /// How many of the slowest puzzles are wanted.
    top: usize,
    /// Up to twice that many, in no order, so that adding one is cheap for any `top`.
    slow: Vec<Slow>,
    /// A puzzle that is quicker than this cannot be among the slowest.
    slow_nanos: u64,
}

/// What became of the answers that came with the puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnswerCounts {
    /// Right or wrong, but not left open by a timeout.
    pub verified: u64,
    pub absent: u64,
}

#[derive(Clone, Debug)]
pub struct Slow {
    pub nanos: u64,
    pub guesses: u64,
    pub source: Arc<SourceName>,
    pub line: u64,
}

impl Tally {
    /// A tally that keeps the `top` slowest puzzles.
    pub fn new(top: usize) -> Self {
        Self { top, ..Self::default() }
    }

    #[inline]
    pub fn count_status(&mut self, status: Option<Status>) {
        self.records += 1;
        if let Some(status) = status {
            self.statuses[status as usize] += 1;
        }
    }

    /// Adds what only a summary or a plot shows.
    #[inline]
    pub fn measure(&mut self, row: &Row<'_>) {
        let Ok((record, verdict)) = row.content else { return };
        let Some(outcome) = &verdict.outcome else { return };
        match Answer::of(record) {
            Answer::Absent => self.answers.absent += 1,
            _ => self.answers.verified += u64::from(Status::of(outcome) != Status::Timeout),
        }
        if let Some(difficulty) = verdict.difficulty() {
            self.ratings.record(difficulty.rating, 1);
        }
        let (nanos, guesses) = (verdict.effort.nanos(), verdict.effort.guesses);
        self.times.record(nanos);
        if self.top > 0 && nanos >= self.slow_nanos {
            let (source, line) = (Arc::clone(row.source), record.line());
            self.slow.push(Slow { nanos, guesses, source, line });
            if self.slow.len() / 2 >= self.top {
                self.keep_slowest();
                self.slow_nanos = self.slow.last().map_or(0, |slow| slow.nanos);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.records += other.records;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.answers.verified += other.answers.verified;
        self.answers.absent += other.answers.absent;
        self.times.merge(&other.times);
        other.ratings.counts().for_each(|(rating, count)| self.ratings.record(rating, count));
        self.slow.extend_from_slice(&other.slow);
        self.keep_slowest();
    }

    fn keep_slowest(&mut self) {
        self.slow.sort_by_key(|slow| Reverse(slow.nanos));
        self.slow.truncate(self.top);
    }

    /// After a merge, the slowest puzzles, with the slowest first.
    pub fn slowest(&self) -> &[Slow] {
        &self.slow
    }

    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// The records that are puzzles.
    pub fn puzzles(&self) -> u64 {
        self.records - self.count(Status::Malformed) - self.count(Status::Unreadable)
    }

    /// The statuses that occurred.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        Status::ALL.into_iter().filter(|&status| self.count(status) > 0)
    }
}
