//! The digits of a board of any size, and the candidates of one cell.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::grid::{Grid, ParseGridError, cell_value};
use crate::geometry::{CELLS, Cell, Size, symbol};

/// A [`Grid`] of any size: cells that are blank or hold a digit.
///
/// It parses from one character a cell, with `A` to `G` in either case for 10 to 16 and the blanks
/// of a [`Grid`]. Boards of one size are ordered as numbers. Up to 9×9, a board is not allocated.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    /// Up to 9×9, the cells come first here, and the rest is blank. An enum of the two forms would be
    /// smaller, but the compiler copies it in pieces that stall the processor.
    small: Grid,
    size: Size,
    large: Option<Box<[u8; Size::MAX.cells()]>>,
}

impl Board {
    /// A board with no digits.
    #[inline]
    pub fn empty(size: Size) -> Self {
        let large = (size.cells() > CELLS).then(|| Box::new([0; Size::MAX.cells()]));
        Self { small: Grid::EMPTY, size, large }
    }

    /// The board of `digits` in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If there are too many or too few, or one is above the size.
    #[inline]
    pub fn new(size: Size, digits: &[u8]) -> Result<Self, ParseGridError> {
        if digits.len() != size.cells() {
            return Err(ParseGridError::Length(digits.len(), size));
        }
        // The maximum is found with vectors, and a position is not.
        let is_above = |&digit: &u8| usize::from(digit) > size.side();
        let has_fault: bool = is_above(&digits.iter().fold(0, |highest, &it| it.max(highest)));
        match has_fault.then(|| digits.iter().position(is_above)).flatten() {
            Some(cell) => Err(ParseGridError::Value(size.cell_at(cell), digits[cell], size)),
            None => Ok(Self::from_padded(size, digits)),
        }
    }

    /// A board of up to 9×9. Its digits must be in range, and come first in `cells`.
    #[inline(always)]
    pub(crate) fn inline(size: Size, cells: Grid) -> Self {
        Self { small: cells, size, large: None }
    }

    /// The board of the first `digits`, which must be in range.
    #[inline]
    pub(crate) fn from_padded(size: Size, digits: &[u8]) -> Self {
        let mut board = Self::empty(size);
        board.digits_mut().copy_from_slice(&digits[..size.cells()]);
        board
    }

    /// Reads one character a cell. Where the size is not known, `str::parse` takes it from the
    /// length.
    ///
    /// # Errors
    ///
    /// The first character that is no digit or blank of this size, or else a wrong length.
    pub fn parse(size: Size, text: &str) -> Result<Self, ParseGridError> {
        let mut board = Self::empty(size);
        for (index, character) in text.chars().take(size.cells()).enumerate() {
            let digit: Option<u8> = cell_value(character)
                .or_else(|| character.to_digit(size.side() as u32 + 1).map(|digit| digit as u8));
            let cell: Cell = size.cell_at(index);
            board.set(cell, digit.ok_or(ParseGridError::Character(cell, character))?)?;
        }
        match text.chars().count() {
            length if length == size.cells() => Ok(board),
            length => Err(ParseGridError::Length(length, size)),
        }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        let room: &[u8] = self.large.as_deref().map_or(&self.small.0, |large| large);
        &room[..self.size.cells()]
    }

    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        let room: &mut [u8] = self.large.as_deref_mut().map_or(&mut self.small.0, |large| large);
        &mut room[..self.size.cells()]
    }

    /// The same as a [`Grid`], if the board is 9×9.
    #[inline]
    pub fn as_grid(&self) -> Option<&Grid> {
        (self.size == Size::NINE).then_some(&self.small)
    }

    /// The digit in `cell`, or 0 if it is blank or off the board.
    pub fn get(&self, cell: Cell) -> u8 {
        self.size().index_of(cell).map_or(0, |index| self.digits()[index])
    }

    /// Puts `digit` in `cell`, or blanks it for 0.
    ///
    /// # Errors
    ///
    /// If the cell or the digit is beyond the size. The board is then unchanged.
    pub fn set(&mut self, cell: Cell, digit: u8) -> Result<(), ParseGridError> {
        let size: Size = self.size();
        let index: usize = size.index_of(cell).ok_or(ParseGridError::Outside(cell, size))?;
        if usize::from(digit) > size.side() {
            return Err(ParseGridError::Value(cell, digit, size));
        }
        self.digits_mut()[index] = digit;
        Ok(())
    }

    /// The board with the highest digit for 1, and so on.
    pub(crate) fn with_digits_reversed(&self) -> Self {
        let (mut board, sum) = (self.clone(), self.size().side() as u8 + 1);
        board.digits_mut().iter_mut().for_each(|digit| *digit = (sum - *digit) % sum);
        board
    }

    /// The number of cells that hold a digit.
    #[inline]
    pub fn clues(&self) -> usize {
        match &self.large {
            None => self.small.clues(),
            Some(digits) => digits.iter().filter(|&&digit| digit != 0).count(),
        }
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.clues() == self.size().cells()
    }
}

impl From<Grid> for Board {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::inline(Size::NINE, grid)
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size(), self.digits()).cmp(&(other.size(), other.digits()))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Board {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        Self::parse(Size::with_cells(text.chars().count()).unwrap_or_default(), text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.digits().iter().map(|&digit| char::from(symbol(digit))).collect::<String>())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// A set of digits from 1 to 16. It displays as its digits, such as `137`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);

    /// Every digit of a board of `size`.
    #[inline]
    pub const fn all(size: Size) -> Self {
        Self(u16::MAX >> (u16::BITS as usize - size.side()))
    }

    /// Just `digit`, or nothing if it is not from 1 to 16.
    #[inline]
    pub const fn only(digit: u8) -> Self {
        Self(if matches!(digit, 1..=16) { 1 << (digit - 1) } else { 0 })
    }

    /// The set with digit 1 for bit 0, and so on.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The set as a number, with bit 0 for digit 1.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the set has `digit`.
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// This set less `digit`.
    #[must_use]
    pub const fn without(self, digit: u8) -> Self {
        Self(self.0 & !Self::only(digit).0)
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub const fn single(self) -> Option<u8> {
        if self.0.is_power_of_two() { Some(self.0.trailing_zeros() as u8 + 1) } else { None }
    }

    /// The digits, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=16).filter(move |&digit| self.contains(digit))
    }
}

impl FromIterator<u8> for DigitSet {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |bits, digit| bits | Self::only(digit).0))
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|digit| char::from(symbol(digit))).collect::<String>())
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DigitSet({self})")
    }
}
