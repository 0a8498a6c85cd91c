//! What a run has come to.

use super::Times;
use crate::batch::{Row, Status};
use crate::sources::SourceName;

/// How many of the slowest puzzles are kept.
const SLOWEST: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    counts: [u64; Status::ALL.len()],
    pub times: Times,
    /// The slowest first.
    pub slowest: Vec<Slow>,
}

#[derive(Clone, Debug)]
pub struct Slow {
    pub nanos: u64,
    pub guesses: u64,
    pub source: SourceName,
    pub line: u64,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, row: &Row<'_>) {
        self.counts[row.status() as usize] += 1;
        let Ok((record, verdict)) = row.content else { return };
        let (nanos, guesses) = (verdict.effort.nanos, verdict.effort.guesses);
        self.times.record(nanos);
        if self.slowest.get(SLOWEST - 1).is_none_or(|last| nanos > last.nanos) {
            self.rank(Slow { nanos, guesses, source: row.source.clone(), line: record.line });
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.times.merge(&other.times);
        other.slowest.iter().for_each(|slow| self.rank(slow.clone()));
    }

    pub fn count(&self, status: Status) -> u64 {
        self.counts[status as usize]
    }

    pub fn records(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The statuses that occurred.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        Status::ALL.into_iter().filter(|&status| self.count(status) > 0)
    }

    fn rank(&mut self, slow: Slow) {
        self.slowest.insert(self.slowest.partition_point(|other| other.nanos >= slow.nanos), slow);
        self.slowest.truncate(SLOWEST);
    }
}
