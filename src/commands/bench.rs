//! The `bench` command.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use numplace::{Backend, Goal, Puzzle, Settings, Status, Timing};
use rayon::ThreadPool;

use crate::args::{self, BenchArgs, Formats};
use crate::bench::{
    Benchmark, BenchmarkReport, Contender, InputResults, Workspace, plot_benchmark, shared_rules,
};
use crate::console::{PieceMessages, Progress, RunLog, say};
use crate::failure::{Exit, Failure};
use crate::jobs::{Demand, Examine, RecordPiece, Solving, Verdict};
use crate::output::{self, Existing, Output};
use crate::pipeline::{Pipeline, Sink};
use crate::report::{Amount, Format};
use crate::sources::{Feed, RecordBatch, SourceName, Sources};
use crate::sync::lock;

/// The peers' temporary files and processes. Being static, they can be cleared on a signal.
static WORKSPACE: LazyLock<Workspace> = LazyLock::new(Workspace::default);

pub fn bench(args: &BenchArgs, backend: Backend) -> Result<Exit, Failure> {
    let format = Formats::MEASUREMENTS.choose(args.format, args.output.as_deref())?;
    let choice = args.header.apply(format)?;
    if args.input.needs_prompt() {
        return Err(Failure::usage("bench needs puzzles: name a file or a folder"));
    }
    let mut sources = args.search.sources(&args.input)?;
    let existing = Existing::for_report(args.force);
    output::check_plot(args.plot.as_deref(), args.output.as_deref(), existing, &mut sources)?;
    let output = Output::open(args.output.as_deref(), existing, &mut sources)?;
    output::before_stopping(|| WORKSPACE.clear());

    // Loading solves each puzzle once, so that problems are reported just as `solve` reports them.
    // Timeouts are left to the benchmark, which counts them.
    let settings = args.search.settings(backend);
    let screening =
        Solving::new(Settings { timeout: Duration::MAX, ..settings.clone() }, Goal::Any);
    let (job, pool) =
        (Examine { search: Some(screening), ..Examine::default() }, args::pool(None)?);
    let log = RunLog::start(
        args.messages.log_options(Demand::Solvable),
        &sources,
        pool.current_num_threads(),
    );
    let corpora = load(sources, &pool, &job, &log);
    let totals = log.end();
    if totals.skips.count > 0 {
        totals.summarise(format_args!("{} skipped", Amount(totals.skips.count, "file")));
    }
    if corpora.is_empty() {
        return Ok(Exit::Error);
    }

    let pools = pools(&args.threads)?;
    let own = args
        .engine
        .iter()
        .flat_map(|&algorithm| pools.iter().map(move |pool| Contender::Own { algorithm, pool }));
    let timing = if args.isolate { Timing::Isolated } else { Timing::Shared };
    let benchmark = Benchmark {
        contenders: own.chain(args.peer.iter().map(Contender::Peer)).collect(),
        // Loading has settled the rules of every puzzle.
        settings: Settings { timing, choice: Default::default(), ..settings },
        goal: if args.first { Goal::Any } else { Goal::Verdict },
        runs: args.runs.into(),
        budget: args.budget,
        own_program: std::env::current_exe().unwrap_or_else(|_| "numplace".into()),
        workspace: &WORKSPACE,
    };
    let inputs = measure(&benchmark, &corpora, !args.messages.quiet);
    WORKSPACE.clear();
    let has_fault = inputs.iter().any(|InputResults { results, .. }| {
        results.has_fault() || args.messages.strict && results.has_unverified()
    });

    let report = BenchmarkReport { benchmark: &benchmark, inputs, cpu: cpu_name() };
    let is_text = choice.format.is_none_or(|format| format == Format::Text);
    output.write(&if is_text {
        report.table().into()
    } else {
        report.delimited(choice.dialect, choice.has_header)
    });
    let shows_notes = is_text && output.is_stdout();
    output.finish()?;
    for input in report.inputs.iter().filter(|_| !shows_notes) {
        report.notes(input).iter().for_each(|note| say(format_args!("{}: {note}", input.source)));
    }
    if let Some(path) = &args.plot {
        output::write_file(path, plot_benchmark(&report).as_bytes())?;
    }
    Ok(totals.exit().max(Exit::negative_if(has_fault)))
}

/// A pool for each different number of threads.
fn pools(threads: &[usize]) -> Result<Vec<ThreadPool>, Failure> {
    let (usual, mut seen) = ([1, args::all_cores()], HashSet::new());
    let counts = if threads.is_empty() { &usual } else { threads };
    counts
        .iter()
        .filter(|&count| seen.insert(count))
        .map(|&count| args::pool(Some(count)))
        .collect()
}

fn measure(
    benchmark: &Benchmark<'_>,
    corpora: &[(SourceName, Corpus)],
    shows_progress: bool,
) -> Vec<InputResults> {
    let steps = (benchmark.steps() * corpora.len()) as u64;
    let progress = Progress::start(shows_progress, move || Some(steps));
    let measure_one = |(source, corpus): &(SourceName, Corpus)| {
        let results = benchmark.run(&corpus.puzzles, |contender| {
            progress.announce(format!("{contender} on {source}"));
            progress.advance(1, 0);
        });
        for (other, score) in benchmark.contenders.iter().zip(&results.scores) {
            for (file, line) in score.disagreements.iter().take(10).map(|&at| &corpus.places[at]) {
                let first: &Contender<'_> = &benchmark.contenders[0];
                say(format_args!(
                    "{file}:{line}: the engines disagree: ({other}) against ({first})"
                ));
            }
        }
        let rules = shared_rules(corpus.puzzles.iter());
        InputResults { source: source.clone(), loaded: corpus.puzzles.len(), rules, results }
    };
    corpora.iter().map(measure_one).collect()
}

fn cpu_name() -> String {
    #[cfg(target_arch = "x86_64")]
    if let Some(brand) = raw_cpuid::CpuId::new().get_processor_brand_string() {
        return brand.as_str().trim().to_owned();
    }
    std::env::consts::ARCH.to_owned()
}

/// The puzzles of one input.
#[derive(Default)]
struct Corpus {
    puzzles: Vec<Puzzle>,
    /// The source and the line of each.
    places: Vec<(Arc<SourceName>, u64)>,
}

/// Reads each path that has puzzles into a corpus of its own.
fn load(
    mut sources: Sources,
    pool: &ThreadPool,
    job: &Examine,
    log: &RunLog,
) -> Vec<(SourceName, Corpus)> {
    let paths = std::mem::take(&mut sources.paths);
    let load_one = |path: PathBuf| {
        let (name, loader) = (SourceName::new(&path), Loader { log, corpus: Mutex::default() });
        sources.paths = vec![path];
        Pipeline { pool, job, select: None, sink: &loader }.run(Feed::new(&sources));
        let corpus = std::mem::take(&mut *lock(&loader.corpus));
        (!corpus.puzzles.is_empty()).then_some((name, corpus))
    };
    paths.into_iter().filter_map(load_one).collect()
}

struct Loader<'a> {
    log: &'a RunLog,
    corpus: Mutex<Corpus>,
}

impl Sink<RecordBatch, Verdict> for Loader<'_> {
    type Rendered = (PieceMessages, RecordPiece);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        (self.log.observe(&piece), piece)
    }

    fn deliver(&self, (messages, mut piece): Self::Rendered) {
        self.log.record(messages);
        let mut corpus = lock(&self.corpus);
        for (source, record, verdict) in piece.verdicts_mut() {
            // Timing a classic puzzle under assumed diagonal rules would only time its refutation.
            if verdict.status() == Some(Status::Unsupported) {
                continue;
            }
            corpus.puzzles.push(verdict.puzzle(record).clone());
            corpus.places.push((Arc::clone(source), record.line()));
        }
    }
}
