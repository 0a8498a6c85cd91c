//! Statistics in bounded memory, for the summary, `--stats`, `bench` and the plots.

mod costliest;
mod ratings;
mod tally;
mod times;

pub use costliest::{Costliest, CostlyPuzzle, Ranking};
pub use ratings::Ratings;
pub use tally::{AnswerCounts, Tally};
pub use times::{Bin, Times};
