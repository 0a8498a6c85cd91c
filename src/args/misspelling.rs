//! Catching a misspelt or misplaced command. `numplace chekc a.txt` would otherwise take `chekc` for
//! a missing file, and solve `a.txt` without checking it.

use std::ffi::OsStr;
use std::path::Path;

use clap::Subcommand;

use super::Command;
use crate::failure::Failure;

/// A word is near a command if at most one letter in this many is wrong.
const LETTERS_PER_TYPO: usize = 3;

/// Refuses a first argument that names no file, and is nearly one of the commands of `top`.
pub fn refuse_near_command(top: &clap::Command, first: Option<&OsStr>) -> Result<(), Failure> {
    let is_bare = |word: &&str| word.chars().all(char::is_alphabetic);
    let Some(word) = first.and_then(OsStr::to_str).filter(is_bare) else { return Ok(()) };
    let slips = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), name);
    let names = top.get_subcommands().map(clap::Command::get_name);
    let near = names.filter(|name| slips(name) * LETTERS_PER_TYPO <= name.len());
    match near.min_by_key(|name| slips(name)) {
        Some(name) if name != word && !Path::new(word).exists() => Err(Failure::usage(format!(
            "there is no command or file called '{word}'; did you mean '{name}'?"
        ))),
        _ => Ok(()),
    }
}

/// Refuses a command that comes after a flag.
pub fn refuse_late_command(first_path: Option<&Path>) -> Result<(), Failure> {
    match first_path.and_then(Path::to_str) {
        Some(name) if Command::has_subcommand(name) && !Path::new(name).exists() => {
            Err(Failure::usage(format!(
                "the command comes before its options: numplace {name} [OPTIONS]"
            )))
        }
        _ => Ok(()),
    }
}
