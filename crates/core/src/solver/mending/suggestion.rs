//! Changes to a draft, and their words.

use std::fmt;

use super::clue::Clue;
use crate::geometry::{Cell, symbol};
use crate::puzzle::Puzzle;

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
                Edit::Change { cell: square, to: digit, .. } | Edit::Add(square, digit) => {
                    let cell = size.index_of(square).filter(|_| usize::from(digit) <= size.side());
                    cell.into_iter().for_each(|cell| edited.set_given(cell, digit));
                }
            }
        }
        edited
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last_verb: Option<&str> = None;
        for &edit in &self.edits {
            let (verb, square, digit) = match edit {
                Edit::Remove(Clue::Given(square, digit)) => ("remove", square, digit),
                Edit::Remove(Clue::Exclusion(square, digit)) => ("allow", square, digit),
                Edit::Change { cell: square, from, .. } => ("change", square, from),
                Edit::Add(square, digit) => ("add", square, digit),
            };
            match last_verb.replace(verb) {
                None => write!(f, "{verb} ")?,
                Some(last) if last == verb => f.write_str(", ")?,
                Some(_) => write!(f, ", {verb} ")?,
            }
            write!(f, "{} at {square}", char::from(symbol(digit)))?;
            if let Edit::Change { to, .. } = edit {
                write!(f, " to {}", char::from(symbol(to)))?;
            }
        }
        Ok(())
    }
}
