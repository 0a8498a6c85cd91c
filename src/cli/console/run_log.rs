//! Watching the rows of a run go by: problems as they come, and a tally for the end.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::jobs::RecordPiece;
use crate::report::{Amount, Problem, Purpose};
use crate::sources::{STDIN, Skip, SourceName, Sources};
use crate::stats::Tally;
use crate::sync::lock;

use super::hints::Hints;
use super::skips::Skips;
use super::{Progress, say, say_wrapped};

/// More would bury the summary, and tell nothing new.
const MOST_PROBLEMS: u64 = 50;

#[derive(Clone, Copy, Default)]
pub struct LogOptions {
    /// The command whose failures are listed, unless its report lists them itself.
    pub lists: Option<Purpose>,
    /// Whether there is no progress bar, no hint and no summary.
    pub is_quiet: bool,
    /// Whether every problem and every skipped file is listed.
    pub is_verbose: bool,
    /// If times are wanted even in a quiet run, the number of slowest puzzles to keep.
    pub top: Option<usize>,
    /// Whether the rules matter to puzzles that are not searched, and were not stated.
    pub assumes_rules: bool,
}

pub struct RunLog {
    options: LogOptions,
    /// One for each thread, so that none waits for another.
    tallies: Vec<Mutex<Option<Box<Tally>>>>,
    problems: AtomicU64,
    skips: Mutex<Skips>,
    hints: Hints,
    progress: Progress,
}

/// What the log must hear of a piece, in input order.
pub struct Observed {
    problems: u64,
    /// As many problems as might be shown.
    lines: Vec<String>,
    skipped: Vec<(Arc<SourceName>, Skip)>,
    records: u64,
    input_bytes: u64,
}

/// What a run has come to.
pub struct Ending {
    pub tally: Tally,
    pub skips: Skips,
    is_quiet: bool,
}

impl RunLog {
    /// Also starts the progress bar.
    pub fn start(options: LogOptions, sources: &Sources, threads: usize) -> Self {
        let (paths, globs) = (sources.paths.clone(), sources.globs.clone());
        let is_typed = io::stdin().is_terminal() && paths.iter().any(|it| it.as_os_str() == STDIN);
        // The bar's thread must hold no output open, or Windows could not replace it.
        let size = move || Sources { paths, globs, ..Sources::default() }.size();
        Self {
            options,
            tallies: (0..threads).map(|_| Mutex::default()).collect(),
            problems: 0.into(),
            skips: Mutex::default(),
            hints: Hints { assumes_rules: options.assumes_rules, ..Hints::default() },
            progress: Progress::start(!options.is_quiet && !is_typed, size),
        }
    }

    /// Looks at a piece, on any thread and in any order.
    pub fn observe(&self, piece: &RecordPiece) -> Observed {
        // No input is known to cause a panic, so the test of its handling needs this.
        #[cfg(debug_assertions)]
        assert!(std::env::var_os("NUMPLACE_TEST_PANIC").is_none(), "a test asked for a panic");

        let LogOptions { lists, is_quiet, top, .. } = self.options;
        let own = &self.tallies[rayon::current_thread_index().unwrap_or(0) % self.tallies.len()];
        let mut tally = lock(own);
        let tally = tally.get_or_insert_with(|| Tally::new(top.unwrap_or(0)).into());
        let (mut problems, mut lines, room) = (0, Vec::new(), self.room());
        piece.for_each_row(|row| {
            let status = row.status();
            tally.count_status(status);
            if !is_quiet || top.is_some() {
                tally.measure(&row);
            }
            if lists.zip(status).is_some_and(|(purpose, status)| purpose.rejects(status)) {
                problems += 1;
                lines.extend((problems <= room).then(|| Problem(row).to_string()));
            }
        });
        if !is_quiet {
            self.hints.observe(piece);
        }
        let (records, input_bytes) = (piece.span.len() as u64, piece.input_bytes());
        Observed { problems, lines, skipped: piece.skipped().to_vec(), records, input_bytes }
    }

    /// Says what there is to say of a piece. Pieces must come in input order.
    pub fn record(&self, observed: Observed) {
        for (source, reason) in observed.skipped {
            let mut skips = lock(&self.skips);
            skips.count += 1;
            skips.may_hold_puzzles |= reason.may_hold_puzzles();
            if self.options.is_verbose || reason.may_hold_puzzles() {
                say(format_args!("{source}: skipped: {reason}"));
            } else {
                skips.keep_for_summary(source, reason);
            }
        }
        self.list(observed.problems, observed.lines);
        self.progress.advance(observed.input_bytes, observed.records);
    }

    /// Lists a problem that no status shows.
    pub fn add_problem(&self, problem: impl Display) {
        self.list(1, vec![problem.to_string()]);
    }

    fn list(&self, problems: u64, mut lines: Vec<String>) {
        lines.truncate(self.room().try_into().unwrap_or(usize::MAX));
        self.problems.fetch_add(problems, Relaxed);
        if !lines.is_empty() {
            say(lines.join("\n"));
        }
    }

    /// How many more problems may be listed.
    fn room(&self) -> u64 {
        match self.options.is_verbose {
            true => u64::MAX,
            false => MOST_PROBLEMS.saturating_sub(self.problems.load(Relaxed)),
        }
    }

    /// Says what is left to say of the problems.
    pub fn end(self, met_classic_puzzle: bool) -> Ending {
        drop(self.progress);
        let LogOptions { is_quiet, is_verbose, top, .. } = self.options;
        let unlisted = self.problems.into_inner().saturating_sub(MOST_PROBLEMS);
        if unlisted > 0 && !is_verbose {
            let unlisted = Amount(unlisted, "more problem");
            say(format_args!("numplace: {unlisted} not shown; -v lists them all"));
        }
        if !is_quiet {
            self.hints.met_classic.fetch_or(met_classic_puzzle, Relaxed);
            self.hints.say();
        }
        let mut tally = Tally::new(top.unwrap_or(0));
        self.tallies.iter().for_each(|own| lock(own).iter().for_each(|own| tally.merge(own)));
        let skips = std::mem::take(&mut *lock(&self.skips));
        if tally.records == 0 {
            let advice = skips.line().map(|_| "; -v lists the files skipped");
            say(format_args!("numplace: no puzzles found{}", advice.unwrap_or_default()));
        }
        Ending { tally, skips, is_quiet }
    }
}

impl Ending {
    /// Prints `summary`, and names the first files that were skipped.
    pub fn summarise(&self, summary: impl Display) {
        if !self.is_quiet {
            say_wrapped(summary);
            self.skips.line().into_iter().for_each(say_wrapped);
        }
    }
}
