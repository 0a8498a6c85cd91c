//! The messages of a run: problems and notices as they come, and a tally for the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use numplace::{Notice, NoticeKind, Record};
use numplace_reader::stages;

use super::hints::Hints;
use super::notices::NoticeList;
use super::problems::{ProblemList, ProblemsShown, SomeProblems};
use super::skips::Skips;
use super::{Progress, say, say_wrapped};
use crate::jobs::RecordPiece;
use crate::report::{Amount, Columns, Purpose};
use crate::sources::{STDIN, Skip, SourceName, Sources};
use crate::stats::{Costliest, Ranking, Tally};
use crate::sync::lock;

#[derive(Clone, Copy)]
pub struct LogOptions {
    /// The command, which decides what counts as a problem.
    pub purpose: Purpose,
    pub problems: ProblemsShown,
    /// Whether there is no progress bar, no hint and no summary.
    pub is_quiet: bool,
    /// Whether every problem, notice and skipped file is listed.
    pub is_verbose: bool,
    /// Whether a notice makes the run fail.
    pub is_strict: bool,
    /// If times are wanted even in a quiet run, the number of costliest puzzles to keep.
    pub top: Option<usize>,
    pub ranking: Ranking,
    /// Whether `--rules` was not given, and the rules matter though the puzzles are not solved.
    pub assumes_rules: bool,
}

pub struct RunLog {
    options: LogOptions,
    /// A tally for each thread, so that no thread waits for another.
    tallies: Vec<Mutex<Option<Box<Tally>>>>,
    problems: Mutex<ProblemList>,
    notices: Mutex<NoticeList>,
    skips: Mutex<Skips>,
    hints: Hints,
    progress: Progress,
}

/// What [`RunLog::observe`] found in a piece, to be told in input order.
pub struct PieceMessages {
    problems: SomeProblems,
    notices: Vec<(Arc<SourceName>, Notice)>,
    skipped: Vec<(Arc<SourceName>, Skip)>,
    records: u64,
    input_bytes: u64,
}

/// The totals of a finished run.
pub struct RunTotals {
    pub tally: Tally,
    pub skips: Skips,
    notices: u64,
    is_quiet: bool,
}

impl PieceMessages {
    /// Adds a notice for each source in `piece` from which `columns` copy text of a guessed encoding.
    pub fn with_guessed_text(mut self, piece: &RecordPiece, columns: &Columns) -> Self {
        if !columns.need_fields() {
            return self;
        }
        for (source, _, entries) in piece.batch.by_source(piece.span.clone()) {
            if let Some(record) = entries.iter().flatten().find(|it| columns.copy_guessed_text(it))
            {
                self.add_guessed_text(source, record);
            }
        }
        self
    }

    /// Adds a notice that text of a guessed encoding is copied from `record`, unless `source` has
    /// just had one.
    pub fn add_guessed_text(&mut self, source: &Arc<SourceName>, record: &Record) {
        const CAUSE: &str = "the text is not UTF-8, so a field that is written out was decoded by a \
            guess, and may be garbled; name its encoding with --encoding";
        let is_told: bool = self.notices.last().is_some_and(|(last, notice)| {
            Arc::ptr_eq(last, source) && notice.kind() == NoticeKind::GuessedEncoding
        });
        if !is_told {
            let notice = stages::notice(record.line(), NoticeKind::GuessedEncoding, CAUSE);
            self.notices.push((Arc::clone(source), notice));
        }
    }
}

impl LogOptions {
    fn empty_tally(&self) -> Tally {
        Tally::new(Costliest::new(self.top.unwrap_or(0), self.ranking))
    }
}

impl RunLog {
    /// Starts the log, and the progress bar.
    pub fn start(options: LogOptions, sources: &Sources, threads: usize) -> Self {
        let (paths, globs) = (sources.paths.clone(), sources.globs.clone());
        let is_typed = io::stdin().is_terminal() && paths.iter().any(|it| it.as_os_str() == STDIN);
        // The bar's thread must hold no output open, or Windows could not replace it.
        let size = move || Sources { paths, globs, ..Sources::default() }.size();
        Self {
            options,
            tallies: (0..threads).map(|_| Mutex::default()).collect(),
            problems: ProblemList::new(options.problems, options.is_verbose).into(),
            notices: NoticeList::new(options.is_verbose).into(),
            skips: Mutex::default(),
            hints: Hints { assumes_rules: options.assumes_rules, ..Hints::default() },
            progress: Progress::start(!options.is_quiet && !is_typed, size),
        }
    }

    /// Counts the rows of a piece, on any thread and in any order.
    pub fn observe(&self, piece: &RecordPiece) -> PieceMessages {
        // No input is known to cause a panic, so the test of its handling needs this.
        #[cfg(debug_assertions)]
        assert!(std::env::var_os("NUMPLACE_TEST_PANIC").is_none(), "a test asked for a panic");

        let LogOptions { purpose, is_quiet, top, .. } = self.options;
        let mut problems = SomeProblems::new(lock(&self.problems).room());
        let own = &self.tallies[rayon::current_thread_index().unwrap_or(0) % self.tallies.len()];
        let mut tally = lock(own);
        let tally: &mut Tally = tally.get_or_insert_with(|| self.options.empty_tally().into());
        piece.for_each_row(|row| {
            let status = row.status();
            tally.count_status(status);
            if !is_quiet || top.is_some() {
                tally.measure(&row);
            }
            if status.is_some_and(|status| purpose.rejects(status)) {
                problems.add(row);
            }
        });
        if !is_quiet {
            self.hints.observe(piece);
        }
        PieceMessages {
            problems,
            notices: piece.notices().to_vec(),
            skipped: piece.skipped().to_vec(),
            records: piece.span.len() as u64,
            input_bytes: piece.input_bytes(),
        }
    }

    /// Prints the messages about a piece. Pieces must come in input order.
    pub fn record(&self, messages: PieceMessages) {
        for (source, reason) in messages.skipped {
            lock(&self.skips).add(source, reason, self.options.is_verbose);
        }
        for (source, notice) in &messages.notices {
            lock(&self.notices).add(source, notice);
        }
        lock(&self.problems).extend(messages.problems);
        self.progress.advance(messages.input_bytes, messages.records);
    }

    /// Lists a problem that no status shows.
    pub fn add_problem(&self, problem: impl Display) {
        lock(&self.problems).extend(SomeProblems::one(problem.to_string()));
    }

    /// Lists a notice that does not come from the reader, as `place: notice: cause`.
    pub fn add_notice(&self, place: impl Display, kind: NoticeKind, cause: impl Display) {
        lock(&self.notices).add_at(place, kind, cause);
    }

    /// Ends the lists of problems and notices, and gives the hints.
    pub fn end(self, met_classic_puzzle: bool) -> RunTotals {
        drop(self.progress);
        let LogOptions { is_quiet, is_strict, .. } = self.options;
        let mut tally = self.options.empty_tally();
        self.tallies.iter().for_each(|own| lock(own).iter().for_each(|own| tally.merge(own)));
        let (problems, skips) = (lock(&self.problems), std::mem::take(&mut *lock(&self.skips)));

        // A file that may hold puzzles, and cannot be opened, has had a message like a notice's.
        let notices: u64 = lock(&self.notices).close() + skips.unopened;
        tally.fatal_notices = if is_strict { notices } else { 0 };
        problems.close(tally.records);
        if problems.may_have_scrolled(tally.records) {
            lock(&self.notices).repeat_first();
        }
        // Shifted grids fail under any rules, or by chance under only some.
        if problems.has_shift() {
            problems.explain_shift();
        } else if !is_quiet && !lock(&self.notices).has(NoticeKind::MayBeShifted) {
            self.hints.met_classic.fetch_or(met_classic_puzzle, Relaxed);
            self.hints.say();
        }
        if tally.records == 0 {
            let advice = skips.line().map(|_| "; -v lists the files skipped");
            say(format_args!("numplace: no puzzles found{}", advice.unwrap_or_default()));
        }
        RunTotals { tally, skips, notices, is_quiet }
    }
}

impl RunTotals {
    /// Prints `summary` with the number of notices, and names the first files that were skipped.
    pub fn summarise(&self, summary: impl Display) {
        let notices = Amount(self.notices, "notice");
        if !self.is_quiet {
            let mut text: String = summary.to_string();
            if self.notices > 0 {
                text.insert_str(text.find('\n').unwrap_or(text.len()), &format!("; {notices}"));
            }
            say_wrapped(text);
            self.skips.line().into_iter().for_each(say_wrapped);
        }
        if self.tally.fatal_notices > 0 {
            say(format_args!("numplace: the run fails under --strict, because of {notices}"));
        }
    }
}
