//! Digits on a board: puzzles, solutions, and the clashes between digits.
//!
//! [`Puzzle`] and [`Board`] serve any size and rules. [`Grid`] is the small 9×9 value.

mod board;
mod conflict;
mod digit_set;
mod grid;
mod layout;
#[expect(clippy::module_inception, reason = "the folder is named after its main type")]
mod puzzle;

pub use board::Board;
pub use conflict::{Conflict, ConflictCause};
pub use digit_set::DigitSet;
pub use grid::{Grid, ParseGridError, cell_value};
pub use puzzle::Puzzle;
