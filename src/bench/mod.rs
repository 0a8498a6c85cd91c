//! Timing engines, thread counts and other solvers against each other.

mod benchmark;
mod contender;
mod input;
mod peer;
mod process;
mod score;
mod warm_up;

pub use benchmark::{Benchmark, Results};
pub use contender::Contender;
pub use input::{is_rules_name, joint_rules_name, rules_name};
pub use peer::Peer;
pub use process::Workspace;
pub use score::{Answers, Score};
pub use warm_up::Disagreement;
