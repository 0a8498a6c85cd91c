//! The patterns that a puzzle's clues can follow.

use std::fmt;
use std::str::FromStr;

use super::names::{ParseNameError, parse_name};
use super::size::Size;

/// A pattern of clues. It parses and displays as its name in lower case.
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
const SYMMETRY_NAMES: [(Symmetry, &[&str]); 6] = [
    (Symmetry::None, &["none"]),
    (Symmetry::Rotational, &["rotational", "rotate180", "rotate", "180"]),
    (Symmetry::Quarter, &["quarter", "rotate90", "90"]),
    (Symmetry::Mirror, &["mirror"]),
    (Symmetry::Flip, &["flip"]),
    (Symmetry::Diagonal, &["diagonal"]),
];

impl Symmetry {
    /// Every pattern.
    pub const ALL: [Self; 6] =
        [Self::None, Self::Rotational, Self::Quarter, Self::Mirror, Self::Flip, Self::Diagonal];

    /// The name in flags and reports.
    pub fn name(self) -> &'static str {
        SYMMETRY_NAMES[self as usize].1[0]
    }

    /// The other names that it parses from.
    pub fn aliases(self) -> &'static [&'static str] {
        &SYMMETRY_NAMES[self as usize].1[1..]
    }

    fn image(self, size: Size, cell: usize) -> usize {
        let (row, column) = (cell / size.side(), cell % size.side());
        let last: usize = size.side() - 1;
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotational => (last - row, last - column),
            Self::Quarter => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * size.side() + column
    }

    /// The groups of cells that are all clues or all blank.
    pub(crate) fn orbits(self, size: Size) -> Vec<Vec<usize>> {
        let orbit = |first: usize| {
            std::iter::successors(Some(first), move |&cell| {
                Some(self.image(size, cell)).filter(|&next| next != first)
            })
        };
        let is_lowest = |&first: &usize| orbit(first).all(|cell| cell >= first);
        (0..size.cells()).filter(is_lowest).map(|first| orbit(first).collect()).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        parse_name(name, &SYMMETRY_NAMES)
    }
}
