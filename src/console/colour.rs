//! Whether standard output gets colour.

use std::env::var_os;
use std::io::{self, IsTerminal};

/// `NO_COLOR` comes first, then `CLICOLOR_FORCE`, then `CLICOLOR` and the kind of terminal.
pub fn uses_colour() -> bool {
    let is_forced = var_os("CLICOLOR_FORCE").is_some_and(|it| !it.is_empty() && it != "0");
    let suits_terminal = io::stdout().is_terminal()
        && anstyle_query::clicolor() != Some(false)
        && var_os("TERM").is_none_or(|term| term != "dumb")
        && anstyle_query::windows::enable_ansi_colors() != Some(false);
    !anstyle_query::no_color() && (is_forced || suits_terminal)
}
