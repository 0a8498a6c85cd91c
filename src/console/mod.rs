//! Talking to the user, on standard error.

mod colour;
mod hints;
mod notices;
mod patient;
mod problems;
mod progress;
mod prompt;
mod run_log;
mod skips;

use std::fmt::Display;
use std::io;

pub use colour::uses_colour;
pub use patient::write_patiently;
pub use problems::ProblemsShown;
pub use progress::{Progress, aside, clear as clear_progress};
pub use prompt::{Reply, ask_for_puzzles};
pub use run_log::{LogOptions, PieceMessages, RunLog, RunTotals};

use crate::report::wrap;

/// Prose stays within the narrowest usual terminal, even when it goes to a file.
const PROSE_WIDTH: usize = 79;

/// Prints a message in one write, broken into lines that fit if it goes to a terminal.
///
/// If standard error is gone there is nobody to tell, so unlike `eprintln!` this never panics.
pub fn say(message: impl Display) {
    let mut text: String = format!("{message}\n");
    if let Some((width, _)) = terminal_size::terminal_size_of(io::stderr()) {
        text = wrap(&text, width.0.into());
    }
    aside(|| drop(write_patiently(io::stderr(), text.as_bytes())));
}

/// Prints prose, in short lines wherever it goes.
pub fn say_wrapped(message: impl Display) {
    match terminal_size::terminal_size_of(io::stderr()) {
        Some(_) => say(message),
        None => say(wrap(&message.to_string(), PROSE_WIDTH)),
    }
}
