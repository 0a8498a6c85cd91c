//! What a job finds wrong with a puzzle, beyond the outcome of its search.

use std::fmt;
use std::sync::Arc;

use numplace::{Cell, Symmetry, WrongAnswer};

use super::status::Status;
use crate::sources::SourceName;

/// More cells than this would not be read.
const MOST_CELLS: usize = 8;

#[derive(Clone, Debug)]
pub enum Remark {
    /// The smallest and the largest solution differ in these cells.
    Differences(Vec<Cell>),
    /// The first cell in which the record's answer is not the one solution. 0 is a blank.
    WrongCell {
        cell: Cell,
        given: u8,
        right: u8,
    },
    /// The record's answer is none of the puzzle's several solutions.
    NoneOfTheSolutions(WrongAnswer),
    IllegibleAnswer,
    MissingAnswer,
    SpareClue {
        cell: Cell,
        digit: u8,
        symmetry: Symmetry,
    },
    /// Time ran out after the search.
    Unfinished,
    Duplicate(Original),
}

/// The first puzzle of a class of equivalents.
#[derive(Clone, Debug)]
pub struct Original {
    pub source: Arc<SourceName>,
    pub line: u64,
    /// Whether the later puzzle is the same in every cell.
    pub is_identical: bool,
}

impl Remark {
    /// The status that replaces the outcome's, if any.
    pub(super) const fn status(&self) -> Option<Status> {
        Some(match self {
            Self::Differences(_) | Self::NoneOfTheSolutions(_) => return None,
            Self::WrongCell { .. } | Self::IllegibleAnswer => Status::WrongAnswer,
            Self::MissingAnswer => Status::NoAnswer,
            Self::SpareClue { .. } => Status::NotMinimal,
            Self::Unfinished => Status::Timeout,
            Self::Duplicate(_) => Status::Duplicate,
        })
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differences(cells) => {
                f.write_str("two solutions differ at")?;
                cells.iter().take(MOST_CELLS).try_for_each(|cell| write!(f, " {cell}"))?;
                match cells.len().saturating_sub(MOST_CELLS) {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
            Self::WrongCell { cell, given: 0, right } => {
                write!(f, "the answer is blank at {cell}, where the solution has {right}")
            }
            Self::WrongCell { cell, given, right } => {
                write!(f, "the answer has {given} at {cell}, where the solution has {right}")
            }
            Self::NoneOfTheSolutions(fault) => write!(f, "the answer is no solution: {fault}"),
            Self::IllegibleAnswer => f.write_str("the answer is not a grid of 81 cells"),
            Self::MissingAnswer => f.write_str("the record has no answer"),
            Self::SpareClue { cell, digit, symmetry: Symmetry::None } => {
                write!(f, "the clue {digit} at {cell} can be removed")
            }
            Self::SpareClue { cell, digit, .. } => {
                write!(f, "the clue {digit} at {cell} can be removed, with its symmetric group")
            }
            Self::Unfinished => f.write_str("not finished within the timeout"),
            Self::Duplicate(Original { source, line, is_identical: true }) => {
                write!(f, "an exact copy of {source}:{line}")
            }
            Self::Duplicate(Original { source, line, is_identical: false }) => {
                write!(f, "equivalent to {source}:{line}, with cells moved or digits relabelled")
            }
        }
    }
}
