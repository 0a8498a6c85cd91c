//! Records on their way out of the reader.

use super::chosen_rules::impose_rules;
use super::notice::Notice;
use super::options::ChosenRules;
use super::record::Entry;

/// Entries in order. A run of one-line puzzles passes through untouched, and gets its true line
/// numbers and its rules only in [`finish`](Self::finish), which any thread can do.
#[derive(Debug, Default)]
pub struct Entries {
    /// Each run, with the number of lines before its block, which must be added to its own.
    runs: Vec<(u64, Vec<Entry>)>,
    notices: Vec<Notice>,
    pub(super) rules: ChosenRules,
}

impl Entries {
    /// Adds a notice, which travels with the entries but is not one of them.
    pub fn add_notice(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    /// Adds an entry at the end.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        match self.runs.last_mut() {
            Some((0, run)) => run.push(entry),
            _ => self.runs.push((0, vec![entry])),
        }
    }

    pub(super) fn append(&mut self, run: Vec<Entry>, lines_before: u64) {
        self.runs.push((lines_before, run));
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|(_, run)| run.len()).sum()
    }

    /// The entries and the notices, each in the order of their lines.
    pub fn finish(mut self) -> (Vec<Entry>, Vec<Notice>) {
        let runs = self.runs.into_iter().map(|(lines_before, mut run)| {
            run.iter_mut().flatten().for_each(|record| record.line += lines_before);
            run
        });
        let join = |mut all: Vec<Entry>, mut run: Vec<Entry>| {
            if all.len() < run.len() {
                run.splice(..0, all);
                return run;
            }
            all.extend(run);
            all
        };
        let mut entries: Vec<Entry> = runs.reduce(join).unwrap_or_default();
        impose_rules(&mut entries, self.rules, &mut self.notices);
        self.notices.sort_by_key(Notice::line);
        (entries, self.notices)
    }
}
