//! A row's solution, count and rating, and when two rows contradict each other in them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use numplace::{Board, Geometry, Puzzle, Regions, Rules};

/// A hash that is the same for both reports.
pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A count or a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure<T> {
    Blank,
    Exact(T),
    /// How far the search got within its limit or its time.
    AtLeast(T),
}

impl<T: Copy + Ord> Figure<T> {
    pub(super) fn new(value: Option<T>, is_exact: bool) -> Self {
        value.map_or(Self::Blank, if is_exact { Self::Exact } else { Self::AtLeast })
    }

    pub(super) fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::AtLeast(_), Self::AtLeast(_)) => false,
            (Self::Exact(value), Self::AtLeast(least))
            | (Self::AtLeast(least), Self::Exact(value)) => value < least,
            _ => self != other,
        }
    }
}

/// A solution, of which only a hash is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solution {
    /// As bytes, which need no padding in a row.
    hash: [u8; 8],
    /// Whether it came from `--first` and has been verified. Which solution comes first is chance.
    is_any: bool,
}

impl Solution {
    /// `text` may be empty or no grid at all, and then equals only the same text.
    pub(super) fn new(text: &str, is_any: bool) -> Self {
        Self { hash: hash(text.to_ascii_uppercase()).to_le_bytes(), is_any }
    }

    pub(super) fn contradicts(self, other: Self) -> bool {
        self.hash != other.hash && !(self.is_any && other.is_any)
    }
}

/// Whether `solution` solves `puzzle`, if the texts say enough to tell.
pub(super) fn solves(solution: &str, puzzle: &str, rules: Rules, regions: &str) -> Option<bool> {
    let solution: Board = solution.parse().ok()?;
    let size = solution.size();
    let geometry = match regions.as_bytes() {
        [] => Geometry::new(size, rules),
        labels => Geometry::jigsaw(Regions::new(size, labels).ok()?, rules),
    };
    let digits = solution.digits().iter();
    let keeps_puzzle: bool = match Board::parse(size, puzzle) {
        Ok(givens) => digits.zip(givens.digits()).all(|(digit, given)| [0, *digit].contains(given)),
        Err(_) => {
            let marks = puzzle.as_bytes().chunks(size.side());
            marks.len() == size.cells()
                && digits.zip(marks).all(|(digit, marks)| marks.contains(&(b'0' + digit)))
        }
    };
    let is_full = solution.is_full();
    Some(
        keeps_puzzle && is_full && Puzzle::new(geometry.ok()?, solution).ok()?.conflict().is_none(),
    )
}
