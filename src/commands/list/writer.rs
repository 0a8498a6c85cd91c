//! Writing lists in input order, in bounded memory however long each is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use crate::console::{PieceMessages, RunLog};
use crate::jobs::{RecordPiece, Row, Verdict};
use crate::output::Output;
use crate::pipeline::Sink;
use crate::report::{Columns, Listing};
use crate::sources::RecordBatch;

/// The lists that each thread starts before any is written. It bounds the memory that they take.
const LISTS_A_THREAD: usize = 32;

/// Starts the list of a row.
pub(super) trait Lister: Sync {
    fn start<'a>(&'a self, row: Row<'a>) -> impl Listing + 'a;
}

pub(super) struct ListWriter<'a, L> {
    pub(super) lister: &'a L,
    pub(super) columns: &'a Columns,
    pub(super) output: &'a Output,
    pub(super) log: &'a RunLog,
    pub(super) has_timed_out: AtomicBool,
}

impl<L: Lister> ListWriter<'_, L> {
    /// Makes the first part of every list in parallel. The rest of a long list is made when its
    /// turn comes, and written as it is made.
    fn write_lists<'a>(&'a self, rows: &[Row<'a>]) {
        let start = |&row: &Row<'a>| {
            let (mut list, mut part) = (self.lister.start(row), Vec::new());
            (list.write_part(&mut part), list, part)
        };
        let started: Vec<_> = rows.par_iter().with_max_len(1).map(start).collect();
        let mut out: Vec<u8> = Vec::new();
        for (row, (mut goes_on, mut list, part)) in rows.iter().zip(started) {
            out.extend_from_slice(&part);
            while goes_on {
                self.output.write(&out);
                out.clear();
                goes_on = list.write_part(&mut out);
            }
            let (source, line) = (row.source, row.line().unwrap_or_default());
            if list.has_timed_out() {
                self.has_timed_out.store(true, Relaxed);
                self.log.add_problem(format_args!("{source}:{line}: the list is cut by --timeout"));
            } else if list.is_cut_silently() {
                self.log.add_problem(format_args!("{source}:{line}: the list is cut by --limit"));
            }
        }
        self.output.write(&out);
    }
}

impl<L: Lister> Sink<RecordBatch, Verdict> for ListWriter<'_, L> {
    type Rendered = (PieceMessages, RecordPiece);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        (self.log.observe(&piece).with_guessed_text(&piece, self.columns), piece)
    }

    fn deliver(&self, (messages, piece): Self::Rendered) {
        let mut rows: Vec<Row<'_>> = Vec::new();
        piece.for_each_row(|row| rows.push(row));
        let at_once = LISTS_A_THREAD * rayon::current_num_threads();
        rows.chunks(at_once).for_each(|rows| self.write_lists(rows));
        self.log.record(messages);
    }
}
