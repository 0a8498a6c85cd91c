//! The results of `compare`: in words, as a table or as a plot.

use std::collections::HashSet;
use std::fmt;

use plotters::prelude::*;

use super::load::{ComparedColumn, Measure, ReportRow};
use super::matching::{Change, Comparison, Match, Ratio, Statistic};
use crate::plot::{self, COLOURS, FAINT_INK};
use crate::report::{Amount, Dialect, FieldWriter, Grouped, Key, Nanos, Style, align};
use crate::sources::SourceName;

const COLUMNS: [&str; 10] = [
    "puzzle",
    "rules",
    "change",
    "old_status",
    "new_status",
    "old_time_ns",
    "new_time_ns",
    "time_ratio",
    "old_work",
    "new_work",
];

/// The rows of the table that are written at once.
const PART: usize = 4096;

pub struct ComparisonReport<'a> {
    pub comparison: &'a Comparison,
    /// The old report's name, and the new one's.
    pub names: [SourceName; 2],
    /// What the ratios are of.
    pub measure: Measure,
    /// The length of each list of puzzles.
    pub top: usize,
}

impl ComparisonReport<'_> {
    /// Gives `write` a table with a row for each puzzle, a part at a time.
    pub fn table(&self, dialect: Dialect, write: impl Fn(&[u8])) {
        write(&dialect.header(COLUMNS.into_iter()));
        let (keys, mut matches) = (COLUMNS.map(Key::new), self.comparison.matches().peekable());
        while matches.peek().is_some() {
            let mut out: Vec<u8> = Vec::new();
            let mut fields = FieldWriter::new(dialect, Style::default(), &mut out);
            for pair in matches.by_ref().take(PART) {
                let cost = |row: Option<&ReportRow>, measure: Measure| row?.cost(measure);
                let status = |row: Option<&ReportRow>| Some(row?.status?.name());
                let ratio = pair.costs(Measure::Time).filter(|[old, _]| *old > 0);
                fields.next(&keys[0]).text(Some(&pair.either.puzzle_text()));
                fields.next(&keys[1]).word(pair.either.rules.map(|rules| rules.name()));
                fields.next(&keys[2]).word(Some(pair.change().name()));
                fields.next(&keys[3]).word(status(pair.old));
                fields.next(&keys[4]).word(status(pair.new));
                fields.next(&keys[5]).number(cost(pair.old, Measure::Time));
                fields.next(&keys[6]).number(cost(pair.new, Measure::Time));
                let ratio = ratio.map(|[old, new]| format!("{:.4}", new as f64 / old as f64));
                fields.next(&keys[7]).decimal(ratio);
                fields.next(&keys[8]).number(cost(pair.old, Measure::Work));
                fields.next(&keys[9]).number(cost(pair.new, Measure::Work));
                fields.end_row();
            }
            write(&out);
        }
    }

    fn cost(&self, cost: u64) -> String {
        match self.measure {
            Measure::Time => Nanos(cost).to_string(),
            Measure::Work => Grouped(cost).to_string(),
        }
    }

    /// Says how many puzzles were compared, and in which columns.
    fn write_coverage(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparison = self.comparison;
        let mut compared: Vec<&str> =
            comparison.verdict_columns().map(ComparedColumn::name).collect();
        let verdicts = match comparison.pairs() {
            0 => "",
            _ if compared.is_empty() => "; no verdict could be compared",
            _ if comparison.has_changed() => "",
            _ => "; no verdict changed",
        };
        writeln!(f, "{} in both{verdicts}", Amount(comparison.pairs() as u64, "puzzle"))?;
        compared.extend(comparison.total_ratio(self.measure).map(|_| self.measure.column().name()));
        if comparison.pairs() > 0 && !compared.is_empty() {
            writeln!(f, "Columns compared: {}", compared.join(", "))?;
        }
        let unshared: Vec<&str> = comparison.unshared_columns().map(ComparedColumn::name).collect();
        if !unshared.is_empty() {
            writeln!(f, "Not compared, being in only one report: {}", unshared.join(", "))?;
        }
        Ok(())
    }

    fn write_changes(
        &self,
        f: &mut fmt::Formatter<'_>,
        change: Change,
        title: &str,
    ) -> fmt::Result {
        let changed = || self.comparison.matches().filter(|pair| pair.change() == change);
        let count = changed().count();
        if count > 0 {
            writeln!(f, "\n{title}: {}", Grouped(count as u64))?;
        }
        for pair in changed().take(self.top) {
            let status = |row: Option<&ReportRow>| Some(row?.status?.name());
            match (status(pair.old), status(pair.new)) {
                (old, new) if change == Change::Status => {
                    let [old, new] = [old, new].map(|status| status.unwrap_or("blank"));
                    writeln!(f, "{}  {old} -> {new}", PuzzleLabel(pair))
                }
                (old, new) => {
                    writeln!(f, "{}  {}", PuzzleLabel(pair), old.or(new).unwrap_or_default())
                }
            }?;
        }
        match count.saturating_sub(self.top) {
            0 => Ok(()),
            more => writeln!(f, "  and {} more; -o lists them all", Grouped(more as u64)),
        }
    }

    fn write_ratios(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(ratios) = self.comparison.ratios(self.measure) else { return Ok(()) };
        let headings = [&self.measure.to_string(), "old", "new", "new/old", "95% interval"];
        let line = |(statistic, Ratio { old, new, interval }): (Statistic, Ratio)| {
            let ratio = format!("{:.3}", new.max(1) as f64 / old.max(1) as f64);
            let interval = format!("{:.3} to {:.3}", interval[0], interval[1]);
            vec![statistic.name().to_owned(), self.cost(old), self.cost(new), ratio, interval]
        };
        let lines = std::iter::once(headings.map(str::to_owned).to_vec()).chain(ratios.map(line));
        write!(f, "\n{}", align(&lines.collect::<Vec<_>>()))?;

        let moved = self.comparison.moved_most(self.measure, self.top);
        if !moved.is_empty() {
            writeln!(f, "\nMoved most")?;
        }
        moved.into_iter().try_for_each(|(pair, [old, new])| {
            writeln!(f, "{}  {} -> {}", PuzzleLabel(pair), self.cost(old), self.cost(new))
        })
    }
}

impl fmt::Display for ComparisonReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports = [&self.comparison.old, &self.comparison.new];
        for ((age, name), report) in ["old", "new"].iter().zip(&self.names).zip(reports) {
            write!(f, "{age}: {name}, {}", Amount(report.rows.len() as u64, "puzzle"))?;
            if report.without_puzzle > 0 {
                write!(f, " and {} with no puzzle", Amount(report.without_puzzle, "row"))?;
            }
            writeln!(f)?;
        }
        self.write_coverage(f)?;
        let [old, new] =
            reports.map(|it| it.timings.iter().cloned().collect::<Vec<_>>().join(" and "));
        if old != new && !old.is_empty() && !new.is_empty() {
            writeln!(
                f,
                "The timing modes differ ({old}, then {new}), so times are not like for like"
            )?;
        }
        self.write_changes(f, Change::Status, "Changed verdicts")?;
        self.write_changes(f, Change::Result, "Changed solutions, counts or ratings")?;
        self.write_changes(f, Change::OnlyOld, "Only in the old report")?;
        self.write_changes(f, Change::OnlyNew, "Only in the new report")?;
        self.write_ratios(f)
    }
}

/// The start of a line in a list.
struct PuzzleLabel<'a>(Match<'a>);

impl fmt::Display for PuzzleLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {}", self.0.either.puzzle_text())?;
        self.0.either.rules.map_or(Ok(()), |rules| write!(f, "  {rules}"))
    }
}

/// Of the puzzles in a square of this many pixels only one is drawn, which bounds the file's size.
const SPOT: i32 = 3;

/// The room for the labels of the two axes.
const LEFT: u32 = 84;
const BELOW: u32 = 48;

/// A point for each puzzle, with its old cost across and its new cost up.
pub fn plot_comparison(report: &ComparisonReport<'_>) -> String {
    let (comparison, measure) = (report.comparison, report.measure);
    plot::render(720, |page| {
        let points = comparison.costs(measure).map(|it| it.map(|cost| cost.max(1) as f64));
        let mut subtitle = Amount(points.clone().count() as u64, "puzzle").to_string();
        if let Some(ratio) = comparison.total_ratio(measure) {
            subtitle += &format!("; the new total is {ratio:.3} times the old");
        }
        let title = format!("New {measure} against old");
        let body = plot::heading(page, &title, &(subtitle + "; points above the line grew"))?;

        let range = plot::decades(points.clone().flatten());
        let label = |cost: &f64| match measure {
            Measure::Time => Nanos(cost.round() as u64).round(),
            Measure::Work => plot::brief(cost),
        };
        let [old, new] = report.names.each_ref().map(|name| plot::shorten(&name.to_string(), 60));
        let (width, height) = body.dim_in_pixel();
        let mut chart = ChartBuilder::on(&body)
            .x_label_area_size(BELOW)
            .y_label_area_size(LEFT)
            .build_cartesian_2d(
                plot::log_axis(range.clone(), width - LEFT),
                plot::log_axis(range.clone(), height - BELOW),
            )?;
        plot::draw_axes(
            chart
                .configure_mesh()
                .x_label_formatter(&label)
                .y_label_formatter(&label)
                .x_desc(format!("old: {old} (log scale)"))
                .y_desc(format!("new: {new} (log scale)")),
        )?;
        let mut taken: HashSet<(i32, i32)> = HashSet::new();
        let is_first_in_spot = |point: &(f64, f64)| {
            let (x, y) = chart.backend_coord(point);
            taken.insert((x / SPOT, y / SPOT))
        };
        let shown: Vec<(f64, f64)> = points.map(Into::into).filter(is_first_in_spot).collect();
        let style = COLOURS[0].mix(0.45).filled();
        chart.draw_series(shown.into_iter().map(|point| Circle::new(point, 2, style)))?;
        let equal = [(range.start, range.start), (range.end, range.end)];
        chart.draw_series([PathElement::new(equal, FAINT_INK)])?;
        Ok(())
    })
}
