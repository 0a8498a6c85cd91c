//! The collections of `filter --not-in`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use numplace::{Backend, Board, Geometry, Puzzle, Reader, Rules, Size};
use rayon::ThreadPool;

use crate::args::FilterArgs;
use crate::console::{LogOptions, PieceMessages, RunLog, RunTotals};
use crate::failure::{Exit, Failure};
use crate::jobs::{CanonicalNeed, Demand, Examine, Fingerprint, RecordPiece, Verdict};
use crate::own_output;
use crate::pipeline::{Pipeline, Select, Sink};
use crate::select::Classes;
use crate::sources::{Feed, RecordBatch, STDIN, Sources};

/// The puzzles to keep out.
///
/// Two puzzles with the same rules are compared under those. Otherwise they are compared under classic
/// rules, whose symmetries include all others, so that a copy cannot hide behind other rules. So are all
/// under `--rules auto`, where diagonal rules are only what is left when classic ones are not proved.
#[derive(Default)]
pub struct Collection {
    classes: Classes<()>,
    groups: Vec<Group>,
    is_auto: bool,
}

/// The puzzles of one size and one set of rules.
struct Group {
    size: Size,
    rules: Rules,
    /// The givens of a puzzle from each class, end to end.
    givens: Vec<u8>,
    /// Their canonical forms under classic rules. These cost more, and are seldom needed.
    classic_forms: Option<HashSet<Board>>,
}

fn classic_form(size: Size, givens: &[u8]) -> Option<Board> {
    let geometry: Geometry = Geometry::new(size, Rules::Classic).ok()?;
    let puzzle: Puzzle = Puzzle::new(geometry, Board::new(size, givens).ok()?).ok()?;
    puzzle.canonical_transform().ok()?.apply(puzzle.givens())
}

impl Collection {
    /// Takes the paths from `first` on out of `sources`, and reads their puzzles.
    ///
    /// If any of them cannot be read or compared, the run must not go on: it would leak through.
    pub fn load(
        args: &FilterArgs,
        sources: &mut Sources,
        first: usize,
        pool: &ThreadPool,
        backend: Backend,
    ) -> Result<Self, Failure> {
        let search = args.search.solving_for_rules(backend);
        let job = Examine { search, canonical: CanonicalNeed::Fingerprint, ..Examine::default() };
        let mut collection = Self { is_auto: args.search.is_auto(), ..Self::default() };
        let mut other = Sources {
            options: sources.options.clone(),
            outputs: std::mem::take(&mut sources.outputs),
            is_report: is_report_without_puzzles,
            ..Sources::default()
        };
        other.options.format = Default::default();
        other.options.answer_field = None;
        for path in sources.paths.split_off(first) {
            if path.as_os_str() == STDIN && sources.paths.contains(&path) {
                return Err(Failure::usage("standard input cannot be both the input and --not-in"));
            }
            other.paths = vec![path];
            let options =
                LogOptions { is_quiet: true, ..args.messages.log_options(Demand::Readable) };
            let log = RunLog::start(options, &other, pool.current_num_threads());
            Pipeline { pool, job: &job, select: Some(&mut collection), sink: &Logger(&log) }
                .run(Feed::new(&other));
            let totals: RunTotals = log.end();
            if totals.exit() != Exit::Success || totals.skips.unopened > 0 {
                return Err(Failure::usage("--not-in could not be read, so nothing was written"));
            }
        }
        sources.outputs = other.outputs;
        Ok(collection)
    }

    pub fn contains(&mut self, puzzle: &Puzzle, fingerprint: &Fingerprint) -> bool {
        let (size, rules, mut form) = (puzzle.size(), puzzle.rules(), None);
        let is_doubtful: bool = self.is_auto && rules == Rules::Diagonal;
        let is_other = |it: &&mut Group| it.size == size && (it.rules != rules || is_doubtful);
        let mut others = self.groups.iter_mut().filter(is_other);
        self.classes.contains(fingerprint)
            || others.any(|Group { givens, classic_forms, .. }| {
                let all = || {
                    givens.chunks(size.cells()).filter_map(|it| classic_form(size, it)).collect()
                };
                let form = form.get_or_insert_with(|| classic_form(size, puzzle.givens().digits()));
                form.as_ref()
                    .is_some_and(|form| classic_forms.get_or_insert_with(all).contains(form))
            })
    }

    /// As [`contains`](Self::contains), for a puzzle whose fingerprint is not known.
    pub fn contains_equivalent(&mut self, puzzle: &Puzzle) -> bool {
        let form = || puzzle.canonical_transform().ok()?.apply(puzzle.givens());
        !self.groups.is_empty()
            && form().is_some_and(|form| self.contains(puzzle, &Fingerprint::new(puzzle, &form)))
    }
}

impl Select<RecordBatch, Verdict> for Collection {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        for (_, record, verdict) in piece.verdicts_mut() {
            let fingerprint: Option<Fingerprint> =
                verdict.canonical().and_then(|it| it.fingerprint);
            if fingerprint.is_none_or(|it| self.classes.add(&it, ()).is_some()) {
                continue;
            }
            let puzzle: &Puzzle = verdict.puzzle(record);
            let (size, rules, givens) = (puzzle.size(), puzzle.rules(), puzzle.givens().digits());
            match self.groups.iter_mut().find(|it| it.size == size && it.rules == rules) {
                Some(group) => group.givens.extend_from_slice(givens),
                None => self.groups.push(Group {
                    size,
                    rules,
                    givens: givens.into(),
                    classic_forms: None,
                }),
            }
        }
        ControlFlow::Continue(())
    }
}

/// A walk skips our own reports. Here it must read those that list puzzles, or they would leak.
fn is_report_without_puzzles(head: &[u8]) -> bool {
    let has_puzzle = |size: Size| Reader::new(head).size(size).flatten().next().is_some();
    let mut sizes = (Size::MIN.side()..=Size::MAX.side()).filter_map(Size::new);
    own_output::is_report(head) && !sizes.any(has_puzzle)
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
