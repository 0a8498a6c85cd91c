//! Results as bytes. Nothing here writes anywhere: the caller decides where the bytes go.

/// `write!` for a byte vector, where it cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($format)*));
    }};
}

pub mod book;
mod fields;
mod format;
mod frames;
mod lists;
mod problem;
pub mod puzzles;
mod rows;
mod summary;
mod table;
mod template;
mod terminal;
mod units;

pub use fields::{Dialect, FieldWriter, Key};
pub use format::{Blank, Format, Implied, Style, is_gzip};
pub use lists::{Listing, SolutionList, StepList};
pub use problem::Problem;
pub use rows::{Report, Shows};
pub use summary::{Score, Statistics, Summary};
pub use table::{ColumnChoice, ColumnSet, Columns};
pub use terminal::{Terminal, wrap};
pub use units::{Amount, Grouped, Nanos, align};
