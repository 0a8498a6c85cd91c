//! `generate`.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use numplace::Grid;
use numplace::internal::{
    Amount, Backend, Engine, Generate, Grouped, Nanos, Pipeline, PuzzleFormat, Row, Sink, Skip,
    SourceName, Sources,
};

use crate::args::{self, GenerateArgs};
use crate::console::{Progress, say};
use crate::failure::{Exit, Failure};
use crate::output::{Existing, Output};

pub fn generate(args: &GenerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let start: Instant = Instant::now();
    let output = Output::open(args.output.as_deref(), Existing::Refuse, &mut Sources::default())?;
    let folder: Option<Folder<'_>> = args.into.as_deref().map(Folder::open).transpose()?;
    let seed: u64 = args.seed.unwrap_or_else(|| {
        let seed: u64 = RandomState::new().hash_one(());
        say(format_args!("seed {seed}"));
        seed
    });
    let engine = Engine { backend, ..Engine::new(args.rules) };
    let job = Generate { engine, seed, symmetry: args.symmetry, min_clues: args.min_clues.into() };

    let count: u64 = args.number;
    let progress = Progress::start(!args.quiet, move || Some(count));
    let writer = Writer { format: args.format, output: &output, folder, progress };
    Pipeline { pool: &args::pool(args.threads)?, job: &job, sink: &writer }.fill(count);
    drop(writer);
    output.finish()?;
    if !args.quiet {
        let rate = Grouped((count as f64 / start.elapsed().as_secs_f64()).round() as u64);
        say(format_args!(
            "{} in {}, {rate} puzzles/s",
            Amount(count, "puzzle"),
            Nanos::from(start.elapsed())
        ));
    }
    Ok(Exit::Success)
}

struct Writer<'a> {
    format: PuzzleFormat,
    output: &'a Output,
    folder: Option<Folder<'a>>,
    progress: Progress,
}

impl Sink<Grid> for Writer<'_> {
    /// The text of each puzzle.
    type Rendered = Vec<Vec<u8>>;

    fn render(&self, rows: &[Row<'_, Grid>]) -> Self::Rendered {
        let text = |row: &Row<'_, Grid>| {
            let follows_another: bool = row.index > 1 && self.folder.is_none();
            let mut text: Vec<u8> =
                if follows_another { self.format.separator().to_vec() } else { Vec::new() };
            self.format.write(row.content.ok()?.1, &mut text);
            Some(text)
        };
        rows.iter().filter_map(text).collect()
    }

    fn deliver(&self, puzzles: Self::Rendered, _: u64) {
        match &self.folder {
            Some(folder) => {
                puzzles.iter().for_each(|text| self.output.attempt(|_| folder.add(text)))
            }
            None => self.output.write(&puzzles.concat()),
        }
        self.progress.advance(puzzles.len() as u64, puzzles.len() as u64);
    }

    fn skip(&self, _: &SourceName, _: Skip) {}
}

/// A folder that gets `q1.txt`, `q2.txt` and so on, numbered on from the highest that it has.
struct Folder<'a> {
    path: &'a Path,
    last_number: AtomicU64,
}

impl<'a> Folder<'a> {
    fn open(path: &'a Path) -> Result<Self, Failure> {
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix('q')?.strip_suffix(".txt")?.parse::<u32>().ok()
        };
        let entries = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
        let highest = entries
            .map_err(|cause| Failure::write(Some(path), cause))?
            .flatten()
            .filter_map(number)
            .max();
        Ok(Self { path, last_number: highest.map_or(0, u64::from).into() })
    }

    fn add(&self, text: &[u8]) -> Result<(), Failure> {
        loop {
            let path: PathBuf =
                self.path.join(format!("q{}.txt", self.last_number.fetch_add(1, Relaxed) + 1));
            let written: io::Result<()> = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                // Half a puzzle is worse than none.
                created => created.and_then(|mut file| {
                    file.write_all(text).inspect_err(|_| drop(fs::remove_file(&path)))
                }),
            };
            return written.map_err(|cause| Failure::write(Some(&path), cause));
        }
    }
}
