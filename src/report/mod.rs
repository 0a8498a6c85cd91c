//! Results as bytes. Nothing here writes anywhere: the caller decides where the bytes go.

/// `write!` for a byte vector, where it cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($format)*));
    }};
}

mod cells;
mod format;
mod frames;
mod lists;
mod problem;
mod purpose;
pub mod puzzles;
mod rows;
mod statistics;
mod summary;
mod table;
mod units;
mod wrap;

pub use format::{Format, Implied, is_gzip};
pub use lists::{Listing, SolutionList, StepList};
pub use problem::Problem;
pub use purpose::Purpose;
pub use rows::Report;
pub use statistics::Statistics;
pub use summary::Summary;
pub use table::{Blank, ColumnChoice, Columns, Dialect, TableWriter};
pub(crate) use table::{FieldWriter, Key};
pub use units::{Amount, Grouped, Nanos, align};
pub use wrap::wrap;
