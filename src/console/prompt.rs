//! Asking for a file, as the original C program did, or for a typed or pasted puzzle.
//!
//! The prompt knows no layout. It gathers lines, and asks the reader what they amount to.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use numplace::{Puzzle, ReadOptions, Record, Rule, Rules, RulesOrigin, Size, Solver, Status};

use super::screen::say;
use crate::failure::Failure;
use crate::sources::{SourceName, entries_in};

/// A line with this many cells is too long for a row, so it is a whole puzzle or a damaged one.
const ONE_LINE_CELLS: usize = 40;

/// A larger file is a collection, whose rules are not guessed.
const LARGEST_GUESSED_FILE: u64 = 64 << 10;

pub enum Reply {
    File(PathBuf),
    Pasted(Vec<u8>),
}

/// Asks until the reply names something that exists or holds a puzzle. If that is an ordinary
/// Sudoku and no rules were given, it says so and sets classic rules in `options`.
pub fn ask_for_puzzles(options: &mut ReadOptions) -> Result<Reply, Failure> {
    say("Name a file, or type or paste a puzzle. To leave, type quit.");
    let reply: Reply = ask(options)?;
    let is_small = |path: &Path| {
        path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_GUESSED_FILE)
    };
    let is_ordinary: bool = match &reply {
        Reply::Pasted(text) => is_ordinary(text, options),
        Reply::File(path) => {
            is_small(path) && std::fs::read(path).is_ok_and(|it| is_ordinary(&it, options))
        }
    };
    if is_ordinary {
        say("This is an ordinary Sudoku, not a diagonal one, so --rules classic applies.");
        options.rules = Some(Rules::Classic);
    }
    Ok(reply)
}

fn ask(options: &ReadOptions) -> Result<Reply, Failure> {
    // The lines that may be part of a puzzle, and whether they surely are.
    let (mut text, mut has_begun) = (Vec::new(), false);
    loop {
        if !has_begun {
            let _ = io::stderr().write_all(b"File name of problem:");
        }
        let burst: Vec<u8> = read_burst();
        if burst.is_empty() {
            say("");
            let reply: Option<Reply> = has_begun.then_some(Reply::Pasted(text));
            return reply.ok_or_else(|| Failure::usage("no file name was given"));
        }
        let lines = String::from_utf8_lossy(&burst);
        let last: &str = lines.lines().last().unwrap_or_default();
        // Dropping a file on a terminal types its name in quotes.
        let name: &str = last.trim().trim_matches(['"', '\'']);
        let is_paste: bool = lines.lines().count() > 1;
        let is_cells: bool = is_paste || is_part_of_puzzle(last, options);
        let path = [last, name].map(Path::new).into_iter().find(|path| path.exists());
        match path {
            // A row such as `1` may be a file's name too.
            Some(path) if !(is_paste || (has_begun && is_cells)) => {
                return Ok(Reply::File(path.into()));
            }
            _ if ["quit", "exit", "q"].iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                return Err(Failure::Quit);
            }
            _ if !has_begun && text.is_empty() && last.is_empty() && !is_paste => continue,
            // A short number before a whole puzzle was a mistyped name after all.
            _ if !has_begun && (is_paste || is_whole_line(last)) => text.clone_from(&burst),
            _ => text.extend_from_slice(&burst),
        }
        if let Some(puzzle) = text.strip_suffix(b"\n\n").filter(|it| it.ends_with(b"\n")) {
            return Ok(Reply::Pasted(puzzle.to_vec()));
        }
        if (has_begun || is_cells) && is_complete(&text, is_paste, options) {
            return Ok(Reply::Pasted(text));
        }
        let is_first_and_short = text == burst && last.len() < 4 && last.parse::<u16>().is_ok();
        if has_begun {
            continue;
        } else if !is_cells {
            say(format_args!("{}: no such file", SourceName::new(Path::new(name))));
            text.clear();
        } else if is_first_and_short {
            say(format_args!(
                "{name}: no such file. If it is a puzzle's first row, type the next."
            ));
        } else {
            say("(Type the rest of the puzzle. Two empty lines end it.)");
            has_begun = true;
        }
    }
}

/// The next line, and any that were pasted with it, since the shell would run whatever was left.
fn read_burst() -> Vec<u8> {
    let mut lines: Vec<u8> = Vec::new();
    while io::stdin().lock().read_until(b'\n', &mut lines).is_ok_and(|count| count > 0)
        && is_more_pasted()
    {}
    lines
}

/// Whether `line` is a puzzle, a row, or a line of a frame, a comment or JSON, rather than a name.
fn is_part_of_puzzle(line: &str, options: &ReadOptions) -> bool {
    let has_puzzle = |copies: usize| {
        entries_in(format!("{line}\n").repeat(copies).as_bytes(), options).iter().any(Result::is_ok)
    };
    line.trim_start().starts_with([';', '#', '+', '|', '{', '['])
        || !line.contains(|it: char| it.is_alphabetic() || it == '/')
        || options.sizes.iter().map(Size::side).any(has_puzzle)
        || is_whole_line(line)
}

fn is_whole_line(line: &str) -> bool {
    line.matches(|it: char| it.is_numeric() || it == '.').count() >= ONE_LINE_CELLS
}

/// Whether `text` ends with a whole puzzle, or plainly never will.
fn is_complete(text: &[u8], is_paste: bool, options: &ReadOptions) -> bool {
    let lines = String::from_utf8_lossy(text);
    let filled: usize = lines.lines().filter(|line| !line.is_empty()).count();
    let awaits = |rule: Rule| {
        options.rules.is_some_and(|it| it.contains(rule)) || lines.contains(rule.name())
    };
    let is_empty = |puzzle: &Puzzle| puzzle.givens().clues() == 0 && puzzle.marks().is_none();
    match entries_in(text, options).last() {
        // Only an empty line shows that the last cage has been typed.
        Some(Ok(record)) if record.as_puzzle().rules().contains(Rule::Killer) => {
            lines.ends_with("\n\n")
        }
        // Cages are to come.
        Some(Ok(record)) if !is_paste && is_empty(record.as_puzzle()) => false,
        // A typed empty line may be a blank row, or a gap with more rows to come.
        Some(Ok(record)) => {
            is_paste || !lines.contains("\n\n") || filled >= record.as_puzzle().size().side()
        }
        _ if awaits(Rule::Jigsaw) || awaits(Rule::Killer) || lines.contains(['{', '[']) => false,
        None => false,
        Some(Err(_)) => {
            let is_row =
                |line: &&str| line.contains(char::is_numeric) && !line.starts_with([';', '#']);
            let side: usize = options.sizes.iter().map(Size::side).max().unwrap_or(0);
            lines.lines().filter(is_row).count() >= side
                || lines.lines().last().is_some_and(is_whole_line)
        }
    }
}

/// Whether `text` has puzzles, and each fails under diagonal rules that were only assumed, but has
/// one solution under classic rules.
fn is_ordinary(text: &[u8], options: &ReadOptions) -> bool {
    let solver = Solver::default().timeout(Duration::from_secs(1));
    let is_ordinary = |record: &Record| {
        record.rules_origin() == RulesOrigin::Assumed
            && solver.only_classic(record.as_puzzle()) == Some(Status::Unique)
    };
    let records: Vec<Record> = entries_in(text, options).into_iter().flatten().collect();
    !records.is_empty() && records.iter().all(is_ordinary)
}

#[cfg(unix)]
fn is_more_pasted() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    // The lines of a paste arrive closer together than this, and typed lines further apart.
    let moment = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    let stdin = io::stdin();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&moment)) == Ok(1)
        // A terminal holds back a last line that has no line end, and tells of it only in raw mode.
        || tcgetattr(&stdin).is_ok_and(|usual| {
            let mut raw = usual.clone();
            raw.local_modes.remove(LocalModes::ICANON);
            let _ = tcsetattr(&stdin, OptionalActions::Now, &raw);
            let is_held: bool = rustix::io::ioctl_fionread(&stdin).is_ok_and(|bytes| bytes > 0);
            let _ = tcsetattr(&stdin, OptionalActions::Now, &usual);
            is_held
        })
}

#[cfg(not(unix))]
fn is_more_pasted() -> bool {
    false
}
