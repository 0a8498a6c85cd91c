//! What is wrong with a record, in words.

use std::fmt;

use numplace::{NamesDigits, Outcome, ReadError, Status, Suggestion};

use super::format::Style;
use super::units::Amount;
use crate::jobs::{Remark, Row, Verdict};

/// A row that displays as `path:line: status: cause`, with any digits in a style.
pub struct Problem<'a>(pub Row<'a>, pub Style);

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_cause(&self.detail()))
    }
}

impl Problem<'_> {
    /// Unless `-v`, a person is shown this many ways to mend a puzzle.
    pub const FEW_WAYS: usize = 3;

    /// The problem with only so many ways to mend the puzzle, each on a line of its own.
    pub fn with_ways(&self, most: usize) -> String {
        let ways = self.ways(most).into_iter().map(|way| format!("\n{way}"));
        self.with_cause(&self.cause()) + &ways.collect::<String>()
    }

    fn with_cause(&self, cause: &str) -> String {
        let (row, status) = (&self.0, self.0.status().map_or("", Status::name));
        match row.verdict {
            Err(ReadError::Malformed(damage)) => {
                format!("{}:{}: {status}: {}", row.source, damage.line(), damage.cause())
            }
            _ if cause.is_empty() => format!("{}: {status}", row.place()),
            _ => format!("{}: {status}: {cause}", row.place()),
        }
    }

    /// What is wrong and how to mend it, which may be nothing.
    fn detail(&self) -> String {
        self.describe(true)
    }

    /// What is wrong, without the [ways](Self::ways) to mend it.
    pub(super) fn cause(&self) -> String {
        self.describe(self.suggestions().is_empty())
    }

    fn describe(&self, gives_advice: bool) -> String {
        let verdict: &Verdict = match self.0.verdict {
            Ok(verdict) => verdict,
            Err(error) => return error.to_string(),
        };
        let outcome: Option<String> = match (&verdict.outcome, self.0.puzzle) {
            (Some(Outcome::Unsolvable), Some(puzzle)) => {
                Some(format!("no solution under {} rules", puzzle.rules()))
            }
            (Some(Outcome::Conflict(conflict)), _) => Some(self.words(conflict)),
            (Some(Outcome::Timeout), _) => Some(self.words(&Remark::Unfinished)),
            _ => None,
        };
        // The latest remark gives the status, so it comes first.
        let remarks = |are_advice: bool| {
            let all = verdict.remarks().iter().rev();
            all.filter(move |it| it.is_advice() == are_advice).map(|it| self.words(it))
        };
        let advice = remarks(true).filter(|_| gives_advice);
        remarks(false).chain(outcome).chain(advice).collect::<Vec<String>>().join("; ")
    }

    /// A line for each of the best ways to mend the puzzle, and one that counts the rest.
    pub(super) fn ways(&self, most: usize) -> Vec<String> {
        let remark = match self.0.status() {
            Some(Status::NotMinimal) => numplace::Remark::Removals,
            _ => numplace::Remark::Suggestions,
        };
        let line = |way: &Suggestion| format!("  {}", self.words(&remark(vec![way.clone()])));
        let more = Amount(self.suggestions().len().saturating_sub(most) as u64, "more way");
        let closing = (more.0 > 0).then(|| format!("  and {more}; -v lists them all"));
        self.suggestions().iter().take(most).map(line).chain(closing).collect()
    }

    fn suggestions(&self) -> &[Suggestion] {
        self.0.verdict.map_or(&[], Verdict::suggestions)
    }

    fn words(&self, message: &impl NamesDigits) -> String {
        message.in_symbols(|digit| self.1.symbol(digit).into()).to_string()
    }
}

/// The `detail` of `row`, if anything is wrong with it.
#[inline(always)]
pub(super) fn detail(row: &Row<'_>, style: &Style) -> Option<String> {
    let is_fine = |verdict: &Verdict| {
        verdict.remarks().is_empty() && verdict.outcome.is_some() == verdict.solution().is_some()
    };
    (!row.verdict.is_ok_and(is_fine)).then(|| Problem(*row, *style).detail())
}
