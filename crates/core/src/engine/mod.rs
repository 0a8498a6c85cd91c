//! The searches, which know nothing of files or formats. `docs/engine.md` explains them.

mod backend;
mod baselines;
mod bitwise;
mod clock;
mod counting;
mod escalation;
mod finding;
mod lanes;
mod learning;
mod listing;
mod node;
mod parallel;
mod plan;
mod settings;
mod stages;
mod sums;
#[cfg(test)]
mod tests;

pub use backend::{Backend, UnavailableBackend};
pub(crate) use backend::{ByteShuffle, Instructions, Kernel};
pub use clock::Stopwatch;
pub use finding::Effort;
pub(crate) use finding::Finding;
pub(crate) use lanes::candidates_left;
pub(crate) use listing::Ascending;
pub(crate) use node::{LARGE, SMALL, Solution, members};
pub use parallel::{quantum, spread};
pub(crate) use plan::{Roots, Searcher};
pub use settings::{Algorithm, Goal, Settings, Timing};
pub(crate) use stages::Probe;
