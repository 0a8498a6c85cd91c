//! The results of `bench`: as an aligned table, as a table for programs, or as a plot.

use numplace::{Algorithm, Goal, Rules};
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::race::{Answers, Benchmark, Contender, Results, Score};
use crate::plot::{self, Area, COLOURS, Drawn, INK, WIDTH, distributions};
use crate::report::{Amount, Dialect, FieldWriter, Grouped, Key, Nanos, Style, align};
use crate::sources::SourceName;

const COLUMNS: [&str; 23] = [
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
    "answers",
    "speed",
];

const HEADINGS: &str =
    "engine threads puzzles puzzles/s spread speed p50 p99 max guesses timeouts timing answers";

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The benchmark of one input.
pub struct InputResults {
    pub source: SourceName,
    /// The number of puzzles in the input.
    pub loaded: usize,
    /// Their rules, unless those differ.
    pub rules: Option<Rules>,
    pub results: Results,
}

pub struct BenchmarkReport<'a> {
    pub benchmark: &'a Benchmark<'a>,
    pub inputs: Vec<InputResults>,
    pub cpu: String,
}

fn rules_name(rules: Option<Rules>) -> &'static str {
    rules.map_or("mixed", Rules::name)
}

/// A positive number to three digits.
fn three_digits(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).max(0.0) as usize)
}

/// A slow contender's rate may be less than a puzzle a second.
fn rate_text(rate: f64) -> String {
    if rate < 100.0 { three_digits(rate) } else { Grouped(rate.round() as u64).to_string() }
}

fn guesses(score: &Score) -> Option<String> {
    let puzzles = score.times.count();
    (puzzles > 0).then(|| format!("{:.2}", score.guesses as f64 / puzzles as f64))
}

impl BenchmarkReport<'_> {
    /// What is needed to repeat the measurement.
    fn conditions(&self) -> String {
        let Benchmark { settings, goal, runs, .. } = self.benchmark;
        let goal = if *goal == Goal::Any { "first solution" } else { "uniqueness proved" };
        let whole = if self.benchmark.times_processes() { " of the whole process" } else { "" };
        let (cpu, backend) = (&self.cpu, settings.backend);
        let rules = self.inputs.iter().map(|input| input.rules);
        let rules: &str = rules_name(rules.reduce(|a, b| a.filter(|_| a == b)).flatten());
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
            if score.is_apart && (score.puzzles > 0 || score.note.is_none()) {
                let baseline = &self.benchmark.contenders[input.results.baseline];
                let against = score.baseline_rate.map(|rate| {
                    format!(
                        "; its row is for those alone, on which {baseline} does {} a second",
                        rate_text(rate)
                    )
                });
                let (finished, against) =
                    (Grouped(score.puzzles as u64), against.unwrap_or_default());
                notes.push(format!("{contender} finished only {finished} of {loaded}{against}"));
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
            let rows = self.benchmark.contenders.iter().zip(scores);
            let mut lines: Vec<Vec<String>> = vec![HEADINGS.split(' ').map(Into::into).collect()];
            lines.extend(rows.map(|(contender, score)| self.cells(contender, score)));
            text += &format!("\n{}\n{}", input.source, align(&lines));
            text.extend(self.notes(input).iter().map(|note| format!("({note})\n")));
        }
        text
    }

    /// The cells under [`HEADINGS`].
    fn cells(&self, contender: &Contender<'_>, score: &Score) -> Vec<String> {
        let time = |nanos: Option<u64>| nanos.map(|nanos| Nanos(nanos).to_string());
        let cells = [
            Some(contender.name()),
            contender.threads().map(|threads| threads.to_string()),
            Some(Grouped(score.puzzles as u64).to_string()),
            score.median_rate().map(rate_text),
            score.spread().map(|spread| format!("{:.1}%", 100.0 * spread)),
            score.speed().map(|speed| three_digits(speed) + "x"),
            time(score.times.percentile(50.0)),
            time(score.times.percentile(99.0)),
            time(score.times.max()),
            guesses(score),
            Some(score.timeouts.to_string()),
            Some(self.timing(contender).to_owned()),
            Some(score.answers().name().to_owned()),
        ];
        cells.into_iter().map(|cell| cell.unwrap_or_else(|| "-".to_owned())).collect()
    }

    pub fn delimited(&self, dialect: Dialect, with_header: bool) -> Vec<u8> {
        let mut out = if with_header { dialect.header(COLUMNS.into_iter()) } else { Vec::new() };
        let (keys, mut fields) =
            (COLUMNS.map(Key::new), FieldWriter::new(dialect, Style::default(), &mut out));
        let Benchmark { settings, goal, runs, contenders, .. } = self.benchmark;
        let rate = |rate: Option<f64>| {
            rate.map(|it| if it < 10.0 { three_digits(it) } else { format!("{it:.1}") })
        };
        for input in &self.inputs {
            for (contender, score) in contenders.iter().zip(&input.results.scores) {
                let is_simd =
                    matches!(contender, Contender::Own { algorithm: Algorithm::Simd, .. });
                fields.next(&keys[0]).source(Some(&input.source));
                fields.next(&keys[1]).text(Some(&contender.name()));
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
                fields.next(&keys[18]).word(Some(rules_name(input.rules)));
                fields.next(&keys[19]).word(Some(self.timing(contender)));
                fields.next(&keys[20]).flag(Some(*goal == Goal::Any));
                fields.next(&keys[21]).word(Some(score.answers().name()));
                fields.next(&keys[22]).decimal(score.speed().map(three_digits));
                fields.end_row();
            }
        }
        out
    }
}

/// Beyond this ratio of rates, the shortest bar would be invisible on a linear axis.
const WIDEST_LINEAR_RATIO: f64 = 100.0;

/// The axis is this much longer than the longest bar, whose label follows it.
const ROOM_FOR_LABEL: f64 = 1.35;

/// The width left of the bars, for the names of the contenders.
const NAMES_WIDTH: u32 = 236;

/// For each input: the contenders' rates as bars, beside the distributions of their times.
pub fn plot_benchmark(report: &BenchmarkReport<'_>) -> String {
    let contenders = &report.benchmark.contenders;
    let section = (130 + 34 * contenders.len() as u32).max(340);
    let sections = report.inputs.len().max(1);
    plot::render(section * sections as u32, |page| {
        for (input, area) in report.inputs.iter().zip(page.split_evenly((sections, 1))) {
            let compared = match (input.results.compared, Amount(input.loaded as u64, "puzzle")) {
                (compared, loaded) if compared == input.loaded => loaded.to_string(),
                (compared, loaded) => format!("{} of {loaded}", Grouped(compared as u64)),
            };
            let title = format!("{}: {compared}", plot::shorten(&input.source.to_string(), 48));
            let body = plot::heading(&area, &title, &report.conditions())?;
            let (left, right) = body.split_horizontally(WIDTH * 3 / 5);
            let scores = &input.results.scores;
            let bars = contenders.iter().zip(scores).map(|(contender, score)| Bar {
                name: plot::shorten(&contender.to_string(), 30),
                rate: score.median_rate().filter(|_| score.answers() == Answers::Right),
                answers: score.answers(),
                own_puzzles: score.is_apart.then_some(score.puzzles as u64),
            });
            rates(&left, &bars.collect::<Vec<_>>())?;
            distributions(&right, &scores.iter().map(|score| &score.times).collect::<Vec<_>>())?;
        }
        Ok(())
    })
}

struct Bar {
    name: String,
    /// Only right answers earn a bar.
    rate: Option<f64>,
    answers: Answers,
    /// If it was too slow for the common set, how many puzzles its rate is for.
    own_puzzles: Option<u64>,
}

fn rates(area: &Area<'_>, bars: &[Bar]) -> Drawn {
    let rates = bars.iter().filter_map(|bar| bar.rate);
    let fastest = rates.clone().fold(1.0, f64::max);
    let slowest = rates.fold(fastest, f64::min);
    if fastest / slowest > WIDEST_LINEAR_RATIO {
        let start = plot::decades([slowest / 2.0].into_iter()).start;
        let end = start * (fastest / start).powf(ROOM_FOR_LABEL);
        let axis = plot::log_axis(start..end, area.dim_in_pixel().0 - NAMES_WIDTH);
        draw_bars(area, bars, axis, start, "puzzles per second (log scale)")
    } else {
        draw_bars(area, bars, 0.0..fastest * ROOM_FOR_LABEL, 0.0, "puzzles per second")
    }
}

fn draw_bars<X>(area: &Area<'_>, bars: &[Bar], axis: X, start: f64, description: &str) -> Drawn
where
    X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
{
    let rows = bars.len() as f64;
    let mut chart = ChartBuilder::on(area)
        .margin_left(NAMES_WIDTH)
        .margin_right(12)
        .x_label_area_size(48)
        .build_cartesian_2d(axis, 0.0..rows)?;
    plot::draw_axes(
        chart
            .configure_mesh()
            .disable_y_mesh()
            .x_labels(5)
            .x_label_formatter(&plot::brief)
            .x_desc(description),
    )?;
    for ((row, bar), colour) in bars.iter().enumerate().zip(COLOURS.iter().cycle()) {
        let (middle, end) = (rows - row as f64 - 0.5, bar.rate.unwrap_or(start));
        let text = |text: String, x: f64, offset: i32, side: HPos| {
            let style = plot::font(16, &INK).pos(Pos::new(side, VPos::Center));
            EmptyElement::at((x, middle)) + Text::new(text, (offset, 0), style)
        };
        let corners = [(start, middle - 0.32), (end, middle + 0.32)];
        chart.draw_series([Rectangle::new(corners, colour.filled())])?;
        // The key to the distributions, since a bar may be too thin to show its colour.
        let swatch = Rectangle::new([(-20, -6), (-8, 6)], colour.filled());
        chart.draw_series([EmptyElement::at((start, middle)) + swatch])?;
        let rate = match (bar.rate.map(rate_text), bar.own_puzzles) {
            (None, _) => match bar.answers {
                Answers::Wrong => "wrong answers: not ranked".to_owned(),
                Answers::Unverified => "unverified: not ranked".to_owned(),
                Answers::Right | Answers::Absent => "no result".to_owned(),
            },
            (Some(rate), None) => rate,
            (Some(rate), Some(own)) => format!("{rate} (on {})", Grouped(own)),
        };
        chart.draw_series([
            text(bar.name.clone(), start, -26, HPos::Right),
            text(rate, end, 6, HPos::Left),
        ])?;
    }
    Ok(())
}
