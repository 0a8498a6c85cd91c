//! Giving the table that `filter` writes the columns of its input.
//!
//! A header comes before every row. So files are read twice, first for their columns alone, and in
//! a stream the first record decides. JSON Lines has no header, and each record keeps its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use numplace::Record;
use rayon::ThreadPool;

use crate::commands::puzzle_output::OutputPlan;
use crate::console::say_wrapped;
use crate::jobs::{Examine, RecordPiece, Verdict};
use crate::pipeline::{Pipeline, Sink};
use crate::report::Format;
use crate::report::puzzles::{InputHeader, Placement, Places, PuzzleTable};
use crate::sources::{Feed, RecordBatch, STDIN, Sources};
use crate::sync::lock;

/// A message names this many lost fields, and counts the rest.
const MOST_NAMED: usize = 10;

pub struct InputColumns<'a> {
    plan: &'a OutputPlan,
    scope: Scope,
    /// The table of the whole output, once its columns are known.
    table: OnceLock<PuzzleTable>,
    /// The names of the fields that came too late for the header.
    lost: Mutex<BTreeSet<String>>,
}

/// Where the input's columns apply.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// The output is no table, or has only the columns that `--columns` names.
    Nowhere,
    /// One header serves all rows.
    WholeOutput,
    /// Each row names its own columns, as a JSON object or a file of its own.
    EachRow,
}

/// Finds the table for each record of a piece. It remembers the last, since neighbours nearly
/// always have the same columns.
pub struct TableFinder<'a> {
    columns: &'a InputColumns<'a>,
    last_header: InputHeader,
    places: Places,
    row_table: Option<PuzzleTable>,
}

impl<'a> InputColumns<'a> {
    pub fn new(
        plan: &'a OutputPlan,
        sources: &Sources,
        pool: &ThreadPool,
        limit: Option<u64>,
    ) -> Self {
        let scope = match plan.writer.format {
            format if !format.is_table() || !plan.keeps_defaults => Scope::Nowhere,
            Format::Csv | Format::Tsv if !plan.writer.is_separate => Scope::WholeOutput,
            _ => Scope::EachRow,
        };
        let columns = Self { plan, scope, table: OnceLock::new(), lost: Mutex::default() };
        let can_be_reread = |path: &PathBuf| {
            path.as_os_str() != STDIN
                && path.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir())
        };
        // Taking a few puzzles from one huge file should not mean reading all of it.
        let is_sample = limit.is_some() && matches!(&sources.paths[..], [only] if only.is_file());
        if scope == Scope::WholeOutput && !is_sample && sources.paths.iter().all(can_be_reread) {
            let survey = Survey::default();
            Pipeline { pool, job: &Examine::default(), select: None, sink: &survey }
                .run(Feed::new(sources));
            columns.table.get_or_init(|| plan.table(std::mem::take(&mut lock(&survey.0))));
        }
        columns
    }

    /// Takes the header from the `first` record, unless a survey has found it.
    pub fn start_with(&self, first: &Record) {
        self.table.get_or_init(|| self.plan.table(InputHeader::of(first)));
    }

    /// The table of the whole output.
    pub fn table(&self) -> &PuzzleTable {
        self.table.get_or_init(|| self.plan.table(InputHeader::default()))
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
            let rest = match lost.len() - named.len() {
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
        if columns.scope != Scope::Nowhere && !self.last_header.fits(record) {
            let header = InputHeader::of(record);
            let has_own_table = columns.scope == Scope::EachRow;
            self.row_table = has_own_table.then(|| columns.plan.table(header.clone()));
            self.places = self.table().places_of(&header);
            let unplaced = header.columns().zip(&self.places).filter(|(_, place)| place.is_none());
            lock(&columns.lost).extend(unplaced.map(|((name, _), _)| name.to_owned()));
            self.last_header = header;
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
