//! The closing words of a run.

use std::fmt;
use std::time::Duration;

use super::units::{Amount, Grouped, Nanos};
use crate::batch::{Bin, Slow, Status, Tally};
use crate::engine::Timing;

/// The counts by status, and the times in brief.
pub struct Summary<'a> {
    pub tally: &'a Tally,
    /// The entries that walks passed over.
    pub skipped: u64,
    pub wall_time: Duration,
    pub timing: Timing,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tally, skipped, wall_time, timing } = *self;
        let noun: &str =
            if tally.statuses().any(Status::is_bad_input) { "record" } else { "puzzle" };
        write!(f, "{}", Amount(tally.records(), noun))?;
        for (place, status) in tally.statuses().enumerate() {
            write!(
                f,
                "{} {} {status}",
                if place == 0 { ':' } else { ',' },
                Grouped(tally.count(status))
            )?;
        }
        if skipped > 0 {
            write!(f, "; {} skipped", Amount(skipped, "file"))?;
        }
        let [Some(median), Some(p99), Some(max)] =
            [50.0, 99.0, 100.0].map(|p| tally.times.percentile(p).map(Nanos))
        else {
            return Ok(());
        };
        let rate = Grouped((tally.times.count() as f64 / wall_time.as_secs_f64()).round() as u64);
        write!(f, "\n{} wall time, {rate} puzzles/s; ", Nanos::from(wall_time))?;
        write!(f, "median {median}, p99 {p99}, max {max} ({} timing)", timing.name())
    }
}

/// What `--stats` adds: a histogram of the times, and the slowest puzzles.
pub struct Details<'a>(pub &'a Tally);

impl fmt::Display for Details<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BAR: u64 = 40;
        let bins: Vec<Bin> = self.0.times.bins(&[100, 200, 500]);
        let Some(tallest) = bins.iter().map(|bin| bin.count).max() else { return Ok(()) };
        let width: usize = Grouped(tallest).to_string().len();
        write!(f, "\nHistogram of time per puzzle")?;
        for Bin { nanos, count } in bins {
            let (from, to) = (Nanos(nanos.start).round(), Nanos(nanos.end).round());
            let bar: String = "█".repeat((count * BAR).div_ceil(tallest) as usize);
            let line: String = format!("  {from:>6} to {to:>6}  {:>width$}  {bar}", Grouped(count));
            write!(f, "\n{}", line.trim_end())?;
        }
        write!(f, "\n\nSlowest puzzles")?;
        for Slow { nanos, guesses, source, line } in &self.0.slowest {
            write!(
                f,
                "\n  {:>7}  {source}:{line}  ({})",
                Nanos(*nanos),
                Amount(*guesses, "guess")
            )?;
        }
        Ok(())
    }
}
