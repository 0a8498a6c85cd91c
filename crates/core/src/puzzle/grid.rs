//! The 9×9 grid, and its notations.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{CELLS, Cell, Size};

/// A puzzle or a solution: 81 cells, each blank or holding a digit.
///
/// A grid parses from 81 characters, with a space or one of `.0-_*xX` for a blank, and displays
/// with `.`. Grids are ordered as 81-digit numbers. For every other layout, use
/// `numplace::Reader`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; CELLS]);

impl Grid {
    /// The grid with no clues.
    pub const EMPTY: Self = Self([0; CELLS]);

    /// The number of cells.
    pub const CELLS: usize = CELLS;

    /// The grid of these cells, with 0 for a blank and 9 for any value above it. For values that
    /// are known to be in range, this is quicker than `try_from`.
    #[inline]
    pub fn clamped(mut digits: [u8; 81]) -> Self {
        for digit in &mut digits {
            *digit = 9.min(*digit);
        }
        Self(digits)
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The number of cells that hold a digit.
    #[inline]
    pub fn clues(&self) -> usize {
        // A byte-wide sum vectorises; `count` would widen every cell to 64 bits first.
        usize::from(self.0.iter().map(|&digit| digit.min(1)).sum::<u8>())
    }

    /// The digit in `cell`, or 0 if it is blank or off the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        Size::NINE.index_of(cell).map_or(0, |index| self.0[index])
    }

    /// Puts `digit` in `cell`, or blanks it for 0.
    ///
    /// # Errors
    ///
    /// If the cell is off the grid, or `digit` is above 9. The grid is then unchanged.
    pub fn set(&mut self, cell: Cell, digit: u8) -> Result<(), ParseGridError> {
        let index: usize =
            Size::NINE.index_of(cell).ok_or(ParseGridError::Outside(cell, Size::NINE))?;
        if digit > 9 {
            return Err(ParseGridError::Value(cell, digit, Size::NINE));
        }
        self.0[index] = digit;
        Ok(())
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.clues() == CELLS
    }

    /// Reads 81 digits and dots without a branch, which is how nearly all puzzles are written.
    #[inline]
    fn from_plain_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; CELLS] = text.try_into().ok()?;
        let (mut grid, mut highest) = (Self::EMPTY, 0);
        for (cell, &byte) in grid.0.iter_mut().zip(text) {
            *cell = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            highest = highest.max(*cell);
        }
        (highest <= 9).then_some(grid)
    }

    /// Appends the one-line notation, with `blank` for an empty cell.
    #[inline(always)]
    pub fn write_line(&self, blank: u8, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.line(blank));
    }

    #[inline(always)]
    fn line(&self, blank: u8) -> [u8; CELLS] {
        // Unlike `map`, this loop is vectorised wherever it is inlined.
        let mut line: [u8; CELLS] = self.0;
        for byte in &mut line {
            *byte = if *byte == 0 { blank } else { b'0' + *byte };
        }
        line
    }
}

/// The value of a written cell: its digit, or 0 for any of the marks that stand for a blank.
#[inline]
pub const fn cell_value(character: char) -> Option<u8> {
    match character {
        '0'..='9' => Some(character as u8 - b'0'),
        '.' | '-' | '_' | '*' | 'x' | 'X' | ' ' => Some(0),
        _ => None,
    }
}

/// Why some text or digits are not a [`Grid`] or a [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// There are too many or too few cells.
    #[error("{0} cells, where a {1}x{1} puzzle has {cells}", cells = .1.cells())]
    Length(usize, Size),
    /// A cell's character is neither a digit nor a blank.
    #[error("stray character {1:?} at {0}")]
    Character(Cell, char),
    /// A cell's value is above the size.
    #[error("{1} at {0} is not a digit of a {2}x{2} puzzle")]
    Value(Cell, u8, Size),
    /// The cell is not on the board.
    #[error("{0} is not on a {1}x{1} board")]
    Outside(Cell, Size),
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        if let Some(grid) = Self::from_plain_ascii(text.as_bytes()) {
            return Ok(grid);
        }
        let mut grid = Self::EMPTY;
        for (index, character) in text.chars().take(CELLS).enumerate() {
            grid.0[index] = cell_value(character)
                .ok_or(ParseGridError::Character(Cell::in_grid(index), character))?;
        }
        match text.chars().count() {
            CELLS => Ok(grid),
            length => Err(ParseGridError::Length(length, Size::NINE)),
        }
    }
}

impl TryFrom<[u8; 81]> for Grid {
    type Error = ParseGridError;

    /// Takes the cells in reading order, with 0 for a blank.
    #[inline]
    fn try_from(digits: [u8; 81]) -> Result<Self, ParseGridError> {
        // The maximum is found with vectors, and a position is not.
        let has_fault = digits.iter().fold(0, |highest, &digit| digit.max(highest)) > 9;
        match has_fault.then(|| digits.iter().position(|&digit| digit > 9)).flatten() {
            Some(index) => {
                Err(ParseGridError::Value(Cell::in_grid(index), digits[index], Size::NINE))
            }
            None => Ok(Self(digits)),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.line(b'.')))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

/// The line above and below each band of a framed grid.
const FRAME_RULE: &str = "+---------+---------+---------+\n";

impl Grid {
    /// Displays the grid in frames, with a space for a blank. Every line ends in a newline.
    pub fn framed(&self) -> impl fmt::Display + use<> {
        Text(*self, Self::write_framed)
    }

    /// Displays the grid in the NumPlace format: nine lines that end in `;`, with a space for a
    /// blank.
    pub fn numplace(&self) -> impl fmt::Display + use<> {
        Text(*self, Self::write_numplace)
    }

    fn write_framed(&self, out: &mut Vec<u8>) {
        for (index, &digit) in self.0.iter().enumerate() {
            if index % 27 == 0 {
                out.extend_from_slice(FRAME_RULE.as_bytes());
            }
            if index % 3 == 0 {
                out.push(b'|');
            }
            out.extend([b' ', digit_or_space(digit), b' ']);
            if index % 9 == 8 {
                out.extend_from_slice(b"|\n");
            }
        }
        out.extend_from_slice(FRAME_RULE.as_bytes());
    }

    fn write_numplace(&self, out: &mut Vec<u8>) {
        for row in self.0.as_chunks::<9>().0 {
            out.extend_from_slice(&row.map(digit_or_space));
            out.extend_from_slice(b";\n");
        }
    }
}

const fn digit_or_space(digit: u8) -> u8 {
    if digit == 0 { b' ' } else { b'0' + digit }
}

/// A grid, and the function that writes it.
struct Text(Grid, fn(&Grid, &mut Vec<u8>));

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: Vec<u8> = Vec::new();
        self.1(&self.0, &mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
