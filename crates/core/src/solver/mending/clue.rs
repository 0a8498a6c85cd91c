//! What a puzzle says about one cell, and the groups in which such clues stay or go.

use std::fmt;

use crate::geometry::{Cell, symbol};
use crate::puzzle::{DigitSet, Puzzle};

/// The least that can be taken out of a puzzle. It displays as `the clue 6 at r1c8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Clue {
    /// This cell holds this digit.
    Given(Cell, u8),
    /// The pencil marks of this cell lack this digit. All clues of a puzzle with pencil marks are
    /// of this kind.
    Exclusion(Cell, u8),
}

impl Clue {
    /// The cell that the clue is about.
    pub const fn cell(self) -> Cell {
        let (Self::Given(square, _) | Self::Exclusion(square, _)) = self;
        square
    }

    /// The digit that it gives or excludes.
    pub const fn digit(self) -> u8 {
        let (Self::Given(_, digit) | Self::Exclusion(_, digit)) = self;
        digit
    }

    /// Takes the clue out of `puzzle`, if it is there.
    pub(super) fn remove_from(self, puzzle: &mut Puzzle) {
        let Some(cell) = puzzle.size().index_of(self.cell()) else { return };
        match self {
            Self::Given(..) => puzzle.set_given(cell, 0),
            Self::Exclusion(_, digit) if puzzle.marks().is_some() => {
                puzzle.set_marks(cell, puzzle.allowed_at(cell).iter().chain([digit]).collect());
            }
            Self::Exclusion(..) => {}
        }
    }

    /// Makes `puzzle`, which lacks the clue, say the opposite.
    pub(super) fn deny_in(self, puzzle: &mut Puzzle) {
        let Some(cell) = puzzle.size().index_of(self.cell()) else { return };
        let allowed: DigitSet = match self {
            Self::Given(_, digit) => puzzle.allowed_at(cell).without(digit),
            Self::Exclusion(_, digit) => DigitSet::only(digit),
        };
        puzzle.set_marks(cell, allowed);
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digit, square) = (char::from(symbol(self.digit())), self.cell());
        match self {
            Self::Given(..) => write!(f, "the clue {digit} at {square}"),
            Self::Exclusion(..) => write!(f, "the exclusion of {digit} from {square}"),
        }
    }
}

/// The groups of clues of which any one can go, though perhaps no two. They are in reading order,
/// and without a symmetry each has one clue. If a search was stopped, there may be more.
pub type SpareClues = Vec<Vec<Clue>>;

/// Clues that stay or go together: the givens of some cells, or their exclusions of one digit.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub(super) cells: &'a [usize],
    excluded: Option<u8>,
}

impl<'a> Group<'a> {
    pub(crate) fn of_givens(cells: &'a [usize]) -> Self {
        Self { cells, excluded: None }
    }

    /// The groups that have a clue in `puzzle`, in the order of `orbits`.
    pub(super) fn all(puzzle: &Puzzle, orbits: &'a [Vec<usize>]) -> impl Iterator<Item = Self> {
        let digits =
            if puzzle.marks().is_some() { 1..puzzle.size().side() as u8 + 1 } else { 0..1 };
        let groups = orbits.iter().flat_map(move |cells| {
            digits.clone().map(move |digit| Self { cells, excluded: (digit != 0).then_some(digit) })
        });
        groups.filter(|group| group.clue_cells(puzzle).next().is_some())
    }

    /// The cells in which `puzzle` has a clue of this group.
    pub(super) fn clue_cells(self, puzzle: &Puzzle) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(move |&cell| match self.excluded {
            Some(digit) => !puzzle.allowed_at(cell).contains(digit),
            None => puzzle.givens().digits()[cell] != 0,
        })
    }

    pub(super) fn clues(self, puzzle: &Puzzle) -> impl Iterator<Item = Clue> {
        self.clue_cells(puzzle).map(move |cell| match self.excluded {
            Some(digit) => Clue::Exclusion(puzzle.size().cell_at(cell), digit),
            None => Clue::Given(puzzle.size().cell_at(cell), puzzle.givens().digits()[cell]),
        })
    }

    /// `puzzle` without this group.
    pub(super) fn removed_from(self, puzzle: &Puzzle) -> Puzzle {
        let mut rest: Puzzle = puzzle.clone();
        self.clues(puzzle).for_each(|clue| clue.remove_from(&mut rest));
        rest
    }
}
