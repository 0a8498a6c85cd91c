//! The files that walks passed over.

use std::sync::Arc;

use super::say;
use crate::report::Grouped;
use crate::sources::{Skip, SourceName};

/// The summary names this many skipped files, and counts the rest.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Skips {
    pub count: u64,
    pub may_hold_puzzles: bool,
    /// The number of files that may hold puzzles, but are of a kind that cannot be opened.
    pub(super) unopened: u64,
    /// The files that have had no message of their own: their number, and the first few.
    unmentioned: u64,
    first: Vec<(Arc<SourceName>, Skip)>,
}

impl Skips {
    /// Names the file now if it matters, and otherwise leaves it for the summary.
    pub(super) fn add(&mut self, source: Arc<SourceName>, reason: Skip, is_verbose: bool) {
        self.count += 1;
        self.may_hold_puzzles |= reason.may_hold_puzzles();
        self.unopened += u64::from(reason.may_hold_puzzles());
        if is_verbose || reason.may_hold_puzzles() {
            return say(format_args!("{source}: skipped: {reason}"));
        }
        self.unmentioned += 1;
        if self.first.len() < MOST_NAMED {
            self.first.push((source, reason));
        }
    }

    /// The summary's line about them.
    pub(super) fn line(&self) -> Option<String> {
        let named = self.first.iter().map(|(source, reason)| format!("{source} ({reason})"));
        let named = named.collect::<Vec<_>>().join(", ");
        match self.unmentioned - self.first.len() as u64 {
            _ if named.is_empty() => None,
            0 => Some(format!("skipped {named}")),
            more => Some(format!("skipped {named} and {} more; -v lists them all", Grouped(more))),
        }
    }
}
