//! The records of a chunk, ready for a job.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use numplace::{Entry, Notice, Records};

use super::name::{Skip, SourceName};
use crate::pipeline::Batch;

/// The least that a record weighs. Without it, a chunk of empty rows would hold too many records.
const RECORD_WEIGHT: u64 = 64;

/// Neighbouring records of one source, or else why that source is skipped.
pub(super) struct SourceRecords {
    pub(super) source: Arc<SourceName>,
    /// The number of the source's records before these.
    pub(super) offset: u64,
    pub(super) records: Result<Records, Skip>,
    /// The size of the input that these came from, as it is stored and as text.
    pub(super) bytes: u64,
    pub(super) size: u64,
}

impl SourceRecords {
    pub(super) fn whole(path: &Path, records: Result<Records, Skip>, bytes: u64) -> Self {
        Self { source: Arc::new(SourceName::new(path)), offset: 0, records, bytes, size: bytes }
    }

    /// The share of the pipeline's memory that they take, counted in bytes of text.
    pub(super) fn weight(&self) -> u64 {
        self.size.max(self.records.as_ref().map_or(0, Records::len) as u64 * RECORD_WEIGHT)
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
        for SourceRecords { source, offset, records, bytes, .. } in parts {
            batch.bytes += bytes;
            let start = batch.entries.len();
            match records.map(Records::into_parts) {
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
