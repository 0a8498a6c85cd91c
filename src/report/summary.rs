//! The summary at the end of a run.

use std::fmt;
use std::time::Duration;

use numplace::Level;
use numplace_core::engine::Timing;

use super::purpose::Purpose;
use super::units::{Amount, Grouped, Nanos};
use crate::jobs::Status;
use crate::stats::{AnswerCounts, Tally};

fn list(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// The counts by status, and the times in brief.
pub struct Summary<'a> {
    pub tally: &'a Tally,
    pub purpose: Purpose,
    /// The number of entries that walks passed over.
    pub skipped: u64,
    pub wall_time: Duration,
    /// How the puzzles were timed, if their times tell the cost of the command.
    pub timing: Option<Timing>,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tally, purpose, skipped, wall_time, timing } = *self;
        let noun = if tally.statuses().any(Status::is_bad_input) { "record" } else { "puzzle" };
        write!(f, "{}", Amount(tally.records, noun))?;
        if tally.records > 0 {
            let count = |status: Status| format!("{} {status}", Grouped(tally.count(status)));
            write!(f, ": {}", list(tally.statuses().map(count)))?;
        }
        if skipped > 0 {
            write!(f, "; {} skipped", Amount(skipped, "file"))?;
        }
        let [Some(median), Some(p99), Some(max)] =
            [50.0, 99.0, 100.0].map(|p| tally.times.percentile(p).map(Nanos))
        else {
            return Ok(());
        };
        if purpose == Purpose::Check {
            let AnswerCounts { verified, absent, chosen_fields } = &tally.answers;
            write!(f, "\n{} verified", Amount(*verified, "answer"))?;
            if !chosen_fields.is_empty() {
                let fields = list(chosen_fields.iter().map(|field| format!("{field:?}")));
                write!(f, ", from the field {fields} (--answer-field chooses another)")?;
            }
            write!(f, "; {} had none", Amount(*absent, "record"))?;
        }
        if tally.ratings.count() > 0 {
            let counts = Level::ALL.into_iter().map(|level| (tally.ratings.count_at(level), level));
            let occurring = counts.filter(|&(count, _)| count > 0);
            let named = occurring.map(|(count, level)| format!("{} {level}", Grouped(count)));
            write!(f, "\nlevels: {}", list(named))?;
        }
        let rate = Grouped((tally.times.count() as f64 / wall_time.as_secs_f64()).round() as u64);
        write!(f, "\n{} wall time, {rate} puzzles/s", Nanos::from(wall_time))?;
        timing.filter(|_| tally.times.count() > 1).map_or(Ok(()), |timing| {
            write!(f, "\nmedian {median}, p99 {p99}, max {max} ({} timing)", timing.name())
        })
    }
}
