//! Giving the table that `filter` writes the columns of its input.
//!
//! A header comes before every row. So files are read twice, first for their columns alone, and in
//! a stream the start decides. JSON Lines has no header, and each record keeps its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use numplace::{Record, Rules};
use rayon::ThreadPool;

use crate::args::FilterArgs;
use crate::commands::puzzle_output::OutputPlan;
use crate::console::say_wrapped;
use crate::jobs::{Examine, RecordPiece, Verdict};
use crate::pipeline::{Pipeline, Sink};
use crate::report::Format;
use crate::report::puzzles::{InputHeader, Placement, PuzzleTable};
use crate::sources::{Feed, RecordBatch, STDIN, Sources};
use crate::sync::lock;

/// A message names this many lost fields, and counts the rest.
const MOST_NAMED: usize = 10;

pub struct InputColumns<'a> {
    args: &'a FilterArgs,
    plan: &'a OutputPlan,
    /// Whether each row names its own columns, as a JSON object or a file of its own.
    is_by_row: bool,
    /// The table of the whole output, once its columns are known.
    table: OnceLock<PuzzleTable>,
    /// The names of the fields that came too late for the header.
    lost: Mutex<BTreeSet<String>>,
}

/// Finds the table for each record of a piece. It remembers the last, since neighbours nearly
/// always have the same columns.
pub struct TableFinder<'a> {
    columns: &'a InputColumns<'a>,
    last_header: InputHeader,
    places: Vec<Option<usize>>,
    row_table: Option<PuzzleTable>,
}

impl<'a> InputColumns<'a> {
    pub fn new(
        args: &'a FilterArgs,
        plan: &'a OutputPlan,
        sources: &Sources,
        pool: &ThreadPool,
    ) -> Self {
        let is_by_row: bool = plan.writer.format == Format::Jsonl || plan.writer.is_separate;
        let columns =
            Self { args, plan, is_by_row, table: OnceLock::new(), lost: Mutex::default() };
        let can_be_reread = |path: &PathBuf| {
            path.as_os_str() != STDIN
                && path.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir())
        };
        // Taking a few puzzles from one huge file should not mean reading all of it.
        let is_head =
            args.limit > Some(0) && matches!(&sources.paths[..], [only] if only.is_file());
        if plan.copies_fields() && !is_by_row && !is_head && sources.paths.iter().all(can_be_reread)
        {
            let survey = Survey::default();
            Pipeline { pool, job: &Examine::default(), select: None, sink: &survey }
                .run(Feed::new(sources));
            columns.table.get_or_init(|| columns.table_for(std::mem::take(&mut lock(&survey.0))));
        }
        columns
    }

    fn table_for(&self, input: InputHeader) -> PuzzleTable {
        // Under `auto`, a puzzle's rules are not known until it is solved.
        let rules: Option<Rules> = self.args.search.is_auto().then_some(Rules::Classic);
        self.plan.table(input.with_room_for(rules), self.args.search.assumes_rules())
    }

    /// Unless a survey has found the header, gives it the fields of the first record in `batch`, and
    /// room for the rules, regions and cages of them all.
    pub fn start_with(&self, batch: &RecordBatch) {
        let records = || batch.entries.iter().flatten();
        if let Some(first) = records().next() {
            let rules = records().map(|record| record.as_puzzle().rules());
            self.table.get_or_init(|| self.table_for(InputHeader::of(first).with_room_for(rules)));
        }
    }

    /// The table of the whole output.
    pub fn table(&self) -> &PuzzleTable {
        self.table.get_or_init(|| self.table_for(InputHeader::default()))
    }

    pub fn finder(&self) -> TableFinder<'_> {
        let (last_header, places) = Default::default();
        TableFinder { columns: self, last_header, places, row_table: None }
    }

    /// Names the fields that were left out, and returns whether there are any.
    pub fn mention_lost(&self) -> bool {
        let lost = lock(&self.lost);
        if !lost.is_empty() {
            let shown = lost.iter().map(|name| if name.is_empty() { "(unnamed)" } else { name });
            let named: Vec<&str> = shown.take(MOST_NAMED).collect();
            let rest: String = match lost.len() - named.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            say_wrapped(format_args!(
                "numplace: the fields {named:?}{rest} came after the header was written, and are \
                 left out; --format jsonl keeps them"
            ));
        }
        !lost.is_empty()
    }
}

impl TableFinder<'_> {
    /// The table in which `record` is written, and where its fields go.
    #[inline]
    pub fn find(&mut self, record: &Record) -> Placement<'_> {
        let columns: &InputColumns<'_> = self.columns;
        if columns.plan.copies_fields() && !self.last_header.fits(record) {
            self.last_header = InputHeader::of(record);
            self.row_table = columns.is_by_row.then(|| columns.table_for(self.last_header.clone()));
            self.places = self.table().input.places_of(&self.last_header);
            lock(&columns.lost).extend(self.last_header.unplaced(&self.places));
        }
        Placement { table: self.table(), places: &self.places }
    }

    fn table(&self) -> &PuzzleTable {
        self.row_table.as_ref().unwrap_or_else(|| self.columns.table())
    }
}

/// The first reading, which gathers the columns of all records.
#[derive(Default)]
struct Survey(Mutex<InputHeader>);

impl Sink<RecordBatch, Verdict> for Survey {
    type Rendered = InputHeader;

    fn render(&self, piece: RecordPiece) -> InputHeader {
        let (mut all, mut last) = (InputHeader::default(), InputHeader::default());
        for record in piece.batch.entries[piece.span].iter().flatten() {
            if !last.fits(record) {
                last = InputHeader::of(record);
                all.merge(&last);
            }
        }
        all
    }

    fn deliver(&self, header: InputHeader) {
        lock(&self.0).merge(&header);
    }
}
