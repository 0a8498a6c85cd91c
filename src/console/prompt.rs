//! Asking for a file, as the original C program did, or for a pasted puzzle.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use numplace::Size;
use numplace_reader::stages::ReadOptions;

use super::say;
use crate::sources::{SourceName, entries_in};

/// A line with this many cells is too long for a row, so it is a whole puzzle or a damaged one.
const ONE_LINE_CELLS: usize = 40;

pub enum Reply {
    File(PathBuf),
    Pasted(Vec<u8>),
}

/// Asks until the reply names something that exists, or looks like a puzzle, or input ends.
pub fn ask_for_puzzles(options: &ReadOptions) -> Option<Reply> {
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
            None if has_puzzle(typed, options) || could_start_grid(typed, options) => {
                return Some(Reply::Pasted(read_rest(line.clone(), options).into()));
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

fn has_puzzle(text: &str, options: &ReadOptions) -> bool {
    entries_in(text.as_bytes(), options).iter().any(Result::is_ok)
}

/// Whether `line` is a grid's first row rather than a file name. Before any `;` or `#`, its only
/// letters are digits of a large board. It has either such a mark, or a character for each cell.
fn could_start_grid(line: &str, options: &ReadOptions) -> bool {
    let cells: &str = line.split([';', '#']).next().unwrap_or_default();
    options.sizes.iter().map(Size::side).any(|side| {
        let is_of_name = |it: char| it.is_alphabetic() && !it.is_digit(side as u32 + 1);
        !cells.contains(is_of_name) && (cells != line || cells.chars().count() >= side)
    })
}

/// Reads on until `text` holds a puzzle or plainly never will. All of a paste is taken, since the
/// shell would run whatever was left.
fn read_rest(mut text: String, options: &ReadOptions) -> String {
    // The tallest grid has a rule above and below each of its rows.
    let most_lines: usize = options.sizes.iter().map(|it| 2 * it.side() + 1).max().unwrap_or(0);
    let is_whole = |text: &str| {
        let last = text.lines().last().unwrap_or_default();
        has_puzzle(text, options)
            || last.is_empty()
            || last.matches(|it: char| it.is_numeric() || it == '.').count() >= ONE_LINE_CELLS
            || text.lines().count() >= most_lines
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
