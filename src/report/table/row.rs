//! The values from which the columns of one row are written.

use numplace::{Board, Puzzle, ReadError, Record};

use crate::jobs::{Row, Status, Verdict};
use crate::sources::SourceName;

/// A puzzle that was read, transformed or made, or the reason why there is none.
#[derive(Clone, Copy)]
pub(crate) struct TableRow<'a> {
    pub(crate) source: Option<&'a SourceName>,
    pub(crate) line: Option<u64>,
    pub(crate) index: u64,
    pub(crate) record: Option<&'a Record>,
    pub(crate) puzzle: Option<&'a Puzzle>,
    pub(crate) answer: Option<&'a Board>,
    pub(crate) solution: Option<&'a Board>,
    pub(crate) status: Option<Status>,
    pub(crate) verdict: Result<&'a Verdict, &'a ReadError>,
    pub(crate) listed: Option<ListPlace>,
}

/// The place of a row's solution in the list of its puzzle's solutions.
#[derive(Clone, Copy)]
pub(crate) struct ListPlace {
    /// Counted from 1.
    pub(crate) number: u64,
    /// Whether the list ends here, although the puzzle may have more solutions.
    pub(crate) is_cut: bool,
}

impl<'a> From<Row<'a>> for TableRow<'a> {
    #[inline]
    fn from(row: Row<'a>) -> Self {
        let record: Option<&Record> = row.content.ok().map(|(record, _)| record);
        Self {
            source: Some(row.source),
            line: row.line(),
            index: row.index,
            record,
            puzzle: record.map(Record::as_puzzle),
            answer: record.and_then(Record::answer_board),
            solution: row.verdict().and_then(Verdict::solution),
            status: row.status(),
            verdict: row.content.map(|(_, verdict)| verdict),
            listed: None,
        }
    }
}

impl<'a> TableRow<'a> {
    /// The row of a generated puzzle. `index` counts from 1.
    pub(crate) fn made(index: u64, puzzle: &'a Puzzle, verdict: &'a Verdict) -> Self {
        Self {
            source: None,
            line: None,
            index,
            record: None,
            puzzle: Some(puzzle),
            answer: None,
            solution: verdict.solution(),
            status: verdict.status(),
            verdict: Ok(verdict),
            listed: None,
        }
    }
}
