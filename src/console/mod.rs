//! Talking to the user, on standard error.

mod log;
mod problems;
mod progress;
mod prompt;
mod screen;

pub use log::{LogOptions, PieceMessages, RunLog, RunTotals, mention_missing_fields};
pub use problems::ProblemsShown;
pub use progress::{Progress, aside, clear as clear_progress};
pub use prompt::{Reply, ask_for_puzzles};
pub use screen::{note_shown, report_failure, say, say_wrapped, uses_colour, write_patiently};
