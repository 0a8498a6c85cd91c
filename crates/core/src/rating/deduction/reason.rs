//! Why a deduction holds, in just enough detail to work the argument out again.

use crate::rating::position::{Cells, Fact, Group, Mark, Nine, has_several};
use crate::rating::scale::Rating;
use crate::rating::technique::Technique;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Pattern(Pattern),
    /// Each fact leads to the next, and the last to the first.
    Cycle(Vec<Fact>),
    /// The mark, if on, leads to itself being off.
    Chain(Links, Mark),
    /// The argument proves the fact.
    Forcing(Logic, Argument, Fact),
}

impl Reason {
    /// The usual number, from 1 to 4, of an argument from uniqueness.
    pub fn uniqueness_type(&self) -> Option<u8> {
        let Self::Pattern(Pattern { shape: Shape::Deadly { exits, escape }, .. }) = *self else {
            return None;
        };
        Some(match escape {
            Escape::Plain if !has_several(exits) => 1,
            Escape::Plain => 2,
            Escape::NakedSet { .. } | Escape::HiddenSet { .. } => 3,
            Escape::Lock { .. } => 4,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub cells: Cells,
    pub digits: Nine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    LastCell {
        unit: usize,
    },
    HiddenSingle {
        unit: usize,
    },
    NakedSingle,
    Lock {
        unit: usize,
    },
    DirectLock {
        unit: usize,
        single_in: usize,
    },
    NakedSet {
        unit: usize,
    },
    HiddenSet {
        unit: usize,
    },
    DirectHiddenSet {
        unit: usize,
    },
    /// `bases` and `covers` are sets of units.
    Fish {
        bases: u32,
        covers: u32,
    },
    Wing {
        pivot: usize,
    },
    /// One of the `exits` holds an extra digit, or else the solution is not unique.
    Deadly {
        exits: Cells,
        escape: Escape,
    },
    Aligned {
        victim: Mark,
        excluders: Cells,
    },
}

/// How the exits of a deadly pattern lead to a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// There is one exit, or one extra digit.
    Plain,
    /// The exits act as one cell of a naked set with these others.
    NakedSet { unit: usize, others: Cells, digits: Nine },
    /// The exits act as one cell of a hidden set with these others.
    HiddenSet { unit: usize, others: Cells, digits: Nine },
    /// The two exits are the only places of a digit in a unit.
    Lock { unit: usize, digit: usize },
}

/// Where a chain may find the last mark of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// In units, so that the chain keeps to one digit.
    X,
    /// In cells.
    Y,
    Mixed,
}

/// What may follow from an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// The singles of the assumption's own digit.
    Nishio,
    /// Only the links that the position had before the assumption.
    Static,
    /// All singles, and with each `depth` above 0 a further kind of deduction.
    Dynamic { depth: usize },
}

impl Logic {
    /// The rating of the shortest chains.
    pub const fn base(self) -> Rating {
        /// Each depth adds half a point.
        const TENTHS_PER_DEPTH: usize = 5;
        match self {
            Self::Nishio => Rating::of(Technique::Nishio),
            Self::Static => Rating::of(Technique::CellForcingChains),
            Self::Dynamic { depth } => {
                Rating::of(Technique::DynamicChains).plus(depth * TENTHS_PER_DEPTH)
            }
        }
    }

    /// The technique of an argument, or the first of those with this logic.
    pub const fn technique(self, argument: Option<Argument>) -> Technique {
        match (self, argument) {
            (Self::Nishio, _) => Technique::Nishio,
            (Self::Static, Some(Argument::Cases(Group::Unit { .. }))) => {
                Technique::UnitForcingChains
            }
            (Self::Static, _) => Technique::CellForcingChains,
            (Self::Dynamic { depth: 0 }, _) => Technique::DynamicChains,
            (Self::Dynamic { depth: 1 }, _) => Technique::DynamicChainsPlusPatterns,
            (Self::Dynamic { depth: 2 }, _) => Technique::NestedChains,
            (Self::Dynamic { depth: 3 }, _) => Technique::NestedForcingChains,
            (Self::Dynamic { .. }, _) => Technique::NestedDynamicChains,
        }
    }
}

/// How forcing chains prove a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Its opposite leads to some mark being both on and off.
    Contradiction,
    /// It follows whether this mark is on or off.
    EitherWay(Mark),
    /// It follows from each mark of this group.
    Cases(Group),
}
