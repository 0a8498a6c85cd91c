//! Turning the written cells of a board into digits.

use numplace_core::notation::symbol;
use numplace_core::{Board, Size};

use crate::classify::{BlankKinds, cell_value};
use crate::malformed::Cause;

/// The cells of one board, as they are read.
pub(crate) struct Cells {
    size: Size,
    digits: Vec<u8>,
    /// The blanks that were written as `0`.
    zeros: usize,
    blanks: BlankKinds,
}

impl Cells {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, digits: Vec::with_capacity(size.cells()), zeros: 0, blanks: BlankKinds::NONE }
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
        self.blanks = self.blanks | cell.parse().map_or(BlankKinds::NONE, BlankKinds::of);
        self.digits.push(digit);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Board, Cause> {
        let Self { size, digits, zeros, blanks } = self;
        let board: Board =
            Board::new(size, &digits).or(Err(Cause::BoardCells(digits.len(), size)))?;
        match counts_from_zero(&board, zeros) {
            _ if board.clues() == 0 && blanks.are_mixed() => Err(Cause::CluePattern),
            true => Err(Cause::ZeroAsDigit),
            false => Ok(board),
        }
    }
}

/// The value of each byte as a cell of a plain board. Any other byte is above every digit.
static PLAIN_VALUES: [u8; 256] = {
    let (mut values, mut digit) = ([u8::MAX; 256], 0);
    while digit <= Size::MAX.side() as u8 {
        values[symbol(digit) as usize] = digit;
        digit += 1;
    }
    values[b'0' as usize] = 0;
    values
};

/// The short cut for a board of one character a cell, whose blanks are all dots or all zeros.
#[inline]
pub(super) fn read_plain(size: Size, text: &[u8]) -> Option<Board> {
    // With a constant size, the loops over a 4×4 board come down to a few instructions.
    if size == Size::MIN { read_characters(Size::MIN, text) } else { read_characters(size, text) }
}

#[inline(always)]
fn read_characters(size: Size, text: &[u8]) -> Option<Board> {
    let mut room = [0; Size::MAX.cells()];
    let digits: &mut [u8] = room.get_mut(..size.cells()).filter(|_| text.len() == size.cells())?;
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = PLAIN_VALUES[usize::from(byte)];
    }
    let board: Board = Board::new(size, digits).ok()?;
    let zeros: usize = text.iter().filter(|&&byte| byte == b'0').count();
    (!counts_from_zero(&board, zeros)).then_some(board)
}

/// As [`read_plain`], for a board that cannot be a jigsaw's map, since it has too many blanks.
#[inline]
pub(crate) fn read_plain_puzzle(size: Size, text: &[u8]) -> Option<Board> {
    read_plain(size, text).filter(|board| board.clues() + size.side() < size.cells())
}

/// Whether a `board` in which so many cells were written as `0` seems to have 0 for a digit, as
/// boards of `0` to `F` have. They write their blanks in another way, or are full.
#[inline]
fn counts_from_zero(board: &Board, zeros: usize) -> bool {
    if zeros == 0 {
        return false;
    }
    let size: Size = board.size();
    let blanks: usize = size.cells() - board.clues();
    let is_full_from_zero =
        size == Size::MAX && zeros == size.side() && !board.digits().contains(&16);
    zeros < blanks || is_full_from_zero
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
