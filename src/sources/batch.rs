//! The records of a chunk, ready for a job.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use numplace::Notice;
use numplace_reader::stages::{Entries, Entry};

use super::name::SourceName;
use super::skip::Skip;
use crate::pipeline::Batch;

/// The least that a record weighs. Without it, a block of empty rows would hold too many records.
const RECORD_WEIGHT: u64 = 64;

/// The share of the pipeline's memory that some input takes, counted in bytes of input.
pub(super) fn weight(bytes: u64, records: usize) -> u64 {
    bytes.max(records as u64 * RECORD_WEIGHT)
}

/// Neighbouring records of one source, or else why that source is skipped.
pub(super) struct SourceRecords {
    pub(super) source: Arc<SourceName>,
    /// The number of the source's records before these.
    pub(super) offset: u64,
    pub(super) entries: Result<Entries, Skip>,
    /// The size of the input that these came from.
    pub(super) bytes: u64,
}

impl SourceRecords {
    pub(super) fn whole(source: SourceName, entries: Result<Entries, Skip>, bytes: u64) -> Self {
        Self { source: Arc::new(source), offset: 0, entries, bytes }
    }

    pub(super) fn unreadable(source: SourceName, error: io::Error) -> Self {
        let mut entries = Entries::default();
        entries.push(Err(error.into()));
        Self::whole(source, Ok(entries), 0)
    }

    pub(super) fn weight(&self) -> u64 {
        weight(self.bytes, self.entries.as_ref().map_or(0, Entries::len))
    }
}

#[derive(Default)]
pub struct RecordBatch {
    pub entries: Vec<Entry>,
    /// For each source: its entries, its name, and the number of its records before them.
    sources: Vec<(Range<usize>, Arc<SourceName>, u64)>,
    /// What a walk passed over on the way to these records.
    pub skipped: Vec<(Arc<SourceName>, Skip)>,
    /// What the user should hear of these records, or of the lines between them.
    pub notices: Vec<(Arc<SourceName>, Notice)>,
    /// The size of the input that the records came from, as [`Sources::size`](super::Sources::size)
    /// counts it.
    pub bytes: u64,
}

impl RecordBatch {
    pub(super) fn new(parts: Vec<SourceRecords>) -> Self {
        let mut batch = Self::default();
        for SourceRecords { source, offset, entries, bytes } in parts {
            batch.bytes += bytes;
            let start = batch.entries.len();
            match entries.map(Entries::finish) {
                Ok((entries, notices)) => {
                    match start {
                        0 => batch.entries = entries,
                        _ => batch.entries.extend(entries),
                    }
                    batch.notices.extend(notices.into_iter().map(|it| (Arc::clone(&source), it)));
                }
                Err(reason) => batch.skipped.push((Arc::clone(&source), reason)),
            }
            batch.sources.push((start..batch.entries.len(), source, offset));
        }
        batch
    }

    /// The entries in `span`, source by source: the source, the place of the first entry in that
    /// source counted from 1, and the entries.
    pub fn by_source(
        &self,
        span: Range<usize>,
    ) -> impl Iterator<Item = (&Arc<SourceName>, u64, &[Entry])> {
        self.sources.iter().filter_map(move |(own, source, offset)| {
            let shared = own.start.max(span.start)..own.end.min(span.end);
            let index = offset + (shared.start - own.start) as u64 + 1;
            (!shared.is_empty()).then(|| (source, index, &self.entries[shared]))
        })
    }
}

impl Batch for RecordBatch {
    fn items(&self) -> usize {
        self.entries.len()
    }
}
