//! The patterns that a puzzle's clues can follow.

use std::str::FromStr;

use super::cell::CELLS;
use super::name::{ParseNameError, parse_name};

/// A pattern of clues. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotational,
    /// The same after a quarter turn.
    Quarter,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the main diagonal.
    Diagonal,
}

/// Each pattern's name, and then its aliases.
pub const SYMMETRY_NAMES: [(Symmetry, &[&str]); 6] = [
    (Symmetry::None, &["none"]),
    (Symmetry::Rotational, &["rotational", "rotate180", "rotate", "180"]),
    (Symmetry::Quarter, &["quarter", "rotate90", "90"]),
    (Symmetry::Mirror, &["mirror"]),
    (Symmetry::Flip, &["flip"]),
    (Symmetry::Diagonal, &["diagonal"]),
];

impl Symmetry {
    fn image(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotational => (8 - row, 8 - column),
            Self::Quarter => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Flip => (8 - row, column),
            Self::Diagonal => (column, row),
        };
        row * 9 + column
    }

    /// The groups of cells that are all clues or all blank.
    pub(crate) fn orbits(self) -> Vec<Vec<usize>> {
        let orbit = |first: usize| {
            std::iter::successors(Some(first), move |&cell| {
                Some(self.image(cell)).filter(|&next| next != first)
            })
        };
        let is_lowest = |&first: &usize| orbit(first).all(|cell| cell >= first);
        (0..CELLS).filter(is_lowest).map(|first| orbit(first).collect()).collect()
    }
}

impl FromStr for Symmetry {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        parse_name(name, &SYMMETRY_NAMES)
    }
}
