//! Running a job over a supply of work: in parallel, in order, and in bounded memory.
//!
//! ```text
//!   take  ──▶  scan  ──▶  assemble  ──▶  job  ──▶  select  ──▶  render  ──▶  deliver
//!  serial    parallel     in order    parallel    in order    parallel     in order
//! ```
//!
//! The pipeline knows nothing of puzzles. [`supply`] has the traits of the first three steps, and
//! [`steps`] those of the rest.

mod in_order;
mod numbers;
mod run;
mod steps;
mod supply;
mod throttle;

pub use numbers::{NumberBatch, Numbers};
pub use run::Pipeline;
pub use steps::{Job, Piece, Select, Sink};
pub use supply::{Batch, Chunk, Supply, Turn};
