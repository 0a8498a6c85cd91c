//! `solve`, `check` and `count`, which differ only in their job.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Instant;

use numplace::Reader;
use numplace::internal::{
    Algorithm, Amount, Backend, Check, Details, Engine, Format, Goal, Job, Pipeline, Purpose,
    Report, Row, RuleChoice, STDIN, Sink, Skip, Solve, SourceName, Sources, Status, Summary, Tally,
    Verdict, plot_times,
};

use crate::args::{self, CheckArgs, CountArgs, RulesArg, RunArgs, SolveArgs};
use crate::console::{self, Problems, Progress, Witness, say};
use crate::failure::{Exit, Failure};
use crate::output::{self, Existing, Output};

pub fn solve(SolveArgs { run, first }: SolveArgs, backend: Backend) -> Result<Exit, Failure> {
    let job: Solve = solver(&run, backend, if first { Goal::Any } else { Goal::Verdict });
    judge(run, Purpose::Solve, &job, &job)
}

pub fn check(CheckArgs { run, minimal }: CheckArgs, backend: Backend) -> Result<Exit, Failure> {
    let job = Check { solve: solver(&run, backend, Goal::Verdict), minimal };
    judge(run, Purpose::Check, &job, &job.solve)
}

pub fn count(CountArgs { run, limit }: CountArgs, backend: Backend) -> Result<Exit, Failure> {
    let job: Solve =
        solver(&run, backend, Goal::Count(NonZeroU64::new(limit).unwrap_or(NonZeroU64::MAX)));
    judge(run, Purpose::Count, &job, &job)
}

fn solver(args: &RunArgs, backend: Backend, goal: Goal) -> Solve {
    Solve::new(args.search.engine(args.engine, backend), goal, args.search.choice())
}

/// Runs `job`, which does its solving through `solver`.
fn judge(
    mut args: RunArgs,
    purpose: Purpose,
    job: &impl Job<Verdict = Verdict>,
    solver: &Solve,
) -> Result<Exit, Failure> {
    let mut format: Option<Format> = args.csv.format(args.format, args.output.as_ref())?;
    if args.input.paths.is_empty() && io::stdin().is_terminal() {
        args.input.paths.push(console::ask_for_file()?);
        format = format.or((purpose == Purpose::Solve).then_some(Format::Grid));
    }
    let start: Instant = Instant::now();
    let mut sources: Sources = args.input.sources()?;
    output::check_plot(args.plot.as_deref(), args.output.as_deref(), &mut sources)?;
    let mut output = Output::open(args.output.as_deref(), Existing::Replace, &mut sources)?;
    if purpose == Purpose::Check {
        // A check that was cut short has passed nothing.
        output.on_closed_pipe = Exit::Negative;
    }
    let sources: Arc<Sources> = Arc::new(sources);

    let suits_frames =
        || purpose == Purpose::Solve && output.is_terminal() && is_one_puzzle(&sources);
    let report = Report {
        format: format.unwrap_or_else(|| if suits_frames() { Format::Grid } else { Format::Text }),
        purpose,
        engine: solver.engine(),
        dialect: args.csv.dialect(),
        colour: output.is_terminal() && allows_colour(),
        names_rules: args.search.choice() == RuleChoice::Auto,
    };
    if !args.csv.no_header {
        output.write(&report.header());
    }

    // Starting a thread takes longer than the lanes need for a few puzzles.
    let is_quick: bool =
        purpose != Purpose::Count && args.engine == Algorithm::Simd && is_tiny(&sources);
    let pool = args::pool(args.threads.or(is_quick.then_some(1)))?;
    let lists: Option<Purpose> = (!shows_problems(&report, &output)).then_some(purpose);
    let witness = Witness::new(lists, args.messages, pool.current_num_threads());
    let is_typed: bool =
        io::stdin().is_terminal() && sources.paths.iter().any(|path| path.as_os_str() == STDIN);
    let measured: Arc<Sources> = Arc::clone(&sources);
    let progress = Progress::start(!args.messages.quiet && !is_typed, move || measured.size());
    let sink = Reporter { report, output: &output, witness: &witness, progress };
    Pipeline { pool: &pool, job, sink: &sink }.read(&sources);
    drop(sink);

    let tally: Tally = witness.conclude(solver.met_classic_puzzle());
    // A mistyped path should not cost the last report.
    if tally.records() == tally.count(Status::Unreadable) && output.replaces_a_file() {
        say("numplace: nothing was read, so the output file is left as it was");
        return Ok(Exit::Error);
    }
    output.finish()?;
    if !args.messages.quiet {
        let (wall_time, timing) = (start.elapsed(), report.engine.timing());
        say(Summary { tally: &tally, skipped: witness.skipped(), wall_time, timing });
    }
    if args.stats && tally.times.count() > 0 {
        say(Details(&tally));
    }
    if let Some(path) = &args.plot {
        let svg: String = plot(&tally, &sources, report.engine, args.search.rules());
        output::write_file(path, svg.as_bytes())?;
    }
    Ok(Exit::of(&tally, purpose))
}

struct Reporter<'a> {
    report: Report,
    output: &'a Output,
    witness: &'a Witness,
    progress: Progress,
}

impl Sink<Verdict> for Reporter<'_> {
    type Rendered = (Vec<u8>, Problems, usize);

    fn render(&self, rows: &[Row<'_>]) -> Self::Rendered {
        (self.report.render(rows), self.witness.observe(rows), rows.len())
    }

    fn deliver(&self, (bytes, problems, rows): Self::Rendered, input_bytes: u64) {
        self.output.write(&bytes);
        self.witness.list(problems);
        self.progress.advance(input_bytes, rows as u64);
    }

    fn skip(&self, source: &SourceName, reason: Skip) {
        self.witness.skip(source, reason);
    }
}

/// Whether the user sees the problems among the results, and need not see them twice.
fn shows_problems(report: &Report, output: &Output) -> bool {
    let shares_screen: bool = output.is_terminal() && io::stderr().is_terminal();
    (shares_screen && matches!(report.format, Format::Text | Format::Grid))
        || (report.lists_only_problems() && output.is_stdout())
}

fn is_tiny(sources: &Sources) -> bool {
    let [path] = &sources.paths[..] else { return false };
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= 1024)
}

fn is_one_puzzle(sources: &Sources) -> bool {
    let [path] = &sources.paths[..] else { return false };
    let has_one = |file: File| Reader::with_format(file, sources.format).take(2).count() == 1;
    path.as_os_str() != STDIN && path.is_file() && File::open(path).is_ok_and(has_one)
}

fn allows_colour() -> bool {
    let is_dumb: bool = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !anstyle_query::no_color()
        && !is_dumb
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

fn plot(tally: &Tally, sources: &Sources, engine: Engine, rules: RulesArg) -> String {
    let subject: String = match &sources.paths[..] {
        [path] => SourceName::new(path).to_string(),
        paths => Amount(paths.len() as u64, "source").to_string(),
    };
    let conditions: String = format!(
        "{} rules, {} engine, {} timing",
        rules.name(),
        engine.algorithm.name(),
        engine.timing().name()
    );
    plot_times(&tally.times, &subject, &conditions)
}
