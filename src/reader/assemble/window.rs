//! The rows that are in view when a grid is cut from the pile.

use crate::reader::classify::Row;

/// How many rows are in view: enough for four grids and their separators to show a pattern.
pub(super) const LOOKAHEAD: usize = 41;

/// How the grids have followed one another since the last title or empty line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rhythm {
    /// There has been no grid.
    #[default]
    Fresh,
    /// There has been one.
    Second,
    BackToBack,
    /// A doubtful row stands between each two, as an empty row does between sheets.
    Separated,
}

/// The first rows of the pile. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) rows: &'a [Row],
    /// Whether no row follows these.
    pub(super) closed: bool,
    pub(super) rhythm: Rhythm,
}

impl Window<'_> {
    /// The number of empty lines above row `index`. The end of the pile is the widest gap of all.
    pub(super) fn gap(&self, index: usize) -> u8 {
        match self.rows.get(index) {
            Some(row) => row.above.empty_lines,
            None if self.closed && index == self.rows.len() => u8::MAX,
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

    pub(super) fn could_separate(&self, index: usize) -> bool {
        self.rows.get(index).is_some_and(Row::could_separate)
    }

    /// Whether row `first` and every tenth after it could be separators between grids.
    pub(super) fn has_separators_from(&self, first: usize) -> bool {
        self.first_paragraph().iter().skip(first).step_by(10).all(Row::could_separate)
    }
}
