//! The library's front door to the engine: solving, listing, checking and mending.

mod check;
mod clue;
mod minimal;
mod outcome;
mod search;
mod solutions;
mod solvable;
mod suggest;

pub use check::{Answer, Case, Checked, Checks, Remark, Review, WrongAnswer};
pub(crate) use clue::Group;
pub use clue::{Clue, Edit, MendError, SpareClues, Suggestion};
pub use minimal::Minimality;
pub(crate) use minimal::Thinning;
pub use outcome::{Count, Measured, Outcome, Searched, Status};
pub use search::{MeasuredSolver, Solver};
pub use solutions::Solutions;
pub use solvable::Solvable;
