//! Talking to the user, on standard error.

mod progress;
mod prompt;
mod witness;

use std::fmt::Display;
use std::io::{self, Write};

pub use progress::{Progress, aside, clear as clear_progress};
pub use prompt::ask_for_file;
pub use witness::{Problems, Witness};

/// Prints a line in one write. If standard error is gone there is nobody to tell, so unlike
/// `eprintln!` this never panics.
pub fn say(message: impl Display) {
    aside(|| drop(io::stderr().write_all(format!("{message}\n").as_bytes())));
}
