//! `enumerate` and `explain`, in which one puzzle can take any number of lines.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use numplace::{Answers, Backend, Goal, Rater, Solver};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::report::{finish, fit_to_output, show, where_problems_show};
use crate::args::{self, EnumerateArgs, ExplainArgs, FormatChoice, Formats, RunArgs};
use crate::console::{LogOptions, PieceMessages, RunLog, RunTotals, mention_missing_fields};
use crate::failure::{Exit, Failure};
use crate::jobs::{Demand, Examine, RecordPiece, Row, Verdict};
use crate::output::{Existing, Output};
use crate::pipeline::{Pipeline, Sink};
use crate::report::{
    ColumnSet, Columns, Format, Listing, Report, Shows, SolutionList, StepList, Summary, wrap,
};
use crate::sources::{Feed, RecordBatch};

const SOLUTION_COLUMNS: ColumnSet = ColumnSet {
    defaults: "source,line,index,puzzle,clues,rules,status,number,solution,cut,detail",
    more: "",
    reads: true,
};

/// Counting to two gives a puzzle's status. Solving would also seek the smallest solution, which
/// the list finds anyway.
const STATUS_ONLY: Goal = Goal::Count(NonZeroU64::MIN.saturating_add(1));

/// The lists that each thread starts before any is written. It bounds the memory that they take.
const LISTS_A_THREAD: usize = 32;

/// Starts the list of a row.
type Lister<'l> = dyn for<'a> Fn(&'a Report, Row<'a>) -> Box<dyn Listing + 'a> + Sync + 'l;

pub fn enumerate(args: &EnumerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let (shared, search) = (&args.run, &args.run.search);
    let format: Option<Format> =
        Formats::SOLUTIONS.choose(args.format, shared.output.as_deref())?;
    let choice: FormatChoice = args.table.apply(format)?;
    let columns =
        Columns::new(&SOLUTION_COLUMNS, args.table.columns.as_ref()).map_err(Failure::usage)?;
    let job: Examine = search.job(search.settings(backend), STATUS_ONLY, &columns);
    search.check_job(&shared.input, &job)?;
    let solver: Solver = job.search.as_ref().map(|it| it.solver.clone()).unwrap_or_default();
    let limit: u64 = NonZeroU64::new(args.limit).map_or(u64::MAX, NonZeroU64::get);
    let report: Report = shared.report(choice, Shows::Solution, Demand::Solvable, columns);
    run(shared, report, choice.has_header, &job, &|report, row| {
        Box::new(SolutionList::new(report, row, &solver, limit))
    })
}

pub fn explain(args: &ExplainArgs, backend: Backend) -> Result<Exit, Failure> {
    let (shared, search) = (&args.run, &args.run.search);
    let choice = FormatChoice::from(Formats::STEPS.choose(args.format, shared.output.as_deref())?);
    let job: Examine = search.job(search.settings(backend), STATUS_ONLY, &Columns::default());
    let job = Examine { requires_rateable: true, ..job };
    search.check_job(&shared.input, &job)?;
    let (rater, limit) = (Rater::default().timeout(search.timeout), args.steps.map(u64::from));
    let report: Report = shared.report(choice, Shows::Rating, Demand::Unique, Columns::default());
    run(shared, report, false, &job, &|report, row| {
        Box::new(StepList::new(report, row, &rater, limit))
    })
}

fn run(
    args: &RunArgs,
    mut report: Report,
    has_header: bool,
    job: &Examine,
    lister: &Lister<'_>,
) -> Result<Exit, Failure> {
    let keeps_fields: bool = report.columns.need_fields();
    let mut sources = args.search.sources(&args.input)?.needing(keeps_fields, Answers::Unneeded);
    report.style.symbols = sources.options.symbols;
    let start = Instant::now();
    let output =
        Output::open(args.output.as_deref(), Existing::for_report(args.force), &mut sources)?;
    let pool: ThreadPool = args::pool(args.threads.count)?;
    fit_to_output(&mut report, &output, &sources, &pool);
    if has_header {
        output.write(&report.header());
    }
    let problems = where_problems_show(&report, &output);
    let options = LogOptions { problems, ..args.messages.log_options(report.demand) };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let has_timed_out = AtomicBool::new(false);
    let sink = ListWriter { report: &report, lister, output: &output, log: &log, has_timed_out };
    Pipeline { pool: &pool, job, select: None, sink: &sink }.run(Feed::new(&sources));
    let has_timed_out: bool = sink.has_timed_out.into_inner();
    drop(sources);

    let totals: RunTotals = log.end();
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    finish(output, tally)?;
    mention_missing_fields(&report.columns);
    totals.summarise(Summary { tally, skipped, wall_time: start.elapsed() });
    Ok(totals.exit().max(Exit::negative_if(has_timed_out)))
}

/// Writes lists in input order, in bounded memory however long each is.
struct ListWriter<'a> {
    report: &'a Report,
    lister: &'a Lister<'a>,
    output: &'a Output,
    log: &'a RunLog,
    has_timed_out: AtomicBool,
}

impl ListWriter<'_> {
    /// Makes the first part of every list in parallel. The rest of a long list is made when its
    /// turn comes, and written as it is made.
    fn write_lists<'a>(&'a self, rows: &[Row<'a>]) {
        let start = |&row: &Row<'a>| {
            let (mut list, mut part) = ((self.lister)(self.report, row), Vec::new());
            (list.write_part(&mut part), list, part)
        };
        let started: Vec<_> = rows.par_iter().with_max_len(1).map(start).collect();
        let mut out: Vec<u8> = Vec::new();
        for (row, (mut goes_on, mut list, part)) in rows.iter().zip(started) {
            out.extend_from_slice(&part);
            while goes_on {
                self.write(&out);
                out.clear();
                goes_on = list.write_part(&mut out);
            }
            if list.has_timed_out() {
                self.has_timed_out.store(true, Relaxed);
                self.log.add_problem(format_args!("{}: the list is cut by --timeout", row.place()));
            } else if list.is_cut_silently() {
                self.log.add_problem(format_args!("{}: the list is cut by --limit", row.place()));
            }
        }
        self.write(&out);
    }

    fn write(&self, text: &[u8]) {
        let fitted = self.report.terminal.map(|it| wrap(&String::from_utf8_lossy(text), it.width));
        show(self.output, fitted.as_ref().map_or(text, String::as_bytes));
    }
}

impl Sink<RecordBatch, Verdict> for ListWriter<'_> {
    type Rendered = (PieceMessages, RecordPiece);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        (self.log.observe(&piece).with_undecodable(&piece, &self.report.columns), piece)
    }

    fn deliver(&self, (messages, piece): Self::Rendered) {
        let mut rows: Vec<Row<'_>> = Vec::new();
        piece.for_each_row(|row| rows.push(row));
        let at_once: usize = LISTS_A_THREAD * rayon::current_num_threads();
        rows.chunks(at_once).for_each(|rows| self.write_lists(rows));
        self.log.record(messages);
    }
}
