//! Another solver: its command, the puzzles that it can finish, and the check of its answers.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::str::FromStr;
use std::time::{Duration, Instant};

use numplace::{Board, Puzzle, Size, Solver};

use super::process::{ProcessError, PuzzleFile, Workspace};
use crate::sources::SourceName;

/// A slow peer's batch is at most this many times as large as the last.
const GROWTH: u32 = 4;

/// No batch starts after this many budgets.
const BUDGETS_FOR_BATCHES: u32 = 3;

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

/// What a peer did in its warm-up.
#[derive(Default)]
pub(super) struct Trial {
    /// The places of the puzzles that it finished, in the order of its answers.
    pub(super) finished: Vec<usize>,
    /// What it printed for those.
    pub(super) output: Vec<u8>,
    /// The single puzzles on which it had to be ended.
    pub(super) timeouts: usize,
}

impl Peer {
    /// Runs the peer on the `places` in `puzzles`. Returns `None` if it outlasts `limit`.
    pub(super) fn attempt(
        &self,
        puzzles: &[Puzzle],
        places: &[usize],
        limit: Duration,
        workspace: &Workspace,
    ) -> Result<Option<Trial>, ProcessError> {
        let file: PuzzleFile =
            workspace.write(&Vec::from_iter(places.iter().map(|&it| &puzzles[it])))?;
        match workspace.output(&self.words, &file, limit) {
            Err(ProcessError::Hang) => Ok(None),
            output => Ok(Some(Trial { finished: places.to_vec(), output: output?, timeouts: 0 })),
        }
    }

    /// Finds as many of the `places` in `puzzles` as the peer can finish within `budget`.
    ///
    /// A process that is ended part-way has nothing to show. So it gets them in growing batches, and
    /// a puzzle that alone outlasts `patience` is passed over.
    pub(super) fn attempt_in_batches(
        &self,
        puzzles: &[Puzzle],
        places: &[usize],
        (budget, mut patience): (Duration, Duration),
        workspace: &Workspace,
    ) -> Result<Option<Trial>, ProcessError> {
        let (mut trial, start) = (Trial::default(), Instant::now());
        let (mut next, mut size, mut left) = (0, 1, budget);
        // The time of a puzzle in the last batch, with its share of the start-up.
        let mut each = Duration::ZERO;
        while next < places.len() && size > 0 && start.elapsed() / BUDGETS_FOR_BATCHES < budget {
            let batch: &[usize] = &places[next..places.len().min(next + size)];
            let likely: Duration = each.mul_f64(batch.len() as f64);
            let limit: Duration = patience.max(likely.saturating_mul(GROWTH).min(budget));
            let batch_start = Instant::now();
            match self.attempt(puzzles, batch, limit, workspace)? {
                Some(Trial { finished, output, .. }) => {
                    let spent: Duration = batch_start.elapsed();
                    trial.output.extend(output.into_iter().chain([b'\n']));
                    trial.finished.extend(finished);
                    (each, left) = (spent.div_f64(batch.len() as f64), left.saturating_sub(spent));
                    let fitting = left.div_duration_f64(each) as usize;
                    (next, size) = (next + batch.len(), fitting.min(size * GROWTH as usize));
                }
                None if batch.len() > 1 => size = 1,
                // Until it has finished a puzzle, the peer may only be slow to start.
                None if trial.finished.is_empty() => {
                    patience = patience.saturating_add(patience / 2);
                    next = (next + 1) % places.len();
                }
                None => (next, trial.timeouts) = (next + 1, trial.timeouts + 1),
            }
        }
        Ok(Some(trial).filter(|trial| !trial.finished.is_empty()))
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
    Wrong { wrong: usize, all: usize, first: String },
    #[error("wrong answers: it printed {printed}, where {solvable} puzzles have a solution")]
    Miscounted { printed: usize, solvable: usize },
    #[error(transparent)]
    Failed(#[from] ProcessError),
}

/// Checks what a peer printed for the `solvable` puzzles. Any solution of a puzzle is right.
pub(super) fn check_answers(output: &[u8], solvable: &[&Puzzle]) -> PeerNote {
    let sizes: BTreeSet<Size> = solvable.iter().map(|puzzle| puzzle.size()).collect();
    let answer_in = |line: &str| sizes.iter().rev().find_map(|&size| last_full_grid(line, size));
    let answers: Vec<Board> =
        String::from_utf8_lossy(output).lines().filter_map(answer_in).collect();
    if answers.is_empty() {
        return PeerNote::Unchecked;
    }
    if answers.len() != solvable.len() {
        return PeerNote::Miscounted { printed: answers.len(), solvable: solvable.len() };
    }
    let (solver, pairs) = (Solver::default(), solvable.iter().zip(&answers));
    let mut wrong = pairs.filter(|&(&puzzle, answer)| solver.verify(puzzle, answer).is_err());
    match wrong.next() {
        None => PeerNote::Right,
        Some((first, _)) => PeerNote::Wrong {
            wrong: 1 + wrong.count(),
            all: answers.len(),
            first: first.whole().to_string(),
        },
    }
}

/// The last run of digits in `line` that fills a board. A peer may print the puzzle first.
fn last_full_grid(line: &str, size: Size) -> Option<Board> {
    let is_digit = |symbol: char| symbol.to_digit(size.side() as u32 + 1).is_some_and(|it| it > 0);
    let run: &str =
        line.split(|symbol| !is_digit(symbol)).rfind(|run| run.len() == size.cells())?;
    Board::parse(size, run).ok()
}
