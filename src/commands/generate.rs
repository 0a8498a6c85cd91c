//! `generate`: the flags become a list of orders, and the pipeline fills them.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numplace::{
    Backend, GenerateError, Generated, Generator, Level, Pattern, PatternRecord, Puzzle, Rating,
    Rule, Rules, Size, Symmetry, read_patterns,
};
use rayon::ThreadPool;

use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::args::{self, GenerateArgs};
use crate::console::{Progress, say, say_wrapped};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Examine, Rate, Row, Verdict};
use crate::output::{Existing, Output};
use crate::pipeline::{Job, NumberBatch, Numbers, Piece, Pipeline, Select, Sink};
use crate::report::book::Repeats;
use crate::report::puzzles::{Equivalent, InputHeader, Loss, Placement, PuzzleTable};
use crate::report::{Amount, Format, Grouped, Nanos};
use crate::sources::{STDIN, SourceName, Sources};
use crate::sync::lock;

const UNGRADED: &str = "the difficulty is left to chance, which makes many puzzles too hard for \
    people; --difficulty chooses it";

/// The chapters of a book whose difficulty the user leaves open.
const BOOK_LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

/// How many puzzles one call makes if they must also be rated. Rating takes a thousand times as
/// long as making, so a larger share would leave other threads idle.
const RATED_AT_ONCE: u64 = 4;

/// After so many repeats in a row, a chapter is taken to have all that there are. Even the last of the
/// 288 answers of 4×4 is then missed once in thirty million times.
const MOST_REPEATS: u64 = 5000;

/// The same for a pattern, whose puzzles may each take a second.
const MOST_REPEATS_OF_PATTERN: u64 = 20;

/// A pattern that stands again in its file begins so many numbers later, to get other puzzles.
const NUMBERS_PER_PATTERN: u64 = 1 << 40;

/// Some puzzles of one generator.
#[derive(Clone)]
struct Order {
    generator: Generator,
    numbers: Range<u64>,
    /// The place of its pattern, as `file:line`.
    pattern: Option<String>,
}

impl Order {
    fn count(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }
}

pub fn generate(args: &GenerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let start = Instant::now();
    let has_jigsaws: bool = args.rules.iter().all(|rules| rules.contains(Rule::Jigsaw));
    let usual: Format = if has_jigsaws { Format::Line } else { Format::Numplace };
    let plan = OutputPlan::new(&args.puzzles, false, usual, args.symbols, Equivalent::Itself)?;
    let seed: u64 = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (shapes, shapes_exit) = shapes(args)?;
    let orders: Vec<Order> = orders(args, &shapes, &plan, seed, backend)?;
    let wanted: u64 = (orders.iter())
        .try_fold(args.start, |sum, order| sum.checked_add(order.count()))
        .ok_or_else(past_the_end)?
        - args.start;
    plan.check_room(wanted)?;
    let existing: Existing = if args.puzzles.force { Existing::Replace } else { Existing::Refuse };
    let mut patterns =
        Sources { paths: Vec::from_iter(args.pattern.clone()), ..Sources::default() };
    let output: Output = plan.open(&args.puzzles, existing, &mut patterns)?;
    // They hold any old output open, and Windows replaces no open file.
    drop(patterns);
    if args.seed.is_none() {
        say(format_args!("seed {seed}"));
    }

    let finds_opening: bool = plan.asked_columns.need_opening();
    let workshop = Workshop {
        plan: &plan,
        examine: Examine {
            rate: plan.needs_rating().then(|| Rate { finds_opening, ..Rate::new(Duration::MAX) }),
            canonical: CanonicalNeed::of(plan.asked_columns.need_canonical(), false),
            ..Examine::default()
        },
        table: plan.table(InputHeader::default().with_room_for(args.rules.iter().copied()), false),
        output: &output,
        pool: args::pool(args.threads.count)?,
        progress: Progress::start(!args.quiet, move || Some(wanted)),
        first_number: args.start,
        losses: Mutex::default(),
    };
    let mut done = Done::default();
    match plan.is_book() {
        true => workshop.fill_book(&orders, &mut done),
        false => workshop.fill(&orders, &mut done),
    }
    let Workshop { table, progress, losses, .. } = workshop;
    drop(progress);
    let exit: Exit = shapes_exit.max(Exit::negative_if(done.has_failed));
    if done.made == 0 && exit != Exit::Success {
        return Ok(exit);
    }
    let mut notices: Vec<String> = plan.end(&table, &output)?;
    output.finish()?;
    // A lone `--rules classic` needs no reminder, but a list cannot be given again as it is.
    let is_told = |loss: &&Loss| !loss.is_customary() || args.rules.len() > 1;
    notices.extend(lock(&losses).iter().filter(is_told).map(Loss::to_string));
    notices.iter().for_each(|notice| say_wrapped(format_args!("numplace: notice: {notice}")));
    if !args.quiet {
        let rate = Grouped((done.made as f64 / start.elapsed().as_secs_f64()).round() as u64);
        let (made, time) = (Amount(done.made, "puzzle"), Nanos::from(start.elapsed()));
        say(format_args!("{made} in {time}, {rate} puzzles/s"));
        let is_large = |(size, pattern): &Shape| *size >= Size::NINE && pattern.is_none();
        if !args.is_graded() && !plan.is_book() && shapes.iter().any(is_large) {
            say_wrapped(UNGRADED);
        }
    }
    Ok(exit)
}

fn past_the_end() -> Failure {
    Failure::usage("--start and --number go past a seed's last puzzle")
}

/// A size, and perhaps a pattern of that size with its place.
type Shape = (Size, Option<(Pattern, String)>);

/// Each size, or each pattern. A damaged pattern is named, and sets the exit status.
fn shapes(args: &GenerateArgs) -> Result<(Vec<Shape>, Exit), Failure> {
    let sizes: Vec<Size> = args.sizes()?;
    let Some(path) = &args.pattern else {
        return Ok((sizes.into_iter().map(|size| (size, None)).collect(), Exit::Success));
    };
    let [size] = sizes[..] else { return Err(Failure::usage("--pattern takes only one --size")) };
    let name = SourceName::new(path);
    let read = || match path == Path::new(STDIN) {
        true => read_patterns(io::stdin().lock(), size),
        false => read_patterns(File::open(path)?, size),
    };
    let (mut shapes, mut exit) = (Vec::new(), Exit::Success);
    for found in read().map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))? {
        match found {
            Ok(PatternRecord { line, pattern }) => {
                if pattern.clues() == size.cells() {
                    say(format_args!(
                        "{name}:{line}: notice: every cell is a clue; a blank is '.'"
                    ));
                }
                shapes.push((size, Some((pattern, format!("{name}:{line}")))));
            }
            Err(damage) => {
                say(format_args!("{name}:{}: malformed: {damage}", damage.first_line()));
                exit = Exit::Error;
            }
        }
    }
    match shapes.is_empty() {
        true => Err(Failure::usage(format!("{name} has no {size}x{size} pattern; see --size"))),
        false => Ok((shapes, exit)),
    }
}

/// An order for each set of rules, shape, difficulty and technique, nested in that order. Fails if
/// one of them cannot apply.
fn orders(
    args: &GenerateArgs,
    shapes: &[Shape],
    plan: &OutputPlan,
    seed: u64,
    backend: Backend,
) -> Result<Vec<Order>, Failure> {
    let mut orders: Vec<Order> = Vec::new();
    let mut uses: HashMap<(Rules, &Pattern), u64> = HashMap::new();
    for &rules in &args.rules {
        for (size, pattern) in shapes {
            plan.check_columns(*size, rules)?;
            let cells: usize = size.cells();
            let mut generator = Generator::new(rules, seed).size(*size).backend(backend);
            // In a list of rules, the flags about clues are for those that have some.
            let has_clues: bool = !rules.contains(Rule::Killer);
            let takes_flags: bool =
                has_clues || args.rules.iter().all(|it| it.contains(Rule::Killer));
            match args.min_clues.filter(|_| takes_flags) {
                Some(clues) if clues > cells => {
                    let cause = format!("--min-clues is more than the {cells} cells of a board");
                    return Err(Failure::usage(cause));
                }
                Some(clues) => generator = generator.min_clues(clues),
                None => {}
            }
            let mut first: u64 = args.start;
            if let Some((pattern, _)) = pattern {
                generator = generator.pattern(pattern.clone());
                let earlier: &mut u64 = uses.entry((rules, pattern)).or_default();
                first = first.saturating_add(*earlier * NUMBERS_PER_PATTERN);
                *earlier += 1;
            }
            let has_chapters: bool = plan.is_book() && !args.is_graded() && pattern.is_none();
            let usual =
                if has_chapters && has_clues { Symmetry::Rotational } else { Symmetry::None };
            let generator =
                generator.symmetry(args.symmetry.filter(|_| takes_flags).unwrap_or(usual));
            let counted: Vec<(Generator, u64)> = match has_chapters {
                true => chapters(&generator, args.number),
                false => one_for_each(generator, &args.difficulty, Generator::difficulty)
                    .into_iter()
                    .flat_map(|it| one_for_each(it, &args.technique, Generator::technique))
                    .map(|it| (it, args.number.unwrap_or(1)))
                    .collect(),
            };
            for (generator, count) in counted {
                generator.check().map_err(Failure::usage)?;
                let numbers: Range<u64> =
                    first..first.checked_add(count).ok_or_else(past_the_end)?;
                let pattern: Option<String> = pattern.as_ref().map(|(_, place)| place.clone());
                orders.push(Order { generator, numbers, pattern });
            }
        }
    }
    Ok(orders)
}

/// Shares a `number` of puzzles among those [`BOOK_LEVELS`] that `generator` has.
fn chapters(generator: &Generator, number: Option<u64>) -> Vec<(Generator, u64)> {
    let levels = BOOK_LEVELS.into_iter().filter(|level| generator.levels().contains(level));
    let ranges: Vec<RangeInclusive<Rating>> = levels.map(Level::ratings).collect();
    let chapters: Vec<Generator> = one_for_each(generator.clone(), &ranges, Generator::difficulty);
    let count = chapters.len() as u64;
    let share = |earlier: u64| number.unwrap_or(count).saturating_sub(earlier).div_ceil(count);
    chapters.into_iter().zip((0..).map(share)).collect()
}

/// `generator` with each of the `choices` set in turn, or as it is if there are none.
fn one_for_each<T: Clone>(
    generator: Generator,
    choices: &[T],
    set: fn(Generator, T) -> Generator,
) -> Vec<Generator> {
    match choices {
        [] => vec![generator],
        _ => choices.iter().map(|choice| set(generator.clone(), choice.clone())).collect(),
    }
}

/// What every order needs.
struct Workshop<'a> {
    plan: &'a OutputPlan,
    /// What else to find out about each puzzle.
    examine: Examine,
    table: PuzzleTable,
    output: &'a Output,
    pool: ThreadPool,
    progress: Progress,
    /// Puzzles are numbered from `--start`, so that the parts of a seed join into the whole.
    first_number: u64,
    losses: Mutex<Vec<Loss>>,
}

/// What has been made so far.
#[derive(Default)]
struct Done {
    made: u64,
    has_failed: bool,
    /// Whether a failure has ended the run, as any but a pattern's or a chapter's does.
    is_over: bool,
    /// What a book holds already, and how many puzzles in a row have repeated some of it.
    book: Option<(Repeats, u64)>,
}

impl Done {
    fn fail(&mut self, order: &Order, cause: impl std::fmt::Display) {
        match &order.pattern {
            Some(place) => say(format_args!("{place}: {cause}")),
            None => say_wrapped(format_args!("numplace: {cause}")),
        }
        (self.has_failed, self.is_over) = (true, order.pattern.is_none() && self.book.is_none());
    }
}

impl Workshop<'_> {
    fn fill(&self, orders: &[Order], done: &mut Done) {
        let add = |sum: &mut u64, order: &Order| {
            *sum += order.count();
            Some(*sum)
        };
        let ends: Vec<u64> = orders.iter().scan(0, add).collect();
        let places = Numbers(0..ends.last().copied().unwrap_or(0));
        let failures: Vec<AtomicU64> = orders.iter().map(|_| u64::MAX.into()).collect();
        let job = Making { orders, ends, failures, examine: &self.examine };
        let mut select = Accepting { job: &job, done, failed_order: None };
        Pipeline { pool: &self.pool, job: &job, select: Some(&mut select), sink: self }.run(places);
    }

    /// Fills each order in turn, going on to later numbers in the place of puzzles that repeat others.
    fn fill_book(&self, orders: &[Order], done: &mut Done) {
        let mut has_failed: bool = false;
        done.book = Some(Default::default());
        for order in orders {
            let (mut rest, goal) = (order.clone(), done.made + order.count());
            while !rest.numbers.is_empty() && !done.has_failed {
                self.fill(std::slice::from_ref(&rest), done);
                rest.numbers = rest.numbers.end..rest.numbers.end.saturating_add(goal - done.made);
            }
            has_failed |= std::mem::take(&mut done.has_failed);
        }
        done.has_failed = has_failed;
    }
}

/// A new puzzle, and what is known of it.
type Made = Result<(Puzzle, Verdict), GenerateError>;

/// The job of making puzzles. Its items are the places of all the orders' puzzles, from 0.
struct Making<'a> {
    orders: &'a [Order],
    /// The place at which each order ends.
    ends: Vec<u64>,
    /// For each order, the first place that is known to fail. Later ones are not tried.
    failures: Vec<AtomicU64>,
    examine: &'a Examine,
}

impl Making<'_> {
    fn order_at(&self, place: u64) -> usize {
        self.ends.partition_point(|&end| end <= place)
    }

    fn describe(
        &self,
        Generated { puzzle, solution, difficulty, .. }: Generated,
    ) -> (Puzzle, Verdict) {
        let mut verdict = Verdict::unique(solution);
        if let Some(difficulty) = difficulty {
            verdict.add_difficulty(difficulty);
        }
        self.examine.add_to(&puzzle, &mut verdict);
        (puzzle, verdict)
    }
}

impl Job<NumberBatch> for Making<'_> {
    type Result = Made;

    /// Stays within one order.
    fn run(&self, batch: &NumberBatch, span: Range<usize>, _: Duration) -> (usize, Vec<Made>) {
        let place: u64 = batch.0.start + span.start as u64;
        let at: usize = self.order_at(place);
        let (order, left) = (&self.orders[at], self.ends[at] - place);
        let (first, count) = (order.numbers.end - left, left.min(span.len() as u64));
        if self.failures[at].load(Relaxed) < place {
            return (count as usize, Vec::new());
        }
        let count: u64 = if self.examine.rate.is_some() { count.min(RATED_AT_ONCE) } else { count };
        let generated = order.generator.generate_some(first..first + count);
        if let Some(failed) = generated.iter().position(Result::is_err) {
            self.failures[at].fetch_min(place + failed as u64, Relaxed);
        }
        (generated.len(), generated.into_iter().map(|made| Ok(self.describe(made?))).collect())
    }
}

/// Leaves in each piece only the puzzles to write: none from an order's first failure on, and in a
/// book no repeat.
struct Accepting<'a> {
    job: &'a Making<'a>,
    done: &'a mut Done,
    failed_order: Option<usize>,
}

impl Select<NumberBatch, Made> for Accepting<'_> {
    fn select(&mut self, piece: &mut Piece<NumberBatch, Made>) -> ControlFlow<()> {
        let at: usize = self.job.order_at(piece.batch.0.start + piece.span.start as u64);
        let has_pattern: bool = self.job.orders[at].pattern.is_some();
        let most_repeats: u64 = if has_pattern { MOST_REPEATS_OF_PATTERN } else { MOST_REPEATS };
        piece.results.retain(|made| {
            let failure: String = match (made, &mut self.done.book) {
                _ if self.failed_order == Some(at) => return false,
                (Ok(_), None) => return true,
                (Ok((puzzle, verdict)), Some((repeats, in_a_row))) => {
                    let is_new = verdict.solution().is_some_and(|it| repeats.admit(puzzle, it));
                    *in_a_row = if is_new { 0 } else { (*in_a_row + 1) % most_repeats };
                    if is_new || *in_a_row > 0 {
                        return is_new;
                    }
                    let (size, rules) = (puzzle.size(), puzzle.rules());
                    format!(
                        "a chapter ends early: every further {rules} {size}x{size} puzzle that \
                         was found shares its answer with an earlier one, or is equivalent to it"
                    )
                }
                (Err(error), _) => error.to_string(),
            };
            self.done.fail(&self.job.orders[at], failure);
            self.failed_order = Some(at);
            false
        });
        piece.kept_before = self.done.made;
        self.done.made += piece.results.len() as u64;
        match self.done.is_over || self.failed_order == Some(self.job.orders.len() - 1) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn may_break(&self) -> bool {
        true
    }
}

impl Sink<NumberBatch, Made> for Workshop<'_> {
    type Rendered = (PuzzleText, Vec<Loss>, u64);

    fn render(&self, piece: Piece<NumberBatch, Made>) -> Self::Rendered {
        let (mut text, mut losses) = (PuzzleText::with_room_for(piece.results.len()), Vec::new());
        let placement = Placement { table: &self.table, places: &[] };
        let numbers = self.first_number + piece.kept_before..;
        for ((puzzle, verdict), number) in piece.results.iter().flatten().zip(numbers) {
            let row = Row::made(number.saturating_add(1), puzzle, verdict);
            let loss: Option<Loss> = self.plan.add(number, row, placement, &mut text);
            losses.extend(loss.filter(|loss| !losses.contains(loss)));
        }
        (text, losses, piece.results.len() as u64)
    }

    fn deliver(&self, (text, mut losses, puzzles): Self::Rendered) {
        self.plan.deliver(text, || &self.table, self.output);
        let mut known = lock(&self.losses);
        losses.retain(|loss| !known.contains(loss));
        known.append(&mut losses);
        self.progress.advance(puzzles, puzzles);
    }
}
