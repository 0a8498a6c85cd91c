//! Watching the rows of a run go by: problems as they come, and a tally for the end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use numplace::internal::{Amount, Problem, Purpose, Row, Skip, SourceName, Tally};

use super::say;
use crate::args::MessageArgs;

/// More would bury the summary, and tell nothing new.
const MOST_PROBLEMS: u64 = 50;

const CLASSIC_HINT: &str = "hint: the default rules are diagonal, and puzzles that fail here \
    solve as ordinary Sudoku: try --rules classic";

pub struct Witness {
    /// The command whose failures are listed, unless its report lists them itself.
    lists: Option<Purpose>,
    messages: MessageArgs,
    /// One for each thread, so that none waits for another.
    tallies: Vec<Mutex<Option<Box<Tally>>>>,
    problems: AtomicU64,
    skipped: AtomicU64,
}

/// The problems among some rows.
#[derive(Default)]
pub struct Problems {
    count: u64,
    /// As many as might be shown.
    lines: Vec<String>,
}

impl Witness {
    pub fn new(lists: Option<Purpose>, messages: MessageArgs, threads: usize) -> Self {
        let tallies = (0..threads).map(|_| Mutex::default()).collect();
        Self { lists, messages, tallies, problems: 0.into(), skipped: 0.into() }
    }

    /// Looks at some rows, on any thread and in any order.
    pub fn observe(&self, rows: &[Row<'_>]) -> Problems {
        let own = &self.tallies[rayon::current_thread_index().unwrap_or(0) % self.tallies.len()];
        let mut tally = own.lock().unwrap_or_else(PoisonError::into_inner);
        let tally: &mut Tally = tally.get_or_insert_default();
        let (mut problems, room) = (Problems::default(), self.room());
        for row in rows {
            tally.add(row);
            if self.lists.is_some_and(|purpose| purpose.rejects(row.status())) {
                problems.count += 1;
                problems.lines.extend((problems.count <= room).then(|| Problem(row).to_string()));
            }
        }
        problems
    }

    /// Lists problems. They must come in input order.
    pub fn list(&self, mut problems: Problems) {
        problems.lines.truncate(self.room().try_into().unwrap_or(usize::MAX));
        self.problems.fetch_add(problems.count, Relaxed);
        if !problems.lines.is_empty() {
            say(problems.lines.join("\n"));
        }
    }

    pub fn skip(&self, source: &SourceName, reason: Skip) {
        self.skipped.fetch_add(1, Relaxed);
        if self.messages.verbose {
            say(format_args!("{source}: skipped: {reason}"));
        }
    }

    pub fn skipped(&self) -> u64 {
        self.skipped.load(Relaxed)
    }

    /// Says what is left to say of the problems, and returns the tally of all rows.
    pub fn conclude(&self, met_classic_puzzle: bool) -> Tally {
        let unlisted: u64 = self.problems.load(Relaxed).saturating_sub(MOST_PROBLEMS);
        if unlisted > 0 && !self.messages.verbose {
            say(format_args!(
                "numplace: {} not shown; -v lists them all",
                Amount(unlisted, "more problem")
            ));
        }
        if met_classic_puzzle && !self.messages.quiet {
            say(CLASSIC_HINT);
        }
        let mut total = Tally::default();
        for tally in &self.tallies {
            tally
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .iter()
                .for_each(|tally| total.merge(tally));
        }
        if total.records() == 0 {
            let has_unlisted_skips: bool = self.skipped() > 0 && !self.messages.verbose;
            say(format_args!(
                "numplace: no puzzles found{}",
                if has_unlisted_skips { "; -v lists the files skipped" } else { "" }
            ));
        }
        total
    }

    /// How many more problems may be listed.
    fn room(&self) -> u64 {
        if self.messages.verbose {
            u64::MAX
        } else {
            MOST_PROBLEMS.saturating_sub(self.problems.load(Relaxed))
        }
    }
}
