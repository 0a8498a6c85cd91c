//! `--into`: a folder that mirrors the input, with a solution file for each source.
//!
//! A source that lies within one piece is written by the thread that solved it. Only a source at
//! the edge of a piece, which may go on in the next, waits for its turn.

mod names;
mod own_file;
mod unnamed;

use std::fmt;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use names::{Names, Target, is_solution_name};
use numplace::ReadError;
use own_file::{remove_own, require_own};
use unnamed::{Replacing, Unnamed};

use super::links::folder_of;
use crate::console::RunLog;
use crate::failure::Failure;
use crate::jobs::{RecordPiece, Row};
use crate::report::{Amount, Grouped, Report};
use crate::sources::{STDIN, Skip, SourceName, Sources};
use crate::sync::lock;

pub struct Mirror {
    folder: SourceName,
    report: Report,
    header: Vec<u8>,
    names: Names,
    replacing: Replacing,
    /// The file of the latest source at the edge of a piece.
    open: Mutex<Option<SolutionFile>>,
    written: AtomicU64,
    failed: AtomicU64,
}

/// The work on a piece that must wait until the earlier pieces are done.
#[derive(Default)]
pub struct Deferred {
    /// The text for the piece's first and last source, which a neighbouring piece may share.
    edges: Vec<(Arc<SourceName>, Vec<u8>)>,
    problems: Vec<String>,
}

/// The numbers of solution files. It displays as a line of the summary.
pub struct FileCounts {
    folder: SourceName,
    written: u64,
    pub failed: u64,
}

impl fmt::Display for FileCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wrote {} in {}", Amount(self.written, "solution file"), self.folder)?;
        match self.failed {
            0 => Ok(()),
            failed => write!(f, "; {} could not be written", Grouped(failed)),
        }
    }
}

struct SolutionFile {
    source: Arc<SourceName>,
    target: Target,
    /// After a failure, the rest of the source's text is dropped.
    file: io::Result<Unnamed>,
}

impl Mirror {
    /// Makes the folder `into`, for a `report` on each of `sources`.
    pub fn open(into: &Path, report: Report, sources: &mut Sources) -> Result<Self, Failure> {
        if sources.paths.iter().any(|path| path.as_os_str() == STDIN) {
            return Err(Failure::usage(
                "--into names each file after its source, and standard input has no name: name \
                 the files or their folder, or use -o",
            ));
        }
        // On a second run, `puzzles/*.txt` names the solution files too.
        sources.paths.retain(|path| !(is_solution_name(path) && require_own(path).is_ok()));
        let failure = |cause: io::Error| Failure::write(Some(into), cause);
        let names = Names::new(into, &sources.paths, report.format.extension()).map_err(failure)?;
        fs::create_dir_all(into).map_err(failure)?;

        let real: PathBuf = into.canonicalize().map_err(failure)?;
        let mut walked = sources.paths.iter().filter(|it| it.is_dir()).flat_map(fs::canonicalize);
        let is_walked = walked.any(|root| real.starts_with(&root) || root.starts_with(&real));
        let replacing = if is_walked { Replacing::Seamlessly } else { Replacing::Quickly };
        super::before_stopping(unnamed::abandon_all);
        let (header, (open, written, failed)) = (report.header(), Default::default());
        Ok(Self {
            folder: SourceName::new(into),
            report,
            header,
            names,
            replacing,
            open,
            written,
            failed,
        })
    }

    /// Writes the files of the sources within `piece`, on any thread and in any order.
    pub fn write_inner(&self, piece: &RecordPiece) -> Deferred {
        let mut deferred = Deferred::default();
        for source in sources_without_records(piece) {
            deferred.problems.extend(self.remove_outdated(source).err());
        }
        let mut rows: Vec<Row<'_>> = Vec::with_capacity(piece.span.len());
        piece.for_each_row(|row| rows.push(row));
        let mut by_source = rows.chunk_by(|a, b| Arc::ptr_eq(a.source, b.source)).peekable();
        while let Some(rows) = by_source.next() {
            let (source, mut text) = (rows[0].source, Vec::new());
            if is_no_file(&rows[0]) {
                continue;
            }
            let starts_here = rows[0].index == 1;
            if starts_here {
                text.extend_from_slice(&self.header);
            }
            rows.iter().for_each(|row| self.report.write_row(row, &mut text));
            if !starts_here || by_source.peek().is_none() {
                deferred.edges.push((Arc::clone(source), text));
            } else if let Some(mut file) = self.start(source) {
                file.write(&text);
                deferred.problems.extend(self.finish_file(file).err());
            }
        }
        deferred
    }

    /// Does the rest for a piece. Pieces must come in input order.
    pub fn write_edges(&self, deferred: Deferred, log: &RunLog) {
        let mut open = lock(&self.open);
        for (source, text) in deferred.edges {
            if open.as_ref().is_none_or(|file| !Arc::ptr_eq(&file.source, &source)) {
                self.close(open.take(), log);
                *open = self.start(&source);
            }
            open.iter_mut().for_each(|file| file.write(&text));
        }
        deferred.problems.into_iter().for_each(|problem| log.add_problem(problem));
    }

    pub fn finish(self, log: &RunLog) -> FileCounts {
        self.close(lock(&self.open).take(), log);
        FileCounts {
            folder: self.folder,
            written: self.written.into_inner(),
            failed: self.failed.into_inner(),
        }
    }

    fn close(&self, file: Option<SolutionFile>, log: &RunLog) {
        if let Some(Err(problem)) = file.map(|file| self.finish_file(file)) {
            log.add_problem(problem);
        }
    }

    fn start(&self, source: &Arc<SourceName>) -> Option<SolutionFile> {
        let target: Target = self.names.target(source.path())?;
        let folder: &Path = folder_of(&target.path);
        let create = || Unnamed::create(folder, self.replacing);
        let file = create().or_else(|error| match error.kind() {
            ErrorKind::NotFound => fs::create_dir_all(folder).and_then(|()| create()),
            _ => Err(error),
        });
        Some(SolutionFile { source: Arc::clone(source), target, file })
    }

    fn finish_file(&self, SolutionFile { target, file, .. }: SolutionFile) -> Result<(), String> {
        let Target { path, former } = target;
        let named = file.and_then(|file| file.name(&path, require_own));
        if named.is_ok() {
            self.written.fetch_add(1, Relaxed);
        } else {
            // The puzzle may have changed, so no solution is better than the old one.
            let _ = remove_own(&path);
        }
        self.count_failure("write", &path, named)?;
        former.map_or(Ok(()), |former| self.count_failure("remove", &former, remove_own(&former)))
    }

    /// Removes the solution file of a source that no longer has a puzzle in it.
    fn remove_outdated(&self, source: &SourceName) -> Result<(), String> {
        let target: Option<Target> = self.names.target(source.path());
        let mut paths = target.into_iter().flat_map(|it| [Some(it.path), it.former]).flatten();
        paths.try_for_each(|path| self.count_failure("remove", &path, remove_own(&path)))
    }

    fn count_failure(&self, verb: &str, path: &Path, done: io::Result<()>) -> Result<(), String> {
        done.map_err(|cause| {
            self.failed.fetch_add(1, Relaxed);
            format!("numplace: cannot {verb} {}: {cause}", SourceName::new(path))
        })
    }
}

impl SolutionFile {
    fn write(&mut self, text: &[u8]) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write(text)
        {
            self.file = Err(error);
        }
    }
}

/// The files that were read on the way to `piece`, and gave no record.
fn sources_without_records(piece: &RecordPiece) -> impl Iterator<Item = &Arc<SourceName>> {
    let was_read = |reason: &Skip| {
        !matches!(reason, Skip::Hidden | Skip::Special | Skip::Output | Skip::OwnReport)
    };
    let has_records = |source: &Arc<SourceName>| {
        let mut sources = piece.batch.by_source(0..piece.batch.entries.len());
        sources.any(|(other, ..)| Arc::ptr_eq(other, source))
    };
    let skipped = piece.skipped().iter().filter(move |it| was_read(&it.1)).map(|it| &it.0);
    // An empty file is not skipped, but gets a notice.
    let noticed = piece.notices().iter().map(|it| &it.0).filter(move |it| !has_records(it));
    skipped.chain(noticed)
}

/// Whether the row is about an unreadable folder or a mistyped name, which get no solution file.
fn is_no_file(row: &Row<'_>) -> bool {
    let path: &Path = row.source.path();
    matches!(row.content, Err(ReadError::Io(_)))
        && (path.is_dir() || path.symlink_metadata().is_err())
}
