//! Each stage by itself, and the whole command, on one thread.
//!
//! `NUMPLACE_CORPORA` may name a folder of puzzle files to use instead of `data`. A file whose name
//! has `classic` in it is solved under classic rules.

use std::fmt;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use divan::Bencher;
use divan::counter::ItemsCount;
use numplace::{
    Algorithm, Backend, Generator, Goal, Grid, Rater, Reader, Record, Rules, Settings, Solver,
};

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
        let is_classic = path.file_name()?.to_string_lossy().contains("classic");
        let rules = if is_classic { Rules::Classic } else { Rules::Diagonal };
        (records.len() >= 100).then_some(Self { path, rules, records })
    }

    fn puzzles(&self, most: usize) -> Vec<Grid> {
        self.records.iter().take(most).map(|record| *record.puzzle()).collect()
    }

    fn settings(&self) -> Settings {
        Settings { choice: self.rules.into(), ..Settings::default() }
    }
}

fn one_thread() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread")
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

fn search(bencher: Bencher<'_, '_>, settings: Settings, puzzles: &[Grid]) {
    let solver = Solver::with_settings(settings);
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench(|| solver.search_some(Duration::MAX, puzzles, Goal::Verdict));
}

#[divan::bench(args = cases(&Backend::available().collect::<Vec<_>>(), |it| it.to_string()), max_time = 1)]
fn lane_engine(bencher: Bencher<'_, '_>, &Case(corpus, backend, _): &Case<Backend>) {
    search(bencher, Settings { backend, ..corpus.settings() }, &corpus.puzzles(2000));
}

/// Plain backtracking can take minutes a puzzle, so these get a few puzzles and a timeout.
#[divan::bench(args = named(&[Algorithm::Singles, Algorithm::Backtrack]), max_time = 1)]
fn scalar_engine(bencher: Bencher<'_, '_>, &Case(corpus, algorithm, _): &Case<Algorithm>) {
    let settings = Settings { algorithm, timeout: Duration::from_secs(1), ..corpus.settings() };
    search(bencher, settings, &corpus.puzzles(10));
}

#[divan::bench(args = cases(&[()], |()| String::new()), max_time = 1)]
fn canonical(bencher: Bencher<'_, '_>, &Case(corpus, (), _): &Case<()>) {
    let puzzles = corpus.puzzles(2000);
    let form = |puzzle: &Grid| puzzle.canonical(corpus.rules);
    bencher.counter(ItemsCount::new(puzzles.len())).bench(|| puzzles.iter().map(form).max());
}

#[divan::bench(args = cases(&[()], |()| String::new()), max_time = 2)]
fn rater(bencher: Bencher<'_, '_>, &Case(corpus, (), _): &Case<()>) {
    let (puzzles, rater, pool) = (corpus.puzzles(20), Rater::new(corpus.rules), one_thread());
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench(|| pool.install(|| rater.rate_batch(&puzzles)));
}

#[divan::bench(args = [Rules::Diagonal, Rules::Classic], max_time = 1)]
fn generator(bencher: Bencher<'_, '_>, rules: Rules) {
    let (generator, pool) = (Generator::new(rules, 1), one_thread());
    bencher
        .counter(ItemsCount::new(512_u64))
        .bench(|| pool.install(|| generator.generate_batch(0..512)));
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    Line,
    Numplace,
}

#[divan::bench(args = named(&[Layout::Line, Layout::Numplace]), max_time = 1)]
fn reader(bencher: Bencher<'_, '_>, &Case(corpus, layout, _): &Case<Layout>) {
    let write = |record: &Record| match layout {
        Layout::Numplace => record.puzzle().numplace().to_string(),
        Layout::Line => format!("{}\n", record.puzzle()),
    };
    let text: String = corpus.records.iter().map(write).collect();
    bencher
        .counter(ItemsCount::new(corpus.records.len()))
        .bench(|| Reader::new(text.as_bytes()).flatten().count());
}

#[divan::bench(args = cases(&["text", "grid", "line", "csv", "jsonl"], str::to_owned), max_time = 1)]
fn command(bencher: Bencher<'_, '_>, &Case(corpus, format, _): &Case<&str>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_numplace"));
    command.args(["-q", "-j1", "--format", format, "--rules", &corpus.rules.to_string()]);
    command.arg(&corpus.path).stdout(Stdio::null());
    bencher
        .counter(ItemsCount::new(corpus.records.len()))
        .bench_local(|| command.status().expect("the command runs"));
}
