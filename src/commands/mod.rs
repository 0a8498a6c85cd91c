//! One module for each kind of command. Each sets up a pipeline, and says how it went.

mod bench;
mod compare;
mod filter;
mod generate;
mod list;
mod manual;
mod puzzle_output;
mod report;

pub use bench::bench;
pub use compare::compare;
pub use filter::filter;
pub use generate::generate;
pub use list::{enumerate, explain};
pub use manual::{completions, man};
pub use report::{check, count, rate, solve};
