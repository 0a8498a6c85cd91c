//! The summary at the end of a run, and the statistics that `--stats` adds.

use std::fmt;
use std::time::Duration;

use numplace::{Level, Rating, Timing};

use super::units::{Amount, Grouped, Nanos};
use crate::stats::{Answers, Bin, Costliest, CostlyPuzzle, Ranking, Ratings, Share, Tally};

fn list(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// The counts by status, and the time that the run took.
pub struct Summary<'a> {
    pub tally: &'a Tally,
    /// The number of entries that walks passed over.
    pub skipped: u64,
    pub wall_time: Duration,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tally, skipped, wall_time } = *self;
        let noun = if tally.puzzles() == tally.records { "puzzle" } else { "record" };
        write!(f, "{}", Amount(tally.records, noun))?;
        if tally.records > 0 {
            let counts = tally.statuses().map(|it| format!("{} {it}", Grouped(tally.count(it))));
            write!(f, ": {}", list(counts))?;
        }
        if skipped > 0 {
            write!(f, "; {} skipped", Amount(skipped, "file"))?;
        }
        if tally.puzzles() == 0 {
            return Ok(());
        }
        if tally.measures.answers {
            let Answers { verified, absent, chosen_fields, .. } = &tally.answers;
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
        let rate = Grouped((tally.puzzles() as f64 / wall_time.as_secs_f64()).round() as u64);
        write!(f, "\ndone in {}, {rate} puzzles/s", Nanos::from(wall_time))
    }
}

/// How well the answers did, among the puzzles that have exactly one solution.
pub struct Score<'a>(pub &'a Tally);

impl fmt::Display for Score<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Answers { right_answers, right_cells, .. } = self.0.answers;
        let show = |Share { part, whole }: Share, noun: &'static str| {
            // Rounded down, so that only a perfect score is 100%.
            let tenths: u64 = (1000 * part).checked_div(whole).unwrap_or(1000);
            format!(
                "{}.{}% of {} right ({})",
                tenths / 10,
                tenths % 10,
                Amount(whole, noun),
                Grouped(part)
            )
        };
        if right_answers.whole == 0 {
            return f.write_str("no score, since no puzzle has exactly one solution");
        }
        if let unscored @ 1.. = self.0.records - right_answers.whole {
            writeln!(f, "not scored: {} without exactly one solution", Amount(unscored, "record"))?;
        }
        write!(f, "score: {}, {}", show(right_answers, "answer"), show(right_cells, "blank cell"))
    }
}

/// What `--stats` adds: percentiles, histograms of the ratings and the times, and the costliest
/// puzzles.
pub struct Statistics<'a>(pub &'a Tally, pub Timing);

impl fmt::Display for Statistics<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percentiles = [50.0, 99.0, 100.0].map(|it| self.0.times.percentile(it).map(Nanos));
        if let [Some(median), Some(p99), Some(max)] = percentiles {
            writeln!(f, "median {median}, p99 {p99}, max {max} ({} timing)", self.1.name())?;
        }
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
    let label = |rating: Rating| format!("{:>4}  {:<7}", rating.to_string(), rating.level().name());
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
