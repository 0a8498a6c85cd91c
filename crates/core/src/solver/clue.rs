//! The clues of a puzzle, and changes to them.

use std::fmt;

use crate::geometry::{Cell, NamesDigits, display_in_digits};
use crate::puzzle::{DigitSet, Puzzle};

/// The least that can be taken out of a puzzle, whose cages always stay. It displays as `the clue 6 at r1c8`.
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
        let (Self::Given(cell, _) | Self::Exclusion(cell, _)) = self;
        cell
    }

    /// The digit that it gives or excludes.
    pub const fn digit(self) -> u8 {
        let (Self::Given(_, digit) | Self::Exclusion(_, digit)) = self;
        digit
    }

    /// Takes the clue out of `puzzle`, if it is there.
    pub(super) fn remove_from(self, puzzle: &mut Puzzle) {
        let Some(index) = puzzle.size().index_of(self.cell()) else { return };
        match self {
            Self::Given(..) => puzzle.set_given(index, 0),
            Self::Exclusion(_, digit) if puzzle.marks().is_some() => {
                puzzle.set_marks(index, puzzle.allowed_at(index).iter().chain([digit]).collect());
            }
            Self::Exclusion(..) => {}
        }
    }

    /// Makes `puzzle`, which lacks the clue, say the opposite.
    pub(super) fn deny_in(self, puzzle: &mut Puzzle) {
        let Some(index) = puzzle.size().index_of(self.cell()) else { return };
        let allowed: DigitSet = match self {
            Self::Given(_, digit) => puzzle.allowed_at(index).without(digit),
            Self::Exclusion(_, digit) => DigitSet::only(digit),
        };
        puzzle.set_marks(index, allowed);
    }
}

display_in_digits!(Clue);

impl NamesDigits for Clue {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        let (digit, cell) = (symbol(self.digit()), self.cell());
        match self {
            Self::Given(..) => write!(f, "the clue {digit} at {cell}"),
            Self::Exclusion(..) => write!(f, "the exclusion of {digit} from {cell}"),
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

/// One change to the clues of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Edit {
    /// Take this clue out.
    Remove(Clue),
    /// Give another digit in a cell.
    Change {
        /// The cell.
        #[cfg_attr(feature = "serde", serde(alias = "square"))]
        cell: Cell,
        /// The digit that it has.
        from: u8,
        /// The digit to give.
        to: u8,
    },
    /// Give this digit in this cell.
    Add(Cell, u8),
}

impl Edit {
    /// The cell that is edited.
    pub const fn cell(self) -> Cell {
        match self {
            Self::Remove(clue) => clue.cell(),
            Self::Change { cell, .. } | Self::Add(cell, _) => cell,
        }
    }
}

/// Edits that together mend a draft. It displays as words, such as `add 3 at r1c2, 4 at r9c8`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestion {
    /// The edits, in reading order.
    pub edits: Vec<Edit>,
    /// Whether they leave exactly one solution. If not, they leave several.
    pub is_unique: bool,
}

impl Suggestion {
    /// The suggestion to take out some spare clues.
    pub fn removing(clues: &[Clue]) -> Self {
        Self { edits: clues.iter().copied().map(Edit::Remove).collect(), is_unique: true }
    }

    /// `puzzle` after the edits. Those that lie beyond its size are left out.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let (mut edited, size) = (puzzle.clone(), puzzle.size());
        for &edit in &self.edits {
            match edit {
                Edit::Remove(clue) => clue.remove_from(&mut edited),
                Edit::Change { cell, to: digit, .. } | Edit::Add(cell, digit) => {
                    let index = size.index_of(cell).filter(|_| usize::from(digit) <= size.side());
                    index.into_iter().for_each(|index| edited.set_given(index, digit));
                }
            }
        }
        edited
    }
}

display_in_digits!(Suggestion);

impl NamesDigits for Suggestion {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        let mut last_verb: Option<&str> = None;
        for &edit in &self.edits {
            let (verb, cell, digit) = match edit {
                Edit::Remove(Clue::Given(cell, digit)) => ("remove", cell, digit),
                Edit::Remove(Clue::Exclusion(cell, digit)) => ("allow", cell, digit),
                Edit::Change { cell, from, .. } => ("change", cell, from),
                Edit::Add(cell, digit) => ("add", cell, digit),
            };
            match last_verb.replace(verb) {
                None => write!(f, "{verb} ")?,
                Some(last) if last == verb => f.write_str(", ")?,
                Some(_) => write!(f, ", {verb} ")?,
            }
            write!(f, "{} at {cell}", symbol(digit))?;
            if let Edit::Change { to, .. } = edit {
                write!(f, " to {}", symbol(to))?;
            }
        }
        Ok(())
    }
}

/// Why a puzzle was not mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MendError {
    /// The call needs a puzzle with exactly one solution.
    #[error("the puzzle has no solution, or several")]
    Improper,
    /// Time ran out, or the search was cancelled.
    #[error("the search was stopped before it was finished")]
    Unfinished,
}
