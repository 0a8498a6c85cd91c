//! What a technique finds, and how the finds are gathered.

mod findings;
mod reason;

pub use findings::{Deduction, Effect, Findings};
pub use reason::{Argument, Escape, Links, Logic, Pattern, Reason, Shape};
