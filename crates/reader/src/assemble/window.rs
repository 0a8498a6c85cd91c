//! The rows that are in view when a grid is cut from the pile.

use crate::classify::Row;

/// How many rows are in view if none is in doubt: enough for four grids to show a pattern.
pub(super) const LOOKAHEAD: usize = 41;

/// The gap at the end of a pile that is closed to more rows, which is the widest of all.
pub(super) const CLOSED: u8 = u8::MAX;

/// The first rows of the pile. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) rows: &'a [Row],
    /// The number of empty lines that are known to follow them.
    pub(super) below: u8,
    /// Whether they come after a title or an empty line, rather than straight after a grid.
    pub(super) is_fresh: bool,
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

    /// The number of rows from `start` to the next gap, if that is in view.
    pub(super) fn paragraph(&self, start: usize) -> Option<usize> {
        (start + 1..=self.rows.len()).find(|&index| self.gap(index) > 0).map(|end| end - start)
    }

    /// The rows in view before the first gap.
    pub(super) fn first_paragraph(&self) -> &[Row] {
        &self.rows[..self.paragraph(0).unwrap_or(self.rows.len())]
    }
}
