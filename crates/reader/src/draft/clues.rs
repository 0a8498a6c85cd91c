//! What a puzzle gives of its cells: digits, or pencil marks.

use numplace_core::notation::symbol;
use numplace_core::{Board, DigitSet, Size};

use crate::record::is_nearly_full;

/// What a puzzle gives of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clues {
    Givens(Board),
    /// The candidates of each cell.
    PencilMarks(Size, Box<[DigitSet]>),
}

impl Clues {
    /// Reads pencil marks on one line: for each digit of each cell, the digit itself, `.` or `0`.
    pub(crate) fn read_marks(size: Size, text: &[u8]) -> Option<Self> {
        let candidates = |marks: &[u8]| {
            let add = |bits: u16, (digit, mark): (u8, &u8)| match mark.to_ascii_uppercase() {
                b'.' | b'0' => Some(bits),
                mark => (mark == symbol(digit)).then(|| bits | DigitSet::only(digit).bits()),
            };
            (1..).zip(marks).try_fold(0, add).map(DigitSet::from_bits)
        };
        let cells = (text.len() == size.side() * size.cells()).then(|| text.chunks(size.side()))?;
        let marks: Box<[DigitSet]> = cells.map(candidates).collect::<Option<_>>()?;
        // With fewer candidates than cells, it is more likely to be sparse puzzles run together.
        let total: usize = marks.iter().map(|set| set.len()).sum();
        (total >= size.cells()).then_some(Self::PencilMarks(size, marks))
    }

    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Givens(givens) => givens.size(),
            Self::PencilMarks(size, _) => *size,
        }
    }

    /// Whether too many cells are open for this to be an answer.
    #[inline]
    pub(crate) fn is_puzzle(&self) -> bool {
        !matches!(self, Self::Givens(givens) if is_nearly_full(givens))
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Givens(givens) if givens.is_full())
    }

    /// Whether both are givens, and these include all of the `earlier` ones.
    pub(crate) fn follows_from(&self, earlier: &Self) -> bool {
        let (Self::Givens(later), Self::Givens(earlier)) = (self, earlier) else { return false };
        let is_kept = |(&digit, &clue): (&u8, &u8)| clue == 0 || clue == digit;
        std::iter::zip(later.digits(), earlier.digits()).all(is_kept)
    }
}
