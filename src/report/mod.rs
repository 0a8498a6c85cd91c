//! Results as bytes. Nothing here writes anywhere: the caller decides where the bytes go.

mod comparison;
mod field;
mod own_report;
mod plot;
mod problem;
mod puzzles;
mod rows;
mod summary;
mod units;

pub use comparison::{Comparison, Heat};
pub use field::Dialect;
pub use own_report::is_own_report;
pub use plot::{plot_comparison, plot_times};
pub use problem::Problem;
pub use puzzles::PuzzleFormat;
pub use rows::{Format, Purpose, Report};
pub use summary::{Details, Summary};
pub use units::{Amount, Grouped, Nanos};
