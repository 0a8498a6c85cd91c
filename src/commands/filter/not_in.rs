//! Reading the collections of `filter --not-in`.

use std::ops::ControlFlow;

use numplace::{Backend, Goal, Reader, Size, Status};
use rayon::ThreadPool;

use crate::args::FilterArgs;
use crate::console::{LogOptions, PieceMessages, RunLog, RunTotals};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Demand, Examine, RecordPiece, Verdict};
use crate::own_output::is_report;
use crate::pipeline::{Pipeline, Select, Sink};
use crate::select::Classes;
use crate::sources::{Feed, RecordBatch, Sources};

/// Takes the paths from `first` on out of `sources`, and returns the classes of their puzzles.
///
/// If some of them cannot be read, the run must not go on: their puzzles would leak through.
pub fn load(
    args: &FilterArgs,
    sources: &mut Sources,
    first: usize,
    pool: &ThreadPool,
    backend: Backend,
) -> Result<(Classes<()>, Exit), Failure> {
    let solving = || args.search.search(args.search.settings(backend), Goal::Any);
    let search = args.search.is_auto().then(solving);
    let job = Examine { search, canonical: CanonicalNeed::Fingerprint, ..Examine::default() };
    let (mut classes, mut exit) = (Collector(Classes::default()), Exit::Success);
    let outputs = std::mem::take(&mut sources.outputs);
    let mut other = Sources { outputs, is_report: is_report_without_puzzles, ..Sources::default() };
    (other.options.rules, other.options.sizes) = (args.search.rules(), args.input.sizes());
    for path in sources.paths.split_off(first) {
        if path.as_os_str() == "-" && sources.paths.contains(&path) {
            return Err(Failure::usage("standard input cannot be both the input and --not-in"));
        }
        other.paths = vec![path];
        let options = LogOptions { is_quiet: true, ..args.messages.log_options(Demand::Readable) };
        let log = RunLog::start(options, &other, pool.current_num_threads());
        Pipeline { pool, job: &job, select: Some(&mut classes), sink: &Logger(&log) }
            .run(Feed::new(&other));
        let totals: RunTotals = log.end();
        let RunTotals { tally, skips, .. } = &totals;
        if tally.puzzles() == 0 || tally.count(Status::Unreadable) > 0 || skips.unopened > 0 {
            return Err(Failure::usage("--not-in could not be read, so nothing was written"));
        }
        exit = exit.max(totals.exit());
    }
    sources.outputs = other.outputs;
    Ok((classes.0, exit))
}

/// A walk skips our own reports. Here it must read those that list puzzles, or they would leak.
fn is_report_without_puzzles(head: &[u8]) -> bool {
    let has_puzzle = |size: Size| Reader::new(head).size(size).flatten().next().is_some();
    let mut sizes = (Size::MIN.side()..=Size::MAX.side()).filter_map(Size::new);
    is_report(head) && !sizes.any(has_puzzle)
}

/// Gathers the class of every puzzle.
struct Collector(Classes<()>);

impl Select<RecordBatch, Verdict> for Collector {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        for fingerprint in piece.results.iter().filter_map(|it| it.canonical()?.fingerprint) {
            self.0.add(&fingerprint, ());
        }
        ControlFlow::Continue(())
    }
}

/// Writes nothing, but reports damaged records.
struct Logger<'a>(&'a RunLog);

impl Sink<RecordBatch, Verdict> for Logger<'_> {
    type Rendered = PieceMessages;

    fn render(&self, piece: RecordPiece) -> PieceMessages {
        self.0.observe(&piece)
    }

    fn deliver(&self, messages: PieceMessages) {
        self.0.record(messages);
    }
}
