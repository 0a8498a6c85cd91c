//! Many plain rows with nothing between them, kept as text.

use std::ops::Range;

use numplace_core::Grid;
use numplace_core::notation::{CELLS, grid_of};

use crate::classify::{Row, Spacing, Style};

/// Fewer rows than this gain nothing from being packed.
const FEWEST_ROWS: usize = 90;

/// Rows that each end in a bare `;`. Only the assembler knows at which of them a grid starts.
#[derive(Debug)]
pub(crate) struct PackedRows {
    text: Vec<[u8; CELLS]>,
    pub(crate) first_line: u64,
    above: Spacing,
}

impl PackedRows {
    pub(super) fn new(text: Vec<[u8; CELLS]>, first_line: u64, above: Spacing) -> Option<Self> {
        Some(Self { text, first_line, above }).filter(|rows| rows.len() >= FEWEST_ROWS)
    }

    /// The number of rows.
    pub(crate) fn len(&self) -> usize {
        9 * self.text.len()
    }

    /// The grid that starts at row `first`, if it has nine.
    #[inline]
    pub(crate) fn grid(&self, first: usize) -> Option<Grid> {
        self.text.as_flattened().get(9 * first..)?.first_chunk().map(grid)
    }

    pub(crate) fn rows(&self, numbers: Range<usize>) -> Vec<Row> {
        let row = |number: usize| {
            let cells = self.text.as_flattened()[9 * number..][..9].iter().copied().map(char::from);
            let above = if number == 0 { self.above } else { Spacing::default() };
            let line = self.first_line + number as u64;
            Row { line, above, semicolon: 9, ..Row::new(Style::Compact, cells) }
        };
        numbers.map(row).collect()
    }
}

/// The grid of 81 digits, dots and spaces. A space and a dot are below `0`.
#[inline(always)]
pub(super) fn grid(text: &[u8; CELLS]) -> Grid {
    grid_of(text.map(|cell| cell.saturating_sub(b'0')))
}
