//! The messages of a run: problems and notices as they come, and then the hints and the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use numplace::{Notice, NoticeKind, ReadError, Record, Rules, Status};

use super::problems::{NoticeList, ProblemList, ProblemsShown, SomeProblems};
use super::progress::Progress;
use super::screen::{fitted, say, say_wrapped};
use crate::failure::Exit;
use crate::jobs::{Demand, RecordPiece};
use crate::report::{Amount, Columns, Grouped, Style};
use crate::sources::{STDIN, Skip, SourceName, Sources};
use crate::stats::{Measures, Tally};
use crate::sync::lock;

/// About how many lines a summary takes, with the shell's next prompt.
const SUMMARY_LINES: usize = 4;

#[derive(Clone, Copy)]
pub struct LogOptions {
    /// What counts as a problem.
    pub demand: Demand,
    pub problems: ProblemsShown,
    /// Whether there is no progress bar, no hint and no summary.
    pub is_quiet: bool,
    /// Whether every problem, notice and skipped file is listed.
    pub is_verbose: bool,
    /// Whether a notice makes the run fail.
    pub is_strict: bool,
    pub measures: Measures,
}

pub struct RunLog {
    options: LogOptions,
    /// How problems name digits.
    style: Style,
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

impl PieceMessages {
    /// Adds a notice for each source in `piece` from which `columns` copy a garbled field.
    pub fn with_undecodable(mut self, piece: &RecordPiece, columns: &Columns) -> Self {
        if !columns.need_fields() {
            return self;
        }
        for (source, _, entries) in piece.batch.by_source(piece.span.clone()) {
            self.add_notice(
                source,
                entries.iter().flatten().find_map(|it| columns.undecodable(it)),
            );
        }
        self
    }

    pub fn add_notice(&mut self, source: &Arc<SourceName>, notice: Option<Notice>) {
        self.notices.extend(notice.map(|notice| (Arc::clone(source), notice)));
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
            style: Style { symbols: sources.options.symbols, ..Style::default() },
            tallies: (0..threads).map(|_| Mutex::default()).collect(),
            problems: ProblemList::new(options.problems, options.is_verbose).into(),
            notices: NoticeList::new(options.is_verbose).into(),
            skips: Mutex::default(),
            hints: Hints::default(),
            progress: Progress::start(!options.is_quiet && !is_typed, size),
        }
    }

    /// Counts the rows of a piece, on any thread and in any order.
    pub fn observe(&self, piece: &RecordPiece) -> PieceMessages {
        // No input is known to cause a panic, so the test of its handling needs this.
        #[cfg(debug_assertions)]
        assert!(std::env::var_os("NUMPLACE_TEST_PANIC").is_none(), "a test asked for a panic");

        let LogOptions { demand, is_quiet, measures, .. } = self.options;
        let mut problems: SomeProblems = lock(&self.problems).for_piece();
        let own = &self.tallies[rayon::current_thread_index().unwrap_or(0) % self.tallies.len()];
        let mut tally = lock(own);
        let tally: &mut Tally = tally.get_or_insert_with(|| Tally::new(measures).into());
        let mut notices: Vec<(Arc<SourceName>, Notice)> = piece.notices().to_vec();
        if !tally.add_if_alike(piece) {
            piece.for_each_row(|row| {
                let status: Option<Status> = row.status();
                if status == Some(Status::Multiple) {
                    let unread: Option<Notice> = row.record.and_then(Record::unread_fields);
                    notices.extend(unread.map(|it| (Arc::clone(row.source), it)));
                }
                tally.add(&row, status);
                if status.is_some_and(|status| demand.rejects(status)) {
                    problems.add(row, self.style);
                }
            });
        }
        if !is_quiet {
            self.hints.observe(piece);
        }
        PieceMessages {
            problems,
            notices,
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
    pub fn end(self) -> RunTotals {
        drop(self.progress);
        let options: LogOptions = self.options;
        let mut tally = Tally::new(options.measures);
        self.tallies.iter().for_each(|own| lock(own).iter().for_each(|own| tally.merge(own)));
        let (problems, mut notice_list) = (lock(&self.problems), lock(&self.notices));
        let skips: Skips = std::mem::take(&mut lock(&self.skips));

        // Shifted grids fail under any rules, or by chance under only some.
        let hints: Vec<String> = match problems.shift_hint() {
            Some(hint) => vec![hint],
            None if notice_list.has(NoticeKind::MayBeShifted) => Vec::new(),
            None => self.hints.due().map(str::to_owned).collect(),
        };
        // A file that may hold puzzles, and cannot be opened, has had a message like a notice's.
        let notices: u64 = notice_list.close() + skips.unopened;
        let closing_lines: usize = fitted(&hints.join("\n")).lines().count() + SUMMARY_LINES;
        problems.close(closing_lines);
        notice_list.repeat_first(closing_lines);
        hints.iter().for_each(say_wrapped);
        if tally.records == 0 {
            let advice = skips.line().map(|_| "; -v lists the files skipped");
            say(format_args!("numplace: no puzzles found{}", advice.unwrap_or_default()));
        }
        RunTotals { tally, skips, notices, options }
    }
}

/// The totals of a finished run.
pub struct RunTotals {
    pub tally: Tally,
    pub skips: Skips,
    notices: u64,
    options: LogOptions,
}

impl RunTotals {
    /// Prints `summary` with the number of notices, and names the first files that were skipped.
    pub fn summarise(&self, summary: impl Display) {
        let notices = Amount(self.notices, "notice");
        if !self.options.is_quiet {
            let mut text: String = summary.to_string();
            if self.notices > 0 {
                text.insert_str(text.find('\n').unwrap_or(text.len()), &format!("; {notices}"));
            }
            say_wrapped(text);
            self.skips.line().into_iter().for_each(say_wrapped);
        }
        if self.fails_as_strict() {
            say(format_args!("numplace: the run fails under --strict, because of {notices}"));
        }
    }

    pub fn fails_as_strict(&self) -> bool {
        self.options.is_strict && self.notices > 0
    }

    /// The exit status that the records and the notices call for.
    pub fn exit(&self) -> Exit {
        let any = |demand: Demand| self.tally.statuses().any(|status| demand.rejects(status));
        match self.tally.records == 0 || self.fails_as_strict() || any(Demand::Readable) {
            true => Exit::Error,
            false => Exit::negative_if(any(self.options.demand)),
        }
    }
}

/// Warns of each `input.NAME` column that no record could fill, as its name may be misspelt.
pub fn mention_missing_fields(columns: &Columns) {
    for name in columns.missing_fields() {
        say(format_args!("numplace: no record has a field called {name:?}"));
    }
}

/// Signs that the user would want another flag.
#[derive(Default)]
struct Hints {
    /// Whether a puzzle has failed under assumed diagonal rules, and suits classic ones.
    met_classic: AtomicBool,
    /// Whether such a puzzle has one classic solution, as `--rules auto` requires.
    met_proper_classic: AtomicBool,
    /// Whether a puzzle has been solved that `--rules classic` would spoil.
    met_other_rules: AtomicBool,
    met_following_answer: AtomicBool,
}

impl Hints {
    fn observe(&self, piece: &RecordPiece) {
        /// Answers follow puzzles all through a file, so a few records of each piece will show it.
        const SAMPLE: usize = 8;
        let note = |sign: &AtomicBool, is_met: &dyn Fn() -> bool| {
            if !sign.load(Relaxed) && is_met() {
                sign.store(true, Relaxed);
            }
        };
        let is_answered = |pair: &[Result<Record, ReadError>]| match pair {
            [Ok(first), Ok(second)] => {
                second.as_puzzle().givens().is_full()
                    && !first.as_puzzle().givens().is_full()
                    && first.answer_board().is_none()
            }
            _ => false,
        };
        note(&self.met_following_answer, &|| {
            let start: usize = piece.span.start;
            let sample = start.saturating_sub(1)..piece.span.end.min(start + SAMPLE);
            piece.batch.by_source(sample).any(|(.., entries)| entries.windows(2).any(is_answered))
        });
        if piece.results.iter().any(|it| it.under_classic.is_some()) {
            self.met_classic.store(true, Relaxed);
            note(&self.met_proper_classic, &|| {
                piece.results.iter().any(|it| it.under_classic == Some(Status::Unique))
            });
        }
        note(&self.met_other_rules, &|| {
            let records = piece.batch.entries[piece.span.clone()].iter().flatten();
            records.zip(&piece.results).any(|(record, verdict)| {
                record.as_puzzle().rules() != Rules::Classic && verdict.solution().is_some()
            })
        });
    }

    fn due(&self) -> impl Iterator<Item = &'static str> {
        let rules: (&AtomicBool, &str) = match self.met_other_rules.load(Relaxed) {
            true => (
                &self.met_proper_classic,
                "hint: some puzzles fail under the default diagonal rules and suit ordinary \
                 Sudoku, while others need the rules that they have: try --rules auto",
            ),
            false => (
                &self.met_classic,
                "hint: the default rules are diagonal, and puzzles that fail under them suit \
                 ordinary Sudoku: try --rules classic",
            ),
        };
        let answers: &str = "hint: full grids follow puzzles here, and were read as records of \
            their own; --answers-follow pairs each with its puzzle";
        let hints = [rules, (&self.met_following_answer, answers)];
        hints.into_iter().filter(|(sign, _)| sign.load(Relaxed)).map(|(_, hint)| hint)
    }
}

/// The files that walks passed over.
#[derive(Default)]
pub struct Skips {
    pub count: u64,
    /// The number of files that may hold puzzles, but are of a kind that cannot be opened.
    pub unopened: u64,
    /// The files that have had no message of their own: their number, and the first few.
    unmentioned: u64,
    first: Vec<(Arc<SourceName>, Skip)>,
}

impl Skips {
    /// The summary names this many skipped files, and counts the rest.
    const MOST_NAMED: usize = 3;

    /// Names the file now if it matters, and otherwise leaves it for the summary.
    fn add(&mut self, source: Arc<SourceName>, reason: Skip, is_verbose: bool) {
        self.count += 1;
        self.unopened += u64::from(reason.may_hold_puzzles());
        if is_verbose || reason.may_hold_puzzles() {
            return say(format_args!("{source}: skipped: {reason}"));
        }
        self.unmentioned += 1;
        if self.first.len() < Self::MOST_NAMED {
            self.first.push((source, reason));
        }
    }

    /// The summary's line about them.
    fn line(&self) -> Option<String> {
        let named = self.first.iter().map(|(source, reason)| format!("{source} ({reason})"));
        let named = named.collect::<Vec<_>>().join(", ");
        match self.unmentioned - self.first.len() as u64 {
            _ if named.is_empty() => None,
            0 => Some(format!("skipped {named}")),
            more => Some(format!("skipped {named} and {} more; -v lists them all", Grouped(more))),
        }
    }
}
