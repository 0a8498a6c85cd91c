//! The closing words of `filter`.

use std::fmt;

use crate::report::units::{Amount, Grouped};
use crate::select::{DropReason, FilterCounts};
use crate::stats::Tally;

/// How many puzzles `filter` kept, and why the others went.
pub struct FilterSummary<'a> {
    pub counts: &'a FilterCounts,
    pub tally: &'a Tally,
    pub skipped: u64,
}

impl fmt::Display for FilterSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { counts, tally, skipped } = *self;
        let unread = || tally.statuses().filter(|status| status.is_bad_input());
        let noun = if unread().next().is_some() { "record" } else { "puzzle" };
        write!(f, "{}: {} kept", Amount(tally.records, noun), Grouped(counts.kept))?;
        let dropped = counts.dropped.iter().map(|&(reason, count)| (describe(reason), count));
        let all = dropped.chain(unread().map(|status| (status.name(), tally.count(status))));
        let counted = all.map(|(reason, count)| format!("{} {reason}", Grouped(count)));
        let reasons: String = counted.collect::<Vec<_>>().join(", ");
        if !reasons.is_empty() {
            write!(f, "; dropped {reasons}")?;
        }
        if counts.reached_limit {
            f.write_str("; stopped at --limit")?;
        }
        if skipped > 0 {
            write!(f, "; {} skipped", Amount(skipped, "file"))?;
        }
        Ok(())
    }
}

fn describe(reason: DropReason) -> &'static str {
    match reason {
        DropReason::Clues => "outside --clues",
        DropReason::Undecided => "undecided at --timeout",
        DropReason::Status(status) => status.name(),
        DropReason::Difficulty => "outside --difficulty",
        DropReason::Technique => "outside --technique",
        DropReason::InOtherCollection => "found by --not-in",
        DropReason::Duplicate => "duplicate",
        DropReason::Inverted => "matching (--invert)",
    }
}
