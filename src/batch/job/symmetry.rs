//! The patterns that a generated puzzle's clues can follow.

use crate::puzzle::CELLS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Symmetry {
    /// No pattern
    #[default]
    None,
    /// The same after a half turn
    #[value(aliases = ["rotate180", "rotate", "180"])]
    Rotational,
    /// The same after a quarter turn
    #[value(aliases = ["rotate90", "90"])]
    Quarter,
    /// The left half mirrors the right
    Mirror,
    /// The top half mirrors the bottom
    Flip,
    /// Mirrored in the main diagonal
    Diagonal,
}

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
    pub(super) fn orbits(self) -> Vec<Vec<usize>> {
        let orbit = |first: usize| {
            std::iter::successors(Some(first), move |&cell| {
                Some(self.image(cell)).filter(|&next| next != first)
            })
        };
        let is_lowest = |&first: &usize| orbit(first).all(|cell| cell >= first);
        (0..CELLS).filter(is_lowest).map(|first| orbit(first).collect()).collect()
    }
}
