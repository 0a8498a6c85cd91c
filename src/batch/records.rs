//! The records of a parcel, ready to be judged.

use std::ops::Range;
use std::sync::Arc;

use super::Row;
use super::parcel::Sheaf;
use super::throttle::Permit;
use crate::reader::Entry;
use crate::sources::SourceName;

pub(super) struct Batch<'a> {
    /// The number of records in all batches before this.
    pub(super) position: u64,
    pub(super) entries: Vec<Entry>,
    /// For each source: its entries, its name, and the number of its records before them.
    sources: Vec<(Range<usize>, Arc<SourceName>, u64)>,
    pub(super) bytes: u64,
    pub(super) permit: Arc<Permit<'a>>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(position: u64, sheaves: Vec<Sheaf>, permit: Permit<'a>) -> Self {
        let permit: Arc<Permit<'a>> = Arc::new(permit);
        let mut batch =
            Self { position, entries: Vec::new(), sources: Vec::new(), bytes: 0, permit };
        for Sheaf { source, offset, entries, bytes } in sheaves {
            let (start, entries) = (batch.entries.len(), entries.unwrap_or_default().into_vec());
            if start == 0 {
                batch.entries = entries;
            } else {
                batch.entries.extend(entries);
            }
            batch.sources.push((start..batch.entries.len(), source, offset));
            batch.bytes += bytes;
        }
        batch
    }

    /// The rows of `span`, as far as the verdicts reach.
    pub(super) fn rows<'b, V>(&'b self, span: Range<usize>, verdicts: &'b [V]) -> Vec<Row<'b, V>> {
        let (mut rows, mut verdicts) = (Vec::with_capacity(verdicts.len()), verdicts.iter());
        for (own, source, offset) in &self.sources {
            for at in own.start.max(span.start)..own.end.min(span.end) {
                let content = match &self.entries[at] {
                    Ok(record) => match verdicts.next() {
                        Some(verdict) => Ok((record, verdict)),
                        None => return rows,
                    },
                    Err(error) => Err(error),
                };
                rows.push(Row { source, index: offset + (at - own.start) as u64 + 1, content });
            }
        }
        rows
    }
}
