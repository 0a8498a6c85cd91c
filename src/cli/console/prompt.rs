//! Asking for a file, as the original C program did, or for a pasted puzzle.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use numplace::Reader;

use super::say;
use crate::sources::SourceName;

/// A grid with a rule between all of its rows has this many lines.
const TALLEST_GRID: usize = 19;

/// A line with this many cells is too long for a row, so it is a whole puzzle or a damaged one.
const ONE_LINE_CELLS: usize = 40;

pub enum Reply {
    File(PathBuf),
    Pasted(Vec<u8>),
}

/// Asks until the reply names something that exists, or looks like a puzzle, or input ends.
pub fn ask_for_puzzles() -> Option<Reply> {
    loop {
        let _ = io::stderr().write_all(b"File name of problem:");
        let Some(line) = read_line() else {
            say("");
            return None;
        };
        // Dropping a file on a terminal types its name in quotes.
        let typed = line.trim_end_matches(['\r', '\n']);
        let readings = [typed, typed.trim().trim_matches(['"', '\''])].map(Path::new);
        match readings.into_iter().find(|path| path.exists()) {
            Some(path) => return Some(Reply::File(path.to_owned())),
            None if has_puzzle(typed) || could_start_grid(typed) => {
                return Some(Reply::Pasted(read_rest(line.clone()).into()));
            }
            None if typed.trim().is_empty() => {}
            None => say(format_args!("{}: no such file", SourceName::new(readings[1]))),
        }
    }
}

fn read_line() -> Option<String> {
    let mut line: Vec<u8> = Vec::new();
    io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut line).ok().filter(|&it| it > 0)?;
    Some(String::from_utf8_lossy(&line).into_owned())
}

fn has_puzzle(text: &str) -> bool {
    Reader::new(text.as_bytes()).any(|entry| entry.is_ok())
}

/// Whether `line` is a grid's first row rather than a file name: it has no letter before any `;` or
/// `#`, and has either such a mark or at least nine characters.
fn could_start_grid(line: &str) -> bool {
    let cells = line.split([';', '#']).next().unwrap_or_default();
    !cells.contains(char::is_alphabetic) && (cells != line || cells.chars().count() >= 9)
}

/// Reads on until `text` holds a puzzle or plainly never will. All of a paste is taken, since the
/// shell would run whatever was left.
fn read_rest(mut text: String) -> String {
    let is_whole = |text: &str| {
        let last = text.lines().last().unwrap_or_default();
        has_puzzle(text)
            || last.is_empty()
            || last.matches(|it: char| it.is_numeric() || it == '.').count() >= ONE_LINE_CELLS
            || text.lines().count() >= TALLEST_GRID
    };
    while is_more_pasted() || !is_whole(&text) {
        let Some(line) = read_line() else { break };
        text += &line;
    }
    text
}

#[cfg(unix)]
fn is_more_pasted() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    // The lines of a paste arrive closer together than this, and typed lines further apart.
    let moment = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&moment)) == Ok(1)
}

#[cfg(not(unix))]
fn is_more_pasted() -> bool {
    false
}
