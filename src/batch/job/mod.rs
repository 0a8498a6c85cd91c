//! The jobs that the pipeline runs.

mod check;
mod fill;
mod generate;
mod solve;

pub use crate::puzzle::Symmetry;
pub use check::Check;
pub use generate::Generate;
pub use solve::{RuleChoice, Solve};
