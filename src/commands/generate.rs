//! `generate`.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use numplace::{Generator, Rule, Size};
use numplace_core::engine::Backend;

use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::args::{self, GenerateArgs};
use crate::console::{Progress, say, say_wrapped};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Examine, Generate, Made, Rate};
use crate::output::{Existing, Output};
use crate::pipeline::{NumberBatch, Numbers, Piece, Pipeline, Sink};
use crate::report::puzzles::{Equivalent, InputHeader, Loss, PuzzleTable};
use crate::report::{Amount, Format, Grouped, Nanos};
use crate::select::FirstFailure;
use crate::sources::Sources;

const UNGRADED: &str = "the difficulty is left to chance, which makes many puzzles too hard for \
    people; --difficulty chooses it";

pub fn generate(args: &GenerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let start = Instant::now();
    // Rows would need `--rules jigsaw` to be read again.
    let usual = if args.rules.contains(Rule::Jigsaw) { Format::Line } else { Format::Numplace };
    let plan = OutputPlan::new(&args.puzzles, false, usual, Equivalent::Itself)?;
    let seed: u64 = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let generators: Vec<Generator> = generators(args, &plan, seed, backend)?;
    let wanted: u64 = (args.number.checked_mul(generators.len() as u64))
        .filter(|wanted| wanted.checked_add(args.start).is_some())
        .ok_or_else(|| Failure::usage("--start and --number go past a seed's last puzzle"))?;
    plan.check_room(wanted)?;
    let output = plan.open(&args.puzzles, Existing::Refuse, &mut Sources::default())?;
    if args.seed.is_none() {
        say(format_args!("seed {seed}"));
    }
    let finds_opening: bool = plan.asked_columns.need_opening();
    let examine = Examine {
        rate: plan.needs_rating().then(|| Rate { finds_opening, ..Rate::new(Duration::MAX) }),
        canonical: CanonicalNeed::of(plan.asked_columns.need_canonical(), false),
        ..Examine::default()
    };
    let job = Generate { generators, numbers: args.start..args.start + args.number, examine };

    let pool = args::pool(args.threads.count)?;
    let sink = GenerateSink {
        plan: &plan,
        table: plan.table(InputHeader::for_rules(args.rules)),
        output: &output,
        progress: Progress::start(!args.quiet, move || Some(wanted)),
        first_number: args.start,
        begun: Once::new(),
        made: 0.into(),
        loss: OnceLock::new(),
    };
    let mut failure = FirstFailure(None);
    Pipeline { pool: &pool, job: &job, select: Some(&mut failure), sink: &sink }
        .run(Numbers(0..wanted));
    if failure.0.is_none() {
        sink.begin();
    }
    let (made, loss) = (sink.made.load(Relaxed), sink.loss.get().copied());
    drop(sink);

    if let Some(error) = &failure.0 {
        say_wrapped(format_args!("numplace: {error}"));
        if made == 0 {
            return Ok(Exit::Negative);
        }
    }
    plan.end(&output);
    output.finish()?;
    match loss.filter(|loss| !loss.is_customary()) {
        Some(loss @ Loss::Regions) => say_wrapped(format_args!("numplace: {loss}")),
        Some(loss) => say_wrapped(format_args!("numplace: notice: {loss}")),
        None => {}
    }
    if !args.quiet {
        let rate = Grouped((made as f64 / start.elapsed().as_secs_f64()).round() as u64);
        let (made, time) = (Amount(made, "puzzle"), Nanos::from(start.elapsed()));
        say(format_args!("{made} in {time}, {rate} puzzles/s"));
        let is_graded: bool = !args.difficulty.is_empty() || !args.technique.is_empty();
        if !is_graded && args.size.iter().any(|&size| size >= Size::NINE) {
            say_wrapped(UNGRADED);
        }
    }
    // The rules are on the command line, but a jigsaw cannot be read again without its regions.
    Ok(Exit::negative_if(failure.0.is_some() || loss == Some(Loss::Regions)))
}

/// A generator for each size, difficulty and technique, nested in that order. Fails if one can make
/// nothing.
fn generators(
    args: &GenerateArgs,
    plan: &OutputPlan,
    seed: u64,
    backend: Backend,
) -> Result<Vec<Generator>, Failure> {
    let mut generators: Vec<Generator> = Vec::new();
    for &size in &args.size {
        plan.check_columns(size, args.rules)?;
        if args.min_clues > size.cells() {
            let cells: usize = size.cells();
            return Err(Failure::usage(format!(
                "--min-clues is more than the {cells} cells of a board"
            )));
        }
        let plain = Generator::new(args.rules, seed)
            .size(size)
            .symmetry(args.symmetry)
            .min_clues(args.min_clues)
            .backend(backend);
        for graded in one_for_each(plain, &args.difficulty, Generator::difficulty) {
            generators.extend(one_for_each(graded, &args.technique, Generator::technique));
        }
    }
    generators.iter().try_for_each(Generator::check).map_err(Failure::usage)?;
    Ok(generators)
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

struct GenerateSink<'a> {
    plan: &'a OutputPlan,
    table: PuzzleTable,
    output: &'a Output,
    progress: Progress,
    /// Puzzles are numbered from `--start`, so that the parts of a seed join into the whole.
    first_number: u64,
    begun: Once,
    made: AtomicU64,
    /// All the puzzles have the same rules, and so lose the same.
    loss: OnceLock<Loss>,
}

impl GenerateSink<'_> {
    fn begin(&self) {
        self.begun.call_once(|| self.plan.begin(self.output, &self.table));
    }
}

impl Sink<NumberBatch, Made> for GenerateSink<'_> {
    type Rendered = (PuzzleText, u64);

    fn render(&self, piece: Piece<NumberBatch, Made>) -> Self::Rendered {
        let (mut text, Self { plan, table, .. }) = (PuzzleText::default(), self);
        let first: u64 = self.first_number + piece.batch.0.start + piece.span.start as u64;
        for (made, number) in piece.results.iter().flatten().zip(first..) {
            let write = |out: &mut Vec<u8>| plan.writer.write_made(number, made, table, out);
            if let Some(loss) = plan.add(&mut text, table, write) {
                self.loss.get_or_init(|| loss);
            }
        }
        (text, piece.results.len() as u64)
    }

    fn deliver(&self, (text, puzzles): Self::Rendered) {
        if puzzles > 0 {
            self.begin();
        }
        text.deliver(self.output);
        self.made.fetch_add(puzzles, Relaxed);
        self.progress.advance(puzzles, puzzles);
    }
}
