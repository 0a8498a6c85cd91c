//! `filter`.

use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use numplace::{PuzzleOutcome, Rating};
use numplace_core::engine::{Backend, Goal};

use super::input_columns::InputColumns;
use super::not_in;
use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::cli::args::{self, FilterArgs};
use crate::cli::console::{LogOptions, Observed, RunLog, say};
use crate::cli::failure::{Exit, Failure};
use crate::cli::output::{Existing, Output};
use crate::jobs::{Check, Examine, Rate, RecordPiece, Row, Verdict};
use crate::pipeline::{Pipeline, Select, Sink};
use crate::report::puzzles::{Equivalent, FilterSummary};
use crate::report::{Amount, Format, Problem, Purpose};
use crate::select::{Classes, Conditions, DropReason, Filter, FilterCounts};
use crate::sources::{Feed, RecordBatch, Sources};

pub fn filter(args: &FilterArgs, backend: Backend) -> Result<Exit, Failure> {
    let plain = if args.canonical { Equivalent::Canonical } else { Equivalent::Itself };
    let equivalent = args.scramble.map_or(plain, Equivalent::Scrambled);
    let plan = OutputPlan::new(&args.puzzles, Purpose::Filter, equivalent)?;
    let job = job(args, &plan, backend);
    args.search.check_job(&args.input, &job)?;
    let keeps_fields =
        plan.asked_columns.need_fields() || (plan.writer.format.is_table() && plan.keeps_defaults);
    let awaits_answers = keeps_fields || job.check.is_some();
    let mut sources = Sources { keeps_fields, awaits_answers, ..args.search.sources(&args.input)? };

    // Add the paths of `--not-in` for now, so that the output cannot overwrite them either.
    let own_paths = sources.paths.len();
    sources.paths.extend(args::expand_wildcards(&args.not_in));
    let output = plan.open(&args.puzzles, Existing::Replace, &mut sources)?;
    let pool = args::pool(args.threads.count)?;
    let (not_in, not_in_exit) = not_in::load(args, &mut sources, own_paths, &pool, backend)?;

    let columns = InputColumns::new(&plan, &sources, &pool, args.limit);
    let assumes_rules = args.search.assumes_rules() && job.finds_canonical;
    let options = LogOptions { assumes_rules, ..args.messages.log_options(Purpose::Filter) };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let mut select = FilterWithHeader { filter: selection(args, not_in), columns: &columns };
    let (begun, improper) = (Once::new(), AtomicU64::new(0));
    let sink = FilterSink {
        plan: &plan,
        columns: &columns,
        output: &output,
        log: &log,
        begun,
        improper,
        met_answer: false.into(),
    };
    Pipeline { pool: &pool, job: &job, select: Some(&mut select), sink: &sink }
        .run(Feed::new(&sources));
    sink.begin();
    plan.end(&output);
    let lost_answers = sink.met_answer.into_inner() && !plan.can_hold_answers();
    let (improper, counts) = (sink.improper.into_inner(), select.filter.counts);
    drop(sources);

    let ending = log.end(job.met_classic_puzzle());
    let (tally, skipped) = (&ending.tally, ending.skips.count);
    plan.check_room(counts.kept)?;
    if tally.puzzles() == 0 { output.finish_unless_replacing() } else { output.finish() }?;
    if counts.kept > 0 {
        super::mention_missing_fields(&plan.asked_columns);
    }
    let lost_columns = columns.mention_lost();
    let undecided = counts.dropped.iter().find(|(reason, _)| *reason == DropReason::Undecided);
    if let Some(&(_, puzzles)) = undecided {
        say(format_args!("numplace: --timeout left {} undecided", Amount(puzzles, "puzzle")));
    }
    ending.summarise(FilterSummary { counts: &counts, tally, skipped });
    if lost_answers && !args.messages.quiet {
        say("the input's answers are left out; csv, tsv and jsonl keep them");
    }
    let falls_short = improper > 0 || undecided.is_some() || lost_columns;
    Ok(Exit::of(tally, Purpose::Filter).max(not_in_exit).max(Exit::negative_if(falls_short)))
}

/// A job that finds out what the conditions and the plan need, and no more.
fn job(args: &FilterArgs, plan: &OutputPlan, backend: Backend) -> Examine {
    let finds_canonical = args.distinct
        || args.canonical
        || !args.not_in.is_empty()
        || plan.asked_columns.need_canonical();
    // Rating can stop once a puzzle is out of range, unless `--invert` then writes that rating.
    let range = args.difficulty.clone().filter(|_| !(args.invert && plan.needs_rating()));
    let rate = (args.difficulty.is_some() || plan.needs_rating()).then(|| Rate {
        range: range.unwrap_or(Rating::MIN..=Rating::MAX),
        finds_opening: plan.asked_columns.need_opening(),
        ..Rate::new(args.search.timeout)
    });
    let checks = !args.status.is_empty() || plan.asked_columns.need_status();
    let needs_rules = args.search.is_auto()
        && (finds_canonical
            || args.scramble.is_some()
            || plan.asked_columns.need_rules()
            || plan.writer.format == Format::Svg);
    let searches = checks || needs_rules || rate.is_some() || plan.asked_columns.need_solution();
    Examine {
        search: searches.then(|| args.search.search(args.search.settings(backend), Goal::Verdict)),
        check: checks.then(Check::default),
        rate,
        finds_canonical,
    }
}

fn selection(args: &FilterArgs, not_in: Classes<()>) -> Filter {
    let conditions = Conditions {
        clues: args.clues.clone(),
        statuses: args.status.clone(),
        difficulty: args.difficulty.clone(),
        not_in,
        distinct: args.distinct.then(Classes::default),
    };
    let limit = args.limit.filter(|&limit| limit > 0);
    Filter { conditions, is_inverted: args.invert, limit, counts: FilterCounts::default() }
}

/// Runs the filter. As the first step to see records in order, it also gives the first record to
/// `columns`, for the header.
struct FilterWithHeader<'a> {
    filter: Filter,
    columns: &'a InputColumns<'a>,
}

impl Select<RecordBatch, Verdict> for FilterWithHeader<'_> {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        piece.verdicts_mut().next().inspect(|(_, first, _)| self.columns.start_with(first));
        self.filter.select(piece)
    }

    fn may_break(&self) -> bool {
        self.filter.may_break()
    }
}

struct FilterSink<'a> {
    plan: &'a OutputPlan,
    columns: &'a InputColumns<'a>,
    output: &'a Output,
    log: &'a RunLog,
    begun: Once,
    /// How many puzzles were written without a solution or a rating that was asked for.
    improper: AtomicU64,
    met_answer: AtomicBool,
}

impl FilterSink<'_> {
    fn begin(&self) {
        self.begun.call_once(|| self.plan.begin(self.output, self.columns.table()));
    }

    /// Whether the output lacks something for this puzzle: a book needs exactly one solution,
    /// `--solutions` at least one, and a column of ratings a rating that was not cut short.
    fn is_improper(&self, verdict: &Verdict) -> bool {
        (self.plan.is_book() && !matches!(verdict.outcome, Some(PuzzleOutcome::Unique(_))))
            || (self.plan.writer.adds_solutions && verdict.solution().is_none())
            || (verdict.difficulty().is_some_and(|it| !it.is_exact)
                && self.plan.asked_columns.need_rating())
    }
}

impl Sink<RecordBatch, Verdict> for FilterSink<'_> {
    type Rendered = (PuzzleText, Observed, Vec<String>);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        let (mut written, mut improper, mut number) =
            (PuzzleText::default(), Vec::new(), piece.kept_before);
        let (plan, mut tables) = (self.plan, self.columns.finder());
        let mut met_answer = false;
        piece.for_each_row(|row: Row<'_>| {
            let Some((record, verdict)) = row.content.ok().filter(|it| !it.1.is_dropped) else {
                return;
            };
            // A second drawing would spoil the first. The run ends with a refusal.
            if plan.is_one_drawing() && number > 0 {
                return;
            }
            let found = tables.find(record);
            plan.add(&mut written, found.0, |out| plan.writer.write_row(number, row, found, out));
            number += 1;
            met_answer |= record.answer_board().is_some();
            improper.extend(self.is_improper(verdict).then(|| Problem(row).to_string()));
        });
        self.met_answer.fetch_or(met_answer, Relaxed);
        (written, self.log.observe(&piece), improper)
    }

    fn deliver(&self, (written, observed, improper): Self::Rendered) {
        if !written.text.is_empty() {
            self.begin();
            written.deliver(self.output);
        }
        self.log.record(observed);
        self.improper.fetch_add(improper.len() as u64, Relaxed);
        improper.into_iter().for_each(|problem| self.log.add_problem(problem));
    }
}
