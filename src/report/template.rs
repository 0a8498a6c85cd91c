//! The short cut for a table's rows that differ from the last only in their numbers and grids.
//!
//! Such a row is a copy of the last with its holes filled afresh, which takes a third of the time.
//! A template serves one source, from its third row on.

use std::sync::Arc;

use numplace::{Grid, Outcome, Rules};

use super::fields::write_number;
use crate::jobs::Row;
use crate::sources::SourceName;

/// Text between holes is copied in blocks of this size, which needs no call.
const BLOCK: usize = 32;

/// What differs from row to row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hole {
    Line,
    Index,
    Clues,
    Guesses,
    Work,
    Time,
    Puzzle,
    Solution,
}

/// What rows of one template have in common.
pub(super) type Likeness = (*const SourceName, Rules);

/// The likeness of a plain 9×9 puzzle with one solution, of which nothing more is known.
#[inline(always)]
pub(super) fn likeness(row: &Row<'_>) -> Option<Likeness> {
    let ((_, rules), verdict) = (row.puzzle?.as_grid()?, row.verdict.ok()?);
    let is_plain: bool =
        matches!(verdict.outcome, Some(Outcome::Unique(_))) && !verdict.has_additions();
    is_plain.then_some((Arc::as_ptr(row.source), rules))
}

/// Blocks of text, each with its length and any hole after it.
#[derive(Default)]
pub(super) struct Template(Vec<([u8; BLOCK], usize, Option<Hole>)>);

impl Template {
    /// Adds `text`, which has a value in it if there is a `hole`.
    pub(super) fn add(&mut self, text: &[u8], hole: Option<Hole>) {
        let is_value = |byte: &u8| hole.is_some() && (byte.is_ascii_digit() || *byte == b'.');
        let end: usize = text.iter().rposition(is_value).map_or(text.len(), |last| last + 1);
        let start: usize = end - text[..end].iter().rev().take_while(|it| is_value(it)).count();
        self.add_text(&text[..start]);
        if hole.is_some() {
            self.open_block().2 = hole;
        }
        self.add_text(&text[end..]);
    }

    fn add_text(&mut self, text: &[u8]) {
        for &byte in text {
            let (block, length, _) = self.open_block();
            (block[*length], *length) = (byte, *length + 1);
        }
    }

    fn open_block(&mut self) -> &mut ([u8; BLOCK], usize, Option<Hole>) {
        if self.0.last().is_none_or(|&(_, length, hole)| length == BLOCK || hole.is_some()) {
            self.0.push(([0; BLOCK], 0, None));
        }
        let last: usize = self.0.len() - 1;
        &mut self.0[last]
    }

    /// Appends `row`, which must have the template's [`likeness`].
    #[inline(always)]
    pub(super) fn write(&self, row: &Row<'_>, out: &mut Vec<u8>) -> Option<()> {
        let (record, effort) = (row.record?, row.verdict.ok()?.effort);
        let (puzzle, solution): (&Grid, &Grid) =
            (row.puzzle?.as_grid()?.0, row.solution?.as_grid()?);
        for (block, length, hole) in &self.0 {
            let end: usize = out.len() + length;
            out.extend_from_slice(block);
            out.truncate(end);
            match hole {
                None => {}
                Some(Hole::Line) => write_number(record.line(), out),
                Some(Hole::Index) => write_number(row.index, out),
                Some(Hole::Clues) => write_number(puzzle.clues() as u64, out),
                Some(Hole::Guesses) => write_number(effort.guesses, out),
                Some(Hole::Work) => write_number(effort.work, out),
                Some(Hole::Time) => write_number(effort.nanos(), out),
                Some(Hole::Puzzle) => puzzle.write_line(b'.', out),
                Some(Hole::Solution) => solution.write_line(b'.', out),
            }
        }
        Some(())
    }
}
