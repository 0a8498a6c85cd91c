//! The counts and times of a run.

use std::collections::BTreeSet;

use numplace_reader::stages::Answer;

use super::costliest::Costliest;
use super::ratings::Ratings;
use super::times::Times;
use crate::jobs::{Row, Status};

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub records: u64,
    statuses: [u64; Status::ALL.len()],
    pub answers: AnswerCounts,
    pub times: Times,
    pub ratings: Ratings,
    pub costliest: Costliest,
    /// The notices that make the run fail: all under `--strict`, and otherwise none.
    pub fatal_notices: u64,
}

/// What became of the answers that came with the puzzles.
#[derive(Clone, Debug, Default)]
pub struct AnswerCounts {
    /// Right or wrong, but not left open by a timeout.
    pub verified: u64,
    pub absent: u64,
    /// The fields that answers were taken from, in records whose other fields hold full grids too.
    pub chosen_fields: BTreeSet<String>,
}

impl Tally {
    pub fn new(costliest: Costliest) -> Self {
        Self { costliest, ..Self::default() }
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
        if let Some(field) = Answer::contested_field(record)
            && !self.answers.chosen_fields.contains(field)
        {
            self.answers.chosen_fields.insert(field.to_owned());
        }
        if let Some(difficulty) = verdict.difficulty() {
            self.ratings.record(difficulty.rating, 1);
        }
        self.times.record(verdict.effort.nanos());
        self.costliest.offer(&verdict.effort, row.source, record.line());
    }

    pub fn merge(&mut self, other: &Self) {
        self.records += other.records;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.answers.verified += other.answers.verified;
        self.answers.absent += other.answers.absent;
        self.answers.chosen_fields.extend(other.answers.chosen_fields.iter().cloned());
        self.times.merge(&other.times);
        other.ratings.counts().for_each(|(rating, count)| self.ratings.record(rating, count));
        self.costliest.merge(&other.costliest);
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
