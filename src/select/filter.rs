//! Keeping the puzzles that meet some conditions.

use std::ops::{ControlFlow, RangeInclusive};

use numplace::{Grid, Rating};

use super::classes::Classes;
use crate::jobs::{RecordPiece, Status, Verdict};
use crate::pipeline::Select;
use crate::sources::RecordBatch;

/// What a puzzle must be. The job must find out whatever these need.
#[derive(Default)]
pub struct Conditions {
    pub clues: Option<RangeInclusive<usize>>,
    /// If it is not empty, the statuses to keep.
    pub statuses: Vec<Status>,
    pub difficulty: Option<RangeInclusive<Rating>>,
    /// The classes to drop.
    pub not_in: Classes<()>,
    /// If only the first of each class is kept, the classes that have passed.
    pub distinct: Option<Classes<()>>,
}

/// Why a puzzle was dropped. The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Clues,
    /// Time ran out, so it is not known whether the puzzle meets the conditions.
    Undecided,
    Status(Status),
    Difficulty,
    InOtherCollection,
    Duplicate,
    /// It meets the conditions, and they are inverted.
    Inverted,
}

#[derive(Debug, Default)]
pub struct FilterCounts {
    pub kept: u64,
    /// In the order in which the reasons first came up.
    pub dropped: Vec<(Reason, u64)>,
    pub reached_limit: bool,
}

pub struct Filter {
    pub conditions: Conditions,
    pub is_inverted: bool,
    pub limit: Option<u64>,
    pub counts: FilterCounts,
}

impl Conditions {
    fn first_failed(&mut self, puzzle: &Grid, verdict: &Verdict) -> Option<Reason> {
        if self.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.clues())) {
            return Some(Reason::Clues);
        }
        let unless_undecided = |reason: Reason| match verdict.status() {
            Some(Status::Timeout) if !self.statuses.contains(&Status::Timeout) => Reason::Undecided,
            _ => reason,
        };
        if let Some(status) = verdict.status().filter(|_| !self.statuses.is_empty()) {
            // A rating that is cut short does not undo the proof that the solution is unique.
            let searched = verdict.outcome.as_ref().map(Status::of);
            let status = searched.filter(|_| status == Status::Timeout).unwrap_or(status);
            if !self.statuses.contains(&status) {
                return Some(unless_undecided(Reason::Status(status)));
            }
        }
        if let Some(range) = &self.difficulty {
            let is_sure = |is_exact: bool| is_exact || *range.end() == Rating::MAX;
            let difficulty = verdict.difficulty();
            if !difficulty.is_some_and(|it| range.contains(&it.rating) && is_sure(it.is_exact)) {
                return Some(unless_undecided(match verdict.outcome.as_ref().map(Status::of) {
                    Some(Status::Unique) | None => Reason::Difficulty,
                    Some(improper) => Reason::Status(improper),
                }));
            }
        }
        let fingerprint = &verdict.canonical()?.fingerprint;
        if self.not_in.contains(fingerprint) {
            return Some(Reason::InOtherCollection);
        }
        self.distinct.as_mut()?.add(fingerprint, ()).map(|_| Reason::Duplicate)
    }
}

impl Filter {
    fn reason_to_drop(&mut self, puzzle: &Grid, verdict: &Verdict) -> Option<Reason> {
        match self.conditions.first_failed(puzzle, verdict) {
            failed if !self.is_inverted || failed == Some(Reason::Undecided) => failed,
            None => Some(Reason::Inverted),
            Some(_) => None,
        }
    }

    fn is_at_limit(&self) -> bool {
        self.limit == Some(self.counts.kept)
    }
}

impl Select<RecordBatch, Verdict> for Filter {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        piece.kept_before = self.counts.kept;
        let mut seen: usize = 0;
        for (_, record, verdict) in piece.verdicts_mut() {
            if self.is_at_limit() {
                break;
            }
            seen += 1;
            let Some(reason) = self.reason_to_drop(record.puzzle(), verdict) else {
                self.counts.kept += 1;
                continue;
            };
            verdict.is_dropped = true;
            match self.counts.dropped.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, count)) => *count += 1,
                None => self.counts.dropped.push((reason, 1)),
            }
        }
        if !self.is_at_limit() {
            return ControlFlow::Continue(());
        }
        piece.truncate(seen);
        self.counts.reached_limit = true;
        ControlFlow::Break(())
    }

    fn may_break(&self) -> bool {
        self.limit.is_some()
    }
}
