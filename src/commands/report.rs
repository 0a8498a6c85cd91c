//! `solve`, `check`, `count` and `rate`, which write a row for each record.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Instant;

use numplace::{Algorithm, Answers, Backend, Checks, Goal, Rules, Settings, Sizes, Status, Timing};
use rayon::ThreadPool;

use crate::args::{
    self, CheckArgs, CountArgs, FormatChoice, Formats, RateArgs, ReportArgs, SolveArgs,
};
use crate::console::{self, LogOptions, PieceMessages, ProblemsShown, RunLog, RunTotals, say};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Demand, Examine, Rate, RecordPiece, Verdict};
use crate::output::{self, Deferred, Existing, FileCounts, Mirror, Output};
use crate::own_output::is_report_table;
use crate::pipeline::{Pipeline, Select, Sink};
use crate::plot::{Curves, plot_ratings, plot_times};
use crate::report::{
    Amount, ColumnSet, Columns, Format, Implied, Problem, Report, Score, Shows, Statistics, Style,
    Summary, Terminal,
};
use crate::select::Duplicates;
use crate::sources::{Feed, RecordBatch, STDIN, SourceName, Sources, entries_in};
use crate::stats::{Measures, Ranking, Tally};

/// What sets one of these commands apart.
struct Task<'a> {
    shows: Shows,
    demand: Demand,
    columns: ColumnSet,
    settings: Settings,
    goal: Goal,
    check: Option<Checks>,
    duplicates: Option<Duplicates>,
    /// The folder for solution files.
    into: Option<&'a Path>,
}

impl Task<'_> {
    /// Plain solving, from which the other tasks differ in a few ways.
    fn solve(settings: Settings) -> Self {
        let defaults = "source,line,index,puzzle,clues,rules,status,solution,engine,timing,guesses,time_ns,detail";
        Self {
            shows: Shows::Solution,
            demand: Demand::Solvable,
            columns: ColumnSet { defaults, more: "work", reads: true },
            settings,
            goal: Goal::Verdict,
            check: None,
            duplicates: None,
            into: None,
        }
    }

    fn timing(&self) -> Timing {
        match self.shows {
            // Each puzzle is rated alone, and that is nearly all of its time.
            Shows::Rating => Timing::Isolated,
            _ => self.settings.effective_timing(),
        }
    }
}

pub fn solve(args: &SolveArgs, backend: Backend) -> Result<Exit, Failure> {
    let task = Task {
        goal: if args.first { Goal::Any } else { Goal::Verdict },
        into: args.into.as_deref(),
        ..Task::solve(args.engine.settings(&args.report.run.search, backend))
    };
    run(&args.report, task)
}

pub fn check(args: &CheckArgs, backend: Backend) -> Result<Exit, Failure> {
    let shared = &args.report.run;
    let check = Checks {
        requires_answer: args.require_answers || shared.input.chooses_answer(),
        requires_minimal: args.minimal,
        symmetry: args.symmetry.unwrap_or_default(),
        suggests: args.suggest,
        names_differences: true,
    };
    let most_ways: usize = if shared.messages.verbose { usize::MAX } else { Problem::FEW_WAYS };
    let task = Task {
        shows: Shows::Problems { most_ways },
        demand: Demand::Unique,
        check: Some(check),
        duplicates: args.duplicates.then(Duplicates::default),
        ..Task::solve(args.engine.settings(&shared.search, backend))
    };
    run(&args.report, task)
}

pub fn count(args: &CountArgs, backend: Backend) -> Result<Exit, Failure> {
    let defaults = "source,line,index,puzzle,clues,rules,status,count,exact,engine,timing,guesses,time_ns,detail";
    let task = Task {
        shows: Shows::Count,
        columns: ColumnSet { defaults, more: "work", reads: true },
        goal: Goal::Count(NonZeroU64::new(args.limit).unwrap_or(NonZeroU64::MAX)),
        ..Task::solve(args.engine.settings(&args.report.run.search, backend))
    };
    run(&args.report, task)
}

pub fn rate(args: &RateArgs, backend: Backend) -> Result<Exit, Failure> {
    let defaults =
        "source,line,index,puzzle,clues,rules,status,rating,level,technique,time_ns,detail";
    let task = Task {
        shows: Shows::Rating,
        demand: Demand::Unique,
        columns: ColumnSet { defaults, more: "solution,engine,timing,guesses,work", reads: true },
        ..Task::solve(args.report.run.search.settings(backend))
    };
    run(&args.report, task)
}

fn run(args: &ReportArgs, mut task: Task<'_>) -> Result<Exit, Failure> {
    let (shared, timing, is_check) = (&args.run, task.timing(), task.check.is_some());
    let columns: Columns = Columns::new(&task.columns, args.table.columns.as_ref())
        .map_err(Failure::usage)?
        .timed_by(task.settings.algorithm, timing);
    let (report_format, files_format) = choose_formats(args, task.into, &columns)?;
    let job: Examine = job(args, &task, &columns);
    shared.search.check_job(&shared.input, &job)?;
    let answers: Answers = if is_check { Answers::Titled } else { Answers::Unneeded };
    let mut sources: Sources =
        shared.search.sources(&shared.input)?.needing(columns.need_fields(), answers);
    let start = Instant::now();
    let style = Style { symbols: sources.options.symbols, ..Style::default() };
    let report_in = |choice: FormatChoice, usual: Format| {
        let choice = FormatChoice { format: choice.format.or(Some(usual)), ..choice };
        Report { style, ..shared.report(choice, task.shows, task.demand, columns.clone()) }
    };
    // The folder comes first, since the report may be in it.
    let mirror: Option<Mirror> = (task.into.zip(files_format))
        .map(|(into, choice)| {
            // With no times, a second run writes the same bytes.
            let report = Report { has_times: false, ..report_in(choice, Format::Grid) };
            Mirror::open(into, report, shared.force, &mut sources)
        })
        .transpose()?;
    let existing = Existing::for_report(shared.force);
    output::check_plot(args.plot.as_deref(), shared.output.as_deref(), existing, &mut sources)?;
    let mut output = Output::open(shared.output.as_deref(), existing, &mut sources)?;
    // A run that was cut short has not checked every puzzle, or written every file.
    output.on_closed_pipe = Exit::negative_if(is_check || mirror.is_some());

    // Starting a thread takes longer than the lanes need for a few puzzles.
    let is_quick: bool = matches!(task.goal, Goal::Verdict | Goal::Any)
        && job.rate.is_none()
        && shared.input.sizes() == Sizes::default()
        && task.settings.algorithm == Algorithm::Simd
        && only_file(&sources, 1 << 10).is_some();
    let pool: ThreadPool = args::pool(shared.threads.count.or(is_quick.then_some(1)))?;
    let report: Option<Report> = report_format.map(|choice| {
        let suits_frames: bool = task.shows == Shows::Solution
            && (shared.input.needs_prompt() || (output.is_terminal() && is_one_puzzle(&sources)));
        let mut report = report_in(choice, if suits_frames { Format::Grid } else { Format::Text });
        fit_to_output(&mut report, &output, &sources, &pool);
        if choice.has_header {
            output.write(&report.header());
        }
        report
    });
    let top: Option<usize> = args.top().or(args.plot.as_ref().and(Some(0)));
    let ranking: Ranking = if timing == Timing::Shared { Ranking::Work } else { Ranking::Time };
    let options = LogOptions {
        problems: (report.as_ref())
            .map_or(ProblemsShown::OnlyByLog, |report| where_problems_show(report, &output)),
        measures: Measures {
            answers: is_check,
            ratings: job.rate.is_some(),
            times: top.map(|top| (top, ranking)),
        },
        ..shared.messages.log_options(task.demand)
    };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let curves: Option<Curves> = args.plot.as_ref().map(|_| Curves::new(&sources.paths));
    let sink = Reporter {
        report: report.as_ref(),
        columns: &columns,
        output: &output,
        mirror: mirror.as_ref(),
        curves: curves.as_ref(),
        log: &log,
    };
    let select = task.duplicates.as_mut().map(|it| it as &mut dyn Select<RecordBatch, Verdict>);
    Pipeline { pool: &pool, job: &job, select, sink: &sink }.run(Feed::new(&sources));
    // They hold any old output open, and Windows replaces no open file.
    drop(sources);

    let files: Option<FileCounts> = mirror.map(|mirror| mirror.finish(&log));
    let totals: RunTotals = log.end();
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    finish(output, tally)?;
    console::mention_missing_fields(&columns);
    totals.summarise(Summary { tally, skipped, wall_time: start.elapsed() });
    files.iter().filter(|_| !shared.messages.quiet).for_each(say);
    if args.top().is_some() && tally.times.count() > 0 {
        say(Statistics(tally, timing));
    }
    if is_check && shared.input.chooses_answer() && !shared.messages.quiet {
        say(Score(tally));
    }
    match args.plot.as_ref().zip(curves) {
        Some(_) if tally.times.count() == 0 => {
            say("numplace: no puzzle was read, so no plot is drawn")
        }
        Some((path, curves)) => {
            output::write_file(path, plot(&task, args, tally, curves).as_bytes())?
        }
        None => {}
    }
    Ok(if files.is_some_and(|files| files.failed > 0) { Exit::Error } else { totals.exit() })
}

fn job(args: &ReportArgs, task: &Task<'_>, columns: &Columns) -> Examine {
    let search = &args.run.search;
    let mut job: Examine = search.job(task.settings.clone(), task.goal, columns);
    job.check = task.check;
    if task.shows == Shows::Rating {
        job.rate.get_or_insert_with(|| Rate::new(search.timeout)).is_timed = true;
        job.requires_rateable = true;
    }
    if task.duplicates.is_some() {
        job.canonical = CanonicalNeed::Fingerprint;
    }
    job
}

/// The formats of the report and of the files of `--into`, for those that the run writes.
///
/// With both `--into` and `-o`, `--format` is for the files. It is for the report too, unless the
/// report's name implies a format.
fn choose_formats(
    args: &ReportArgs,
    into: Option<&Path>,
    columns: &Columns,
) -> Result<(Option<FormatChoice>, Option<FormatChoice>), Failure> {
    let output: Option<&Path> = args.run.output.as_deref();
    let choose = |stated| args.table.apply(Formats::REPORT.choose(stated, output)?);
    if into.is_none() {
        return Ok((Some(choose(args.format)?), None));
    }
    let report: Option<FormatChoice> = output
        .map(|path| choose(args.format.filter(|_| Format::implied_by(path) == Implied::Nothing)))
        .transpose()?;
    let files: FormatChoice = match report {
        // The flags of tables are then about the report alone.
        Some(_) if !args.format.is_some_and(Format::is_table) => args.format.into(),
        _ => args.table.apply(args.format)?,
    };
    let (flags, advice) = match files.format {
        Some(Format::Line) => ("--format line", "choose another format"),
        Some(Format::Csv | Format::Tsv) if !files.has_header => ("--no-header", "keep the header"),
        Some(format) if format.is_table() && !is_report_table(&Vec::from_iter(columns.names())) => {
            ("these --columns", "add one that only a report has, such as time_ns")
        }
        _ => return Ok((report, Some(files))),
    };
    Err(Failure::usage(format!(
        "--into with {flags} would write files that a later run could not tell from puzzles; \
         {advice}, or use -o"
    )))
}

/// Gives `report` the colour and the layout that suit `output`.
pub(super) fn fit_to_output(
    report: &mut Report,
    output: &Output,
    sources: &Sources,
    pool: &ThreadPool,
) {
    /// So many files set the width of the first column. More would delay the first result.
    const MOST_FILES: usize = 10_000;
    /// A row of a grid with its line end. Only the number of digits in a line number matters.
    const SHORT_LINE: u64 = 10;
    /// A stream may be of any length, but few people watch more lines than this.
    const STREAM_LINES: u64 = 99_999;
    report.has_colour = output.is_stdout() && console::uses_colour();
    if output.is_terminal()
        && report.format.is_for_people()
        && let Some((width, _)) = terminal_size::terminal_size_of(io::stdout())
    {
        let last_place = |(path, size): (PathBuf, Option<u64>)| {
            let lines: u64 = size.map_or(STREAM_LINES, |size| size / SHORT_LINE);
            format!("{}:{lines}", SourceName::new(&path))
        };
        let places = || sources.files().take(MOST_FILES).map(last_place);
        report.terminal = Some(pool.install(|| Terminal::new(width.0.into(), places())));
    }
}

pub(super) fn where_problems_show(report: &Report, output: &Output) -> ProblemsShown {
    let shares_screen: bool = output.is_terminal() && io::stderr().is_terminal();
    let are_in_results: bool = (shares_screen && report.format.is_for_people())
        || (output.is_stdout() && report.lists_only_problems());
    if are_in_results { ProblemsShown::InResults } else { ProblemsShown::OnlyByLog }
}

/// Writes whole rows to `output`. On a terminal they push earlier messages up.
pub(super) fn show(output: &Output, rows: &[u8]) {
    output.write(rows);
    if output.is_terminal() {
        console::note_shown(rows);
    }
}

/// Finishes the output of a run, unless an empty report would replace a file.
pub(super) fn finish(output: Output, tally: &Tally) -> Result<(), Failure> {
    match tally.records == tally.count(Status::Unreadable) {
        true => output.finish_unless_replacing(),
        false => output.finish(),
    }
}

/// The input, if it is one file of at most so many `bytes`.
fn only_file(sources: &Sources, bytes: u64) -> Option<&Path> {
    let [path] = &sources.paths[..] else { return None };
    let is_small: bool = path.metadata().is_ok_and(|it| it.is_file() && it.len() <= bytes);
    (is_small && path.as_os_str() != STDIN).then_some(path)
}

/// Whether the input is one small file, with one record in it.
fn is_one_puzzle(sources: &Sources) -> bool {
    // A 16×16 jigsaw in frames, with its map and its answer, is far smaller.
    let bytes: Option<Vec<u8>> = only_file(sources, 64 << 10).and_then(|it| std::fs::read(it).ok());
    bytes.is_some_and(|bytes| entries_in(&bytes, &sources.options).len() == 1)
}

fn plot(task: &Task<'_>, args: &ReportArgs, tally: &Tally, curves: Curves) -> String {
    let rules: &str = args.run.search.usual_rules().map_or("auto", Rules::name);
    let (algorithm, timing) = (task.settings.algorithm, task.timing());
    let subject: String = match curves.names() {
        [only] => only.clone(),
        names => Amount(names.len() as u64, "source").to_string(),
    };
    if task.shows == Shows::Rating {
        return plot_ratings(&tally.ratings, &subject, &format!("{rules} rules"));
    }
    let inputs = curves.into_times().unwrap_or_else(|| vec![(subject, tally.times.clone())]);
    let conditions =
        format!("{rules} rules, {} engine, {} timing", algorithm.name(), timing.name());
    plot_times(&inputs, &tally.times, &conditions)
}

/// Takes each piece to all the outputs.
struct Reporter<'a> {
    report: Option<&'a Report>,
    columns: &'a Columns,
    output: &'a Output,
    mirror: Option<&'a Mirror>,
    curves: Option<&'a Curves>,
    log: &'a RunLog,
}

impl Sink<RecordBatch, Verdict> for Reporter<'_> {
    type Rendered = (Vec<u8>, Option<Deferred>, PieceMessages);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        self.curves.inspect(|curves| curves.observe(&piece));
        let rows: Vec<u8> = self.report.map(|report| report.render(&piece)).unwrap_or_default();
        let messages = self.log.observe(&piece).with_undecodable(&piece, self.columns);
        (rows, self.mirror.map(|mirror| mirror.write_inner(&piece)), messages)
    }

    fn deliver(&self, (rows, deferred, messages): Self::Rendered) {
        show(self.output, &rows);
        self.log.record(messages);
        if let Some((mirror, deferred)) = self.mirror.zip(deferred) {
            mirror.write_edges(deferred, self.log);
        }
    }
}
