//! Giving the table that `filter` writes the columns of its input.
//!
//! A header comes before every row. So files are read twice, first for their columns alone, and in
//! a stream the first record decides. JSON Lines has no header, and each record keeps its own.

use std::sync::{Mutex, OnceLock};

use numplace::Record;
use rayon::ThreadPool;

use super::puzzle_output::Layout;
use crate::cli::console::say_wrapped;
use crate::jobs::{Examine, RecordPiece, Verdict};
use crate::pipeline::{Pipeline, Sink};
use crate::report::{Format, OwnColumns, Table};
use crate::sources::{Feed, RecordBatch, STDIN, Sources};
use crate::sync::lock;

pub struct InputColumns<'a> {
    layout: &'a Layout,
    kind: Kind,
    /// The input's columns in the header, and the table that they give.
    settled: OnceLock<(OwnColumns, Table)>,
    /// The names of the columns that came too late for the header.
    lost: Mutex<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The input's columns are not wanted.
    Unused,
    InHeader,
    ByRecord,
}

/// Finds the table for each record of a piece. Neighbours nearly always have the same.
pub struct Tables<'a> {
    columns: &'a InputColumns<'a>,
    latest: Option<(OwnColumns, Option<Table>)>,
}

impl<'a> InputColumns<'a> {
    pub fn new(
        layout: &'a Layout,
        sources: &Sources,
        pool: &ThreadPool,
        limit: Option<u64>,
    ) -> Self {
        let kind = match layout.writer.format {
            format if !format.is_table() || !layout.keeps_defaults => Kind::Unused,
            Format::Csv | Format::Tsv if !layout.writer.is_separate => Kind::InHeader,
            _ => Kind::ByRecord,
        };
        let columns = Self { layout, kind, settled: OnceLock::new(), lost: Mutex::default() };
        let can_be_reread = |path: &std::path::PathBuf| {
            path.as_os_str() != STDIN
                && path.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir())
        };
        // The start of one huge file should not cost the reading of it all.
        let is_sample = limit.is_some() && matches!(&sources.paths[..], [only] if only.is_file());
        if kind == Kind::InHeader && !is_sample && sources.paths.iter().all(can_be_reread) {
            let survey = Survey::default();
            Pipeline { pool, job: &Examine::default(), select: None, sink: &survey }
                .run(Feed::new(sources));
            columns.settled.get_or_init(|| columns.with_table(lock(&survey.0).clone()));
        }
        columns
    }

    /// Takes the header from `first`, unless there is one.
    pub fn settle(&self, first: &Record) {
        self.settled.get_or_init(|| self.with_table(OwnColumns::of(first)));
    }

    fn with_table(&self, own: OwnColumns) -> (OwnColumns, Table) {
        let asked = &self.layout.asked;
        let table = self.layout.table(if self.layout.keeps_defaults {
            own.with(asked)
        } else {
            asked.clone()
        });
        (own, table)
    }

    fn settled(&self) -> &(OwnColumns, Table) {
        self.settled.get_or_init(|| self.with_table(OwnColumns::default()))
    }

    /// The table of the header.
    pub fn table(&self) -> &Table {
        &self.settled().1
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables { columns: self, latest: None }
    }

    /// Names the columns that were left out, and returns whether there are any.
    pub fn mention_lost(&self) -> bool {
        let lost = lock(&self.lost);
        if !lost.is_empty() {
            say_wrapped(format_args!(
                "numplace: the fields {lost:?} came after the header was written, and are left \
                 out; --format jsonl keeps them"
            ));
        }
        !lost.is_empty()
    }
}

impl Tables<'_> {
    pub fn of(&mut self, record: &Record) -> &Table {
        let columns = self.columns;
        if columns.kind != Kind::Unused
            && !self.latest.as_ref().is_some_and(|it| it.0.are_those_of(record))
        {
            let own = OwnColumns::of(record);
            self.latest = Some(if columns.kind == Kind::ByRecord {
                let (own, table) = columns.with_table(own);
                (own, Some(table))
            } else {
                let (late, mut lost) =
                    (columns.settled().0.clone().merge(&own), lock(&columns.lost));
                late.into_iter().for_each(|name| {
                    if !lost.contains(&name) {
                        lost.push(name)
                    }
                });
                (own, None)
            });
        }
        self.latest
            .as_ref()
            .and_then(|(_, table)| table.as_ref())
            .unwrap_or_else(|| columns.table())
    }
}

/// Gathers the columns of all records.
#[derive(Default)]
struct Survey(Mutex<OwnColumns>);

impl Sink<RecordBatch, Verdict> for Survey {
    type Rendered = OwnColumns;

    fn render(&self, piece: RecordPiece) -> OwnColumns {
        let (mut all, mut latest) = (OwnColumns::default(), OwnColumns::default());
        for record in piece.batch.entries[piece.span].iter().flatten() {
            if !latest.are_those_of(record) {
                latest = OwnColumns::of(record);
                all.merge(&latest);
            }
        }
        all
    }

    fn deliver(&self, columns: OwnColumns) {
        lock(&self.0).merge(&columns);
    }
}
