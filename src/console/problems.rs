//! Listing the records that fail, without burying the summary.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use numplace::ReadError;

use super::{say, say_wrapped};
use crate::jobs::Row;
use crate::report::{Amount, Grouped, Problem};
use crate::sources::SourceName;

/// Listing more problems would bury the summary, and tell nothing new.
const MOST_LISTED: usize = 50;

/// With the summary, this many problems of two lines each fit on a screen of 24 lines.
const MOST_ON_SCREEN: usize = 5;

/// Where the user sees the problems of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProblemsShown {
    /// The results go elsewhere, so the log lists each problem as it comes.
    OnlyByLog,
    /// The results are on the same screen, where the good ones make the problems scroll away.
    AmongResults,
    /// The results are a list of the problems, on standard output.
    AsResults,
}

/// One problem, in words.
#[derive(Clone)]
pub(super) struct ProblemLine {
    text: String,
    /// The source and the line, if the problem is a record's.
    place: Option<(Arc<SourceName>, u64)>,
    /// If the reader lost its place, the line of the first record that may be shifted.
    shifted_from: Option<u64>,
}

/// The problems of some neighbouring records.
pub(super) struct SomeProblems {
    count: u64,
    /// The problems that may be shown, in words.
    lines: Vec<ProblemLine>,
    room: usize,
}

/// The problems of a run so far.
pub(super) struct ProblemList {
    shown: ProblemsShown,
    is_verbose: bool,
    count: u64,
    listed: u64,
    /// The first problems, for the end of the run.
    first: Vec<ProblemLine>,
    /// The first places at which the reader lost its place. They explain other problems, so they
    /// are shown however late they come.
    shifts: Vec<ProblemLine>,
}

impl SomeProblems {
    /// `room` is the number of problems that are worth putting into words.
    pub(super) fn new(room: usize) -> Self {
        Self { count: 0, lines: Vec::new(), room }
    }

    pub(super) fn one(text: String) -> Self {
        Self {
            count: 1,
            lines: vec![ProblemLine { text, place: None, shifted_from: None }],
            room: 1,
        }
    }

    pub(super) fn add(&mut self, row: Row<'_>) {
        self.count += 1;
        let shifted_from: Option<u64> = match row.content {
            Err(ReadError::Malformed(damage)) => damage.shifted_from(),
            _ => None,
        };
        if self.lines.len() < self.room || shifted_from.is_some() {
            let place = row.line().map(|line| (Arc::clone(row.source), line));
            self.lines.push(ProblemLine { text: Problem(row).to_string(), place, shifted_from });
        }
    }
}

impl ProblemList {
    pub(super) fn new(shown: ProblemsShown, is_verbose: bool) -> Self {
        Self { shown, is_verbose, count: 0, listed: 0, first: Vec::new(), shifts: Vec::new() }
    }

    /// How many more problems are worth putting into words.
    pub(super) fn room(&self) -> usize {
        if self.is_verbose { usize::MAX } else { MOST_LISTED - self.first.len() }
    }

    /// Takes the next problems, in input order.
    pub(super) fn extend(&mut self, problems: SomeProblems) {
        self.count += problems.count;
        let keeps_all = self.is_verbose && self.shown == ProblemsShown::AmongResults;
        let mut due: Vec<String> = Vec::new();
        for line in problems.lines {
            let explains_others = line.shifted_from.is_some() && self.shifts.len() < MOST_LISTED;
            // The results tell only of the problems of records.
            let is_in_results = self.shown != ProblemsShown::OnlyByLog && line.place.is_some();
            if !is_in_results && (self.room() > 0 || explains_others) {
                due.push(line.text.clone());
            }
            if explains_others {
                self.shifts.push(line.clone());
            }
            if keeps_all || self.first.len() < MOST_LISTED {
                self.first.push(line);
            }
        }
        self.listed += due.len() as u64;
        if !due.is_empty() {
            say(due.join("\n"));
        }
    }

    /// Whether the messages of a run of so many `records` may have scrolled off a terminal.
    pub(super) fn may_have_scrolled(&self, records: u64) -> bool {
        let has_filled_screen = match self.shown {
            ProblemsShown::AmongResults => records > 1,
            ProblemsShown::AsResults if !io::stdout().is_terminal() => false,
            _ => !self.is_verbose && self.count > 2 * MOST_ON_SCREEN as u64,
        };
        has_filled_screen && io::stderr().is_terminal()
    }

    /// Repeats the first problems if they may have scrolled away, or else says how many were left out.
    pub(super) fn close(&self, records: u64) {
        if self.count > 0 && self.may_have_scrolled(records) {
            say(self.recap());
        } else if self.shown == ProblemsShown::OnlyByLog && self.count > self.listed {
            let unlisted = Amount(self.count - self.listed, "more problem");
            say(format_args!("numplace: {unlisted} not shown; -v lists them all"));
        }
    }

    fn recap(&self) -> String {
        let others = self.first.iter().filter(|line| line.shifted_from.is_none());
        let lines: Vec<&str> = match self.is_verbose {
            true => self.first.iter().map(|line| &*line.text).collect(),
            false => {
                self.shifts.iter().chain(others).take(MOST_ON_SCREEN).map(|it| &*it.text).collect()
            }
        };
        let mut text: String =
            format!("\n{}:\n{}", Amount(self.count, "problem"), lines.join("\n"));
        if self.count > lines.len() as u64 {
            let rest = Grouped(self.count - lines.len() as u64);
            text += &format!("\nand {rest} more; -v lists them all, and -o report.csv saves them");
        }
        text
    }

    pub(super) fn has_shift(&self) -> bool {
        !self.shifts.is_empty()
    }

    /// Says where to look for a lost row, if the reader lost its place.
    pub(super) fn explain_shift(&self) {
        let Some(ProblemLine { place: Some((source, end)), shifted_from: Some(start), .. }) =
            self.shifts.first()
        else {
            return;
        };
        let mut places = self.first.iter().filter_map(|line| line.place.as_ref());
        let first_failure =
            places.find(|(other, line)| other == source && (start..end).contains(&line));
        let advice: String = first_failure.map_or_else(String::new, |(_, line)| {
            format!(
                ". The first of them to fail is at line {line}, so look there and in the grid above"
            )
        });
        say_wrapped(format_args!(
            "hint: a row is missing or extra, so the records from {source}:{start} on may be \
             shifted, and fail for that reason alone{advice}. Naming the files, or an empty line \
             between grids, keeps such damage to one puzzle"
        ));
    }
}
