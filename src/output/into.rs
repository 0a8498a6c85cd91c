//! `--into`: a folder that mirrors the input, with a solution file for each source.
//!
//! A source that lies within one piece is written by the thread that solved it. Only a source at
//! the edge of a piece, which may go on in the next, waits for its turn.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use numplace::ReadError;

use super::guard::readings;
use super::names::{Names, Target, is_solution_name};
use super::staged::{Replacing, Unnamed, folder_of, inherit};
use crate::console::RunLog;
use crate::failure::Failure;
use crate::jobs::{RecordPiece, Row};
use crate::own_output::{Kind, OwnFile};
use crate::report::{Amount, Grouped, Report};
use crate::sources::{STDIN, Skip, SourceName, Sources};
use crate::sync::lock;

pub struct Mirror {
    folder: SourceName,
    report: Report,
    header: Vec<u8>,
    names: Names,
    replacing: Replacing,
    /// Whether any solution file may be replaced, whatever its source.
    is_forced: bool,
    /// The file of the latest source at the edge of a piece.
    open: Mutex<Option<SolutionFile>>,
    written: AtomicU64,
    failed: AtomicU64,
}

/// The work on a piece that must wait until the earlier pieces are done.
#[derive(Default)]
pub struct Deferred {
    /// The text for the piece's first and last source, which a neighbouring piece may share.
    edges: Vec<Part>,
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

/// How far this run has come with the records of a source.
#[derive(Clone, Copy, Default)]
struct Reading {
    /// The records, apart from the damaged ones.
    puzzles: u64,
    /// Those of them that have no solution under rules that were only assumed.
    doubtful: u64,
}

impl Reading {
    fn of(rows: &[Row<'_>]) -> Self {
        let is_doubtful = |row: &&Row<'_>| {
            row.record
                .zip(row.verdict.ok())
                .is_some_and(|(it, verdict)| verdict.fails_assumed_rules(it))
        };
        let puzzles = rows.iter().filter_map(Row::status).filter(|it| !it.is_bad_input());
        Self {
            puzzles: puzzles.count() as u64,
            doubtful: rows.iter().filter(is_doubtful).count() as u64,
        }
    }
}

/// The results that one piece has for one source.
struct Part {
    source: Arc<SourceName>,
    target: Target,
    text: Vec<u8>,
    reading: Reading,
}

struct SolutionFile {
    source: Arc<SourceName>,
    target: Target,
    reading: Reading,
    /// After a failure, the rest of the source's text is dropped.
    file: io::Result<Unnamed>,
}

impl Mirror {
    /// Makes the folder `into`, for a `report` on each of `sources`.
    pub fn open(
        into: &Path,
        report: Report,
        is_forced: bool,
        sources: &mut Sources,
    ) -> Result<Self, Failure> {
        if sources.paths.iter().any(|path| path.as_os_str() == STDIN) {
            return Err(Failure::usage(
                "--into names each file after its source, and standard input has no name: name \
                 the files or their folder, or use -o",
            ));
        }
        // On a second run, `puzzles/*.txt` names the solution files too.
        sources.paths.retain(|path| !(is_solution_name(path) && read_own(path).is_ok()));
        let failure = |cause: io::Error| Failure::write(Some(into), cause);
        fs::create_dir_all(into).map_err(failure)?;
        let names = Names::new(into, &sources.paths, report.format.extension()).map_err(failure)?;

        let real: PathBuf = into.canonicalize().map_err(failure)?;
        let mut walked = sources.paths.iter().filter(|it| it.is_dir()).flat_map(fs::canonicalize);
        let is_walked = walked.any(|root| real.starts_with(&root) || root.starts_with(&real));
        let replacing = if is_walked { Replacing::Seamlessly } else { Replacing::Quickly };
        let (header, (open, written, failed)) = (report.header(), Default::default());
        Ok(Self {
            folder: SourceName::new(into),
            report,
            header,
            names,
            replacing,
            is_forced,
            open,
            written,
            failed,
        })
    }

    /// Writes the files of the sources within `piece`, on any thread and in any order.
    pub fn write_inner(&self, piece: &RecordPiece) -> Deferred {
        let mut deferred = Deferred::default();
        for source in sources_without_records(piece) {
            deferred.problems.extend(self.remove_outdated(source.path()).err());
        }
        let mut rows: Vec<Row<'_>> = Vec::with_capacity(piece.span.len());
        piece.for_each_row(|row| rows.push(row));
        let mut by_source = rows.chunk_by(|a, b| Arc::ptr_eq(a.source, b.source)).peekable();
        while let Some(rows) = by_source.next() {
            let source: Arc<SourceName> = Arc::clone(rows[0].source);
            let target = self.names.target(source.path()).filter(|_| !is_no_file(&rows[0]));
            let Some(target) = target else { continue };
            let starts_here: bool = rows[0].index == 1;
            let mut text: Vec<u8> = if starts_here { self.header.clone() } else { Vec::new() };
            for &row in rows {
                self.report.write_row(&Row { source: &target.label, ..row }, &mut text);
            }
            let part = Part { source, target, text, reading: Reading::of(rows) };
            if !starts_here || by_source.peek().is_none() {
                deferred.edges.push(part);
            } else {
                deferred.problems.extend(self.finish_file(self.start(part)).err());
            }
        }
        deferred
    }

    /// Does the rest for a piece. Pieces must come in input order.
    pub fn write_edges(&self, deferred: Deferred, log: &RunLog) {
        let mut open = lock(&self.open);
        for part in deferred.edges {
            match open.as_mut().filter(|file| Arc::ptr_eq(&file.source, &part.source)) {
                Some(file) => file.add(&part.text, part.reading),
                None => {
                    self.close(open.take(), log);
                    *open = Some(self.start(part));
                }
            }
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

    fn start(&self, Part { source, target, text, reading }: Part) -> SolutionFile {
        let folder: &Path = folder_of(&target.path);
        let create = || Unnamed::create(folder, self.replacing);
        let file: io::Result<Unnamed> = create().or_else(|error| match error.kind() {
            ErrorKind::NotFound => fs::create_dir_all(folder).and_then(|()| create()),
            _ => Err(error),
        });
        // A hidden file can be read by others, so it needs the old mode before it has any text.
        if let Ok(hidden @ Unnamed::Hidden(..)) = &file
            && let Ok(old) = target.path.symlink_metadata()
            && old.is_file()
        {
            let _ = inherit(hidden.file(), &old);
        }
        let mut file = SolutionFile { source, target, reading: Reading::default(), file };
        file.add(&text, reading);
        file
    }

    fn finish_file(&self, file: SolutionFile) -> Result<(), String> {
        let SolutionFile { source, target, reading, file } = file;
        let run = Rerun { mirror: self, source: source.path(), target: &target, reading };
        let named = file.and_then(|file| file.name(&target.path, |new| run.allow_replacing(new)));
        if named.is_ok() {
            self.written.fetch_add(1, Relaxed);
        } else {
            // The puzzle may have changed, so no solution is better than the old one.
            let _ = run.remove(&target.path);
        }
        self.count_failure("write", &target.path, named)?;
        target
            .former
            .iter()
            .try_for_each(|path| self.count_failure("remove", path, run.remove(path)))
    }

    /// Removes the solution file of a source that no longer has a puzzle in it.
    fn remove_outdated(&self, source: &Path) -> Result<(), String> {
        let Some(target) = &self.names.target(source) else { return Ok(()) };
        let run = Rerun { mirror: self, source, target, reading: Reading::default() };
        let mut paths = std::iter::once(&target.path).chain(&target.former);
        paths.try_for_each(|path| self.count_failure("remove", path, run.remove(path)))
    }

    fn count_failure(&self, verb: &str, path: &Path, done: io::Result<()>) -> Result<(), String> {
        done.map_err(|cause| {
            self.failed.fetch_add(1, Relaxed);
            format!("numplace: cannot {verb} {}: {cause}", SourceName::new(path))
        })
    }
}

impl SolutionFile {
    fn add(&mut self, text: &[u8], reading: Reading) {
        self.reading.puzzles += reading.puzzles;
        self.reading.doubtful += reading.doubtful;
        if let Ok(file) = &self.file
            && let Err(error) = file.file().write_all(text)
        {
            self.file = Err(error);
        }
    }
}

/// This run's reading of a source, which decides the fate of the files that earlier runs left.
struct Rerun<'a> {
    mirror: &'a Mirror,
    source: &'a Path,
    target: &'a Target,
    reading: Reading,
}

impl Rerun<'_> {
    /// Fails unless `new` may replace the file at the target, whose mode and owner it then gets.
    fn allow_replacing(&self, mut new: &File) -> io::Result<()> {
        let (old, metadata) = read_own(&self.target.path)?;
        if self.is_source_of(&old) {
            self.check_reading(&old, &metadata)?;
        } else if !self.mirror.is_forced && metadata.len() > 0 {
            // The same results show that the source has only moved, so nothing is lost.
            new.rewind()?;
            if !OwnFile::read(new, u64::MAX)?.is_some_and(|new| new.has_results_of(&old)) {
                let other: &str = old.source.as_deref().unwrap_or("another puzzle");
                return Err(io::Error::other(format!(
                    "it has the results of {}; choose another folder for --into, or give --force",
                    SourceName::new(Path::new(other))
                )));
            }
        }
        inherit(new, &metadata)
    }

    /// Removes `path` if it is this source's solution file. Any other file is left in silence.
    fn remove(&self, path: &Path) -> io::Result<()> {
        let own = read_own(path).ok().filter(|(old, _)| self.is_source_of(old));
        let Some((old, metadata)) = own else { return Ok(()) };
        self.check_reading(&old, &metadata)?;
        match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn is_source_of(&self, old: &OwnFile) -> bool {
        let names: &Names = &self.mirror.names;
        old.source.as_ref().is_some_and(|label| names.refers_to(label, self.source, self.target))
    }

    /// Fails if this run read or solved fewer puzzles than the `old` file has, and its flags are to
    /// blame: the source is older than that file, or another size reads more of it.
    fn check_reading(&self, old: &OwnFile, metadata: &Metadata) -> io::Result<()> {
        if self.mirror.is_forced {
            return Ok(());
        }
        let Reading { puzzles, doubtful } = self.reading;
        let times =
            || Some((self.source.metadata().ok()?.modified().ok()?, metadata.modified().ok()?));
        let is_unchanged = || times().is_some_and(|(source, old)| source < old);
        let has_more = || readings(self.source, None).any(|other| other.len() as u64 > puzzles);
        if puzzles < old.puzzles && (is_unchanged() || has_more()) {
            return Err(io::Error::other(
                "it has puzzles that this run did not read, so it is left alone; check --size and \
                 the other flags of the input, or give --force",
            ));
        }
        if puzzles.saturating_sub(doubtful) < old.solved && is_unchanged() {
            return Err(io::Error::other(
                "it has solutions that this run did not find under diagonal rules, so it is left \
                 alone; give --rules, or --force",
            ));
        }
        Ok(())
    }
}

/// Succeeds if `path` is a report that numplace wrote, with nothing added, and is not read-only.
fn read_own(path: &Path) -> io::Result<(OwnFile, Metadata)> {
    let metadata: Metadata = path.symlink_metadata()?;
    let own = if metadata.is_file() { OwnFile::read(File::open(path)?, u64::MAX)? } else { None };
    match own.filter(|own| own.kind == Kind::Report) {
        Some(_) if metadata.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        Some(own) => Ok((own, metadata)),
        None => {
            Err(io::Error::other("it exists, and is not a numplace report, so it is left alone"))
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
    matches!(row.verdict, Err(ReadError::Io(_)))
        && (path.is_dir() || path.symlink_metadata().is_err())
}
