//! The results of `compare`.

use std::collections::HashSet;

use plotters::prelude::*;

use super::page::{self, COLOURS, FAINT_INK};
use crate::compare::Measure;
use crate::report::comparison::ComparisonReport;
use crate::report::units::{Amount, Nanos};

/// Of the puzzles in a square of this many pixels only one is drawn, which bounds the file's size.
const SPOT: i32 = 3;

/// The room for the labels of the two axes.
const LEFT: u32 = 84;
const BELOW: u32 = 48;

/// A point for each puzzle, with its old cost across and its new cost up.
pub fn plot_comparison(report: &ComparisonReport<'_>) -> String {
    let (comparison, measure) = (report.comparison, report.measure);
    page::render(720, |page| {
        let points = comparison.costs(measure).map(|it| it.map(|cost| cost.max(1) as f64));
        let mut subtitle = Amount(points.clone().count() as u64, "puzzle").to_string();
        if let Some(ratio) = comparison.total_ratio(measure) {
            subtitle += &format!("; the new total is {ratio:.3} times the old");
        }
        let title = format!("New {measure} against old");
        let body = page::heading(page, &title, &(subtitle + "; points above the line grew"))?;

        let range = page::decades(points.clone().flatten());
        let label = |cost: &f64| match measure {
            Measure::Time => Nanos(cost.round() as u64).round(),
            Measure::Work => page::brief(cost),
        };
        let [old, new] = report.names.each_ref().map(|name| page::shorten(&name.to_string(), 60));
        let (width, height) = body.dim_in_pixel();
        let mut chart = ChartBuilder::on(&body)
            .x_label_area_size(BELOW)
            .y_label_area_size(LEFT)
            .build_cartesian_2d(
                page::log_axis(range.clone(), width - LEFT),
                page::log_axis(range.clone(), height - BELOW),
            )?;
        page::draw_axes(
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
