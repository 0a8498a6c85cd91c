//! Comparing two reports, puzzle by puzzle.

mod load;
mod matching;
mod ratios;
mod row;

pub use load::LoadedReport;
pub use matching::{Change, Comparison, Match};
pub use ratios::{Ratio, Statistic};
pub use row::{Measure, ReportRow};
