//! Statistics in bounded memory, for the summary, `--stats`, `bench` and the plots.

mod tally;
mod times;

pub use tally::{Slow, Tally};
pub use times::{Bin, Times};
