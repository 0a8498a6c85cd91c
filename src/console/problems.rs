//! Listing the problems and the notices of a run, without burying the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::Arc;

use numplace::{Notice, NoticeKind, ReadError};

use super::screen::{fitted, say, shown_after};
use crate::jobs::Row;
use crate::report::{Amount, Grouped, Problem, Style};
use crate::sources::SourceName;

/// Listing more problems would bury the summary, and tell nothing new.
const MOST_LISTED: usize = 50;

/// With the summary, this many problems of two lines each fit on a screen of 24 lines.
const MOST_REPEATED: usize = 5;

/// Notices of one kind tend to have one cause, which this many are enough to show.
const MOST_OF_A_KIND: u64 = 10;

/// Of this many kinds of notice, the first is repeated if it has scrolled away.
const MOST_KINDS_REPEATED: usize = 2;

/// Where the user sees the problems of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProblemsShown {
    /// The results go elsewhere, so the log lists each problem as it comes.
    OnlyByLog,
    /// The results on standard output tell of them.
    InResults,
}

/// One problem, in words.
#[derive(Clone)]
struct ProblemLine {
    text: String,
    /// The source, if the problem is a row's, and the line if that row has one.
    place: Option<(Arc<SourceName>, Option<u64>)>,
    /// If the reader lost its place, the line of the first record that may be shifted.
    shifted_from: Option<u64>,
}

impl ProblemLine {
    /// Whether one of the lines on a `screen` is this problem's message, or its row of results.
    fn is_on(&self, screen: &[String]) -> bool {
        let place: Option<String> = self.place.as_ref().map(|(source, line)| match line {
            Some(line) => format!("{source}:{line}"),
            None => source.to_string(),
        });
        let is_row = |line: &String| line.split("  ").next() == place.as_deref();
        screen.iter().any(is_row) || is_on(&self.text, screen)
    }
}

/// Whether the first line of `message` is on a `screen`.
fn is_on(message: &str, screen: &[String]) -> bool {
    fitted(message).lines().next().is_some_and(|first| screen.iter().any(|line| line == first))
}

/// The problems of some neighbouring records.
pub(super) struct SomeProblems {
    count: u64,
    /// The problems that may be shown, in words.
    lines: Vec<ProblemLine>,
    /// The number of problems that are worth putting into words.
    room: usize,
    /// On a terminal, how many ways to mend a puzzle are shown.
    most_ways: Option<usize>,
}

impl SomeProblems {
    pub(super) fn one(text: String) -> Self {
        let line = ProblemLine { text, place: None, shifted_from: None };
        Self { count: 1, lines: vec![line], room: 1, most_ways: None }
    }

    pub(super) fn add(&mut self, row: Row<'_>, style: Style) {
        self.count += 1;
        let shifted_from: Option<u64> = match row.verdict {
            Err(ReadError::Malformed(damage)) => damage.shifted_from(),
            _ => None,
        };
        if self.lines.len() < self.room || shifted_from.is_some() {
            let place = Some((Arc::clone(row.source), row.line()));
            let problem = Problem(row, style);
            let text =
                self.most_ways.map_or_else(|| problem.to_string(), |it| problem.with_ways(it));
            self.lines.push(ProblemLine { text, place, shifted_from });
        }
    }
}

/// The problems of a run so far.
pub(super) struct ProblemList {
    shown: ProblemsShown,
    is_verbose: bool,
    /// Whether the problems are on a terminal, from which they can scroll away.
    can_scroll: bool,
    most_ways: Option<usize>,
    count: u64,
    listed: u64,
    /// The first problems, for the end of the run.
    first: Vec<ProblemLine>,
    /// The first places at which the reader lost its place. They explain other problems, so they
    /// are shown however late they come.
    shifts: Vec<ProblemLine>,
}

impl ProblemList {
    pub(super) fn new(shown: ProblemsShown, is_verbose: bool) -> Self {
        let can_scroll: bool = io::stderr().is_terminal()
            && match shown {
                ProblemsShown::OnlyByLog => !is_verbose,
                ProblemsShown::InResults => io::stdout().is_terminal(),
            };
        let most_ways: Option<usize> = io::stderr().is_terminal().then_some(match shown {
            ProblemsShown::OnlyByLog if is_verbose => usize::MAX,
            _ => Problem::FEW_WAYS,
        });
        let (first, shifts) = Default::default();
        Self { shown, is_verbose, can_scroll, most_ways, count: 0, listed: 0, first, shifts }
    }

    /// An empty list for the problems of a piece.
    pub(super) fn for_piece(&self) -> SomeProblems {
        SomeProblems { count: 0, lines: Vec::new(), room: self.room(), most_ways: self.most_ways }
    }

    /// How many more problems are worth putting into words.
    fn room(&self) -> usize {
        if self.is_verbose { usize::MAX } else { MOST_LISTED - self.first.len() }
    }

    /// Takes the next problems, in input order.
    pub(super) fn extend(&mut self, problems: SomeProblems) {
        self.count += problems.count;
        let mut due: Vec<String> = Vec::new();
        for line in problems.lines {
            let explains_others = line.shifted_from.is_some() && self.shifts.len() < MOST_LISTED;
            let is_in_results = self.shown == ProblemsShown::InResults && line.place.is_some();
            if !is_in_results && (self.room() > 0 || explains_others) {
                due.push(line.text.clone());
            }
            if explains_others {
                self.shifts.push(line.clone());
            }
            if (self.is_verbose && self.can_scroll) || self.first.len() < MOST_LISTED {
                self.first.push(line);
            }
        }
        self.listed += due.len() as u64;
        if !due.is_empty() {
            say(due.join("\n"));
        }
    }

    /// Repeats the first problems that scroll away before so many `closing_lines` are printed, or
    /// else says how many were left out.
    pub(super) fn close(&self, closing_lines: usize) {
        // Repeating a problem can push another off the screen.
        let mut recap = String::new();
        while self.can_scroll
            && let Some(screen) = shown_after(closing_lines + fitted(&recap).lines().count())
            && let longer = self.recap(&screen)
            && longer.len() > recap.len()
        {
            recap = longer;
        }
        if !recap.is_empty() {
            say(recap);
        } else if self.shown == ProblemsShown::OnlyByLog && self.count > self.listed {
            let unlisted = Amount(self.count - self.listed, "more problem");
            say(format_args!("numplace: {unlisted} not shown; -v lists them all"));
        }
    }

    /// The first problems that are not on `screen`, if there are any.
    fn recap(&self, screen: &[String]) -> String {
        let others = self.first.iter().filter(|line| line.shifted_from.is_none());
        let gone = self.shifts.iter().chain(others).filter(|line| !line.is_on(screen));
        let gone: Vec<&str> = gone.map(|line| &*line.text).collect();
        let shown: usize = if self.is_verbose { gone.len() } else { gone.len().min(MOST_REPEATED) };
        let list: String =
            format!("\n{}:\n{}", Amount(self.count, "problem"), gone[..shown].join("\n"));
        let are_all_known: bool = self.count == self.first.len() as u64;
        match Grouped(self.count - shown as u64) {
            _ if gone.is_empty() => String::new(),
            Grouped(0) => list,
            rest if are_all_known && shown == gone.len() => format!("{list}\nand {rest} above"),
            rest => {
                format!("{list}\nand {rest} more; -v lists them all, and -o report.csv saves them")
            }
        }
    }

    /// Where to look for a lost row, if the reader lost its place.
    pub(super) fn shift_hint(&self) -> Option<String> {
        let ProblemLine { place, shifted_from, .. } = self.shifts.first()?;
        let ((source, end), start) = (place.as_ref()?, (*shifted_from)?);
        let places = self.first.iter().filter_map(|line| line.place.as_ref());
        let mut lines = places.filter(|it| it.0 == *source).filter_map(|it| it.1);
        let first_failure: Option<u64> = lines.find(|&line| start <= line && Some(line) < *end);
        let advice: String = first_failure.map_or_else(String::new, |line| {
            format!(
                ". The first of them to fail is at line {line}, so look there and in the grid above"
            )
        });
        Some(format!(
            "hint: a row is missing or extra, so the records from {source}:{start} on may be \
             shifted, and fail for that reason alone{advice}. Naming the files, or an empty line \
             between grids, keeps such damage to one puzzle"
        ))
    }
}

/// The notices of a run: the first few of each kind, and then only their number.
pub(super) struct NoticeList {
    is_verbose: bool,
    kinds: Vec<KindCount>,
    /// The latest source whose garbled fields have had their notice.
    garbled: Option<Arc<SourceName>>,
}

struct KindCount {
    kind: NoticeKind,
    count: u64,
    /// The first notice, in words.
    first: String,
    /// The place of the first notice that was not listed.
    first_unlisted: Option<String>,
}

impl NoticeList {
    pub(super) fn new(is_verbose: bool) -> Self {
        Self { is_verbose, kinds: Vec::new(), garbled: None }
    }

    pub(super) fn add(&mut self, source: &Arc<SourceName>, notice: &Notice) {
        if notice.kind() == NoticeKind::Undecodable
            && self.garbled.replace(Arc::clone(source)).is_some_and(|it| Arc::ptr_eq(&it, source))
        {
            return;
        }
        self.add_at(format_args!("{source}:{}", notice.line()), notice.kind(), notice.cause());
    }

    pub(super) fn add_at(&mut self, place: impl Display, kind: NoticeKind, cause: impl Display) {
        let text = || format!("{place}: notice: {cause}");
        let at: usize = self.kinds.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.kinds.push(KindCount { kind, count: 0, first: text(), first_unlisted: None });
            self.kinds.len() - 1
        });
        let KindCount { count, first_unlisted, .. } = &mut self.kinds[at];
        *count += 1;
        if self.is_verbose || *count <= MOST_OF_A_KIND {
            say(text());
        } else {
            first_unlisted.get_or_insert_with(|| place.to_string());
        }
    }

    /// Repeats the first notice of a few kinds, if it scrolls away before so many `closing_lines`
    /// are printed. One that explains problems comes first.
    pub(super) fn repeat_first(&mut self, closing_lines: usize) {
        self.kinds.sort_by_key(|it| it.kind != NoticeKind::MayBeShifted);
        for KindCount { first, .. } in self.kinds.iter().take(MOST_KINDS_REPEATED) {
            if shown_after(closing_lines).is_some_and(|screen| !is_on(first, &screen)) {
                say(first);
            }
        }
    }

    pub(super) fn has(&self, kind: NoticeKind) -> bool {
        self.kinds.iter().any(|it| it.kind == kind)
    }

    /// Sums up the notices that were not listed, and returns the number of all.
    pub(super) fn close(&self) -> u64 {
        for KindCount { kind, count, first_unlisted, .. } in &self.kinds {
            let Some(place) = first_unlisted else { continue };
            let (more, subject) = (Amount(count - MOST_OF_A_KIND, "more notice"), subject(*kind));
            say(format_args!("numplace: {more} of {subject}, from {place} on; -v lists them all"));
        }
        self.kinds.iter().map(|it| it.count).sum()
    }
}

const fn subject(kind: NoticeKind) -> &'static str {
    match kind {
        NoticeKind::PassedOver => "puzzles that were not read",
        NoticeKind::EmptySource => "empty files",
        NoticeKind::UnreadFields => "records with unread fields",
        NoticeKind::Undecodable => "garbled fields",
        NoticeKind::OtherRules => "records with other rules",
        NoticeKind::DroppedField => "fields that were left out",
        NoticeKind::UnpairedAnswer => "answers with no puzzle",
        NoticeKind::MayBeShifted => "records that may be shifted",
        _ => "other kinds",
    }
}
