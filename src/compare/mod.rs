//! Comparing two reports, puzzle by puzzle.

mod columns;
mod key;
mod load;
mod matching;
mod ratios;
mod results;
mod row;

pub use columns::ComparedColumn;
pub use load::LoadedReport;
pub use matching::{Change, Comparison, Match};
pub use ratios::{Ratio, Statistic};
pub use row::{Measure, ReportRow};
