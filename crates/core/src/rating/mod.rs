//! Rating puzzles on the scale of Sudoku Explainer, and explaining their steps.
//!
//! The techniques in `patterns` and `chains` look at a `position` and offer each `deduction` that
//! they find. The `ladder` tries them in order, and a `path` climbs it until the puzzle is solved.
//! The `rater` makes a `problem` of each puzzle, which sets its path going.

mod candidates;
mod chains;
mod deduction;
mod explain;
mod ladder;
mod path;
mod patterns;
mod position;
mod problem;
mod puzzles;
mod rater;
mod scale;
mod solved;
mod technique;
mod watch;

pub use explain::{Candidate, Explanation, Link, Step};
pub use puzzles::Unrated;
pub use rater::Rater;
pub use scale::{Difficulty, Level, Opening, ParseRatingError, Rating};
pub use technique::Technique;
