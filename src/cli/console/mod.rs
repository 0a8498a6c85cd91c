//! Talking to the user, on standard error.

mod colour;
mod hints;
mod patient;
mod progress;
mod prompt;
mod run_log;
mod skips;

use std::fmt::Display;
use std::io;

pub use colour::uses_colour;
pub use patient::write_patiently;
pub use progress::{Progress, aside, clear as clear_progress};
pub use prompt::{Reply, ask_for_puzzles};
pub use run_log::{Ending, LogOptions, Observed, RunLog};

/// Prints a line in one write. If standard error is gone there is nobody to tell, so unlike
/// `eprintln!` this never panics.
pub fn say(message: impl Display) {
    aside(|| drop(write_patiently(io::stderr(), format!("{message}\n").as_bytes())));
}

/// Prints prose, in lines that fit a narrow terminal.
pub fn say_wrapped(message: impl Display) {
    say(crate::report::wrap(&message.to_string()));
}
