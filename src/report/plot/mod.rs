//! Charts, as SVG.

mod benchmark;
mod comparison;
mod page;
mod ratings;
mod times;

pub use benchmark::plot_benchmark;
pub use comparison::plot_comparison;
pub(super) use page::is_plot;
pub use ratings::plot_ratings;
pub use times::plot_times;
