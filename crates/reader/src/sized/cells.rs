//! Turning the written cells of a board into digits.

use numplace_core::{Board, Size};

use crate::classify::cell_value;
use crate::malformed::Cause;

/// The cells of one board, as they are read.
pub(crate) struct Cells {
    size: Size,
    digits: Vec<u8>,
    /// The blanks that were written as `0`.
    zeros: usize,
}

impl Cells {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, digits: Vec::with_capacity(size.cells()), zeros: 0 }
    }

    /// The board of these written `cells`.
    pub(crate) fn board_of(size: Size, cells: &[&str]) -> Result<Board, Cause> {
        let mut board = Self::new(size);
        cells.iter().try_for_each(|cell| board.push(cell))?;
        board.finish()
    }

    /// Adds one written cell.
    pub(crate) fn push(&mut self, cell: &str) -> Result<(), Cause> {
        let digit: u8 = value(cell)?;
        if usize::from(digit) > self.size.side() {
            return Err(Cause::DigitAboveSize(digit, self.size));
        }
        self.zeros += usize::from(digit == 0 && cell.starts_with('0'));
        self.digits.push(digit);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Board, Cause> {
        let Self { size, digits, zeros } = self;
        let board: Board =
            Board::new(size, &digits).or(Err(Cause::BoardCells(digits.len(), size)))?;
        match counts_from_zero(&board, zeros) {
            true => Err(Cause::ZeroAsDigit),
            false => Ok(board),
        }
    }
}

/// Whether a `board` in which so many cells were written as `0` seems to have 0 for a digit, as
/// boards of `0` to `F` have. They write their blanks in another way, or are full.
fn counts_from_zero(board: &Board, zeros: usize) -> bool {
    let size: Size = board.size();
    let blanks: usize = size.cells() - board.clues();
    let is_full_from_zero =
        size == Size::MAX && zeros == size.side() && !board.digits().contains(&16);
    zeros > 0 && (zeros < blanks || is_full_from_zero)
}

/// The digit in a written cell, at the largest size, or 0 for a blank.
pub(super) fn value(cell: &str) -> Result<u8, Cause> {
    // A data frame holds a column that has gaps as floating point.
    let cell: &str = cell.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(cell);
    if let Ok(mark) = cell.parse::<char>() {
        let letter = || mark.to_digit(Size::MAX.side() as u32 + 1).map(|digit| digit as u8);
        return cell_value(mark).or_else(letter).ok_or(Cause::Stray(mark));
    }
    match cell {
        "" | "-1" | "null" | "None" | "nan" | "NaN" | "NA" => Ok(0),
        _ if cell.len() == 2 && !cell.starts_with('+') => cell.parse().or(Err(Cause::WideCell)),
        _ => Err(Cause::WideCell),
    }
}
