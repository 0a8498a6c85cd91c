//! Choosing the puzzles to keep: by conditions, and then by a limit or as a sample.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use numplace::{Difficulty, Puzzle, Rating, Record, Status, Technique};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::columns::InputColumns;
use super::not_in::Collection;
use crate::args::FilterArgs;
use crate::jobs::{RecordPiece, Row, Verdict};
use crate::pipeline::Select;
use crate::report::{Amount, Grouped};
use crate::select::Classes;
use crate::sources::{RecordBatch, SourceName};
use crate::stats::Tally;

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
    NotSampled,
}

impl DropReason {
    fn name(self) -> &'static str {
        match self {
            Self::Clues => "outside --clues",
            Self::Undecided => "undecided at --timeout",
            Self::Status(status) => status.name(),
            Self::Difficulty => "outside --difficulty",
            Self::Technique => "outside --technique",
            Self::InOtherCollection => "found by --not-in",
            Self::Duplicate => "duplicate",
            Self::Inverted => "matching (--invert)",
            Self::NotSampled => "outside --sample",
        }
    }
}

#[derive(Default)]
pub struct Counts {
    pub kept: u64,
    /// The number dropped for each reason, in the order in which the reasons first came up.
    pub dropped: Vec<(DropReason, u64)>,
    is_at_limit: bool,
}

impl Counts {
    fn count(&mut self, reason: DropReason) {
        match self.dropped.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, count)) => *count += 1,
            None => self.dropped.push((reason, 1)),
        }
    }
}

/// The step that sees the puzzles in order, and marks those to drop. The job must have found the
/// statuses, ratings and canonical forms that the conditions ask about.
pub struct Choice<'a> {
    args: &'a FilterArgs,
    /// As the first to see records in order, this step gives the first ones to the header.
    columns: &'a InputColumns<'a>,
    not_in: Collection,
    /// Under `--distinct`, the classes of the puzzles that have met the conditions so far.
    seen: Classes<()>,
    sample: Option<Sample>,
    counts: Counts,
}

impl<'a> Choice<'a> {
    pub fn new(
        args: &'a FilterArgs,
        columns: &'a InputColumns<'a>,
        not_in: Collection,
        seed: u64,
    ) -> Self {
        let random = ChaCha8Rng::seed_from_u64(seed);
        let sample = args.sample.map(|size| Sample { size, random, offered: 0, held: Vec::new() });
        Self { args, columns, not_in, seen: Classes::default(), sample, counts: Counts::default() }
    }

    /// The counts, and the puzzles of any sample in input order. Those are not yet written.
    pub fn end(self) -> (Counts, Vec<Sampled>) {
        let mut held: Vec<Sampled> = self.sample.map_or(Vec::new(), |sample| sample.held);
        held.sort_unstable_by_key(|sampled| sampled.place);
        (self.counts, held)
    }

    fn reason_to_drop(&mut self, record: &Record, verdict: &Verdict) -> Option<DropReason> {
        // Such a puzzle could not be judged or disguised, so it must not slip through.
        if verdict.is_unsupported() {
            return Some(DropReason::Status(Status::Unsupported));
        }
        match self.first_failed(record, verdict) {
            failed if !self.args.invert || failed == Some(DropReason::Undecided) => failed,
            None => Some(DropReason::Inverted),
            Some(_) => None,
        }
    }

    fn first_failed(&mut self, record: &Record, verdict: &Verdict) -> Option<DropReason> {
        let read: &Puzzle = verdict.puzzle(record);
        let puzzle: &Puzzle = verdict.minimised().unwrap_or(read);
        if self.args.clues.as_ref().is_some_and(|clues| !clues.contains(&puzzle.givens().clues())) {
            return Some(DropReason::Clues);
        }
        if verdict.outcome.is_some()
            && let Some(reason) = self.failed_by_search(verdict)
        {
            return Some(reason);
        }
        let fingerprint = verdict.canonical()?.fingerprint?;
        // A puzzle of the other collection stays out, even if it has just lost some clues.
        if self.not_in.contains(puzzle, &fingerprint)
            || verdict.minimised().is_some() && self.not_in.contains_equivalent(read)
        {
            return Some(DropReason::InOtherCollection);
        }
        let is_repeat: bool = self.args.distinct && self.seen.add(&fingerprint, ()).is_some();
        is_repeat.then_some(DropReason::Duplicate)
    }

    /// The first condition that the puzzle fails, of those that need it to be solved.
    #[inline(never)]
    fn failed_by_search(&self, verdict: &Verdict) -> Option<DropReason> {
        let (wanted, status) = (&self.args.status, verdict.status()?);
        let searched: Status = verdict.outcome.as_ref()?.status();
        // A rating that is cut short does not undo the proof that the solution is unique.
        let judged: Status = if status == Status::Timeout { searched } else { status };
        let reason: DropReason = if !wanted.is_empty() && !wanted.contains(&judged) {
            DropReason::Status(judged)
        } else if self.args.minimal && status != Status::Unique {
            DropReason::Status(status)
        } else {
            let reason: DropReason = self.failed_rating(verdict.difficulty())?;
            if searched == Status::Unique { reason } else { DropReason::Status(searched) }
        };
        let is_undecided: bool = status == Status::Timeout && !wanted.contains(&Status::Timeout);
        Some(if is_undecided { DropReason::Undecided } else { reason })
    }

    fn failed_rating(&self, difficulty: Option<Difficulty>) -> Option<DropReason> {
        let (ranges, techniques) = (&self.args.difficulty, &self.args.technique);
        // An inexact rating is a lower bound, which settles only a range with no upper end.
        let fits = |range: &RangeInclusive<Rating>| {
            let is_open: bool = *range.end() == Rating::MAX;
            difficulty.is_some_and(|it| range.contains(&it.rating) && (it.is_exact || is_open))
        };
        if !ranges.is_empty() && !ranges.iter().any(fits) {
            return Some(DropReason::Difficulty);
        }
        let hardest: Option<Technique> =
            difficulty.filter(|it| it.is_exact).and_then(|it| it.technique);
        let is_wanted = techniques.is_empty() || hardest.is_some_and(|it| techniques.contains(&it));
        (!is_wanted).then_some(DropReason::Technique)
    }
}

impl Select<RecordBatch, Verdict> for Choice<'_> {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        self.columns.start_with(&piece.batch);
        piece.kept_before = self.counts.kept;
        if self.args.keeps_all() && !piece.results.iter().any(Verdict::is_unsupported) {
            self.counts.kept += piece.results.len() as u64;
            return ControlFlow::Continue(());
        }
        let mut seen: usize = 0;
        for (_, record, verdict) in piece.verdicts_mut() {
            seen += 1;
            if let Some(reason) = self.reason_to_drop(record, verdict) {
                verdict.is_dropped = true;
                self.counts.count(reason);
            } else if self.args.sample == Some(self.counts.kept) {
                self.counts.count(DropReason::NotSampled);
            } else {
                self.counts.kept += 1;
                self.counts.is_at_limit = self.args.limit == Some(self.counts.kept);
            }
            if self.counts.is_at_limit {
                break;
            }
        }
        if let Some(sample) = &mut self.sample {
            piece.for_each_row(|row| sample.offer(row));
            piece.results.iter_mut().for_each(|verdict| verdict.is_dropped = true);
        }
        if !self.counts.is_at_limit {
            return ControlFlow::Continue(());
        }
        piece.truncate(seen);
        ControlFlow::Break(())
    }

    fn may_break(&self) -> bool {
        self.args.limit > Some(0)
    }
}

/// A uniform sample of the puzzles offered so far: each new one takes a random place among them all,
/// and is held if that is one of the first `size`.
struct Sample {
    size: u64,
    random: ChaCha8Rng,
    offered: u64,
    held: Vec<Sampled>,
}

pub struct Sampled {
    /// How many were offered before it.
    place: u64,
    source: Arc<SourceName>,
    index: u64,
    record: Record,
    verdict: Verdict,
}

impl Sample {
    fn offer(&mut self, row: Row<'_>) {
        let (Some(record), Ok(verdict @ Verdict { is_dropped: false, .. })) =
            (row.record, row.verdict)
        else {
            return;
        };
        let (place, Row { source, index, .. }) = (self.offered, row);
        self.offered += 1;
        let copy = || {
            let (source, record, verdict) = (Arc::clone(source), record.clone(), verdict.clone());
            Sampled { place, source, index, record, verdict }
        };
        if place < self.size {
            return self.held.push(copy());
        }
        let drawn: u128 = (u128::from(self.random.next_u64()) * u128::from(self.offered)) >> 64;
        if drawn < u128::from(self.size) {
            self.held[drawn as usize] = copy();
        }
    }
}

impl Sampled {
    pub fn row(&self) -> Row<'_> {
        let Self { source, index, record, verdict, .. } = self;
        let (record, answer) = (Some(record), record.answer_board());
        Row { source, record, answer, ..Row::made(*index, verdict.puzzle(&self.record), verdict) }
    }
}

/// How many puzzles were kept, and why the others went.
pub struct Summary<'a> {
    pub counts: &'a Counts,
    pub tally: &'a Tally,
    pub skipped: u64,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { counts, tally, skipped } = *self;
        let mut dropped: Vec<(DropReason, u64)> = counts.dropped.clone();
        // The tally knows these best, since not all such records come to be chosen.
        for status in [Status::Unsupported, Status::Malformed, Status::Unreadable] {
            dropped.retain(|(reason, _)| *reason != DropReason::Status(status));
            dropped.push((DropReason::Status(status), tally.count(status)));
        }
        let noun: &str = if tally.puzzles() < tally.records { "record" } else { "puzzle" };
        write!(f, "{}: {} kept", Amount(tally.records, noun), Grouped(counts.kept))?;
        for (at, (reason, count)) in dropped.into_iter().filter(|(_, count)| *count > 0).enumerate()
        {
            let lead: &str = if at == 0 { "; dropped" } else { "," };
            write!(f, "{lead} {} {}", Grouped(count), reason.name())?;
        }
        if counts.is_at_limit {
            f.write_str("; stopped at --limit")?;
        }
        if skipped > 0 {
            write!(f, "; {} skipped", Amount(skipped, "file"))?;
        }
        Ok(())
    }
}
