//! One module for each kind of command.

mod bench;
mod generate;
mod judge;
mod manual;

pub use bench::bench;
pub use generate::generate;
pub use judge::{check, count, solve};
pub use manual::{completions, man};
