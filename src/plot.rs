//! Charts, as SVG: what they all share, and the distributions of times and of ratings.

use std::error::Error;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use numplace::{Level, Rating};
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use crate::jobs::RecordPiece;
use crate::report::{Amount, Grouped, Nanos};
use crate::sources::SourceName;
use crate::stats::{Bin, Ratings, Times};
use crate::sync::lock;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, Box<dyn Error>>;

pub const WIDTH: u32 = 960;

/// The width that a label such as `500 µs` needs on an axis, with a gap before the next.
const LABEL_WIDTH: u32 = 64;

/// How a plot starts. The class marks it as ours.
const START: &str = "<svg class=\"numplace\" ";

pub const INK: RGBColor = RGBColor(0x24, 0x29, 0x2f);
pub const FAINT_INK: RGBColor = RGBColor(0x57, 0x60, 0x6a);
const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
pub const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xf0, 0xe4, 0x42),
];

pub fn render(height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let page: Area<'_> = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    let drawn: Drawn = page.fill(&WHITE).map_err(Into::into).and_then(|()| draw(&page));
    drawn.expect("drawing to memory cannot fail");
    drop(page);
    svg.replacen("<svg ", START, 1)
}

pub fn font(size: u32, colour: &RGBColor) -> TextStyle<'_> {
    ("sans-serif", size).into_font().color(colour)
}

/// Keeps the end of a name that is longer than `room`, since the end tells the most.
pub fn shorten(name: &str, room: usize) -> String {
    match name.chars().count().saturating_sub(room) {
        0 => name.to_owned(),
        excess => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
    }
}

/// Draws a title, and returns the area below it.
pub fn heading<'a>(area: &Area<'a>, title: &str, subtitle: &str) -> Drawn<Area<'a>> {
    area.draw_text(&shorten(title, 80), &font(24, &INK), (20, 16))?;
    area.draw_text(subtitle, &font(16, &FAINT_INK), (20, 44))?;
    Ok(area.margin(72, 8, 8, 28))
}

/// Draws a key to the colours in a column on the right, and returns the area left of it.
fn key<'a>(area: &Area<'a>, names: &[String], width: u32) -> Drawn<Area<'a>> {
    let (rest, column) = area.split_horizontally(area.dim_in_pixel().0 - width);
    for ((row, name), colour) in (0..).zip(names).zip(COLOURS.iter().cycle()) {
        let top: i32 = 6 + 24 * row;
        column.draw(&Rectangle::new([(28, top), (40, top + 12)], colour.filled()))?;
        column.draw_text(name, &font(16, &INK), (46, top + 1))?;
    }
    Ok(rest)
}

/// Draws the axes and the grid of a chart.
pub fn draw_axes<X, Y>(mesh: &mut MeshStyle<'_, '_, X, Y, SVGBackend<'_>>) -> Drawn
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(FAINT_INK);
    Ok(mesh.label_style(font(16, &INK)).draw()?)
}

/// The whole powers of ten around `values`, for a log axis.
pub fn decades(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let logs = values.map(|value| value.max(f64::MIN_POSITIVE).log10());
    let first = logs.clone().reduce(f64::min).unwrap_or(2.0).floor();
    let last = logs.reduce(f64::max).unwrap_or(6.0).ceil().max(first + 1.0);
    // The end is a little wider, or rounding could lose its label.
    10_f64.powf(first)..10_f64.powf(last) * 1.001
}

/// A log axis over `range`, which starts at a power of ten, with as many labels as fit in `pixels`.
pub fn log_axis(range: Range<f64>, pixels: u32) -> WithKeyPoints<LogCoord<f64>> {
    let decades: f64 = (range.end / range.start).log10();
    // The least distance between labels, in decades.
    let gap: f64 = decades * f64::from(LABEL_WIDTH) / f64::from(pixels);
    let multiples: &[f64] = if gap <= 2_f64.log10() { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let powers = (0..=decades as i32).step_by(gap.ceil() as usize);
    let ticks = powers.flat_map(|power| multiples.iter().map(move |it| it * 10_f64.powi(power)));
    let ticks = ticks.map(|tick| range.start * tick).filter(|&tick| tick <= range.end);
    range.clone().log_scale().with_key_points(ticks.collect())
}

/// A round number in few characters.
pub fn brief(value: &f64) -> String {
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    match *value {
        999_999.0.. => format!("{}M", rounded(value / 1e6)),
        999.9.. => format!("{}k", rounded(value / 1e3)),
        _ => rounded(*value).to_string(),
    }
}

fn percent(share: &f64) -> String {
    format!("{}%", (share * 10.0).round() / 10.0)
}

/// Ten bins a decade, evenly spaced on a log scale.
const STEPS: [u64; 10] = [100, 126, 158, 200, 251, 316, 398, 501, 631, 794];

/// The width left of a histogram, for the labels of its shares.
const SHARES_WIDTH: u32 = 60;

/// A curve for each of `inputs`. `all` are their times together, and `conditions` the settings.
pub fn plot_times(inputs: &[(String, Times)], all: &Times, conditions: &str) -> String {
    render(440, |page| {
        let mut subtitle = format!("{}; {conditions}", Amount(all.count(), "puzzle"));
        if let [Some(median), Some(p99)] = [50.0, 99.0].map(|it| all.percentile(it).map(Nanos)) {
            subtitle += &format!("; median {median}, p99 {p99}");
        }
        let body: Area<'_> = match inputs {
            [(name, _)] => {
                let title = format!("Time per puzzle: {}", shorten(name, 48));
                heading(page, &title, &subtitle)?
            }
            _ => {
                let names: Vec<String> = inputs.iter().map(|it| shorten(&it.0, 26)).collect();
                key(&heading(page, "Time per puzzle", &subtitle)?, &names, 230)?
            }
        };
        distributions(&body, &inputs.iter().map(|(_, times)| times).collect::<Vec<_>>())
    })
}

/// Histograms over a log scale of time.
pub fn distributions(area: &Area<'_>, series: &[&Times]) -> Drawn {
    let outline = |times: &&Times| {
        let corners = |Bin { nanos, count }: Bin| {
            let share = 100.0 * count as f64 / times.count() as f64;
            [nanos.start, nanos.end].map(|nanos| (nanos.max(1) as f64, share))
        };
        times.bins(&STEPS).into_iter().flat_map(corners).collect()
    };
    let outlines: Vec<Vec<(f64, f64)>> = series.iter().map(outline).collect();
    let points = outlines.iter().flatten();
    let tallest = points.clone().map(|point| point.1).fold(1.0, f64::max);
    let nanos = decades(points.map(|point| point.0));
    let axis = log_axis(nanos, area.dim_in_pixel().0 - SHARES_WIDTH);
    let label = |nanos: &f64| Nanos(nanos.round() as u64).round();
    let mut chart = ChartBuilder::on(area)
        .x_label_area_size(48)
        .y_label_area_size(SHARES_WIDTH)
        .build_cartesian_2d(axis, 0.0..tallest * 1.08)?;
    draw_axes(
        chart
            .configure_mesh()
            .x_label_formatter(&label)
            .x_desc("time per puzzle (log scale)")
            .y_labels(6)
            .y_label_formatter(&percent)
            .y_desc("share of puzzles"),
    )?;
    for (outline, colour) in outlines.iter().zip(COLOURS.iter().cycle()) {
        let (Some(start), Some(end)) = (outline.first(), outline.last()) else { continue };
        let shape: Vec<(f64, f64)> = [&[(start.0, 0.0)], &outline[..], &[(end.0, 0.0)]].concat();
        chart.draw_series([Polygon::new(shape.clone(), colour.mix(0.2))])?;
        chart.draw_series([PathElement::new(shape, colour.stroke_width(2))])?;
    }
    Ok(())
}

/// A bar for each rating, coloured by level. `subject` names the sources.
pub fn plot_ratings(ratings: &Ratings, subject: &str, conditions: &str) -> String {
    render(440, |page| {
        let title = format!("Difficulty: {}", shorten(subject, 48));
        let subtitle = format!("{}; {conditions}", Amount(ratings.count(), "rated puzzle"));
        let levels = Level::ALL.map(|it| format!("{it}: {}", Grouped(ratings.count_at(it))));
        let body = key(&heading(page, &title, &subtitle)?, &levels, 170)?;

        let share = |count: u64| 100.0 * count as f64 / ratings.count() as f64;
        let place = |rating: Rating| f64::from(rating.tenths()) / 10.0;
        let tallest = ratings.counts().map(|(_, count)| share(count)).fold(1.0, f64::max);
        let lowest = ratings.counts().map(|(rating, _)| place(rating)).fold(1.0, f64::min);
        let mut chart = ChartBuilder::on(&body)
            .x_label_area_size(48)
            .y_label_area_size(60)
            .build_cartesian_2d(lowest - 0.2..12.0, 0.0..tallest * 1.08)?;
        draw_axes(
            chart
                .configure_mesh()
                .x_labels(14)
                .x_desc("rating on the Sudoku Explainer scale")
                .y_labels(6)
                .y_label_formatter(&percent)
                .y_desc("share of puzzles"),
        )?;
        chart.draw_series(ratings.counts().map(|(rating, count)| {
            let corners = [(place(rating) - 0.04, 0.0), (place(rating) + 0.04, share(count))];
            Rectangle::new(corners, COLOURS[rating.level() as usize].filled())
        }))?;
        Ok(())
    })
}

/// More curves could not be told apart, by colour or by eye.
const MOST_CURVES: usize = 8;

/// The times of each input by itself.
pub struct Curves {
    names: Vec<String>,
    /// The times of each input, if each is to have a curve of its own.
    times: Option<Mutex<Vec<Times>>>,
}

impl Curves {
    pub fn new(inputs: &[PathBuf]) -> Self {
        let names = inputs.iter().map(|path| SourceName::new(path).to_string()).collect();
        let are_apart = (2..=MOST_CURVES).contains(&inputs.len());
        Self { names, times: are_apart.then(|| vec![Times::default(); inputs.len()].into()) }
    }

    pub fn observe(&self, piece: &RecordPiece) {
        let Some(mut times) = self.times.as_ref().map(lock) else { return };
        let mut verdicts = piece.results.iter();
        for (source, _, entries) in piece.batch.by_source(piece.span.clone()) {
            let times = &mut times[self.input_of(source)];
            entries
                .iter()
                .flatten()
                .zip(&mut verdicts)
                .for_each(|(_, it)| times.record(Nanos::from(it.effort.time()).0));
        }
    }

    /// The innermost input that holds `source`.
    fn input_of(&self, source: &SourceName) -> usize {
        let source = source.to_string();
        let holders =
            (0..self.names.len()).filter(|&at| Path::new(&source).starts_with(&self.names[at]));
        holders.max_by_key(|&at| self.names[at].len()).unwrap_or(0)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn into_times(self) -> Option<Vec<(String, Times)>> {
        let times = self.times?.into_inner().unwrap_or_else(PoisonError::into_inner);
        Some(self.names.into_iter().zip(times).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_labels_of_a_log_axis_never_overlap() {
        for (span, pixels) in (1..12).flat_map(|span| [(span, 300), (span, 860)]) {
            let axis = log_axis(decades([10.0, 10_f64.powi(1 + span)].into_iter()), pixels);
            let place = |tick: &f64| axis.map(tick, (0, pixels as i32));
            let places: Vec<i32> = axis.bold_points().iter().map(place).collect();
            assert!(places.len() >= 2, "{span} decades");
            assert!(places.windows(2).all(|pair| pair[1] - pair[0] >= 63), "{places:?}");
        }
    }
}
