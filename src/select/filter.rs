//! Keeping the puzzles that meet some conditions.

use std::ops::{ControlFlow, RangeInclusive};

use numplace::{Difficulty, Puzzle, Rating, Status, Technique};

use super::classes::Classes;
use crate::jobs::{RecordPiece, Verdict};
use crate::pipeline::Select;
use crate::sources::RecordBatch;

/// What a puzzle must be in order to stay. The job must have found the statuses, ratings and
/// canonical forms that these ask about.
#[derive(Default)]
pub struct Conditions {
    pub clues: Option<RangeInclusive<usize>>,
    /// The statuses to keep. An empty list keeps all.
    pub statuses: Vec<Status>,
    /// Whether a puzzle must have one solution and no spare clue.
    pub requires_minimal: bool,
    /// The rating must be in one of these ranges, if there are any.
    pub difficulties: Vec<RangeInclusive<Rating>>,
    /// The hardest step must be one of these, if there are any.
    pub techniques: Vec<Technique>,
    /// The classes to drop.
    pub not_in: Classes<()>,
    /// Under `--distinct`, the classes of the puzzles that have met the conditions so far.
    pub distinct: Option<Classes<()>>,
}

/// Why a puzzle was dropped. The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    Clues,
    /// Time ran out, so it is not known whether the puzzle meets the conditions.
    Undecided,
    Status(Status),
    Difficulty,
    Technique,
    InOtherCollection,
    Duplicate,
    /// The puzzle meets the conditions, and `--invert` was given.
    Inverted,
}

#[derive(Debug, Default)]
pub struct FilterCounts {
    pub kept: u64,
    /// The number dropped for each reason, in the order in which the reasons first came up.
    pub dropped: Vec<(DropReason, u64)>,
    pub reached_limit: bool,
}

pub struct Filter {
    pub conditions: Conditions,
    pub is_inverted: bool,
    pub limit: Option<u64>,
    pub counts: FilterCounts,
}

impl Conditions {
    fn are_absent(&self) -> bool {
        let Self { clues, statuses, requires_minimal, difficulties, techniques, not_in, distinct } =
            self;
        clues.is_none()
            && statuses.is_empty()
            && !requires_minimal
            && difficulties.is_empty()
            && techniques.is_empty()
            && not_in.count() == 0
            && distinct.is_none()
    }

    fn first_failed(&mut self, puzzle: &Puzzle, verdict: &Verdict) -> Option<DropReason> {
        if self.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.givens().clues())) {
            return Some(DropReason::Clues);
        }
        if verdict.outcome.is_some()
            && let Some(reason) = self.failed_by_search(verdict)
        {
            return Some(reason);
        }
        let fingerprint = &verdict.canonical()?.fingerprint?;
        if self.not_in.contains(fingerprint) {
            return Some(DropReason::InOtherCollection);
        }
        self.distinct.as_mut()?.add(fingerprint, ()).map(|_| DropReason::Duplicate)
    }

    /// The first condition that the puzzle fails, of those that need it to be solved.
    #[inline(never)]
    fn failed_by_search(&self, verdict: &Verdict) -> Option<DropReason> {
        let unless_undecided = |reason: DropReason| match verdict.status() {
            Some(Status::Timeout) if !self.statuses.contains(&Status::Timeout) => {
                DropReason::Undecided
            }
            _ => reason,
        };
        if let Some(status) = verdict.status().filter(|_| !self.statuses.is_empty()) {
            // A rating that is cut short does not undo the proof that the solution is unique.
            let searched = verdict.outcome.as_ref().map(numplace::Outcome::status);
            let status = searched.filter(|_| status == Status::Timeout).unwrap_or(status);
            if !self.statuses.contains(&status) {
                return Some(unless_undecided(DropReason::Status(status)));
            }
        }
        if let Some(status) =
            verdict.status().filter(|&it| self.requires_minimal && it != Status::Unique)
        {
            return Some(unless_undecided(DropReason::Status(status)));
        }
        if let Some(reason) = self.failed_rating(verdict.difficulty()) {
            return Some(unless_undecided(
                match verdict.outcome.as_ref().map(numplace::Outcome::status) {
                    Some(Status::Unique) | None => reason,
                    Some(improper) => DropReason::Status(improper),
                },
            ));
        }
        None
    }

    fn failed_rating(&self, difficulty: Option<Difficulty>) -> Option<DropReason> {
        let fits =
            |range: &RangeInclusive<Rating>| difficulty.is_some_and(|it| is_within(it, range));
        if !self.difficulties.is_empty() && !self.difficulties.iter().any(fits) {
            return Some(DropReason::Difficulty);
        }
        let hardest: Option<Technique> =
            difficulty.filter(|it| it.is_exact).and_then(|it| it.technique);
        let is_wanted =
            self.techniques.is_empty() || hardest.is_some_and(|it| self.techniques.contains(&it));
        (!is_wanted).then_some(DropReason::Technique)
    }
}

/// An inexact rating is a lower bound, which settles only a range with no upper end.
fn is_within(difficulty: Difficulty, range: &RangeInclusive<Rating>) -> bool {
    range.contains(&difficulty.rating) && (difficulty.is_exact || *range.end() == Rating::MAX)
}

impl Filter {
    fn reason_to_drop(&mut self, puzzle: &Puzzle, verdict: &Verdict) -> Option<DropReason> {
        // Such a puzzle could not be compared or disguised, so it must not slip through.
        if verdict.is_unsupported() {
            return Some(DropReason::Status(Status::Unsupported));
        }
        match self.conditions.first_failed(puzzle, verdict) {
            failed if !self.is_inverted || failed == Some(DropReason::Undecided) => failed,
            None => Some(DropReason::Inverted),
            Some(_) => None,
        }
    }

    /// Whether the run only converts, so that no puzzle need be looked at.
    fn keeps_all(&self) -> bool {
        self.conditions.are_absent() && !self.is_inverted && self.limit.is_none()
    }

    fn is_at_limit(&self) -> bool {
        self.limit == Some(self.counts.kept)
    }
}

impl Select<RecordBatch, Verdict> for Filter {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        piece.kept_before = self.counts.kept;
        if self.keeps_all() && !piece.results.iter().any(Verdict::is_unsupported) {
            self.counts.kept += piece.results.len() as u64;
            return ControlFlow::Continue(());
        }
        let mut seen: usize = 0;
        for (_, record, verdict) in piece.verdicts_mut() {
            if self.is_at_limit() {
                break;
            }
            seen += 1;
            let puzzle: &Puzzle = verdict.minimised().unwrap_or(record.as_puzzle());
            let Some(reason) = self.reason_to_drop(puzzle, verdict) else {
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
