//! A puzzle, as the key by which rows are matched.

use std::fmt;

use numplace::{Board, Grid, Size};

/// Pencil marks have a character for each digit of each cell.
const PENCIL_MARKS: usize = 9 * 81;

/// A puzzle's identity, whichever blanks and letters the report used. It displays as the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleKey {
    /// A 9×9 grid at two cells a byte, so that reports of millions fit in memory.
    Packed([u8; 41]),
    /// Another size, or pencil marks.
    Text(Box<str>),
}

impl PuzzleKey {
    /// A report's puzzle has exactly a character a cell, so its length gives its size.
    pub(super) fn parse(text: &str) -> Option<(Self, Size)> {
        if text.len() == PENCIL_MARKS {
            let is_mark = |byte: u8| byte == b'.' || byte.is_ascii_digit();
            let key = Self::Text(text.replace('0', ".").into());
            return text.bytes().all(is_mark).then_some((key, Size::NINE));
        }
        let board: Board = text.parse().ok()?;
        let key = board.as_grid().map_or_else(|| Self::Text(board.to_string().into()), Self::pack);
        Some((key, board.size()))
    }

    fn pack(grid: &Grid) -> Self {
        let digit = |index: usize| grid.digits().get(index).copied().unwrap_or(0);
        Self::Packed(std::array::from_fn(|byte| digit(2 * byte) << 4 | digit(2 * byte + 1)))
    }
}

impl fmt::Display for PuzzleKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Packed(pairs) => {
                let digit = |cell: usize| pairs[cell / 2] >> (4 - cell % 2 * 4) & 0xf;
                Grid::try_from(std::array::from_fn(digit)).map_or(Err(fmt::Error), |it| it.fmt(f))
            }
        }
    }
}
