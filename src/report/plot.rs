//! Charts, as SVG.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::comparison::{Comparison, Entry, Heat};
use super::units::{Amount, Grouped, Nanos};
use crate::batch::{Bin, Times};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const WIDTH: u32 = 960;

/// Ten bins a decade, evenly spaced on a log scale.
const STEPS: [u64; 10] = [100, 126, 158, 200, 251, 316, 398, 501, 631, 794];

const INK: RGBColor = RGBColor(0x24, 0x29, 0x2f);
const FAINT_INK: RGBColor = RGBColor(0x57, 0x60, 0x6a);
const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
];

/// The distribution of a run's times. `subject` names its sources, and `conditions` its settings.
pub fn plot_times(times: &Times, subject: &str, conditions: &str) -> String {
    render(440, |page| {
        let mut subtitle: String = format!("{}; {conditions}", Amount(times.count(), "puzzle"));
        if let [Some(median), Some(p99)] =
            [50.0, 99.0].map(|percent| times.percentile(percent).map(Nanos))
        {
            subtitle += &format!("; median {median}, p99 {p99}");
        }
        let body: Area<'_> =
            heading(page, &format!("Time per puzzle: {}", shorten(subject)), &subtitle)?;
        distributions(&body, &[times])
    })
}

/// For each input: the contenders' rates as bars, beside the distributions of their times.
pub fn plot_comparison(comparison: &Comparison<'_>) -> String {
    let section: u32 = (130 + 34 * comparison.race.contenders.len() as u32).max(340);
    let heats: &[Heat] = &comparison.heats;
    render(section * heats.len().max(1) as u32, |page| {
        for (heat, area) in heats.iter().zip(page.split_evenly((heats.len().max(1), 1))) {
            let compared: String =
                match (heat.results.compared, Amount(heat.loaded as u64, "puzzle")) {
                    (compared, loaded) if compared == heat.loaded => loaded.to_string(),
                    (compared, loaded) => {
                        format!("the {} of {loaded} that all finished", Grouped(compared as u64))
                    }
                };
            let title: String = format!("{}: {compared}", shorten(&heat.source.to_string()));
            let (left, right) = heading(&area, &title, &comparison.conditions())?
                .split_horizontally(WIDTH * 12 / 25);
            let entries: Vec<Entry<'_>> = comparison.entries(heat).collect();
            rates(&left, &entries)?;
            distributions(
                &right,
                &entries.iter().map(|entry| &entry.score.times).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    })
}

fn render(height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let page: Area<'_> = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    let drawn: Drawn = page.fill(&WHITE).map_err(Into::into).and_then(|()| draw(&page));
    drawn.expect("drawing to memory cannot fail");
    drop(page);
    // The mark by which a walk knows its own report.
    svg.replacen("<svg ", "<svg class=\"numplace\" ", 1)
}

fn font(size: u32, colour: &RGBColor) -> TextStyle<'_> {
    ("sans-serif", size).into_font().color(colour)
}

/// Keeps the end of a long name, which tells the most.
fn shorten(name: &str) -> String {
    const ROOM: usize = 48;
    match name.chars().count().saturating_sub(ROOM) {
        0 => name.to_owned(),
        excess => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
    }
}

/// Draws a title, and returns the area below it.
fn heading<'a>(area: &Area<'a>, title: &str, subtitle: &str) -> Result<Area<'a>, Box<dyn Error>> {
    area.draw_text(title, &font(24, &INK), (20, 16))?;
    area.draw_text(subtitle, &font(16, &FAINT_INK), (20, 44))?;
    Ok(area.margin(72, 8, 8, 28))
}

fn rates(area: &Area<'_>, entries: &[Entry<'_>]) -> Drawn {
    let rate = |entry: &Entry<'_>| entry.score.median_rate().unwrap_or(0.0);
    let fastest: f64 = entries.iter().map(rate).fold(1.0, f64::max);
    let rows: f64 = entries.len() as f64;
    let mut chart = ChartBuilder::on(area)
        .margin_left(170)
        .x_label_area_size(48)
        .build_cartesian_2d(0.0..fastest * 1.35, 0.0..rows)?;
    let label = |rate: &f64| match *rate {
        1e6.. => format!("{}M", rate / 1e6),
        1e3.. => format!("{}k", rate / 1e3),
        _ => format!("{rate:.1}").trim_end_matches(".0").to_owned(),
    };
    chart
        .configure_mesh()
        .disable_y_mesh()
        .x_labels(5)
        .x_label_formatter(&label)
        .x_desc("puzzles per second")
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(FAINT_INK)
        .label_style(font(16, &INK))
        .draw()?;
    for ((row, entry), colour) in entries.iter().enumerate().zip(COLOURS.iter().cycle()) {
        let (middle, rate) = (rows - row as f64 - 0.5, rate(entry));
        let text = |text: String, x: f64, offset: i32, side: HPos| {
            EmptyElement::at((x, middle))
                + Text::new(text, (offset, 0), font(16, &INK).pos(Pos::new(side, VPos::Center)))
        };
        chart.draw_series([Rectangle::new(
            [(0.0, middle - 0.32), (rate, middle + 0.32)],
            colour.filled(),
        )])?;
        // The key to the distributions, since a slow contender's bar is too thin to show its colour.
        let swatch = Rectangle::new([(-20, -6), (-8, 6)], colour.filled());
        chart.draw_series([EmptyElement::at((0.0, middle)) + swatch])?;
        chart.draw_series([
            text(entry.contender.to_string(), 0.0, -26, HPos::Right),
            text(Grouped(rate.round() as u64).to_string(), rate, 6, HPos::Left),
        ])?;
    }
    Ok(())
}

/// Histograms over a log scale of time, in the colours of the bars.
fn distributions(area: &Area<'_>, series: &[&Times]) -> Drawn {
    let outline = |times: &&Times| {
        let corners = |Bin { nanos, count }: Bin| {
            let share: f64 = 100.0 * count as f64 / times.count() as f64;
            [nanos.start, nanos.end].map(|nanos| ((nanos.max(1) as f64).log10(), share))
        };
        times.bins(&STEPS).into_iter().flat_map(corners).collect()
    };
    let outlines: Vec<Vec<(f64, f64)>> = series.iter().map(outline).collect();
    let points = || outlines.iter().flatten();
    let first: f64 = points().map(|point| point.0).reduce(f64::min).unwrap_or(2.0).floor();
    let last: f64 = points().map(|point| point.0).reduce(f64::max).unwrap_or(6.0).ceil();
    let tallest: f64 = points().map(|point| point.1).fold(1.0, f64::max);

    let mut chart =
        ChartBuilder::on(area).x_label_area_size(48).y_label_area_size(60).build_cartesian_2d(
            (10_f64.powf(first)..10_f64.powf(last) * 1.001).log_scale(),
            0.0..tallest * 1.08,
        )?;
    chart
        .configure_mesh()
        .x_label_formatter(&|nanos| Nanos(nanos.round() as u64).round())
        .x_desc("time per puzzle (log scale)")
        .y_labels(6)
        .y_label_formatter(&|share| format!("{}%", (share * 10.0).round() / 10.0))
        .y_desc("share of puzzles")
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(FAINT_INK)
        .label_style(font(16, &INK))
        .draw()?;
    for (outline, colour) in outlines.iter().zip(COLOURS.iter().cycle()) {
        let (Some(start), Some(end)) = (outline.first(), outline.last()) else { continue };
        let closed =
            [(start.0, 0.0)].into_iter().chain(outline.iter().copied()).chain([(end.0, 0.0)]);
        let shape: Vec<(f64, f64)> = closed.map(|(log, share)| (10_f64.powf(log), share)).collect();
        chart.draw_series([Polygon::new(shape.clone(), colour.mix(0.22))])?;
        chart.draw_series([PathElement::new(shape, colour.stroke_width(2))])?;
    }
    Ok(())
}
