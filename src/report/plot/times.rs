//! Distributions of times.

use plotters::prelude::*;

use super::page::{self, Area, COLOURS, Drawn};
use crate::report::units::{Amount, Nanos};
use crate::stats::{Bin, Times};

/// Ten bins a decade, evenly spaced on a log scale.
const STEPS: [u64; 10] = [100, 126, 158, 200, 251, 316, 398, 501, 631, 794];

/// The width left of a histogram, for the labels of its shares.
const SHARES_WIDTH: u32 = 60;

/// A curve for each of `inputs`. `all` are their times together, and `conditions` the settings.
pub fn plot_times(inputs: &[(String, Times)], all: &Times, conditions: &str) -> String {
    page::render(440, |page| {
        let mut subtitle = format!("{}; {conditions}", Amount(all.count(), "puzzle"));
        if let [Some(median), Some(p99)] = [50.0, 99.0].map(|it| all.percentile(it).map(Nanos)) {
            subtitle += &format!("; median {median}, p99 {p99}");
        }
        let body: Area<'_> = match inputs {
            [(name, _)] => {
                let title = format!("Time per puzzle: {}", page::shorten(name, 48));
                page::heading(page, &title, &subtitle)?
            }
            _ => {
                let names: Vec<String> = inputs.iter().map(|it| page::shorten(&it.0, 26)).collect();
                page::key(&page::heading(page, "Time per puzzle", &subtitle)?, &names, 230)?
            }
        };
        distributions(&body, &inputs.iter().map(|(_, times)| times).collect::<Vec<_>>())
    })
}

/// Histograms over a log scale of time.
pub(super) fn distributions(area: &Area<'_>, series: &[&Times]) -> Drawn {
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
    let nanos = page::decades(points.map(|point| point.0));
    let axis = page::log_axis(nanos, area.dim_in_pixel().0 - SHARES_WIDTH);
    let label = |nanos: &f64| Nanos(nanos.round() as u64).round();
    let mut chart = ChartBuilder::on(area)
        .x_label_area_size(48)
        .y_label_area_size(SHARES_WIDTH)
        .build_cartesian_2d(axis, 0.0..tallest * 1.08)?;
    page::draw_axes(
        chart
            .configure_mesh()
            .x_label_formatter(&label)
            .x_desc("time per puzzle (log scale)")
            .y_labels(6)
            .y_label_formatter(&page::percent)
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
