//! Running a [`Job`] over many records: in parallel, in order, and in bounded memory.

mod job;
mod pipeline;
mod race;
mod stats;
mod verdict;

use std::time::Duration;

use crate::reader::{ReadError, Record};
use crate::sources::{Skip, SourceName};
pub use job::{Check, Generate, RuleChoice, Solve, Symmetry};
pub use pipeline::Pipeline;
pub use race::{Contender, Disagreement, Race, Results, Score};
pub use stats::{Bin, Slow, Tally, Times};
pub use verdict::{Detail, Status, Verdict};

/// What is done to each puzzle.
pub trait Job: Sync {
    type Verdict: Send;

    /// Judges the first of `records`, and as many more as can start within `quantum`.
    fn judge(&self, quantum: Duration, records: &[&Record]) -> Vec<Self::Verdict>;
}

/// Where the rows go.
pub trait Sink<V>: Sync {
    type Rendered: Send;

    /// Prepares some neighbouring rows. This runs on many threads, in any order.
    fn render(&self, rows: &[Row<'_, V>]) -> Self::Rendered;

    /// Takes what was rendered, in input order, with about how many bytes of input it covers.
    fn deliver(&self, rendered: Self::Rendered, input_bytes: u64);

    /// Hears of an entry that a walk passed over.
    fn skip(&self, source: &SourceName, reason: Skip);
}

/// A record and its verdict, or the reason why there is no record.
pub struct Row<'a, V = Verdict> {
    pub source: &'a SourceName,
    /// The record's place in its source, counted from 1.
    pub index: u64,
    pub content: Result<(&'a Record, &'a V), &'a ReadError>,
}

impl<V> Row<'_, V> {
    /// The line on which the record starts. An unreadable source has none.
    pub fn line(&self) -> Option<u64> {
        match self.content {
            Ok((record, _)) => Some(record.line),
            Err(ReadError::Malformed(damage)) => Some(damage.start),
            Err(ReadError::Io(_)) => None,
        }
    }
}

impl Row<'_> {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.content.ok().map(|(_, verdict)| verdict)
    }

    pub fn status(&self) -> Status {
        match self.content {
            Ok((_, verdict)) => verdict.status,
            Err(ReadError::Malformed(_)) => Status::Malformed,
            Err(ReadError::Io(_)) => Status::Unreadable,
        }
    }
}
