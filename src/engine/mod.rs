//! The searches, which know nothing of files or formats. `docs/engine.md` explains them.

mod ascending;
mod backend;
mod backtrack;
mod clock;
mod counting;
mod escalation;
mod finding;
mod lanes;
mod learning;
mod legacy;
mod meter;
mod node;
pub(crate) mod outcome;
mod parallel;
mod searcher;
mod settings;
mod singles;
mod staged;

pub(crate) use ascending::Ascending;
pub use backend::Backend;
pub use finding::{Effort, Finding};
pub use legacy::Engine;
pub(crate) use legacy::Outcome;
pub use outcome::{Count, Searched};
pub use parallel::{quantum, spread};
pub(crate) use searcher::{Probe, Searcher};
pub use settings::{Algorithm, Goal, Settings, Timing};
