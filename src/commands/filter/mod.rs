//! `filter`: the job finds out what is needed of each puzzle, `choice` keeps some, and the sink
//! writes them.

mod choice;
mod columns;
mod not_in;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;
use std::time::Duration;

use numplace::{
    Answers, Backend, Checks, Goal, NoSymmetries, Notice, NoticeKind, Outcome, Puzzle, Rater,
    Rating, Record, Rules, Size, Symmetry, Transform,
};

use self::choice::{Choice, DropReason, Summary};
use self::columns::{InputColumns, TableFinder};
use self::not_in::Collection;
use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::args::{self, FilterArgs};
use crate::console::{PieceMessages, RunLog, RunTotals, mention_missing_fields, say};
use crate::failure::{Exit, Failure};
use crate::jobs::{
    CanonicalNeed, Demand, Examine, Rate, RecordPiece, Remark, Row, Solving, Verdict,
};
use crate::output::{Existing, Output};
use crate::pipeline::{Job, Pipeline, Sink};
use crate::report::puzzles::{Equivalent, Loss};
use crate::report::{Amount, Format, Problem};
use crate::sources::{Feed, RecordBatch, Sources};
use crate::sync::lock;

/// How many puzzles are minimised side by side: enough to fill the vector lanes, and few enough to
/// share a file among the threads.
const MINIMISED_AT_ONCE: usize = 64;

pub fn filter(args: &FilterArgs, backend: Backend) -> Result<Exit, Failure> {
    let plain = if args.canonical { Equivalent::Canonical } else { Equivalent::Itself };
    let equivalent: Equivalent = args.scramble.map_or(plain, Equivalent::Scrambled);
    let plan = OutputPlan::new(&args.puzzles, true, Format::Line, args.input.symbols, equivalent)?;
    check_sizes(args, &plan)?;
    let job = FilterJob::new(args, &plan, backend);
    let keeps_fields: bool = plan.asked_columns.need_fields() || plan.copies_fields();
    let answers = if job.examine.check.is_some() { Answers::Titled } else { Answers::Unawaited };
    let mut sources: Sources = args.search.sources(&args.input)?.needing(keeps_fields, answers);

    // Add the paths of `--not-in` for now, so that the output cannot overwrite them either.
    let own_paths: usize = sources.paths.len();
    sources.paths.extend(args::expand_wildcards(&args.not_in));
    let existing = Existing::for_report(args.puzzles.force || !args.may_have_lost_output_name());
    let output: Output = plan.open(&args.puzzles, existing, &mut sources)?;
    let pool = args::pool(args.threads.count)?;
    let not_in = Collection::load(args, &mut sources, own_paths, &pool, backend)?;
    let seed: u64 = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    if args.sample.is_some() && args.seed.is_none() {
        say(format_args!("seed {seed}"));
    }

    let columns = InputColumns::new(args, &plan, &sources, &pool);
    let options = args.messages.log_options(Demand::Readable);
    let log = RunLog::start(options, &sources, pool.current_num_threads());
    let mut choice = Choice::new(args, &columns, not_in, seed);
    let shortfall: Mutex<Shortfall> = Mutex::default();
    let sink =
        FilterSink { args, plan: &plan, columns: &columns, output: &output, log: &log, shortfall };
    Pipeline { pool: &pool, job: &job, select: Some(&mut choice), sink: &sink }
        .run(Feed::new(&sources));
    drop(sources);
    let (counts, sample) = choice.end();
    let mut page = Page::new(&columns, 0, sample.len());
    sample.iter().for_each(|sampled| sink.add(sampled.row(), &mut page));
    sink.write(page.written);
    for notice in plan.end(columns.table(), &output)? {
        log.add_notice("numplace", NoticeKind::DroppedField, notice);
    }
    let shortfall: Shortfall = std::mem::take(&mut lock(&sink.shortfall));

    let totals: RunTotals = log.end();
    let (tally, skipped) = (&totals.tally, totals.skips.count);
    plan.check_room(counts.kept)?;
    // A run that could judge nothing must not empty an earlier output.
    let is_void: bool = counts.kept == 0 && totals.exit() == Exit::Error;
    if is_void { output.finish_unless_replacing() } else { output.finish() }?;
    if counts.kept > 0 {
        mention_missing_fields(&plan.asked_columns);
    }
    let has_lost_columns: bool = columns.mention_lost();
    let undecided = counts.dropped.iter().find(|(reason, _)| *reason == DropReason::Undecided);
    if let Some(&(_, puzzles)) = undecided {
        say(format_args!("numplace: --timeout left {} undecided", Amount(puzzles, "puzzle")));
    }
    totals.summarise(Summary { counts: &counts, tally, skipped });
    if shortfall.lacks_answers && !args.messages.quiet {
        say("the input's answers are left out; csv, tsv and jsonl keep them");
    }
    let falls_short: bool = shortfall.is_serious || undecided.is_some() || has_lost_columns;
    Ok(totals.exit().max(Exit::negative_if(falls_short)))
}

/// Refuses what the sizes or the rules of the command line do not have.
fn check_sizes(args: &FilterArgs, plan: &OutputPlan) -> Result<(), Failure> {
    let most: usize = args.input.sizes().iter().map(Size::cells).max().unwrap_or(0);
    if args.clues.as_ref().is_some_and(|clues| *clues.start() > most) {
        return Err(Failure::usage(format!("--clues is more than the {most} cells of a board")));
    }
    let rules: Rules = args.search.usual_rules().unwrap_or_default();
    for size in args.input.sizes().iter() {
        if wanted_ratings(args).is_some() {
            Rater::check(size, rules).map_err(Failure::usage)?;
        }
        if args.scramble.is_some() || args.canonical || args.compares() {
            Transform::check(size, rules).map_err(Failure::usage)?;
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

/// Finds out what the conditions and the output need, and no more.
struct FilterJob {
    examine: Examine,
    /// Under `--minimise`: the symmetry to keep, and what to find out about the puzzle that is left.
    minimise: Option<(Symmetry, Examine)>,
    /// Whether the puzzles are to be scrambled, so that one that cannot be needs a remark.
    scrambles: bool,
}

impl FilterJob {
    fn new(args: &FilterArgs, plan: &OutputPlan, backend: Backend) -> Self {
        let (wanted, columns) = (wanted_ratings(args), &plan.asked_columns);
        let rate: Option<Rate> = (wanted.is_some() || plan.needs_rating()).then(|| Rate {
            // Rating can stop once a puzzle is out of range, unless `--invert` then writes that rating.
            range: (wanted.clone().filter(|_| !(args.invert && plan.needs_rating())))
                .unwrap_or(Rating::MIN..=Rating::MAX),
            finds_opening: columns.need_opening(),
            ..Rate::new(args.search.timeout)
        });
        let symmetry: Symmetry = args.symmetry.unwrap_or_default();
        let check: Option<Checks> = (!args.status.is_empty()
            || args.minimal
            || columns.need_status())
        .then(|| Checks { requires_minimal: args.minimal, symmetry, ..Checks::default() });
        let canonical =
            CanonicalNeed::of(args.canonical || columns.need_canonical(), args.compares());
        let scrambles: bool = args.scramble.is_some();
        let solves: bool =
            check.is_some() || rate.is_some() || args.minimise || columns.need_solution();
        // Rules that were only assumed must not come out as stated ones either.
        let guards_rules: bool = args.judges()
            || args.minimise
            || scrambles
            || canonical != CanonicalNeed::Nothing
            || columns.need_status()
            || columns.need_rating()
            || columns.names().any(|name| name == "rules");
        let search: Option<Solving> = match solves {
            true => Some(Solving::new(args.search.settings(backend), Goal::Verdict)),
            false if guards_rules || args.search.is_auto() => {
                args.search.solving_for_rules(backend)
            }
            false => None,
        };
        let describe = Examine { rate, canonical, ..Examine::default() };
        let (describe, minimise) = match args.minimise {
            true => (Examine::default(), Some((symmetry, describe))),
            false => (describe, None),
        };
        Self {
            examine: Examine {
                search,
                check,
                guards_rules,
                requires_rateable: wanted.is_some(),
                ..describe
            },
            minimise,
            scrambles,
        }
    }

    fn minimise(&self, records: &[&Record], verdicts: &mut [Verdict]) {
        let (Some(search), Some((symmetry, then))) = (&self.examine.search, &self.minimise) else {
            return;
        };
        let (puzzles, proper): (Vec<Puzzle>, Vec<&mut Verdict>) = (records.iter())
            .zip(&mut *verdicts)
            .filter(|(_, verdict)| matches!(verdict.outcome, Some(Outcome::Unique(_))))
            .map(|(record, verdict)| (verdict.puzzle(record).clone(), verdict))
            .unzip();
        let results = search.solver.minimise_proper(&Vec::from_iter(&puzzles), *symmetry);
        for (result, verdict) in results.into_iter().zip(proper) {
            match result {
                Ok(minimised) => verdict.add_minimised(minimised),
                Err(_) => verdict.remark(Remark::Unfinished),
            }
        }
        for (record, verdict) in records.iter().zip(verdicts) {
            let puzzle: Puzzle = verdict.minimised().unwrap_or(verdict.puzzle(record)).clone();
            then.add_to(&puzzle, verdict);
        }
    }
}

impl Job<RecordBatch> for FilterJob {
    type Result = Verdict;

    fn run(
        &self,
        batch: &RecordBatch,
        span: Range<usize>,
        time: Duration,
    ) -> (usize, Vec<Verdict>) {
        let most: usize = if self.minimise.is_some() { MINIMISED_AT_ONCE } else { span.len() };
        let span: Range<usize> = span.start..span.end.min(span.start + most);
        let (done, mut verdicts) = self.examine.run(batch, span.clone(), time);
        let records = || batch.entries[span.clone()].iter().flatten();
        if self.minimise.is_some() {
            self.minimise(&Vec::from_iter(records()), &mut verdicts);
        }
        if self.scrambles {
            for (puzzle, verdict) in records().map(Record::as_puzzle).zip(&mut verdicts) {
                let refusal: Option<NoSymmetries> = match puzzle.marks() {
                    Some(_) => Some(NoSymmetries::PencilMarks),
                    None => Transform::check(puzzle.size(), puzzle.rules()).err(),
                };
                if let Some(cause) = refusal.filter(|_| !verdict.is_unsupported()) {
                    verdict.remark(Remark::NoCanonicalForm(cause));
                }
            }
        }
        (done, verdicts)
    }
}

/// Writes the puzzles that are kept, and tells the user what the output lacks.
struct FilterSink<'a> {
    args: &'a FilterArgs,
    plan: &'a OutputPlan,
    columns: &'a InputColumns<'a>,
    output: &'a Output,
    log: &'a RunLog,
    shortfall: Mutex<Shortfall>,
}

/// What the output lacks.
#[derive(Default)]
struct Shortfall {
    /// Whether a puzzle lacks something that was asked for, its rules or its cages.
    is_serious: bool,
    lacks_answers: bool,
    /// The losses that the user has been told of. Each is told once.
    told: HashSet<Loss>,
}

/// Some neighbouring puzzles, while they are being written.
struct Page<'a> {
    finder: TableFinder<'a>,
    /// How many puzzles of the output come before the next.
    number: u64,
    written: Written,
}

/// The text of some puzzles, and what must be said of it.
struct Written {
    text: PuzzleText,
    problems: Vec<String>,
    /// Each loss, with the place of its first record.
    losses: Vec<(Loss, String)>,
    has_answer: bool,
}

impl<'a> Page<'a> {
    fn new(columns: &'a InputColumns<'a>, number: u64, puzzles: usize) -> Self {
        let text = PuzzleText::with_room_for(puzzles);
        let written = Written { text, problems: Vec::new(), losses: Vec::new(), has_answer: false };
        Self { finder: columns.finder(), number, written }
    }
}

impl FilterSink<'_> {
    #[inline]
    fn add(&self, row: Row<'_>, Page { finder, number, written }: &mut Page<'_>) {
        let (Some(record), Ok(verdict)) = (row.record, row.verdict) else { return };
        // A second drawing would spoil the first. The run ends with a refusal.
        if verdict.is_dropped || (*number > 0 && self.plan.is_one_drawing()) {
            return;
        }
        let loss: Option<Loss> =
            self.plan.add(*number, row, finder.find(record), &mut written.text);
        *number += 1;
        written.has_answer |= row.answer.is_some();
        if let Some(lack) = self.lack(verdict) {
            let problem = Problem(row, self.plan.writer.design.wording.style);
            let hint: &str =
                if verdict.under_classic.is_some() { "; try --rules classic" } else { "" };
            written.problems.push(format!("{problem}; {lack}{hint}"));
        }
        if let Some(loss) = loss.filter(|&loss| written.losses.iter().all(|it| it.0 != loss)) {
            written.losses.push((loss, format!("{}:{}", row.source, record.line())));
        }
    }

    /// What the output lacks for this puzzle, of all that was asked for.
    fn lack(&self, verdict: &Verdict) -> Option<&'static str> {
        let is_proper: bool = matches!(verdict.outcome.as_ref()?, Outcome::Unique(_));
        let is_rating_cut: bool = verdict.difficulty().is_some_and(|it| !it.is_exact);
        if self.plan.is_book() && !is_proper {
            Some("a book needs exactly one solution")
        } else if self.args.minimise && verdict.minimised().is_none() {
            Some("it is written as it was, not minimised")
        } else if self.plan.asked_columns.need_solution() && verdict.solution().is_none() {
            Some("it is written without a solution")
        } else if is_rating_cut && self.plan.asked_columns.need_rating() {
            Some("its rating is a lower bound")
        } else {
            None
        }
    }

    fn write(&self, Written { text, problems, losses, has_answer }: Written) {
        let plan: &OutputPlan = self.plan;
        plan.deliver(text, || self.columns.table(), self.output);
        let mut shortfall = lock(&self.shortfall);
        let holds_answers =
            plan.writer.format.is_table() || plan.writer.adds_solutions || plan.is_book();
        shortfall.lacks_answers |= has_answer && !holds_answers;
        shortfall.is_serious |= !problems.is_empty();
        problems.into_iter().for_each(|problem| self.log.add_problem(problem));
        for (loss, place) in losses {
            if !shortfall.told.insert(loss) {
                continue;
            }
            // With `--rules`, the user knows the flag that will read the output rightly.
            match (loss, !self.args.search.assumes_rules(), loss.is_customary()) {
                (Loss::Cages, ..) | (_, false, false) => {
                    self.log.add_problem(format_args!("{place}: {loss}"));
                    shortfall.is_serious = true;
                }
                (_, true, true) => {}
                _ => self.log.add_notice(place, NoticeKind::DroppedField, loss),
            }
        }
    }
}

impl Sink<RecordBatch, Verdict> for FilterSink<'_> {
    type Rendered = (Written, PieceMessages);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        let mut page = Page::new(self.columns, piece.kept_before, piece.results.len());
        piece.for_each_row(|row| self.add(row, &mut page));
        let mut messages: PieceMessages = self.log.observe(&piece);
        if !self.plan.copies_fields() && !self.plan.asked_columns.need_fields() {
            return (page.written, messages);
        }
        piece.for_each_row(|row| {
            if let (Some(record), Ok(Verdict { is_dropped: false, .. })) = (row.record, row.verdict)
            {
                let notice: Option<Notice> = match self.plan.copies_fields() {
                    true => record.full_fields().find_map(|it| it.undecodable(record.line())),
                    false => self.plan.asked_columns.undecodable(record),
                };
                messages.add_notice(row.source, notice);
            }
        });
        (page.written, messages)
    }

    fn deliver(&self, (written, messages): Self::Rendered) {
        self.log.record(messages);
        self.write(written);
    }
}
