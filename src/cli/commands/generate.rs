//! `generate`.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numplace::Generator;
use numplace_core::engine::Backend;

use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::cli::args::{self, GenerateArgs};
use crate::cli::console::{Progress, say, say_wrapped};
use crate::cli::failure::{Exit, Failure};
use crate::cli::output::{Existing, Output};
use crate::jobs::{Examine, Generate, Made, Rate};
use crate::pipeline::{NumberBatch, Numbers, Piece, Pipeline, Sink};
use crate::report::puzzles::{Equivalent, InputHeader, PuzzleTable};
use crate::report::{Amount, Grouped, Nanos, Purpose};
use crate::select::FirstFailure;
use crate::sources::Sources;

const UNGRADED: &str = "the difficulty is left to chance, which makes many puzzles too hard for \
    people; --difficulty chooses it";

pub fn generate(args: &GenerateArgs, backend: Backend) -> Result<Exit, Failure> {
    let start = Instant::now();
    let end: u64 = (args.start.checked_add(args.number))
        .ok_or_else(|| Failure::usage("--start and --number go past a seed's last puzzle"))?;
    let plan = OutputPlan::new(&args.puzzles, Purpose::Generate, Equivalent::Itself)?;
    plan.check_room(args.number)?;
    let output = plan.open(&args.puzzles, Existing::Refuse, &mut Sources::default())?;
    let examine = Examine {
        rate: plan.needs_rating().then(|| Rate {
            finds_opening: plan.asked_columns.need_opening(),
            ..Rate::new(Duration::MAX)
        }),
        finds_canonical: plan.asked_columns.need_canonical(),
        ..Examine::default()
    };
    let job = Generate { generator: generator(args).backend(backend), rules: args.rules, examine };
    let table = plan.table(InputHeader::default());
    plan.begin(&output, &table);

    let (wanted, pool) = (args.number, args::pool(args.threads.count)?);
    let progress = Progress::start(!args.quiet, move || Some(wanted));
    let sink = GenerateSink { plan: &plan, table, output: &output, progress, made: 0.into() };
    let mut failure = FirstFailure(None);
    Pipeline { pool: &pool, job: &job, select: Some(&mut failure), sink: &sink }
        .run(Numbers(args.start..end));
    let made = sink.made.load(Relaxed);
    drop(sink);

    if let Some(error) = &failure.0 {
        say_wrapped(format_args!("numplace: {error}"));
        if made == 0 {
            return Ok(Exit::Negative);
        }
    }
    plan.end(&output);
    output.finish()?;
    if !args.quiet {
        let rate = Grouped((made as f64 / start.elapsed().as_secs_f64()).round() as u64);
        let (made, time) = (Amount(made, "puzzle"), Nanos::from(start.elapsed()));
        say(format_args!("{made} in {time}, {rate} puzzles/s"));
        if args.difficulty.is_none() {
            say_wrapped(UNGRADED);
        }
    }
    Ok(Exit::negative_if(failure.0.is_some()))
}

/// Without `--seed`, this picks a seed and prints it, so that the run can be repeated.
fn generator(args: &GenerateArgs) -> Generator {
    let seed = args.seed.unwrap_or_else(|| {
        let seed: u64 = RandomState::new().hash_one(());
        say(format_args!("seed {seed}"));
        seed
    });
    let generator =
        Generator::new(args.rules, seed).symmetry(args.symmetry).min_clues(args.min_clues.into());
    args.difficulty.iter().cloned().fold(generator, Generator::difficulty)
}

struct GenerateSink<'a> {
    plan: &'a OutputPlan,
    table: PuzzleTable,
    output: &'a Output,
    progress: Progress,
    made: AtomicU64,
}

impl Sink<NumberBatch, Made> for GenerateSink<'_> {
    type Rendered = (PuzzleText, u64);

    fn render(&self, piece: Piece<NumberBatch, Made>) -> Self::Rendered {
        let (mut written, Self { plan, table, .. }) = (PuzzleText::default(), self);
        let numbers = piece.batch.0.start + piece.span.start as u64..;
        for (number, made) in numbers.zip(piece.results.iter().flatten()) {
            plan.add(&mut written, table, |out| plan.writer.write_made(number, made, table, out));
        }
        (written, piece.results.len() as u64)
    }

    fn deliver(&self, (written, puzzles): Self::Rendered) {
        written.deliver(self.output);
        self.made.fetch_add(puzzles, Relaxed);
        self.progress.advance(puzzles, puzzles);
    }
}
