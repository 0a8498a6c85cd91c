//! Running a job over a supply of work: in parallel, in order, and in bounded memory.

pub(crate) mod in_order;
mod supply;
pub(crate) mod throttle;

pub use supply::{Batch, Chunk, Supply, Turn};
