//! The summary at the end of a run, and what `--stats` adds to it.

use std::fmt;
use std::time::Duration;

use numplace::Level;
use numplace_core::engine::Timing;

use super::purpose::Purpose;
use super::units::{Amount, Grouped, Nanos};
use crate::jobs::Status;
use crate::stats::{AnswerCounts, Bin, Costliest, CostlyPuzzle, Ranking, Ratings, Tally};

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

/// What `--stats` adds: histograms of the ratings and the times, and the costliest puzzles.
pub struct Details<'a>(pub &'a Tally);

impl fmt::Display for Details<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        histogram(f, "ratings", &rating_bars(&self.0.ratings))?;
        let bar = |Bin { nanos, count }: Bin| {
            let (from, to) = (Nanos(nanos.start).round(), Nanos(nanos.end).round());
            (format!("{from:>6} to {to:>6}"), count)
        };
        let bins = self.0.times.bins(&[100, 200, 500]);
        histogram(f, "time per puzzle", &bins.into_iter().map(bar).collect::<Vec<_>>())?;
        write_costliest(f, &self.0.costliest)
    }
}

fn write_costliest(f: &mut fmt::Formatter<'_>, costliest: &Costliest) -> fmt::Result {
    let Some(first) = costliest.puzzles().first() else { return Ok(()) };
    let width: usize = Grouped(first.effort.work).to_string().len();
    f.write_str(match costliest.ranking {
        Ranking::Time => "\nSlowest puzzles",
        Ranking::Work => {
            "\nSlowest puzzles, ranked by work (times are shared; --isolate ranks by time)"
        }
    })?;
    for CostlyPuzzle { effort, source, line } in costliest.puzzles() {
        f.write_str("\n")?;
        if costliest.ranking == Ranking::Work {
            write!(f, "  work {:>width$}", Grouped(effort.work))?;
        }
        let (time, guesses) = (Nanos(effort.nanos()), Amount(effort.guesses, "guess"));
        write!(f, "  {time:>7}  {source}:{line}  ({guesses})")?;
    }
    Ok(())
}

fn rating_bars(ratings: &Ratings) -> Vec<(String, u64)> {
    let label = |rating: numplace::Rating| {
        format!("{:>4}  {:<7}", rating.to_string(), rating.level().name())
    };
    ratings.counts().map(|(rating, count)| (label(rating), count)).collect()
}

fn histogram(f: &mut fmt::Formatter<'_>, subject: &str, bars: &[(String, u64)]) -> fmt::Result {
    const LONGEST_BAR: u64 = 40;
    let Some(tallest) = bars.iter().map(|bar| bar.1).max() else { return Ok(()) };
    let width = Grouped(tallest).to_string().len();
    writeln!(f, "\nHistogram of {subject}")?;
    bars.iter().try_for_each(|(label, count)| {
        let bar = "█".repeat((count * LONGEST_BAR).div_ceil(tallest) as usize);
        writeln!(f, "{}", format!("  {label}  {:>width$}  {bar}", Grouped(*count)).trim_end())
    })
}
