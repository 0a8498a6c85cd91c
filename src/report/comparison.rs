//! The results of `bench`, as an aligned table or as CSV.

use super::field::{self, Dialect};
use super::units::{Amount, Grouped, Nanos};
use crate::batch::{Contender, Race, Results, Score};
use crate::engine::{Algorithm, Goal};
use crate::sources::SourceName;

/// The race on one input.
pub struct Heat {
    pub source: SourceName,
    /// The number of puzzles in the input.
    pub loaded: usize,
    pub results: Results,
}

pub struct Comparison<'a> {
    pub race: &'a Race<'a>,
    pub heats: Vec<Heat>,
    /// The rules as they were asked for, which may be `auto`.
    pub rules: &'static str,
    pub cpu: String,
}

/// One row.
pub(super) struct Entry<'a> {
    heat: &'a Heat,
    pub(super) contender: &'a Contender<'a>,
    pub(super) score: &'a Score,
}

/// A heading, and the cell under it. Absent values are empty.
type Column<'a> = (&'static str, &'a dyn Fn(&Entry<'_>) -> Option<String>);

impl Entry<'_> {
    fn threads(&self) -> usize {
        self.contender.pool.current_num_threads()
    }

    fn guesses(&self) -> Option<String> {
        let puzzles: u64 = self.score.times.count();
        (puzzles > 0).then(|| format!("{:.2}", self.score.guesses as f64 / puzzles as f64))
    }

    /// The rate over that of the first contender.
    fn speedup(&self) -> Option<f64> {
        Some(self.score.median_rate()? / self.heat.results.scores.first()?.median_rate()?)
    }
}

impl Heat {
    /// Says so if not all puzzles were compared.
    pub fn caveat(&self) -> Option<String> {
        let (compared, loaded) =
            (Grouped(self.results.compared as u64), Amount(self.loaded as u64, "puzzle"));
        (self.results.compared < self.loaded).then(|| {
            format!("compared on only {compared} of {loaded}: those that every combination finished within --budget and --timeout")
        })
    }
}

impl Comparison<'_> {
    pub(super) fn entries<'a>(&'a self, heat: &'a Heat) -> impl Iterator<Item = Entry<'a>> {
        let pairs = self.race.contenders.iter().zip(&heat.results.scores);
        pairs.map(move |(contender, score)| Entry { heat, contender, score })
    }

    /// What is needed to repeat the measurement.
    pub(super) fn conditions(&self) -> String {
        let backend: &str =
            self.race.contenders.first().map_or("", |first| first.engine.backend.name());
        let goal: &str =
            if self.race.goal == Goal::Any { "first solution" } else { "uniqueness proved" };
        let (version, runs) = (env!("CARGO_PKG_VERSION"), Amount(self.race.runs as u64, "run"));
        format!(
            "numplace {version}, {} ({backend}), {} rules, {goal}, median of {runs}",
            self.cpu, self.rules
        )
    }

    pub fn table(&self) -> String {
        let time = |nanos: Option<u64>| nanos.map(|nanos| Nanos(nanos).to_string());
        let speedup =
            |ratio: f64| format!("{ratio:.*}x", (2.0 - ratio.log10().floor()).max(0.0) as usize);
        let columns: [Column<'_>; 12] = [
            ("engine", &|row| Some(row.contender.engine.algorithm.name().to_owned())),
            ("threads", &|row| Some(row.threads().to_string())),
            ("puzzles", &|row| Some(Grouped(row.heat.results.compared as u64).to_string())),
            ("puzzles/s", &|row| {
                row.score.median_rate().map(|rate| Grouped(rate.round() as u64).to_string())
            }),
            ("spread", &|row| row.score.spread().map(|spread| format!("{:.1}%", 100.0 * spread))),
            ("speed", &|row| row.speedup().map(speedup)),
            ("p50", &|row| time(row.score.times.percentile(50.0))),
            ("p99", &|row| time(row.score.times.percentile(99.0))),
            ("max", &|row| time(row.score.times.max())),
            ("guesses", &|row| row.guesses()),
            ("timeouts", &|row| Some(row.score.timeouts.to_string())),
            ("timing", &|row| Some(row.contender.engine.timing().name().to_owned())),
        ];
        let cells =
            |row: Entry<'_>| columns.map(|(_, cell)| cell(&row).unwrap_or_else(|| "-".to_owned()));
        let mut text: String = self.conditions() + "\n";
        for heat in &self.heats {
            let headings = columns.map(|(heading, _)| heading.to_owned());
            let lines: Vec<[String; 12]> =
                std::iter::once(headings).chain(self.entries(heat).map(cells)).collect();
            text += &format!("\n{}\n{}", heat.source, align(&lines));
            text.extend(heat.caveat().map(|caveat| format!("({caveat})\n")));
        }
        text
    }

    pub fn csv(&self, dialect: Dialect, with_header: bool) -> Vec<u8> {
        let number = |value: Option<u64>| value.map(|value| value.to_string());
        let rate = |rate: Option<f64>| rate.map(|rate| format!("{rate:.1}"));
        let backend = |row: &Entry<'_>| {
            let engine = row.contender.engine;
            (engine.algorithm == Algorithm::Simd).then(|| engine.backend.name().to_owned())
        };
        let columns: [Column<'_>; 21] = [
            ("source", &|row| Some(field::source_cell(&row.heat.source))),
            ("engine", &|row| Some(row.contender.engine.algorithm.name().to_owned())),
            ("threads", &|row| Some(row.threads().to_string())),
            ("puzzles", &|row| Some(row.heat.results.compared.to_string())),
            ("puzzles_per_second", &|row| rate(row.score.median_rate())),
            ("p50_ns", &|row| number(row.score.times.percentile(50.0))),
            ("p99_ns", &|row| number(row.score.times.percentile(99.0))),
            ("max_ns", &|row| number(row.score.times.max())),
            ("guesses_per_puzzle", &|row| row.guesses()),
            ("timeouts", &|row| Some(row.score.timeouts.to_string())),
            ("puzzles_loaded", &|row| Some(row.heat.loaded.to_string())),
            ("runs", &|_| Some(self.race.runs.to_string())),
            ("min_puzzles_per_second", &|row| rate(row.score.rates.first().copied())),
            ("max_puzzles_per_second", &|row| rate(row.score.rates.last().copied())),
            ("spread_percent", &|row| {
                row.score.spread().map(|spread| format!("{:.2}", 100.0 * spread))
            }),
            ("version", &|_| Some(env!("CARGO_PKG_VERSION").to_owned())),
            ("cpu", &|_| Some(self.cpu.clone())),
            ("backend", &backend),
            ("rules", &|_| Some(self.rules.to_owned())),
            ("timing", &|row| Some(row.contender.engine.timing().name().to_owned())),
            ("first", &|_| Some((self.race.goal == Goal::Any).to_string())),
        ];
        let mut out: Vec<u8> = Vec::new();
        if with_header {
            out.extend_from_slice(dialect.preamble());
            field::write_record(&mut out, columns.map(|(heading, _)| heading));
        }
        for row in self.heats.iter().flat_map(|heat| self.entries(heat)) {
            field::write_record(&mut out, columns.map(|(_, cell)| cell(&row).unwrap_or_default()));
        }
        out
    }
}

/// Lines up cells: the first column to the left, and the rest to the right.
fn align<const N: usize>(lines: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
    });
    let cell = |(column, (text, width)): (usize, (&String, usize))| match column {
        0 => format!("{text:<width$}"),
        _ => format!("  {text:>width$}"),
    };
    lines
        .iter()
        .map(|line| line.iter().zip(widths).enumerate().map(cell).collect::<String>() + "\n")
        .collect()
}
