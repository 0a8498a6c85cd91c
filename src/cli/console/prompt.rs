//! Asking for a file, as the original C program did.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use numplace::internal::SourceName;

use super::say;
use crate::failure::Failure;

/// Asks until the answer names something that exists.
pub fn ask_for_file() -> Result<PathBuf, Failure> {
    loop {
        let _ = io::stderr().write_all(b"File name of problem:");
        let mut answer = String::new();
        match io::stdin().read_line(&mut answer) {
            Ok(1..) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => continue,
            Ok(0) | Err(_) => {
                say("");
                return Err(Failure::usage("no file name was given"));
            }
        }
        // Dropping a file on a terminal types its name in quotes.
        let typed: &str = answer.trim_end_matches(['\r', '\n']);
        let readings = [typed, typed.trim().trim_matches(['"', '\''])].map(Path::new);
        match readings.into_iter().find(|path| path.exists()) {
            Some(path) => return Ok(path.to_owned()),
            None if typed.trim().is_empty() => {}
            None => say(format_args!("{}: no such file", SourceName::new(readings[1]))),
        }
    }
}
