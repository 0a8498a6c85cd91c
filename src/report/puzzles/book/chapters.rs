//! The order of a book: a chapter for each kind of puzzle and level.

use std::collections::{HashMap, HashSet};

use numplace::{Board, Level, Puzzle, Status};

use crate::report::puzzles::drawing::Kind;

pub struct BookPuzzle {
    pub puzzle: Puzzle,
    pub solution: Option<Board>,
    /// `None` unless the puzzle is 9×9 and has exactly one solution.
    pub level: Option<Level>,
    /// The status, unless it is `unique`. It is printed, so that no proofreader misses it.
    pub flaw: Option<Status>,
}

/// What the puzzles of one chapter have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Chapter {
    pub(super) kind: Kind,
    level: Option<Level>,
}

impl BookPuzzle {
    pub(super) fn chapter(&self) -> Chapter {
        Chapter { kind: Kind::of(&self.puzzle), level: self.level }
    }

    pub(super) fn shares_chapter_with(&self, other: &Self) -> bool {
        self.chapter() == other.chapter()
    }
}

impl Chapter {
    /// Such as `Windoku: Medium`.
    pub(super) fn name(self) -> String {
        match self.level {
            Some(level) => format!("{}: {}", self.kind.name(), level.name()),
            None => self.kind.name(),
        }
    }
}

/// Brings each chapter's puzzles together.
///
/// If they are together already, the user has chosen an order, and it stays. Otherwise the kinds
/// come in the order of their first puzzles, each from its easiest level to its hardest.
pub(super) fn gather(puzzles: &mut [BookPuzzle]) {
    let mut begun: HashSet<Chapter> = HashSet::new();
    if puzzles.chunk_by(BookPuzzle::shares_chapter_with).all(|run| begun.insert(run[0].chapter())) {
        return;
    }
    let mut first_places: HashMap<Kind, usize> = HashMap::new();
    for (place, puzzle) in puzzles.iter().enumerate() {
        first_places.entry(puzzle.chapter().kind).or_insert(place);
    }
    puzzles
        .sort_by_cached_key(|it| (first_places[&it.chapter().kind], it.level.is_none(), it.level));
}
