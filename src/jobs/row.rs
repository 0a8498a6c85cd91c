//! Records beside their verdicts.

use std::ops::Range;
use std::sync::Arc;

use numplace::{Notice, ReadError, Record};

use super::status::Status;
use super::verdict::Verdict;
use crate::pipeline::Piece;
use crate::sources::{RecordBatch, Skip, SourceName};

/// Neighbouring entries, with a verdict for each that is a record.
pub type RecordPiece = Piece<RecordBatch, Verdict>;

/// A record and its verdict, or the reason why there is no record.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub source: &'a Arc<SourceName>,
    /// The record's place in its source, counted from 1.
    pub index: u64,
    pub content: Result<(&'a Record, &'a Verdict), &'a ReadError>,
}

impl<'a> Row<'a> {
    /// The line on which the record starts. `None` for an unreadable source.
    #[inline]
    pub fn line(&self) -> Option<u64> {
        match self.content {
            Ok((record, _)) => Some(record.line()),
            Err(ReadError::Malformed(damage)) => Some(damage.first_line()),
            Err(_) => None,
        }
    }

    #[inline]
    pub fn verdict(&self) -> Option<&'a Verdict> {
        self.content.ok().map(|(_, verdict)| verdict)
    }

    /// `None` for a puzzle that was not searched, as when `filter` only converts.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        match self.content {
            Ok((_, verdict)) => verdict.status(),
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
                let content = match entry {
                    Ok(record) => verdicts.next().map(|verdict| Ok((record, verdict))),
                    Err(error) => Some(Err(error)),
                };
                if let Some(content) = content {
                    visit(Row { source, index, content });
                }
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

/// How many of the entries in `span` are done, once the first `records` among them are.
pub(super) fn entries_done(batch: &RecordBatch, span: Range<usize>, records: usize) -> usize {
    let entries = &batch.entries[span];
    let mut places = entries.iter().enumerate().filter(|(_, entry)| entry.is_ok());
    places.nth(records).map_or(entries.len(), |(place, _)| place)
}
