//! Making puzzles: fill a grid at random, and remove the clues that it can do without.
//!
//! `nine` drafts diagonal and classic 9×9 puzzles, and `any` all others. `graded` steers the drafts
//! of either to a difficulty.
//!
//! A seed keeps its puzzles in every release. So the engine is only asked for facts, such as whether
//! a puzzle has one solution. Every random choice, and every point of giving up, is made here.

mod any;
mod cells;
mod generated;
mod graded;
mod nine;
mod puzzles;

pub use generated::{GenerateError, Generated};
pub use puzzles::Generator;
