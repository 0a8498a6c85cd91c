//! Rating puzzles on the scale of Sudoku Explainer, and explaining their steps.
//!
//! The techniques in `patterns` and `chains` look at a `position` and offer each `deduction` that
//! they find. A `path` tries them in order until the puzzle is solved. The `rater` solves each
//! puzzle first, which makes it `rateable`, and `explain` retells its path one step at a time.

mod chains;
mod deduction;
mod explain;
mod path;
mod patterns;
mod position;
mod rateable;
mod rater;
mod scale;
mod watch;

pub use explain::{Candidate, Explanation, Link, Step};
pub use rateable::Rateable;
pub use rater::{Rater, Unrated};
pub use scale::{Difficulty, Level, Opening, ParseRatingError, Rating, Technique};
