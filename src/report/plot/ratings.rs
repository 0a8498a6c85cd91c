//! The distribution of ratings.

use numplace::{Level, Rating};
use plotters::prelude::*;

use super::page::{self, COLOURS};
use crate::report::units::{Amount, Grouped};
use crate::stats::Ratings;

/// A bar for each rating, coloured by level. `subject` names the sources.
pub fn plot_ratings(ratings: &Ratings, subject: &str, conditions: &str) -> String {
    page::render(440, |page| {
        let title = format!("Difficulty: {}", page::shorten(subject, 48));
        let subtitle = format!("{}; {conditions}", Amount(ratings.count(), "rated puzzle"));
        let levels = Level::ALL.map(|it| format!("{it}: {}", Grouped(ratings.count_at(it))));
        let body = page::key(&page::heading(page, &title, &subtitle)?, &levels, 170)?;

        let share = |count: u64| 100.0 * count as f64 / ratings.count() as f64;
        let place = |rating: Rating| f64::from(rating.tenths()) / 10.0;
        let tallest = ratings.counts().map(|(_, count)| share(count)).fold(1.0, f64::max);
        let lowest = ratings.counts().map(|(rating, _)| place(rating)).fold(1.0, f64::min);
        let mut chart = ChartBuilder::on(&body)
            .x_label_area_size(48)
            .y_label_area_size(60)
            .build_cartesian_2d(lowest - 0.2..12.0, 0.0..tallest * 1.08)?;
        page::draw_axes(
            chart
                .configure_mesh()
                .x_labels(14)
                .x_desc("rating on the Sudoku Explainer scale")
                .y_labels(6)
                .y_label_formatter(&page::percent)
                .y_desc("share of puzzles"),
        )?;
        chart.draw_series(ratings.counts().map(|(rating, count)| {
            let corners = [(place(rating) - 0.04, 0.0), (place(rating) + 0.04, share(count))];
            Rectangle::new(corners, COLOURS[rating.level() as usize].filled())
        }))?;
        Ok(())
    })
}
