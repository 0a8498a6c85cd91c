//! The rows that are in view when the next grid is cut from the queue.

use crate::classify::Row;

/// How many rows are in view if none is doubtful: four grids of up to ten rows, and the row after
/// them. That is enough to see whether comments stand between all grids.
pub(super) const LOOKAHEAD: usize = 4 * 10 + 1;

/// The gap after the last row when no more can follow. It is wider than any real gap.
pub(super) const CLOSED: u8 = u8::MAX;

/// The first rows of the queue. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) rows: &'a [Row],
    /// The number of empty lines that are known to follow them.
    pub(super) below: u8,
    /// Whether the first row starts a run: it follows a title or a gap, and not another grid.
    pub(super) starts_run: bool,
}

impl Window<'_> {
    /// The number of empty lines above row `index`.
    pub(super) fn gap(&self, index: usize) -> u8 {
        match self.rows.get(index) {
            Some(row) => row.above.empty_lines,
            None if index == self.rows.len() => self.below,
            None => 0,
        }
    }

    /// The number of rows from `start` to the next gap, if that gap is in view.
    pub(super) fn paragraph(&self, start: usize) -> Option<usize> {
        (start + 1..=self.rows.len()).find(|&index| self.gap(index) > 0).map(|end| end - start)
    }

    /// The rows in view before the first gap.
    pub(super) fn first_paragraph(&self) -> &[Row] {
        &self.rows[..self.paragraph(0).unwrap_or(self.rows.len())]
    }
}
