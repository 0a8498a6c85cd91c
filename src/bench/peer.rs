//! Another solver: its command, and the check of its answers.

use std::ffi::OsString;
use std::str::FromStr;

use numplace::{Grid, Solver};
use numplace_core::engine::Searched;

use super::process::ProcessError;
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
        // On Windows a backslash parts folders, and escapes nothing.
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

/// What must be said of a process beside its time.
#[derive(Debug, thiserror::Error)]
pub enum PeerNote {
    #[error("its answers are right")]
    Right,
    #[error("its answers could not be checked, since it printed no line with a full grid")]
    Unchecked,
    #[error("wrong answers: {wrong} of {all}, the first to {first}")]
    Wrong { wrong: usize, all: usize, first: Grid },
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
pub(super) fn check_answers(output: &[u8], puzzles: &[(Grid, Searched)]) -> PeerNote {
    let answer = |line: &[u8]| {
        let mut numbers = line.split(|byte| !(b'1'..=b'9').contains(byte));
        numbers
            .rfind(|digits| digits.len() == 81)
            .and_then(numplace_core::notation::read_plain_line)
    };
    let answers: Vec<Grid> = output.split(|&byte| byte == b'\n').filter_map(answer).collect();
    let solvable = || puzzles.iter().filter(|(_, ours)| ours.outcome.solution().is_some());
    if answers.is_empty() {
        return PeerNote::Unchecked;
    }
    if answers.len() != solvable().count() {
        return PeerNote::Miscounted { printed: answers.len(), solvable: solvable().count() };
    }
    let mut wrong = solvable()
        .zip(&answers)
        .filter(|((puzzle, ours), answer)| Solver::new(ours.rules).verify(puzzle, answer).is_err());
    match wrong.next() {
        None => PeerNote::Right,
        Some((&(first, _), _)) => {
            PeerNote::Wrong { wrong: 1 + wrong.count(), all: answers.len(), first }
        }
    }
}
