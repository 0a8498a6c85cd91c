//! The results of `bench`.

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::page::{self, Area, COLOURS, Drawn, INK, WIDTH};
use super::times::distributions;
use crate::bench::Answers;
use crate::report::benchmark::BenchmarkReport;
use crate::report::units::{Amount, Grouped};

/// Beyond this ratio of rates, the shortest bar would be invisible on a linear axis.
const WIDEST_LINEAR_RATIO: f64 = 100.0;

/// The axis is this much longer than the longest bar, whose label follows it.
const ROOM_FOR_LABEL: f64 = 1.35;

/// The width left of the bars, for the names of the contenders.
const NAMES_WIDTH: u32 = 176;

/// For each input: the contenders' rates as bars, beside the distributions of their times.
pub fn plot_benchmark(report: &BenchmarkReport<'_>) -> String {
    let contenders = &report.benchmark.contenders;
    let section = (130 + 34 * contenders.len() as u32).max(340);
    let sections = report.inputs.len().max(1);
    page::render(section * sections as u32, |page| {
        for (input, area) in report.inputs.iter().zip(page.split_evenly((sections, 1))) {
            let compared = match (input.results.compared, Amount(input.loaded as u64, "puzzle")) {
                (compared, loaded) if compared == input.loaded => loaded.to_string(),
                (compared, loaded) => format!("{} of {loaded}", Grouped(compared as u64)),
            };
            let title = format!("{}: {compared}", page::shorten(&input.source.to_string(), 48));
            let body = page::heading(&area, &title, &report.conditions())?;
            let (left, right) = body.split_horizontally(WIDTH * 13 / 25);
            let scores = &input.results.scores;
            let bars = contenders.iter().zip(scores).map(|(contender, score)| Bar {
                name: page::shorten(&contender.to_string(), 20),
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
        let start = page::decades([slowest / 2.0].into_iter()).start;
        let end = start * (fastest / start).powf(ROOM_FOR_LABEL);
        let axis = page::log_axis(start..end, area.dim_in_pixel().0 - NAMES_WIDTH);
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
    page::draw_axes(
        chart
            .configure_mesh()
            .disable_y_mesh()
            .x_labels(5)
            .x_label_formatter(&page::brief)
            .x_desc(description),
    )?;
    for ((row, bar), colour) in bars.iter().enumerate().zip(COLOURS.iter().cycle()) {
        let (middle, end) = (rows - row as f64 - 0.5, bar.rate.unwrap_or(start));
        let text = |text: String, x: f64, offset: i32, side: HPos| {
            let style = page::font(16, &INK).pos(Pos::new(side, VPos::Center));
            EmptyElement::at((x, middle)) + Text::new(text, (offset, 0), style)
        };
        let corners = [(start, middle - 0.32), (end, middle + 0.32)];
        chart.draw_series([Rectangle::new(corners, colour.filled())])?;
        // The key to the distributions, since a bar may be too thin to show its colour.
        let swatch = Rectangle::new([(-20, -6), (-8, 6)], colour.filled());
        chart.draw_series([EmptyElement::at((start, middle)) + swatch])?;
        let rate = match (bar.rate.map(|rate| Grouped(rate.round() as u64)), bar.own_puzzles) {
            (None, _) => match bar.answers {
                Answers::Wrong => "wrong answers: not ranked".to_owned(),
                Answers::Unverified => "unverified: not ranked".to_owned(),
                Answers::Right | Answers::Absent => "no result".to_owned(),
            },
            (Some(rate), None) => rate.to_string(),
            (Some(rate), Some(own)) => format!("{rate} (on {})", Grouped(own)),
        };
        chart.draw_series([
            text(bar.name.clone(), start, -26, HPos::Right),
            text(rate, end, 6, HPos::Left),
        ])?;
    }
    Ok(())
}
