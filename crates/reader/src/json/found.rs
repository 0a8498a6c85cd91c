//! What a search finds in one JSON value.

use super::list::List;

use numplace_core::Rules;

use crate::draft::Draft;
use crate::malformed::{Cause, Confidence};

/// The records of a value, of which there is at least one, sound or damaged.
pub(super) struct ValueRecords {
    pub(super) rank: Rank,
    pub(super) records: Records,
    /// The offsets of puzzles in the value that are in none of its records.
    pub(super) unread: Vec<usize>,
    /// The rules that stand beside a list, for those of its records that name none.
    pub(super) shared_rules: Option<Rules>,
}

/// How much the best of some records looks like a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Damage that may have nothing to do with puzzles.
    Low,
    /// A full grid, or a damaged one, which may be the answer to a puzzle beside it.
    FullGrid,
    /// A grid with a few blanks. It is a puzzle beside a full grid, and an answer beside a puzzle.
    NearlyFull,
    /// A grid with many blanks, whole or plainly damaged.
    Puzzle,
}

#[allow(clippy::large_enum_variant, reason = "the large variant is by far the most common")]
pub(super) enum Records {
    One(Hit),
    /// They are read only when their turn comes, since there may be millions.
    Many(List),
}

/// A record, or the damage in its place.
pub(super) struct Hit {
    /// Where the puzzle's value starts in the document.
    pub(super) offset: usize,
    pub(super) record: Result<Draft, (Cause, Confidence)>,
}

impl ValueRecords {
    pub(super) fn one(rank: Rank, hit: Hit) -> Self {
        Self { rank, records: Records::One(hit), unread: Vec::new(), shared_rules: None }
    }

    pub(super) fn many(rank: Rank, list: List) -> Self {
        Self { rank, records: Records::Many(list), unread: Vec::new(), shared_rules: None }
    }

    pub(super) fn has_puzzle(&self) -> bool {
        self.rank == Rank::Puzzle
    }

    pub(super) fn is_many(&self) -> bool {
        matches!(self.records, Records::Many(_))
    }

    /// Whether it is a single record whose puzzle is the value at `offset`, and not a part of it.
    pub(super) fn is_value_at(&self, offset: usize) -> bool {
        matches!(&self.records, Records::One(hit) if hit.offset == offset)
    }

    /// The record, if there is only one and it is sound.
    pub(super) fn only_record(&mut self) -> Option<&mut Draft> {
        match &mut self.records {
            Records::One(hit) => hit.record.as_mut().ok(),
            Records::Many(_) => None,
        }
    }
}
