//! The jobs that the pipeline runs.

mod check;
mod fill;
mod generate;
mod solve;
mod symmetry;

pub use check::Check;
pub use generate::Generate;
pub use solve::{RuleChoice, Solve};
pub use symmetry::Symmetry;
