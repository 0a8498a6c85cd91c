//! Another solver: its command, and the check of its answers.

use std::ffi::OsString;
use std::str::FromStr;

use numplace::{Board, Puzzle, Size};

use super::process::ProcessError;
use super::warm_up::{Found, solves};
use crate::sources::SourceName;

/// It parses from `NAME=COMMAND`. The command is split into words as a shell would split it, but
/// no shell runs it.
#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    /// `{}` in one of these stands for the file of puzzles.
    pub(super) words: Vec<OsString>,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        const SHAPE: &str = "write NAME=COMMAND, with {} for the file of puzzles";
        let (name, command) = text.split_once('=').ok_or(SHAPE)?;
        // On Windows a backslash separates folders, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words: Vec<String> = shlex::split(&command).ok_or("the command has an open quote")?;
        if name.trim().is_empty() || name.contains(SourceName::is_unprintable) || words.is_empty() {
            return Err(SHAPE);
        }
        Ok(Self {
            name: name.trim().to_owned(),
            words: words.into_iter().map(Into::into).collect(),
        })
    }
}

/// What became of a peer's process and its answers, in words for the user.
#[derive(Debug, thiserror::Error)]
pub enum PeerNote {
    #[error("its answers are right")]
    Right,
    #[error("its answers could not be checked, since it printed no line with a full grid")]
    Unchecked,
    #[error("wrong answers: {wrong} of {all}, the first to {first}")]
    Wrong { wrong: usize, all: usize, first: Puzzle },
    #[error("wrong answers: it printed {printed}, where {solvable} puzzles have a solution")]
    Miscounted { printed: usize, solvable: usize },
    #[error(transparent)]
    Failed(#[from] ProcessError),
}

impl PeerNote {
    pub const fn is_fault(&self) -> bool {
        !matches!(self, Self::Right | Self::Unchecked)
    }
}

/// Checks what a peer printed for some puzzles, each of which comes with our own result. Any
/// solution of a puzzle is right.
pub(super) fn check_answers(output: &[u8], puzzles: &[(&Puzzle, &Found)]) -> PeerNote {
    let size: Size = puzzles.first().map_or(Size::NINE, |(puzzle, _)| puzzle.size());
    let answers: Vec<Board> = String::from_utf8_lossy(output)
        .lines()
        .filter_map(|line| last_full_grid(line, size))
        .collect();
    let solvable = || puzzles.iter().filter(|(_, ours)| ours.outcome.solution().is_some());
    if answers.is_empty() {
        return PeerNote::Unchecked;
    }
    if answers.len() != solvable().count() {
        return PeerNote::Miscounted { printed: answers.len(), solvable: solvable().count() };
    }
    let mut wrong = solvable()
        .zip(&answers)
        .filter(|((puzzle, ours), answer)| !solves(answer, puzzle, ours.rules));
    match wrong.next() {
        None => PeerNote::Right,
        Some((&(first, _), _)) => {
            PeerNote::Wrong { wrong: 1 + wrong.count(), all: answers.len(), first: first.clone() }
        }
    }
}

/// The last run of digits in `line` that fills a board. A peer may print the puzzle first.
fn last_full_grid(line: &str, size: Size) -> Option<Board> {
    let is_digit = |symbol: char| symbol.to_digit(size.side() as u32 + 1).is_some_and(|it| it > 0);
    let run: &str =
        line.split(|symbol| !is_digit(symbol)).rfind(|run| run.len() == size.cells())?;
    Board::parse(size, run).ok()
}
