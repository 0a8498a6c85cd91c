//! `filter`: `job` finds out what is needed of each puzzle, the conditions choose, and `sink` writes.

mod input_columns;
mod job;
mod not_in;
mod sink;

use std::ops::ControlFlow;

use numplace_core::engine::Backend;

use self::input_columns::InputColumns;
use self::sink::{FilterSink, Shortfall};
use super::puzzle_output::OutputPlan;
use crate::args::{self, FilterArgs};
use crate::console::{RunLog, RunTotals, mention_missing_fields, say};
use crate::failure::{Exit, Failure};
use crate::jobs::{Demand, FilterJob, RecordPiece, Verdict};
use crate::output::{Existing, Output};
use crate::pipeline::{Pipeline, Select};
use crate::report::puzzles::{Equivalent, FilterSummary};
use crate::report::{Amount, Format};
use crate::select::{Classes, Conditions, DropReason, Filter, FilterCounts};
use crate::sources::{Feed, RecordBatch, Sources};

pub fn filter(args: &FilterArgs, backend: Backend) -> Result<Exit, Failure> {
    let plain = if args.canonical { Equivalent::Canonical } else { Equivalent::Itself };
    let equivalent: Equivalent = args.scramble.map_or(plain, Equivalent::Scrambled);
    let plan = OutputPlan::new(&args.puzzles, true, Format::Line, equivalent)?;
    job::check_sizes(args, &plan)?;
    let job: FilterJob = job::build(args, &plan, backend);
    let keeps_fields: bool =
        plan.asked_columns.need_fields() || (plan.writer.format.is_table() && plan.keeps_defaults);
    let awaits_answers = keeps_fields || job.examine.check.is_some();
    let mut sources = Sources { keeps_fields, awaits_answers, ..args.search.sources(&args.input)? };

    // Add the paths of `--not-in` for now, so that the output cannot overwrite them either.
    let own_paths: usize = sources.paths.len();
    sources.paths.extend(args::expand_wildcards(&args.not_in));
    let output: Output = plan.open(&args.puzzles, Existing::Replace, &mut sources)?;
    let pool = args::pool(args.threads.count)?;
    let (not_in, not_in_exit) = not_in::load(args, &mut sources, own_paths, &pool, backend)?;

    let columns = InputColumns::new(&plan, &sources, &pool, args.limit);
    let options = args.messages.log_options(Demand::Readable);
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let mut select = FilterWithHeader { filter: selection(args, not_in), columns: &columns };
    let sink = FilterSink::new(args, &plan, &columns, &output, &log);
    Pipeline { pool: &pool, job: &job, select: Some(&mut select), sink: &sink }
        .run(Feed::new(&sources));
    let (shortfall, counts): (Shortfall, FilterCounts) = (sink.end(), select.filter.counts);
    drop(sources);

    let totals: RunTotals = log.end();
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    plan.check_room(counts.kept)?;
    if tally.puzzles() == 0 { output.finish_unless_replacing() } else { output.finish() }?;
    if counts.kept > 0 {
        mention_missing_fields(&plan.asked_columns);
    }
    let has_lost_columns: bool = columns.mention_lost();
    let undecided = counts.dropped.iter().find(|(reason, _)| *reason == DropReason::Undecided);
    if let Some(&(_, puzzles)) = undecided {
        say(format_args!("numplace: --timeout left {} undecided", Amount(puzzles, "puzzle")));
    }
    totals.summarise(FilterSummary { counts: &counts, tally, skipped });
    if shortfall.lacks_answers && !args.messages.quiet {
        say("the input's answers are left out; csv, tsv and jsonl keep them");
    }
    let falls_short = shortfall.is_serious || undecided.is_some() || has_lost_columns;
    Ok(totals.exit().max(not_in_exit).max(Exit::negative_if(falls_short)))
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
