//! A supply of empty grids, for the generator to fill.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::parcel::{Parcel, Sheaf};
use super::pipeline::{Supply, Turn};
use crate::puzzle::Grid;
use crate::reader::{Entries, Record};
use crate::sources::SourceName;

pub(super) struct Blanks {
    source: Arc<SourceName>,
    numbers: Range<u64>,
}

impl Blanks {
    pub(super) fn new(count: u64) -> Self {
        Self { source: Arc::new(SourceName::new(Path::new(""))), numbers: 0..count }
    }
}

impl Supply for Blanks {
    fn take(&mut self) -> Turn {
        let offset: u64 = self.numbers.start;
        let mut entries = Entries::default();
        for number in self.numbers.by_ref().take(super::Generate::AT_ONCE) {
            entries.push(Ok(Record::new(number + 1, Grid::EMPTY)));
        }
        let bytes: u64 = entries.len() as u64 * 82;
        let sheaf = Sheaf { source: Arc::clone(&self.source), offset, entries: Ok(entries), bytes };
        if bytes == 0 { Turn::Exhausted } else { Turn::Ready(Parcel::Whole(vec![sheaf])) }
    }
}
