//! Statistics in bounded memory, for the summary, `--stats`, `bench` and the plots.

mod ratings;
mod tally;
mod times;

pub use ratings::Ratings;
pub use tally::{AnswerCounts, Slow, Tally};
pub use times::{Bin, Times};
