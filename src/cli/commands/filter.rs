//! `filter`.

use std::ops::{ControlFlow, RangeInclusive};

use numplace::{PuzzleTransform, Rater, Rating, RuleSet};
use numplace_core::engine::{Backend, Goal};

use super::filter_sink::{FilterSink, Shortfall};
use super::input_columns::InputColumns;
use super::not_in;
use super::puzzle_output::OutputPlan;
use crate::cli::args::{self, FilterArgs};
use crate::cli::console::{LogOptions, RunLog, say};
use crate::cli::failure::{Exit, Failure};
use crate::cli::output::Existing;
use crate::jobs::{Check, Examine, FilterJob, Minimise, Rate, RecordPiece, Verdict};
use crate::pipeline::{Pipeline, Select};
use crate::report::puzzles::{Equivalent, FilterSummary};
use crate::report::{Amount, Format, Purpose};
use crate::select::{Classes, Conditions, DropReason, Filter, FilterCounts};
use crate::sources::{Feed, RecordBatch, Sources};

pub fn filter(args: &FilterArgs, backend: Backend) -> Result<Exit, Failure> {
    let plain = if args.canonical { Equivalent::Canonical } else { Equivalent::Itself };
    let equivalent = args.scramble.map_or(plain, Equivalent::Scrambled);
    let plan = OutputPlan::new(&args.puzzles, Purpose::Filter, Format::Line, equivalent)?;
    check_sizes(args, &plan)?;
    let job: FilterJob = job(args, &plan, backend);
    let keeps_fields =
        plan.asked_columns.need_fields() || (plan.writer.format.is_table() && plan.keeps_defaults);
    let awaits_answers = keeps_fields || job.examine.check.is_some();
    let mut sources = Sources { keeps_fields, awaits_answers, ..args.search.sources(&args.input)? };

    // Add the paths of `--not-in` for now, so that the output cannot overwrite them either.
    let own_paths = sources.paths.len();
    sources.paths.extend(args::expand_wildcards(&args.not_in));
    let output = plan.open(&args.puzzles, Existing::Replace, &mut sources)?;
    let pool = args::pool(args.threads.count)?;
    let (not_in, not_in_exit) = not_in::load(args, &mut sources, own_paths, &pool, backend)?;

    let columns = InputColumns::new(&plan, &sources, &pool, args.limit);
    let assumes_rules = args.search.assumes_rules() && finds_canonical(args, &plan);
    let options = LogOptions { assumes_rules, ..args.messages.log_options(Purpose::Filter) };
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let mut select = FilterWithHeader { filter: selection(args, not_in), columns: &columns };
    let sink = FilterSink::new(args, &plan, &columns, &output, &log);
    Pipeline { pool: &pool, job: &job, select: Some(&mut select), sink: &sink }
        .run(Feed::new(&sources));
    let (shortfall, counts): (Shortfall, FilterCounts) = (sink.end(), select.filter.counts);
    drop(sources);

    let ending = log.end(job.examine.met_classic_puzzle());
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
    if shortfall.lacks_answers && !args.messages.quiet {
        say("the input's answers are left out; csv, tsv and jsonl keep them");
    }
    let falls_short = shortfall.is_serious || undecided.is_some() || lost_columns;
    Ok(Exit::of(tally, Purpose::Filter).max(not_in_exit).max(Exit::negative_if(falls_short)))
}

fn finds_canonical(args: &FilterArgs, plan: &OutputPlan) -> bool {
    args.distinct
        || args.canonical
        || !args.not_in.is_empty()
        || plan.asked_columns.need_canonical()
}

/// Refuses what the sizes or the rules of the command line do not have.
fn check_sizes(args: &FilterArgs, plan: &OutputPlan) -> Result<(), Failure> {
    let rules: RuleSet = args.search.usual_rules().unwrap_or_default();
    for size in args.input.sizes().iter() {
        if wanted_ratings(args).is_some() {
            Rater::check_size(size).map_err(Failure::usage)?;
        }
        if args.scramble.is_some() || finds_canonical(args, plan) {
            PuzzleTransform::check(size, rules).map_err(Failure::usage)?;
        }
        plan.check_columns(size, rules)?;
    }
    Ok(())
}

/// A range that holds the rating of every puzzle that can meet the conditions, if they ask for any.
fn wanted_ratings(args: &FilterArgs) -> Option<RangeInclusive<Rating>> {
    let ranges: Vec<RangeInclusive<Rating>> = match args.difficulty.is_empty() {
        true => args.technique.iter().map(|technique| technique.ratings()).collect(),
        false => args.difficulty.clone(),
    };
    Some(*ranges.iter().map(|it| it.start()).min()?..=*ranges.iter().map(|it| it.end()).max()?)
}

/// A job that finds out what the conditions and the output need, and no more.
fn job(args: &FilterArgs, plan: &OutputPlan, backend: Backend) -> FilterJob {
    let wanted: Option<RangeInclusive<Rating>> = wanted_ratings(args);
    let rate = (wanted.is_some() || plan.needs_rating()).then(|| Rate {
        // Rating can stop once a puzzle is out of range, unless `--invert` then writes that rating.
        range: (wanted.filter(|_| !(args.invert && plan.needs_rating())))
            .unwrap_or(Rating::MIN..=Rating::MAX),
        finds_opening: plan.asked_columns.need_opening(),
        ..Rate::new(args.search.timeout)
    });
    let symmetry = args.symmetry.unwrap_or_default();
    let check = (!args.status.is_empty() || args.minimal || plan.asked_columns.need_status())
        .then(|| Check { requires_minimal: args.minimal, symmetry, ..Check::default() });
    let searches = check.is_some()
        || rate.is_some()
        || args.minimise
        || args.search.is_auto()
        || plan.asked_columns.need_solution();
    let search = searches.then(|| args.search.search(args.search.settings(backend), Goal::Verdict));
    let describe =
        Examine { rate, finds_canonical: finds_canonical(args, plan), ..Examine::default() };
    let (describe, minimise) = match args.minimise {
        true => (Examine::default(), Some(Minimise { symmetry, then: describe })),
        false => (describe, None),
    };
    let examine = Examine { search, check, ..describe };
    FilterJob { examine, minimise, scrambles: args.scramble.is_some() }
}

fn selection(args: &FilterArgs, not_in: Classes<()>) -> Filter {
    let conditions = Conditions {
        clues: args.clues.clone(),
        statuses: args.status.clone(),
        requires_minimal: args.minimal,
        difficulties: args.difficulty.clone(),
        techniques: args.technique.clone(),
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
