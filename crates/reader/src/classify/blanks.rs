//! The ways of writing a blank, and which of them one grid may mix.

use std::ops::BitOr;

use numplace_core::Grid;

use crate::malformed::Cause;

/// A set of the characters with which blanks are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BlankKinds(u8);

impl BlankKinds {
    pub(crate) const NONE: Self = Self(0);
    /// A space or an empty field.
    pub(crate) const SPACE: Self = Self(1);
    pub(crate) const DOT: Self = Self(1 << 1);
    pub(crate) const ZERO: Self = Self(1 << 2);
    const DASH: Self = Self(1 << 3);
    const UNDERSCORE: Self = Self(1 << 4);
    const STAR: Self = Self(1 << 5);
    const CROSS: Self = Self(1 << 6);
    /// `?`, or `-1` between separators.
    const QUESTION: Self = Self(1 << 7);

    /// `.` and `0`, which files mix freely.
    pub(crate) const USUAL: Self = Self(Self::DOT.0 | Self::ZERO.0);
    /// `-`, `_`, `*`, `x` and `?`. Among other blanks, one of these is a typing error.
    pub(crate) const RARE: Self = Self(!(Self::SPACE.0 | Self::USUAL.0));

    pub(crate) fn of(cell: char) -> Self {
        match cell {
            ' ' => Self::SPACE,
            '.' => Self::DOT,
            '0' => Self::ZERO,
            '-' => Self::DASH,
            '_' => Self::UNDERSCORE,
            '*' => Self::STAR,
            'x' | 'X' => Self::CROSS,
            '?' => Self::QUESTION,
            _ => Self::NONE,
        }
    }

    /// This set if `present`, and else the empty set.
    pub(crate) fn only_if(self, present: bool) -> Self {
        Self(self.0 * u8::from(present))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set is not empty, and is part of `others`.
    pub(crate) fn are_all(self, others: Self) -> bool {
        self != Self::NONE && self.0 & !others.0 == 0
    }

    /// Whether both sets have a space, both a usual blank, or both a rare one.
    pub(crate) fn resembles(self, other: Self) -> bool {
        let kinds: [Self; 3] = [Self::SPACE, Self::USUAL, Self::RARE];
        kinds.into_iter().any(|kind| self.overlaps(kind) && other.overlaps(kind))
    }

    pub(crate) fn are_mixed(self) -> bool {
        self.0.count_ones() > 1
    }

    /// Accepts a `grid` whose blanks were written in these ways, unless their mixture shows that
    /// some of them are not blanks.
    pub(crate) fn check(self, grid: Grid) -> Result<Grid, Cause> {
        if !self.are_mixed() {
            Ok(grid)
        } else if grid == Grid::EMPTY {
            Err(Cause::CluePattern)
        } else if self.has_question() {
            // Beside other blanks, `?` is a digit that someone could not read.
            Err(Cause::Stray('?'))
        } else {
            Ok(grid)
        }
    }

    /// Whether there is a `?`.
    pub(super) fn has_question(self) -> bool {
        self.overlaps(Self::QUESTION)
    }
}

impl BitOr for BlankKinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
