//! Comparing two reports, puzzle by puzzle.

mod load;
mod matching;
mod report;

pub use load::{LoadedReport, Measure};
pub use matching::Comparison;
pub use report::{ComparisonReport, plot_comparison};
