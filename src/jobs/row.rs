//! Records beside their verdicts, as the reports and the log see them.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use numplace::{Board, Notice, Outcome, Puzzle, ReadError, Record, Suggestion};

use super::remark::Remark;
use super::status::Status;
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
            Err(ReadError::Malformed(_)) => Some(Status::Malformed),
            Err(_) => Some(Status::Unreadable),
        }
    }
}

/// What is wrong with a row, in words.
#[derive(Clone, Copy)]
pub struct Detail<'a> {
    row: &'a Row<'a>,
    has_suggestions: bool,
}

impl<'a> Detail<'a> {
    /// `None` if nothing is wrong.
    #[inline]
    pub fn of(row: &'a Row<'a>) -> Option<Self> {
        let is_fine = |verdict: &Verdict| {
            verdict.remarks().is_empty()
                && verdict.outcome.is_some() == verdict.solution().is_some()
        };
        (!row.verdict.is_ok_and(is_fine)).then_some(Self { row, has_suggestions: true })
    }

    #[must_use]
    pub fn without_suggestions(self) -> Self {
        Self { has_suggestions: false, ..self }
    }

    /// One of the ways to mend the puzzle of `row`, and what it achieves.
    pub fn suggestion(row: &Row<'_>, way: &Suggestion) -> String {
        match row.status() {
            Some(Status::NotMinimal) => Remark::Removals(vec![way.clone()]).to_string(),
            _ => Remark::Suggestions(vec![way.clone()]).to_string(),
        }
    }
}

impl fmt::Display for Detail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict: &Verdict = match self.row.verdict {
            Ok(verdict) => verdict,
            Err(error) => return error.fmt(f),
        };
        let outcome: Option<String> = match (&verdict.outcome, self.row.puzzle) {
            (Some(Outcome::Unsolvable), Some(puzzle)) => {
                Some(format!("no solution under {} rules", puzzle.rules()))
            }
            (Some(Outcome::Conflict(conflict)), _) => Some(conflict.to_string()),
            (Some(Outcome::Timeout), _) => Some(Remark::Unfinished.to_string()),
            _ => None,
        };
        // The latest remark gives the status, so it comes first.
        let remarks = |are_advice: bool| {
            let all = verdict.remarks().iter().rev();
            all.filter(move |it| it.is_advice() == are_advice).map(Remark::to_string)
        };
        let advice =
            remarks(true).filter(|_| self.has_suggestions || verdict.suggestions().is_empty());
        let parts: Vec<String> = remarks(false).chain(outcome).chain(advice).collect();
        f.write_str(&parts.join("; "))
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
