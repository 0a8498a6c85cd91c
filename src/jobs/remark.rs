//! What a job finds wrong with a puzzle, beyond the outcome of its search.

use std::fmt;
use std::sync::Arc;

use numplace::{Cell, Clue, NoSymmetries, Size, Suggestion, Symmetry, WrongAnswer};
use numplace_core::notation::symbol;

use super::status::Status;
use crate::sources::SourceName;

/// A longer list of cells would tell a reader nothing more.
const MOST_CELLS: usize = 8;

#[derive(Clone, Debug)]
pub enum Remark {
    /// The smallest and the largest solution differ in these cells.
    Differences(Vec<Cell>),
    /// The first cell in which the record's answer is not the one solution. 0 is a blank.
    WrongCell {
        square: Cell,
        given: u8,
        right: u8,
    },
    /// The record's answer is none of the puzzle's several solutions.
    NoneOfTheSolutions(WrongAnswer),
    /// The answer is not a board of this size.
    IllegibleAnswer(Size),
    MissingAnswer,
    /// The first clue that can be removed, with its group under the symmetry.
    SpareClue(Clue, Symmetry),
    /// The ways to mend the puzzle, of which any one will do.
    Suggestions(Vec<Suggestion>),
    /// Every spare clue or group of clues, of which any one can go.
    Removals(Vec<Suggestion>),
    /// Time ran out in the search for suggestions.
    UnfinishedSuggestions,
    NoCanonicalForm(NoSymmetries),
    AssumedRules,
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
    /// Whether the remark says how to mend the puzzle, rather than what is wrong with it.
    pub const fn is_advice(&self) -> bool {
        matches!(self, Self::Suggestions(_) | Self::Removals(_) | Self::UnfinishedSuggestions)
    }

    /// The status that replaces the outcome's, if any.
    pub(super) const fn status(&self) -> Option<Status> {
        Some(match self {
            Self::Differences(_)
            | Self::NoneOfTheSolutions(_)
            | Self::Suggestions(_)
            | Self::Removals(_)
            | Self::UnfinishedSuggestions => return None,
            Self::NoCanonicalForm(_) | Self::AssumedRules => Status::Unsupported,
            Self::WrongCell { .. } | Self::IllegibleAnswer(_) => Status::WrongAnswer,
            Self::MissingAnswer => Status::NoAnswer,
            Self::SpareClue(..) => Status::NotMinimal,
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
            Self::WrongCell { square, given, right } => {
                let [digit, right] = [*given, *right].map(|digit| char::from(symbol(digit)));
                match given {
                    0 => write!(f, "the answer is blank at {square}")?,
                    _ => write!(f, "the answer has {digit} at {square}")?,
                }
                write!(f, ", where the solution has {right}")
            }
            Self::NoneOfTheSolutions(fault) => write!(f, "the answer is no solution: {fault}"),
            Self::IllegibleAnswer(size) => {
                write!(f, "the answer is not a grid of {} cells", size.cells())
            }
            Self::MissingAnswer => f.write_str("the record has no answer"),
            Self::SpareClue(clue, Symmetry::None) => write!(f, "{clue} can be removed"),
            Self::SpareClue(clue, _) => {
                write!(f, "{clue} can be removed, with its symmetric group")
            }
            Self::Removals(removals) => {
                write!(f, "it stays unique if you {}", any_of(removals.iter()))
            }
            Self::Suggestions(suggestions) => write_suggestions(f, suggestions),
            Self::UnfinishedSuggestions => {
                f.write_str("no suggestion was found within the timeout")
            }
            Self::NoCanonicalForm(cause) => cause.fmt(f),
            Self::AssumedRules => f.write_str(
                "diagonal rules were only assumed, and the puzzle suits classic ones: choose with \
                 --rules classic, diagonal or auto",
            ),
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

/// Lists the suggestions that make the puzzle unique, and then those that only give it solutions.
fn write_suggestions(f: &mut fmt::Formatter<'_>, suggestions: &[Suggestion]) -> fmt::Result {
    if suggestions.is_empty() {
        return f.write_str("no change to a single clue gives a solution");
    }
    let kinds = [(true, "for a unique solution"), (false, "for several solutions")];
    let lists = kinds.into_iter().filter_map(|(is_unique, result)| {
        let alike: String = any_of(suggestions.iter().filter(|it| it.is_unique == is_unique));
        (!alike.is_empty()).then(|| format!("{result}, {alike}"))
    });
    f.write_str(&lists.collect::<Vec<String>>().join("; "))
}

fn any_of<'a>(suggestions: impl Iterator<Item = &'a Suggestion>) -> String {
    suggestions.map(Suggestion::to_string).collect::<Vec<String>>().join(" or ")
}
