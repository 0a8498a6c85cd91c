//! What `--stats` adds to the summary.

use std::fmt;

use numplace::Rating;

use super::units::{Amount, Grouped, Nanos};
use crate::stats::{Bin, Costliest, CostlyPuzzle, Ranking, Ratings, Tally};

/// Histograms of the ratings and the times, and the costliest puzzles.
pub struct Statistics<'a>(pub &'a Tally);

impl fmt::Display for Statistics<'_> {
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
