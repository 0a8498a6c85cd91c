//! `enumerate` and `explain`, in which one puzzle can take any number of lines.

mod writer;

use std::num::NonZeroU64;
use std::time::Instant;

use numplace::Rater;
use numplace_core::engine::{Backend, Goal};

use self::writer::{ListWriter, Lister};
use crate::args::{self, EnumerateArgs, ExplainArgs, Formats, ListArgs};
use crate::console::{LogOptions, RunLog};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Examine, Rate, Row};
use crate::output::{Existing, Output};
use crate::pipeline::Pipeline;
use crate::report::{
    Blank, Columns, Format, Listing, Purpose, Report, SolutionList, StepList, Summary, TableWriter,
};
use crate::sources::{Feed, Sources};

/// Counting to two gives a puzzle's status. Solving would also seek the smallest solution, which
/// the list finds anyway.
const TWO: NonZeroU64 = NonZeroU64::MIN.saturating_add(1);

struct Solutions<'a> {
    report: &'a Report,
    job: &'a Examine,
    limit: u64,
}

impl Lister for Solutions<'_> {
    fn start<'a>(&'a self, row: Row<'a>) -> impl Listing + 'a {
        SolutionList::new(self.report, row, self.limit, self.job)
    }
}

struct Steps<'a>(&'a ExplainArgs, Format);

impl Lister for Steps<'_> {
    fn start<'a>(&'a self, row: Row<'a>) -> impl Listing + 'a {
        let Self(ExplainArgs { list, steps, .. }, format) = self;
        let rater = Rater::default().timeout(list.search.timeout);
        StepList::new(*format, row, &rater, steps.map(NonZeroU64::get))
    }
}

pub fn enumerate(args: &EnumerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let (list, purpose) = (&args.list, Purpose::Enumerate);
    let choice =
        args.table.apply(Formats::SOLUTIONS.choose(args.format, list.output.as_deref())?)?;
    let columns = Columns::new(purpose, args.table.columns.as_ref()).map_err(Failure::usage)?;
    let (keeps_fields, settings) = (columns.need_fields(), list.search.settings(backend));
    let engine = (settings.algorithm, settings.timing);
    let job = Examine {
        search: Some(list.search.search(settings, Goal::Count(TWO))),
        rate: columns.need_rating().then(|| Rate {
            finds_opening: columns.need_opening(),
            ..Rate::new(list.search.timeout)
        }),
        canonical: CanonicalNeed::of(columns.need_canonical(), false),
        ..Examine::default()
    };
    list.search.check_job(&list.input, &job)?;
    let sources =
        Sources { keeps_fields, awaits_answers: keeps_fields, ..list.search.sources(&list.input)? };
    let report = Report {
        format: choice.format.unwrap_or(Format::Text),
        purpose,
        table: TableWriter { columns, dialect: choice.dialect, blank: Blank::Dot, engine },
        colour: false,
        usual_rules: list.search.usual_rules(),
    };
    let header = if choice.has_header { report.header() } else { Vec::new() };
    let limit = NonZeroU64::new(args.limit).map_or(u64::MAX, NonZeroU64::get);
    let plan = ListPlan {
        purpose,
        format: report.format,
        header,
        columns: &report.table.columns,
        job: &job,
    };
    let exit = run(list, sources, &plan, &Solutions { report: &report, job: &job, limit });
    super::mention_missing_fields(&report.table.columns);
    exit
}

pub fn explain(args: &ExplainArgs, backend: Backend) -> Result<Exit, Failure> {
    let list = &args.list;
    let format =
        Formats::STEPS.choose(args.format, list.output.as_deref())?.unwrap_or(Format::Text);
    list.input.sizes().iter().try_for_each(Rater::check_size).map_err(Failure::usage)?;
    let search = Some(list.search.search(list.search.settings(backend), Goal::Count(TWO)));
    let job = &Examine { search, ..Examine::default() };
    let plan = ListPlan {
        purpose: Purpose::Rate,
        format,
        header: Vec::new(),
        columns: &Columns::default(),
        job,
    };
    run(list, list.search.sources(&list.input)?, &plan, &Steps(args, format))
}

struct ListPlan<'a> {
    purpose: Purpose,
    format: Format,
    header: Vec<u8>,
    columns: &'a Columns,
    job: &'a Examine,
}

fn run(
    args: &ListArgs,
    mut sources: Sources,
    plan: &ListPlan<'_>,
    lister: &impl Lister,
) -> Result<Exit, Failure> {
    let (start, &ListPlan { purpose, job, .. }) = (Instant::now(), plan);
    let mut output =
        Output::open(args.output.as_deref(), Existing::for_report(args.force), &mut sources)?;
    output.fit_to_terminal(plan.format);
    output.write(&plan.header);
    let pool = args::pool(args.threads.count)?;
    let problems = output.where_problems_show(plan.format);
    let options = LogOptions { problems, ..args.messages.log_options(purpose) };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let sink = ListWriter {
        lister,
        columns: plan.columns,
        output: &output,
        log: &log,
        has_timed_out: false.into(),
    };
    Pipeline { pool: &pool, job, select: None, sink: &sink }.run(Feed::new(&sources));
    let has_timed_out = sink.has_timed_out.into_inner();
    drop(sources);

    let totals = log.end(job.met_classic_puzzle());
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    super::finish(output, tally)?;
    totals.summarise(Summary { tally, purpose, skipped, wall_time: start.elapsed(), timing: None });
    Ok(Exit::of(tally, purpose).max(Exit::negative_if(has_timed_out)))
}
