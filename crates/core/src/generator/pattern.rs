//! Where a puzzle's clues go.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{Cell, GeometryError, Size};
use crate::puzzle::Board;

/// The cells that hold a puzzle's clues, for [`Generator::pattern`](crate::Generator::pattern).
///
/// It parses from a character for each cell, in which `.`, `-`, `_`, `0` and a space are blanks and
/// any other is a clue. Line ends are left out. It displays on one line, in `X` and `.`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    size: Size,
    /// The places of the clues in reading order, ascending.
    pub(super) places: Vec<usize>,
}

impl Pattern {
    /// The pattern with a clue wherever `is_clue` says so, in reading order.
    ///
    /// # Errors
    ///
    /// If there are too many or too few cells.
    pub fn new(size: Size, is_clue: &[bool]) -> Result<Self, GeometryError> {
        if is_clue.len() != size.cells() {
            return Err(GeometryError::BoardLength(is_clue.len(), size));
        }
        Ok(Self { size, places: (0..size.cells()).filter(|&place| is_clue[place]).collect() })
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of clues.
    pub fn clues(&self) -> usize {
        self.places.len()
    }

    /// Whether `cell` holds a clue.
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.index_of(cell).is_some_and(|place| self.places.contains(&place))
    }
}

impl From<&Board> for Pattern {
    /// The cells that are not blank.
    fn from(board: &Board) -> Self {
        let places = (0..board.size().cells()).filter(|&place| board.digits()[place] != 0);
        Self { size: board.size(), places: places.collect() }
    }
}

impl FromStr for Pattern {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let symbols = text.lines().flat_map(str::chars);
        let is_clue: Vec<bool> = symbols.map(|symbol| !".-_0 ".contains(symbol)).collect();
        Self::new(Size::with_cells(is_clue.len()).unwrap_or_default(), &is_clue)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols: Vec<char> = vec!['.'; self.size.cells()];
        self.places.iter().for_each(|&place| symbols[place] = 'X');
        f.pad(&String::from_iter(symbols))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({self})")
    }
}
