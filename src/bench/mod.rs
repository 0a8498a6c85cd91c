//! Timing engines, thread counts and other solvers against each other.

mod peer;
mod process;
mod race;
mod report;

pub use peer::Peer;
pub use process::{Workspace, shared_rules};
pub use race::{Benchmark, Contender};
pub use report::{BenchmarkReport, InputResults, plot_benchmark};
