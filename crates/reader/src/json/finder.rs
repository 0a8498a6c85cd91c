//! Finding the records in a JSON value, however it is arranged.
//!
//! A search looks at each child of a value once, and keeps only a summary of a long list. The
//! list's items are searched again when they are read. So memory does not grow with their number.

use numplace_core::{Regions, Size};

use super::found::{Hit, Rank, Records, ValueRecords};
use super::node::Node;
use super::{cell_objects, cells};
use crate::draft::Draft;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::record::Answer;
use crate::sized::Sizes;
use crate::value::Content;

/// Searches one document. The methods for arrays, objects and records have files of their own.
#[derive(Clone, Copy)]
pub(super) struct RecordFinder<'a> {
    pub(super) document: &'a str,
    pub(super) options: &'a ReadOptions,
    /// The path that the user chose for the puzzle, until the search has followed it.
    pub(super) puzzle_path: Option<&'a str>,
    /// Whether the document was not UTF-8, and its encoding was guessed.
    pub(super) is_guessed: bool,
    /// Whether only the grids matter, and not their answers or fields.
    pub(super) wants_only_grids: bool,
}

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parent {
    /// In a list, where `[puzzle, null]` is a record with no answer.
    List,
    /// Under a key, or at the top level.
    Other,
}

impl<'a> RecordFinder<'a> {
    pub(super) fn sizes(self) -> Sizes {
        self.options.sizes
    }

    /// What `node` holds as a single value, or `None` if it is a collection.
    pub(super) fn content(self, node: Node<'_>) -> Option<Content> {
        cells::content(node, self.sizes())
    }

    pub(super) fn is_single_value(self, node: Node<'_>) -> bool {
        cells::is_single_value(node, self.sizes())
    }

    /// Whether `node` is an array of grids, even of only one, rather than of a grid's parts.
    pub(super) fn is_list(self, node: Node<'_>) -> bool {
        node.is_array() && (node.children().nth(1).is_none() || !self.is_single_value(node))
    }

    /// Whether `node`, among grids, is a lost grid: null, or a grid that was cut short.
    pub(super) fn is_lost_grid(self, node: Node<'_>) -> bool {
        node.is_null() || cells::is_cut_grid(node, self.sizes())
    }

    /// The regions that `node` draws, if it is a jigsaw's map by its content alone.
    pub(super) fn unnamed_map(self, node: Node<'_>, size: Size) -> Option<Regions> {
        (node.source().len() >= size.cells()).then(|| self.content(node)?.as_map(size))?
    }

    /// A finder that looks only for grids, under the known keys.
    pub(super) fn grids_only(self) -> Self {
        Self { wants_only_grids: true, puzzle_path: None, ..self }
    }

    /// The records in a value that must have one.
    pub(super) fn find_or_refuse(self, node: Node<'a>, parent: Parent) -> ValueRecords {
        self.find(node, parent).unwrap_or_else(|| self.missing(node))
    }

    /// The records in `node`. Damage to `node` itself counts only if its confidence is high.
    pub(super) fn find(self, node: Node<'a>, parent: Parent) -> Option<ValueRecords> {
        match self.content(node) {
            None if node.is_object() => self.in_object(node),
            None => self.in_array(node, parent),
            Some(_) if self.puzzle_path.is_some() => None,
            Some(content) => self.of_content(node, content).filter(|it| it.rank > Rank::Low),
        }
    }

    /// As [`find`](Self::find), under a key that names a puzzle, where any damage counts.
    pub(super) fn find_named(self, node: Node<'a>) -> Option<ValueRecords> {
        match self.content(node) {
            None if node.is_object() => self.in_object(node),
            None => self.in_array(node, Parent::Other),
            Some(content) => self.of_content(node, content),
        }
    }

    fn of_content(self, node: Node<'a>, content: Content) -> Option<ValueRecords> {
        let rank: Rank = match &content {
            _ if content.is_puzzle() => Rank::Puzzle,
            Content::Clues(clues) if !clues.is_full() => Rank::NearlyFull,
            _ => Rank::FullGrid,
        };
        match content {
            Content::Clues(clues) => Some(ValueRecords::one(
                rank,
                Hit { offset: node.offset, record: Ok(Draft::new(clues)) },
            )),
            Content::Damage(cause, confidence) => Some(self.damage(node, cause, confidence)),
            Content::Nothing => None,
        }
    }

    /// The damage of a value that stands among records and holds none.
    pub(super) fn missing(self, node: Node<'a>) -> ValueRecords {
        if self.puzzle_path.is_some() {
            let has_puzzle =
                self.grids_only().find(node, Parent::List).is_some_and(|it| it.has_puzzle());
            return self.damage(node, Cause::NoPuzzleField, Confidence::high_if(has_puzzle));
        }
        let (cause, confidence) = match self.content(node) {
            Some(Content::Damage(cause, confidence)) => (cause, confidence),
            _ => cell_objects::refusal(node).unwrap_or((Cause::EmptyColumn, Confidence::Low)),
        };
        self.damage(node, cause, confidence)
    }

    pub(super) fn damage(
        self,
        node: Node<'a>,
        cause: Cause,
        confidence: Confidence,
    ) -> ValueRecords {
        let rank: Rank = match confidence {
            Confidence::Low => Rank::Low,
            Confidence::High if self.unnamed_answer(node) == Answer::Absent => Rank::Puzzle,
            Confidence::High => Rank::FullGrid,
        };
        ValueRecords::one(rank, Hit { offset: node.offset, record: Err((cause, confidence)) })
    }

    /// The answer that `node` is by its content alone.
    pub(super) fn unnamed_answer(self, node: Node<'a>) -> Answer {
        let content = (node.source().len() >= self.sizes().fewest_cells())
            .then(|| self.content(node))
            .flatten();
        content.map_or(Answer::Absent, |content| {
            content.into_unnamed_answer(node.source(), self.sizes())
        })
    }

    /// The first of the records that were `found`.
    pub(super) fn first_hit(self, found: ValueRecords) -> Option<Hit> {
        match found.records {
            Records::One(hit) => Some(hit),
            Records::Many(mut list) => self.first_hit(list.next(self)?),
        }
    }
}
