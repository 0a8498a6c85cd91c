//! Results as bytes. Nothing here writes anywhere: the caller decides where the bytes go.

/// `write!` for a byte vector, where it cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($format)*));
    }};
}

mod benchmark;
mod cells;
mod comparison;
mod format;
mod frames;
mod lists;
mod own_output;
mod plot;
mod problem;
mod purpose;
pub mod puzzles;
mod rows;
mod statistics;
mod summary;
mod table;
mod units;
mod wrap;

pub use benchmark::{BenchmarkReport, InputResults};
pub use comparison::ComparisonReport;
pub use format::{Format, Implied, is_gzip};
pub use lists::{Listing, SolutionList, StepList};
pub use own_output::{is_own_output, is_own_report, is_own_table, is_whole_report};
pub use plot::{plot_benchmark, plot_comparison, plot_ratings, plot_times};
pub use problem::Problem;
pub use purpose::Purpose;
pub use rows::Report;
pub use statistics::Statistics;
pub use summary::Summary;
pub use table::{Blank, ColumnChoice, Columns, Dialect, TableWriter};
pub use units::{Amount, Grouped, Nanos};
pub use wrap::wrap;
