//! The searches, which know nothing of files or formats. `docs/engine.md` explains them.

mod ascending;
mod backend;
mod backtrack;
mod bitwise;
mod clock;
mod counting;
mod dispatch;
mod escalation;
mod finding;
mod interchange;
mod lanes;
mod learning;
mod meter;
mod node;
mod outcome;
mod parallel;
mod peers;
mod searcher;
mod settings;
mod singles;
mod staged;
#[cfg(test)]
mod tests;

pub(crate) use ascending::Ascending;
pub use backend::Backend;
pub(crate) use backend::{ByteShuffle, Instructions, Kernel};
pub use clock::Stopwatch;
pub(crate) use dispatch::Probe;
pub use finding::Effort;
pub(crate) use finding::Finding;
pub(crate) use node::{LARGE, SMALL, Solution, members};
pub use outcome::{Count, Outcome, Searched};
pub use parallel::{quantum, spread};
pub(crate) use searcher::Searcher;
pub use settings::{Algorithm, Goal, Settings, Timing};
