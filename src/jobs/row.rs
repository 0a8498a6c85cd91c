//! Records beside their verdicts, as the reports and the log see them.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use numplace::{Board, MalformedKind, Notice, Puzzle, ReadError, Record, Status};

use super::verdict::Verdict;
use crate::pipeline::Piece;
use crate::sources::{RecordBatch, Skip, SourceName};

/// Neighbouring entries, with a verdict for each that is a record.
pub type RecordPiece = Piece<RecordBatch, Verdict>;

/// A puzzle that was read or made, or the reason why there is none. A command that transforms the
/// puzzle, or lists its solutions, replaces the boards.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub source: &'a Arc<SourceName>,
    /// The record's place in its source, counted from 1.
    pub index: u64,
    pub record: Option<&'a Record>,
    pub verdict: Result<&'a Verdict, &'a ReadError>,
    /// The puzzle, under the rules for which the verdict holds.
    pub puzzle: Option<&'a Puzzle>,
    pub answer: Option<&'a Board>,
    pub solution: Option<&'a Board>,
    pub listed: Option<ListPlace>,
}

/// The place of a row's solution in the list of its puzzle's solutions.
#[derive(Clone, Copy)]
pub struct ListPlace {
    /// Counted from 1.
    pub number: u64,
    /// Whether the list ends here, although the puzzle may have more solutions.
    pub is_cut: bool,
}

impl<'a> Row<'a> {
    /// The row of a generated puzzle, whose source has no name.
    pub fn made(index: u64, puzzle: &'a Puzzle, verdict: &'a Verdict) -> Self {
        static NAMELESS: LazyLock<Arc<SourceName>> =
            LazyLock::new(|| SourceName::new(Path::new("")).into());
        Self {
            source: &NAMELESS,
            index,
            record: None,
            verdict: Ok(verdict),
            puzzle: Some(puzzle),
            answer: None,
            solution: verdict.solution(),
            listed: None,
        }
    }

    /// The line on which the record starts. `None` for an unreadable source.
    #[inline]
    pub fn line(&self) -> Option<u64> {
        match self.verdict {
            Err(ReadError::Malformed(damage)) => Some(damage.first_line()),
            _ => self.record.map(Record::line),
        }
    }

    /// `source:line`, or the source alone if it is unreadable.
    pub fn place(&self) -> String {
        let source: &SourceName = self.source;
        self.line().map_or_else(|| source.to_string(), |line| format!("{source}:{line}"))
    }

    /// `None` for a puzzle that was not searched, as when `filter` only converts.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        match self.verdict {
            Ok(verdict) => verdict.status(),
            Err(ReadError::Malformed(damage)) if damage.kind() == MalformedKind::UnknownRules => {
                Some(Status::Unsupported)
            }
            Err(ReadError::Malformed(_)) => Some(Status::Malformed),
            Err(_) => Some(Status::Unreadable),
        }
    }
}

impl RecordPiece {
    /// Calls `visit` with each row in turn.
    #[inline]
    pub fn for_each_row<'a>(&'a self, mut visit: impl FnMut(Row<'a>)) {
        let mut verdicts = self.results.iter();
        for (source, first, entries) in self.batch.by_source(self.span.clone()) {
            for (index, entry) in (first..).zip(entries) {
                let verdict: Result<&Verdict, &ReadError> = match entry {
                    Ok(_) => match verdicts.next() {
                        Some(verdict) => Ok(verdict),
                        None => return,
                    },
                    Err(error) => Err(error),
                };
                let record: Option<&Record> = entry.as_ref().ok();
                visit(Row {
                    source,
                    index,
                    record,
                    verdict,
                    puzzle: verdict.ok().zip(record).map(|(verdict, it)| verdict.puzzle(it)),
                    answer: record.and_then(Record::answer_board),
                    solution: verdict.ok().and_then(Verdict::solution),
                    listed: None,
                });
            }
        }
    }

    /// Whether every entry is a record that has a solution.
    pub fn is_all_solved(&self) -> bool {
        self.results.len() == self.span.len()
            && self.results.iter().all(|verdict| verdict.solution().is_some())
    }

    /// Each record with its source, and its verdict to amend.
    pub fn verdicts_mut(
        &mut self,
    ) -> impl Iterator<Item = (&Arc<SourceName>, &Record, &mut Verdict)> {
        let records = self.batch.by_source(self.span.clone()).flat_map(|(source, _, entries)| {
            entries.iter().flatten().map(move |record| (source, record))
        });
        records.zip(&mut self.results).map(|((source, record), verdict)| (source, record, verdict))
    }

    /// Ends the piece with its record number `count`, counted from 1.
    pub fn truncate(&mut self, count: usize) {
        let mut records = self.span.clone().filter(|&at| self.batch.entries[at].is_ok());
        let last: Option<usize> = count.checked_sub(1).and_then(|last| records.nth(last));
        self.span.end = last.map_or(self.span.start, |last| last + 1);
        self.results.truncate(count);
    }

    /// What a walk passed over on the way here. It goes with the first piece of a batch.
    pub fn skipped(&self) -> &[(Arc<SourceName>, Skip)] {
        if self.span.start == 0 { &self.batch.skipped } else { &[] }
    }

    /// The reader's notices. They too go with the first piece of a batch.
    pub fn notices(&self) -> &[(Arc<SourceName>, Notice)] {
        if self.span.start == 0 { &self.batch.notices } else { &[] }
    }

    /// About how many bytes of input the piece covers.
    pub fn input_bytes(&self) -> u64 {
        let (bytes, entries) = (self.batch.bytes, self.batch.entries.len() as u64);
        (bytes * self.span.len() as u64).checked_div(entries).unwrap_or(bytes)
    }
}
