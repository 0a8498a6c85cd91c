//! `bench`.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use numplace::Record;
use numplace::internal::{
    Algorithm, Amount, Backend, Comparison, Contender, Disagreement, Engine, Format, Goal, Heat,
    Pipeline, Purpose, Race, Row, RuleChoice, Sink, Skip, Solve, SourceName, Sources, Tally,
    Verdict, plot_comparison,
};
use rayon::ThreadPool;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::args::{self, BenchArgs, BenchFormat};
use crate::console::{Problems, Progress, Witness, say};
use crate::failure::{Exit, Failure};
use crate::output::{self, Existing, Output};

/// The puzzles of one input.
#[derive(Default)]
struct Corpus {
    records: Vec<Record>,
    /// The files that they came from, each after the place of its first record.
    sources: Vec<(usize, SourceName)>,
}

pub fn bench(args: BenchArgs, backend: Backend) -> Result<Exit, Failure> {
    let stated = args
        .format
        .map(|format| if format == BenchFormat::Csv { Format::Csv } else { Format::Text });
    let format: Format = args.csv.format(stated, args.output.as_ref())?.unwrap_or_default();
    if !matches!(format, Format::Text | Format::Csv) {
        return Err(Failure::usage("bench writes text or CSV; choose one with --format"));
    }
    if args.input.paths.is_empty() && io::stdin().is_terminal() {
        return Err(Failure::usage("bench needs puzzles: name a file or a folder"));
    }
    let mut sources: Sources = args.input.sources()?;
    output::check_plot(args.plot.as_deref(), args.output.as_deref(), &mut sources)?;
    let output = Output::open(args.output.as_deref(), Existing::Replace, &mut sources)?;

    // Loading solves each puzzle once, so that problems are reported just as `solve` reports them.
    // Timeouts are left to the race, which counts them.
    let engine = Engine { timeout: Duration::MAX, ..args.search.engine(Algorithm::Simd, backend) };
    let screening = Solve::new(engine, Goal::Any, args.search.choice());
    let pool: ThreadPool = args::pool(None)?;
    let witness = Witness::new(Some(Purpose::Solve), args.messages, pool.current_num_threads());
    let corpora: Vec<(SourceName, Corpus)> = load(sources, &pool, &screening, &witness);
    let tally: Tally = witness.conclude(screening.met_classic_puzzle());
    if witness.skipped() > 0 && !args.messages.quiet {
        say(format_args!("{} skipped", Amount(witness.skipped(), "file")));
    }
    if corpora.is_empty() {
        return Ok(Exit::Error);
    }

    let mut threads: Vec<usize> =
        if args.threads.is_empty() { vec![1, args::all_cores()] } else { args.threads };
    let mut seen: HashSet<usize> = HashSet::new();
    threads.retain(|&count| seen.insert(count));
    let pools: Vec<ThreadPool> =
        threads.into_iter().map(|count| args::pool(Some(count))).collect::<Result<_, _>>()?;
    let engines = args.engine.iter().map(|&algorithm| args.search.engine(algorithm, backend));
    let race = Race {
        contenders: engines
            .flat_map(|engine| pools.iter().map(move |pool| Contender { engine, pool }))
            .collect(),
        goal: if args.first { Goal::Any } else { Goal::Verdict },
        choice: if args.search.choice() == RuleChoice::Auto {
            RuleChoice::Auto
        } else {
            RuleChoice::Stated
        },
        runs: args.runs.into(),
        budget: args.budget,
    };
    let heats: Vec<Heat> = run_heats(&race, &corpora, !args.messages.quiet);
    let all_agree: bool = heats.iter().all(|heat| heat.results.disagreements.is_empty());

    let comparison =
        Comparison { race: &race, heats, rules: args.search.rules().name(), cpu: cpu_name() };
    output.write(&match format {
        Format::Csv => comparison.csv(args.csv.dialect(), !args.csv.no_header),
        _ => comparison.table().into_bytes(),
    });
    output.finish()?;
    for heat in comparison.heats.iter().filter(|_| format == Format::Csv) {
        heat.caveat().into_iter().for_each(|caveat| say(format_args!("{}: {caveat}", heat.source)));
    }
    if let Some(path) = &args.plot {
        output::write_file(path, plot_comparison(&comparison).as_bytes())?;
    }
    Ok(Exit::of(&tally, Purpose::Solve).max(if all_agree { Exit::Success } else { Exit::Negative }))
}

/// Reads each path that has puzzles into a corpus of its own.
fn load(
    mut sources: Sources,
    pool: &ThreadPool,
    job: &Solve,
    witness: &Witness,
) -> Vec<(SourceName, Corpus)> {
    let paths: Vec<PathBuf> = std::mem::take(&mut sources.paths);
    let load_one = |path: PathBuf| {
        let (name, loader) = (SourceName::new(&path), Loader { witness, corpus: Mutex::default() });
        sources.paths = vec![path];
        Pipeline { pool, job, sink: &loader }.read(&sources);
        let corpus: Corpus = loader.corpus.into_inner().unwrap_or_else(PoisonError::into_inner);
        (!corpus.records.is_empty()).then_some((name, corpus))
    };
    paths.into_iter().filter_map(load_one).collect()
}

fn run_heats(race: &Race<'_>, corpora: &[(SourceName, Corpus)], shows_progress: bool) -> Vec<Heat> {
    let steps: u64 = (race.steps() * corpora.len()) as u64;
    let progress = Progress::start(shows_progress, move || Some(steps));
    let run_heat = |(source, corpus): &(SourceName, Corpus)| {
        let results = race.run(&corpus.records, |contender| {
            progress.announce(format!("{contender} on {source}"));
            progress.advance(1, 0);
        });
        for &Disagreement { contender, record } in results.disagreements.iter().take(10) {
            let (_, file) =
                &corpus.sources[corpus.sources.partition_point(|(first, _)| *first <= record) - 1];
            let (line, first, other) =
                (corpus.records[record].line(), &race.contenders[0], &race.contenders[contender]);
            say(format_args!("{file}:{line}: the engines disagree: ({other}) against ({first})"));
        }
        Heat { source: source.clone(), loaded: corpus.records.len(), results }
    };
    corpora.iter().map(run_heat).collect()
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}

struct Loader<'a> {
    witness: &'a Witness,
    corpus: Mutex<Corpus>,
}

impl Sink<Verdict> for Loader<'_> {
    type Rendered = (Corpus, Problems);

    fn render(&self, rows: &[Row<'_>]) -> Self::Rendered {
        let mut part = Corpus::default();
        for rows in rows.chunk_by(|a, b| a.source == b.source) {
            part.sources.push((part.records.len(), rows[0].source.clone()));
            part.records.extend(rows.iter().filter_map(|row| Some(row.content.ok()?.0.clone())));
        }
        (part, self.witness.observe(rows))
    }

    fn deliver(&self, (part, problems): Self::Rendered, _: u64) {
        self.witness.list(problems);
        let mut corpus = self.corpus.lock().unwrap_or_else(PoisonError::into_inner);
        let before: usize = corpus.records.len();
        corpus.sources.extend(part.sources.into_iter().map(|(first, name)| (before + first, name)));
        corpus.records.extend(part.records);
    }

    fn skip(&self, source: &SourceName, reason: Skip) {
        self.witness.skip(source, reason);
    }
}
