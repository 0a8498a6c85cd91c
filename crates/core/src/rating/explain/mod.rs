//! The way through a puzzle that a person can follow.

mod describe;
mod explanation;
mod names;
mod step;
mod wording;

pub use explanation::Explanation;
pub use step::{Candidate, Link, Step};
