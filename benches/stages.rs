//! Each stage by itself, and the whole pipeline, on one thread.
//!
//! `NUMPLACE_CORPORA` may name a folder of puzzle files to use instead of `data`. A file whose name
//! has `classic` in it is solved under classic rules.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use numplace::internal::{
    Algorithm, Backend, Dialect, Engine, Format, Goal, Job, Pipeline, Purpose, PuzzleFormat,
    Report, Row, RuleChoice, Sink, Skip, Solve, SourceName, Sources, Verdict,
};
use numplace::{Grid, Reader, Record, Rules};

fn main() {
    divan::main();
}

struct Corpus {
    path: PathBuf,
    rules: Rules,
    records: Vec<Record>,
}

impl Corpus {
    fn load(path: PathBuf) -> Option<Self> {
        let records: Vec<Record> = Reader::new(File::open(&path).ok()?).flatten().collect();
        let is_classic: bool = path.file_name()?.to_string_lossy().contains("classic");
        let rules: Rules = if is_classic { Rules::Classic } else { Rules::Diagonal };
        (records.len() >= 100).then_some(Self { path, rules, records })
    }

    fn puzzles(&self, most: usize) -> Vec<Grid> {
        self.records.iter().take(most).map(|record| *record.puzzle()).collect()
    }

    fn job(&self) -> Solve {
        Solve::new(Engine::new(self.rules), Goal::Verdict, RuleChoice::Stated)
    }

    fn report(&self, format: Format) -> Report {
        let (purpose, engine) = (Purpose::Solve, Engine::new(self.rules));
        Report {
            format,
            purpose,
            engine,
            dialect: Dialect::Plain,
            colour: false,
            names_rules: false,
        }
    }
}

/// A corpus, and a variant of the benchmark.
struct Case<T>(&'static Corpus, T, String);

impl<T> fmt::Display for Case<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.path.file_stem().unwrap_or_default().display(), self.2)
    }
}

fn cases<T: Copy>(variants: &[T], name: impl Fn(T) -> String) -> Vec<Case<T>> {
    static CORPORA: LazyLock<Vec<Corpus>> = LazyLock::new(|| {
        let folder = std::env::var_os("NUMPLACE_CORPORA").unwrap_or_else(|| "data".into());
        let paths =
            fs::read_dir(folder).expect("a folder of corpora").flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.extension() == Some("txt".as_ref()))
            .filter_map(Corpus::load)
            .collect()
    });
    let case =
        |corpus: &'static Corpus, variant: T| Case(corpus, variant, name(variant).to_lowercase());
    CORPORA
        .iter()
        .flat_map(|corpus| variants.iter().map(move |&variant| case(corpus, variant)))
        .collect()
}

fn named<T: Copy + fmt::Debug>(variants: &[T]) -> Vec<Case<T>> {
    cases(variants, |variant| format!("{variant:?}"))
}

fn search(bencher: Bencher<'_, '_>, engine: Engine, puzzles: &[Grid]) {
    bencher.counter(ItemsCount::new(puzzles.len())).bench(|| engine.search(puzzles, Goal::Verdict));
}

#[divan::bench(args = cases(&Backend::available().collect::<Vec<_>>(), |it| it.to_string()), max_time = 1)]
fn lane_engine(bencher: Bencher<'_, '_>, &Case(corpus, backend, _): &Case<Backend>) {
    search(bencher, Engine { backend, ..Engine::new(corpus.rules) }, &corpus.puzzles(2000));
}

/// Plain backtracking can take minutes a puzzle, so these get a few puzzles and a timeout.
#[divan::bench(args = named(&[Algorithm::Singles, Algorithm::Backtrack]), max_time = 1)]
fn scalar_engine(bencher: Bencher<'_, '_>, &Case(corpus, algorithm, _): &Case<Algorithm>) {
    let engine = Engine { algorithm, timeout: Duration::from_secs(1), ..Engine::new(corpus.rules) };
    search(bencher, engine, &corpus.puzzles(10));
}

#[divan::bench(args = named(&[PuzzleFormat::Line, PuzzleFormat::Numplace]), max_time = 1)]
fn reader(bencher: Bencher<'_, '_>, &Case(corpus, format, _): &Case<PuzzleFormat>) {
    let mut text: Vec<u8> = Vec::new();
    corpus.records.iter().for_each(|record| format.write(record.puzzle(), &mut text));
    bencher
        .counter(ItemsCount::new(corpus.records.len()))
        .bench(|| Reader::new(&text[..]).flatten().count());
}

#[divan::bench(args = named(&[Format::Text, Format::Grid, Format::Line, Format::Csv, Format::Jsonl]), max_time = 1)]
fn writer(bencher: Bencher<'_, '_>, &Case(corpus, format, _): &Case<Format>) {
    let records: Vec<&Record> = corpus.records.iter().take(2000).collect();
    let verdicts: Vec<Verdict> = corpus.job().judge(Duration::MAX, &records);
    let source = SourceName::new(Path::new("puzzles.txt"));
    let row = |(index, content)| Row { source: &source, index, content: Ok(content) };
    let rows: Vec<Row<'_>> = (1..).zip(records.iter().copied().zip(&verdicts)).map(row).collect();
    bencher.counter(ItemsCount::new(rows.len())).bench(|| corpus.report(format).render(&rows));
}

#[divan::bench(args = named(&[Format::Line, Format::Csv]), max_time = 1)]
fn pipeline(bencher: Bencher<'_, '_>, &Case(corpus, format, _): &Case<Format>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let sources = Sources { paths: vec![corpus.path.clone()], ..Sources::default() };
    let pipeline =
        Pipeline { pool: &pool, job: &corpus.job(), sink: &Discard(corpus.report(format)) };
    bencher.counter(ItemsCount::new(corpus.records.len())).bench(|| pipeline.read(&sources));
}

struct Discard(Report);

impl Sink<Verdict> for Discard {
    type Rendered = Vec<u8>;

    fn render(&self, rows: &[Row<'_>]) -> Vec<u8> {
        self.0.render(rows)
    }

    fn deliver(&self, rendered: Vec<u8>, _: u64) {
        black_box(rendered);
    }

    fn skip(&self, _: &SourceName, _: Skip) {}
}
