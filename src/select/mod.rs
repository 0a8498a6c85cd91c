//! The steps that see puzzles in order: duplicates, conditions and limits.

mod classes;
mod duplicates;
mod filter;
mod first_failure;

pub use classes::Classes;
pub use duplicates::Duplicates;
pub use filter::{Conditions, DropReason, Filter, FilterCounts};
pub use first_failure::FirstFailure;
