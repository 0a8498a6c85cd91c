//! The results of `bench`, as an aligned table or as CSV.

use numplace_core::engine::{Algorithm, Goal};

use super::table::{Blank, Dialect, FieldWriter, Key};
use super::units::{Amount, Grouped, Nanos, align};
use crate::bench::{
    Answers, Benchmark, Contender, Results, Score, is_rules_name, joint_rules_name,
};
use crate::sources::SourceName;

pub(super) const COLUMNS: [&str; 21] = [
    "source",
    "engine",
    "threads",
    "puzzles",
    "puzzles_per_second",
    "p50_ns",
    "p99_ns",
    "max_ns",
    "guesses_per_puzzle",
    "timeouts",
    "puzzles_loaded",
    "runs",
    "min_puzzles_per_second",
    "max_puzzles_per_second",
    "spread_percent",
    "version",
    "cpu",
    "backend",
    "rules",
    "timing",
    "first",
];

/// The column that `--columns +answers` adds.
const ANSWERS: &str = "answers";

const HEADINGS: &str =
    "engine threads puzzles puzzles/s spread speed p50 p99 max guesses timeouts timing";

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The benchmark of one input.
pub struct InputResults {
    pub source: SourceName,
    /// The number of puzzles in the input.
    pub loaded: usize,
    /// The name of their rules.
    pub rules: &'static str,
    pub results: Results,
}

pub struct BenchmarkReport<'a> {
    pub benchmark: &'a Benchmark<'a>,
    pub inputs: Vec<InputResults>,
    pub cpu: String,
    /// Whether a table ends with the column [`ANSWERS`].
    pub adds_answers: bool,
}

/// Whether `line` is the first of an aligned table.
pub(super) fn is_title(line: &str) -> bool {
    line.starts_with("numplace ") && line.contains(" rules, ") && line.contains(", median of ")
}

/// Whether `names` are those of a table's columns, in any order.
pub(super) fn are_columns(names: &[&str]) -> bool {
    COLUMNS.iter().all(|column| names.contains(column))
        && names.iter().all(|name| COLUMNS.contains(name) || *name == ANSWERS)
}

/// Whether `row` is one of a table that has no header.
pub(super) fn is_row(row: &[&str]) -> bool {
    row.len() <= COLUMNS.len() + 1
        && matches!(row.get(..COLUMNS.len()).unwrap_or_default(), [.., rules, "shared" | "isolated" | "process", "true" | "false"]
            if is_rules_name(rules))
}

fn guesses(score: &Score) -> Option<String> {
    let puzzles = score.times.count();
    (puzzles > 0).then(|| format!("{:.2}", score.guesses as f64 / puzzles as f64))
}

impl BenchmarkReport<'_> {
    /// What is needed to repeat the measurement.
    pub(super) fn conditions(&self) -> String {
        let Benchmark { settings, goal, runs, .. } = self.benchmark;
        let goal = if *goal == Goal::Any { "first solution" } else { "uniqueness proved" };
        let whole = if self.benchmark.times_processes() { " of the whole process" } else { "" };
        let (cpu, backend) = (&self.cpu, settings.backend);
        let rules = joint_rules_name(self.inputs.iter().map(|input| input.rules));
        let runs = Amount(*runs as u64, "run");
        format!(
            "numplace {VERSION}, {cpu} ({backend}), {rules} rules, {goal}, median of {runs}{whole}"
        )
    }

    fn timing(&self, contender: &Contender<'_>) -> &'static str {
        match contender {
            Contender::Own { algorithm, .. } if !self.benchmark.times_processes() => {
                self.benchmark.settings_for(*algorithm).effective_timing().name()
            }
            _ => "process",
        }
    }

    /// What a reader must know of the figures for `input`.
    pub fn notes(&self, input: &InputResults) -> Vec<String> {
        let loaded = Amount(input.loaded as u64, "puzzle");
        let mut notes: Vec<String> = Vec::new();
        if input.results.compared < input.loaded {
            notes.push(format!(
                "compared on only {} of {loaded}: those finished within --budget and --timeout",
                Grouped(input.results.compared as u64)
            ));
        }
        for (contender, score) in self.benchmark.contenders.iter().zip(&input.results.scores) {
            if score.is_apart {
                notes.push(format!(
                    "{contender} finished only {} of {loaded}, so it is left out of the \
                     comparison; its row is for those alone",
                    Grouped(score.puzzles as u64)
                ));
            }
            notes.extend(score.note.as_ref().map(|note| format!("{}: {note}", contender.name())));
        }
        notes
    }

    pub fn table(&self) -> String {
        let mut text: String = self.conditions() + "\n";
        if self.benchmark.times_processes() {
            text += "Every rate is whole-process time: start-up, reading and writing included.\n";
        }
        for input in &self.inputs {
            let scores = &input.results.scores;
            let first: Option<f64> = scores.iter().find_map(Score::comparable_rate);
            let rows = self.benchmark.contenders.iter().zip(scores);
            let mut lines: Vec<Vec<String>> = vec![HEADINGS.split(' ').map(Into::into).collect()];
            lines.extend(rows.map(|(contender, score)| self.cells(contender, score, first)));
            text += &format!("\n{}\n{}", input.source, align(&lines));
            text.extend(self.notes(input).iter().map(|note| format!("({note})\n")));
        }
        text
    }

    /// The cells under [`HEADINGS`]. The speed is the rate over `first_rate`.
    fn cells(
        &self,
        contender: &Contender<'_>,
        score: &Score,
        first_rate: Option<f64>,
    ) -> Vec<String> {
        let time = |nanos: Option<u64>| nanos.map(|nanos| Nanos(nanos).to_string());
        let speed = score.comparable_rate().zip(first_rate).map(|(own, first)| own / first);
        let three_digits =
            |it: f64| format!("{it:.*}x", (2.0 - it.log10().floor()).max(0.0) as usize);
        let cells = [
            Some(contender.name().to_owned()),
            contender.threads().map(|threads| threads.to_string()),
            Some(Grouped(score.puzzles as u64).to_string()),
            score.median_rate().map(|rate| Grouped(rate.round() as u64).to_string()),
            score.spread().map(|spread| format!("{:.1}%", 100.0 * spread)),
            match score.answers() {
                mark @ (Answers::Wrong | Answers::Unverified) => Some(mark.name().to_owned()),
                Answers::Right | Answers::Absent => speed.map(three_digits),
            },
            time(score.times.percentile(50.0)),
            time(score.times.percentile(99.0)),
            time(score.times.max()),
            guesses(score),
            Some(score.timeouts.to_string()),
            Some(self.timing(contender).to_owned()),
        ];
        cells.into_iter().map(|cell| cell.unwrap_or_else(|| "-".to_owned())).collect()
    }

    pub fn delimited(&self, dialect: Dialect, with_header: bool) -> Vec<u8> {
        let names = COLUMNS.into_iter().chain(self.adds_answers.then_some(ANSWERS));
        let mut out = if with_header { dialect.header(names) } else { Vec::new() };
        let (keys, mut fields) =
            (COLUMNS.map(Key::new), FieldWriter::new(dialect, Blank::Dot, &mut out));
        let Benchmark { settings, goal, runs, contenders, .. } = self.benchmark;
        let rate = |rate: Option<f64>| rate.map(|rate| format!("{rate:.1}"));
        for input in &self.inputs {
            for (contender, score) in contenders.iter().zip(&input.results.scores) {
                let is_simd =
                    matches!(contender, Contender::Own { algorithm: Algorithm::Simd, .. });
                fields.next(&keys[0]).source(Some(&input.source));
                fields.next(&keys[1]).text(Some(contender.name()));
                fields.next(&keys[2]).number(contender.threads().map(|threads| threads as u64));
                fields.next(&keys[3]).number(Some(score.puzzles as u64));
                fields.next(&keys[4]).decimal(rate(score.median_rate()));
                fields.next(&keys[5]).number(score.times.percentile(50.0));
                fields.next(&keys[6]).number(score.times.percentile(99.0));
                fields.next(&keys[7]).number(score.times.max());
                fields.next(&keys[8]).decimal(guesses(score));
                fields.next(&keys[9]).number(Some(score.timeouts as u64));
                fields.next(&keys[10]).number(Some(input.loaded as u64));
                fields.next(&keys[11]).number(Some(*runs as u64));
                fields.next(&keys[12]).decimal(rate(score.rates.first().copied()));
                fields.next(&keys[13]).decimal(rate(score.rates.last().copied()));
                fields
                    .next(&keys[14])
                    .decimal(score.spread().map(|it| format!("{:.2}", 100.0 * it)));
                fields.next(&keys[15]).word(Some(VERSION));
                fields.next(&keys[16]).text(Some(&self.cpu));
                fields.next(&keys[17]).word(is_simd.then_some(settings.backend.name()));
                fields.next(&keys[18]).word(Some(input.rules));
                fields.next(&keys[19]).word(Some(self.timing(contender)));
                fields.next(&keys[20]).flag(Some(*goal == Goal::Any));
                if self.adds_answers {
                    fields.next(&Key::new(ANSWERS)).word(Some(score.answers().name()));
                }
                fields.end_row();
            }
        }
        out
    }
}
