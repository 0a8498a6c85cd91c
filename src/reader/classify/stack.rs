//! Many plain rows with nothing between them, kept as text.

use std::ops::Range;

use super::plain;
use super::row::{Row, Spacing, Style};
use crate::puzzle::{CELLS, Grid};

/// Rows that each end in a bare `;`. Only the assembler knows at which of them a grid starts.
#[derive(Debug)]
pub(crate) struct Stack {
    text: Vec<[u8; CELLS]>,
    pub(crate) first_line: u64,
    pub(crate) above: Spacing,
}

impl Stack {
    /// Fewer rows than this gain nothing from being a stack.
    pub(crate) const FEWEST_ROWS: usize = 90;

    /// Takes a stack from the start of `bytes`, and returns the bytes after it.
    pub(super) fn take(mut bytes: &[u8], first_line: u64, above: Spacing) -> Option<(Self, &[u8])> {
        let mut text: Vec<[u8; CELLS]> = Vec::new();
        while bytes.get(9) == Some(&b';')
            && let Some((rows, after)) = plain::nine_rows(bytes)
        {
            text.push(rows);
            bytes = after;
        }
        let stack = Self { text, first_line, above };
        (stack.len() >= Self::FEWEST_ROWS).then_some((stack, bytes))
    }

    /// The number of rows.
    pub(crate) fn len(&self) -> usize {
        9 * self.text.len()
    }

    /// The grid that starts at row `first`, if it has nine.
    #[inline]
    pub(crate) fn grid(&self, first: usize) -> Option<Grid> {
        self.text.as_flattened().get(9 * first..)?.first_chunk().map(plain::grid)
    }

    pub(crate) fn rows(&self, numbers: Range<usize>) -> Vec<Row> {
        let row = |number: usize| {
            let cells = self.text.as_flattened()[9 * number..][..9].iter().copied().map(char::from);
            let above: Spacing = if number == 0 { self.above } else { Spacing::default() };
            Row {
                line: self.first_line + number as u64,
                above,
                semicolon: 9,
                ..Row::new(Style::Compact, cells)
            }
        };
        numbers.map(row).collect()
    }
}
