//! Timing a whole process on a file of puzzles, and ending it whatever it does.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use numplace::{Cages, Puzzle, Regions, Rules};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::sync::lock;

/// What stands for the file of puzzles in a command.
const FILE: &str = "{}";

/// The bytes of a process's output that are kept: room for a pencil-mark puzzle, its answer and
/// remarks for each puzzle, and a mebibyte for banners. A peer that prints without end costs no more.
const OUTPUT_PER_PUZZLE: u64 = 2 << 10;
const LEAST_OUTPUT: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("it could not be run: {0}")]
    Io(#[from] io::Error),
    #[error("it failed with {status}{last_error}")]
    Exit { status: ExitStatus, last_error: String },
    #[error("it was ended with no result; a larger --budget gives it longer")]
    Hang,
}

/// A benchmark's temporary files and its running process, kept where a signal can clear them away.
#[derive(Default)]
pub struct Workspace {
    folder: Mutex<Option<TempDir>>,
    running: Mutex<Option<u32>>,
}

/// The puzzles that a process is to solve.
pub(super) struct PuzzleFile {
    path: PathBuf,
    puzzles: u64,
}

impl Workspace {
    /// Ends the running process, and removes the files.
    pub fn clear(&self) {
        lock(&self.running).take().into_iter().for_each(end_group);
        *lock(&self.folder) = None;
    }

    /// Writes the file of puzzles, in place of the last one.
    pub(super) fn write(&self, puzzles: &[&Puzzle]) -> io::Result<PuzzleFile> {
        let mut slot = lock(&self.folder);
        let folder: TempDir = slot.take().map_or_else(|| TempDir::with_prefix("numplace-"), Ok)?;
        let path = slot.insert(folder).path().join("puzzles.txt");
        fs::write(&path, file_text(puzzles))?;
        Ok(PuzzleFile { path, puzzles: puzzles.len() as u64 })
    }

    /// Runs a command with its output thrown away. It must exit with one of the `good` codes.
    pub(super) fn time(
        &self,
        words: &[OsString],
        input: &PuzzleFile,
        limit: Duration,
        good: &[i32],
    ) -> Result<Duration, ProcessError> {
        let mut command = command(words, &input.path)?;
        let start = Instant::now();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        match self.wait(&mut child, limit)? {
            status if status.code().is_some_and(|code| good.contains(&code)) => Ok(start.elapsed()),
            status => Err(ProcessError::Exit { status, last_error: String::new() }),
        }
    }

    /// Runs a command for its output.
    pub(super) fn output(
        &self,
        words: &[OsString],
        input: &PuzzleFile,
        limit: Duration,
    ) -> Result<Vec<u8>, ProcessError> {
        let mut command = command(words, &input.path)?;
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let output = collect(child.stdout.take(), LEAST_OUTPUT + OUTPUT_PER_PUZZLE * input.puzzles);
        let errors = collect(child.stderr.take(), LEAST_OUTPUT);
        let status = self.wait(&mut child, limit)?;
        // A process that it left behind may hold the pipes open.
        let [output, errors] =
            [output, errors].map(|it| it.recv_timeout(limit).unwrap_or_default());
        let errors = String::from_utf8_lossy(&errors);
        let last_error = errors.lines().rfind(|line| !line.trim().is_empty());
        let last_error = last_error.map(|it| format!(": {:.200}", it.escape_debug().to_string()));
        match status.success() {
            true => Ok(output),
            false => Err(ProcessError::Exit { status, last_error: last_error.unwrap_or_default() }),
        }
    }

    fn wait(&self, child: &mut Child, limit: Duration) -> Result<ExitStatus, ProcessError> {
        *lock(&self.running) = Some(child.id());
        // A day stands in for no limit, which a clock cannot add.
        let status = child.wait_timeout(limit.min(Duration::from_secs(86_400)));
        lock(&self.running).take().into_iter().for_each(end_group);
        status?.ok_or_else(|| {
            drop(child.kill().and_then(|()| child.wait()));
            ProcessError::Hang
        })
    }
}

/// The rules of `puzzles`, unless they differ.
pub fn shared_rules<'a>(mut puzzles: impl Iterator<Item = &'a Puzzle>) -> Option<Rules> {
    let rules: Rules = puzzles.next()?.rules();
    puzzles.all(|puzzle| puzzle.rules() == rules).then_some(rules)
}

/// A line for each puzzle. Where that cannot say all, it is CSV.
fn file_text(puzzles: &[&Puzzle]) -> String {
    let is_plain =
        |it: &Puzzle| it.geometry().regions().is_none() && it.geometry().cages().is_none();
    let fits_a_line = |it: &&Puzzle| it.marks().is_none() || is_plain(it);
    if shared_rules(puzzles.iter().copied()).is_some() && puzzles.iter().all(fits_a_line) {
        return puzzles.iter().map(|puzzle| format!("{}\n", puzzle.whole())).collect();
    }
    let row = |puzzle: &&Puzzle| {
        let regions: Option<String> = puzzle.geometry().regions().map(Regions::to_string);
        let cages: Option<String> = puzzle.geometry().cages().map(Cages::to_string);
        let [regions, cages] = [regions, cages].map(Option::unwrap_or_default);
        format!("{puzzle},{},{regions},\"{cages}\"\n", puzzle.rules())
    };
    puzzles.iter().map(row).fold("puzzle,rules,regions,cages\n".to_owned(), |text, row| text + &row)
}

fn command(words: &[OsString], input: &Path) -> io::Result<Command> {
    let parts = |word: &OsString| -> Vec<OsString> {
        word.to_str().map_or(vec![word.clone()], |word| word.split(FILE).map(Into::into).collect())
    };
    let mut filled = words.iter().map(|word| parts(word).join(OsStr::new(input)));
    let mut command = Command::new(filled.next().unwrap_or_default());
    let names_file = words.iter().any(|word| parts(word).len() > 1);
    command.args(filled).stdin(if names_file { Stdio::null() } else { File::open(input)?.into() });
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

/// Reads `pipe` to its end on another thread, and keeps the first `most` bytes.
fn collect(pipe: Option<impl Read + Send + 'static>, most: u64) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    let _ = std::thread::Builder::new().spawn(move || {
        let (mut pipe, mut kept) = (pipe?, Vec::new());
        pipe.by_ref().take(most).read_to_end(&mut kept).ok()?;
        io::copy(&mut pipe, &mut io::sink()).ok()?;
        sender.send(kept).ok()
    });
    receiver
}

/// Ends a process and all that it started.
#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = Pid::from_raw(leader.cast_signed()).map(|it| kill_process_group(it, Signal::KILL));
}

/// The process shares our console, so Ctrl-C reaches it by itself.
#[cfg(not(unix))]
fn end_group(_: u32) {}
