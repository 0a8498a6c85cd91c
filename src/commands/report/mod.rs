//! `solve`, `check`, `count` and `rate`, which write a row for each record.

mod curves;
mod outputs;

use std::num::NonZeroU64;
use std::path::Path;
use std::time::Instant;

use numplace::Rules;
use numplace_core::engine::{Algorithm, Backend, Goal, Settings, Timing};

use self::curves::Curves;
use self::outputs::{ChosenFormats, Reporter};
use crate::args::{self, CheckArgs, CountArgs, FormatChoice, RateArgs, ReportArgs, SolveArgs};
use crate::console::{self, LogOptions, ProblemsShown, RunLog, say};
use crate::failure::{Exit, Failure};
use crate::jobs::{AnswerPolicy, CanonicalNeed, Check, Examine, Rate, Verdict};
use crate::output::{self, Existing, FileCounts, Mirror, Output};
use crate::pipeline::{Pipeline, Select};
use crate::plot::{plot_ratings, plot_times};
use crate::report::{
    Amount, Blank, Columns, Format, Purpose, Report, Statistics, Summary, TableWriter,
};
use crate::select::Duplicates;
use crate::sources::{Feed, RecordBatch, STDIN, Sources, entries_in};
use crate::stats::{Ranking, Tally};

/// What sets one of these commands apart.
struct Task<'a> {
    purpose: Purpose,
    settings: Settings,
    goal: Goal,
    check: Option<Check>,
    duplicates: Option<Duplicates>,
    /// The folder for solution files.
    into: Option<&'a Path>,
}

impl Task<'_> {
    fn new(purpose: Purpose, settings: Settings) -> Self {
        Self { purpose, settings, goal: Goal::Verdict, check: None, duplicates: None, into: None }
    }

    fn timing(&self) -> Timing {
        match self.purpose {
            // Each puzzle is rated alone, and that is nearly all of its time.
            Purpose::Rate => Timing::Isolated,
            _ => self.settings.effective_timing(),
        }
    }
}

pub fn solve(args: &SolveArgs, backend: Backend) -> Result<Exit, Failure> {
    let task = Task::new(Purpose::Solve, args.engine.settings(&args.report.search, backend));
    let goal = if args.first { Goal::Any } else { Goal::Verdict };
    run(&args.report, Task { goal, into: args.into.as_deref(), ..task })
}

pub fn check(args: &CheckArgs, backend: Backend) -> Result<Exit, Failure> {
    let requires_answers = args.require_answers || args.report.input.chooses_answer();
    let check = Some(Check {
        answers: if requires_answers { AnswerPolicy::Required } else { AnswerPolicy::Optional },
        requires_minimal: args.minimal,
        symmetry: args.symmetry.unwrap_or_default(),
        suggests: args.suggest,
        names_differences: true,
    });
    let task = Task::new(Purpose::Check, args.engine.settings(&args.report.search, backend));
    run(&args.report, Task { check, duplicates: args.duplicates.then(Duplicates::default), ..task })
}

pub fn count(args: &CountArgs, backend: Backend) -> Result<Exit, Failure> {
    let goal = Goal::Count(NonZeroU64::new(args.limit).unwrap_or(NonZeroU64::MAX));
    let task = Task::new(Purpose::Count, args.engine.settings(&args.report.search, backend));
    run(&args.report, Task { goal, ..task })
}

pub fn rate(args: &RateArgs, backend: Backend) -> Result<Exit, Failure> {
    run(&args.report, Task::new(Purpose::Rate, args.report.search.settings(backend)))
}

fn run(args: &ReportArgs, mut task: Task<'_>) -> Result<Exit, Failure> {
    let purpose = task.purpose;
    let columns = Columns::new(purpose, args.table.columns.as_ref()).map_err(Failure::usage)?;
    let formats = ChosenFormats::new(args, task.into, &columns)?;
    let (job, timing) = (job(args, &task, &columns), task.timing());
    args.search.check_job(&args.input, &job)?;
    let mut sources = Sources {
        keeps_fields: columns.need_fields(),
        awaits_answers: columns.need_fields() || purpose == Purpose::Check,
        ..args.search.sources(&args.input)?
    };
    let start = Instant::now();
    let engine = (task.settings.algorithm, timing);
    let report_in = |choice: FormatChoice, usual: Format| Report {
        format: choice.format.unwrap_or(usual),
        purpose,
        table: TableWriter {
            columns: columns.clone(),
            dialect: choice.dialect,
            blank: Blank::Dot,
            engine,
        },
        colour: false,
        usual_rules: args.search.usual_rules(),
    };
    // The folder comes first, since the report may be in it.
    let mirror: Option<Mirror> = (task.into.zip(formats.files))
        .map(|(into, choice)| {
            Mirror::open(into, report_in(choice, Format::Grid), args.force, &mut sources)
        })
        .transpose()?;
    let existing = Existing::for_report(args.force);
    output::check_plot(args.plot.as_deref(), args.output.as_deref(), existing, &mut sources)?;
    let mut output = Output::open(args.output.as_deref(), existing, &mut sources)?;
    // A run that was cut short has not checked every puzzle, or written every file.
    output.on_closed_pipe = Exit::negative_if(purpose == Purpose::Check || mirror.is_some());

    let report: Option<Report> = formats.report.map(|choice| {
        let suits_frames = purpose == Purpose::Solve
            && (args.input.needs_prompt() || (output.is_terminal() && is_one_puzzle(&sources)));
        let usual = if suits_frames { Format::Grid } else { Format::Text };
        let colour = output.is_stdout() && console::uses_colour();
        let report = Report { colour, ..report_in(choice, usual) };
        output.fit_to_terminal(report.format);
        if choice.has_header {
            output.write(&report.header());
        }
        report
    });

    // Starting a thread takes longer than the lanes need for a few puzzles.
    let is_quick = purpose != Purpose::Count
        && job.rate.is_none()
        && args.input.sizes().is_only_nine()
        && engine.0 == Algorithm::Simd;
    let pool = args::pool(args.threads.count.or((is_quick && is_tiny(&sources)).then_some(1)))?;
    let options = LogOptions {
        problems: where_problems_show(report.as_ref(), &output),
        ranking: Ranking::suiting(timing),
        top: args.top().or(args.plot.as_ref().and(Some(0))),
        ..args.messages.log_options(purpose)
    };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let curves = args.plot.as_ref().map(|_| Curves::new(&sources.paths));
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
    drop(sources);

    let files: Option<FileCounts> = mirror.map(|mirror| mirror.finish(&log));
    let totals = log.end(job.met_classic_puzzle());
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    super::finish(output, tally)?;
    super::mention_missing_fields(&columns);
    let wall_time = start.elapsed();
    totals.summarise(Summary { tally, purpose, skipped, wall_time, timing: Some(timing) });
    files.iter().filter(|_| !args.messages.quiet).for_each(say);
    if args.top().is_some() && tally.times.count() > 0 {
        say(Statistics(tally));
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
    let lacks_files = files.is_some_and(|files| files.failed > 0);
    Ok(if lacks_files { Exit::Error } else { Exit::of(tally, purpose) })
}

fn job(args: &ReportArgs, task: &Task<'_>, columns: &Columns) -> Examine {
    let is_timed = task.purpose == Purpose::Rate;
    Examine {
        search: Some(args.search.search(task.settings.clone(), task.goal)),
        check: task.check,
        rate: (is_timed || columns.need_rating()).then(|| Rate {
            is_timed,
            finds_opening: columns.need_opening(),
            ..Rate::new(args.search.timeout)
        }),
        canonical: CanonicalNeed::of(columns.need_canonical(), task.duplicates.is_some()),
    }
}

fn where_problems_show(report: Option<&Report>, output: &Output) -> ProblemsShown {
    match report {
        Some(report) if report.lists_only_problems() && output.is_stdout() => {
            ProblemsShown::AsResults
        }
        Some(report) => output.where_problems_show(report.format),
        None => ProblemsShown::OnlyByLog,
    }
}

fn is_tiny(sources: &Sources) -> bool {
    let [path] = &sources.paths[..] else { return false };
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= 1024)
}

/// Whether the input is one small file, with one record in it.
fn is_one_puzzle(sources: &Sources) -> bool {
    /// A 16×16 jigsaw in frames, with its map and its answer, is far smaller.
    const LARGEST_FILE: u64 = 64 << 10;
    let [path] = &sources.paths[..] else { return false };
    let is_small = path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE);
    let has_one = |bytes: Vec<u8>| entries_in(&bytes, &sources.options).len() == 1;
    path.as_os_str() != STDIN && is_small && std::fs::read(path).is_ok_and(has_one)
}

fn plot(task: &Task<'_>, args: &ReportArgs, tally: &Tally, curves: Curves) -> String {
    let rules: &str = args.search.usual_rules().map_or("auto", Rules::name);
    let (algorithm, timing) = (task.settings.algorithm, task.timing());
    let subject = match curves.names() {
        [only] => only.clone(),
        names => Amount(names.len() as u64, "source").to_string(),
    };
    if task.purpose == Purpose::Rate {
        return plot_ratings(&tally.ratings, &subject, &format!("{rules} rules"));
    }
    let inputs = curves.into_times().unwrap_or_else(|| vec![(subject, tally.times.clone())]);
    let conditions =
        format!("{rules} rules, {} engine, {} timing", algorithm.name(), timing.name());
    plot_times(&inputs, &tally.times, &conditions)
}
