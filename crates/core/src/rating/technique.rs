//! The techniques, with their names and lowest ratings.

use std::fmt;

/// A way to make progress without guessing. It displays as its name.
///
/// Each is listed with its lowest rating. Longer loops and chains rate higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// 1.0: a unit has one empty cell.
    LastCell,
    /// 1.2: a digit has one place in a box, or for 1.5 in another unit.
    HiddenSingle,
    /// 1.7: pointing that leaves a hidden single in another box.
    DirectPointing,
    /// 1.9: claiming that leaves a hidden single in another line.
    DirectClaiming,
    /// 2.0: a hidden pair that leaves a hidden single in its unit.
    DirectHiddenPair,
    /// 2.3: a cell has one candidate.
    NakedSingle,
    /// 2.5: a hidden triple that leaves a hidden single in its unit.
    DirectHiddenTriple,
    /// 2.6: a digit's places in a box lie on one line.
    Pointing,
    /// 2.8: a digit's places on a line lie in one box.
    Claiming,
    /// 2.9: a cell sees all of a digit's places in a unit, with the help of a diagonal.
    Intersection,
    /// 3.0: two cells of a unit have only two digits between them.
    NakedPair,
    /// 3.2: a digit's places on two lines lie on two crossing lines.
    XWing,
    /// 3.4: two digits have only two places in a unit between them.
    HiddenPair,
    /// 3.6: three cells of a unit have only three digits between them.
    NakedTriple,
    /// 3.8: a digit's places on three lines lie on three crossing lines.
    Swordfish,
    /// 4.0: three digits have only three places in a unit between them.
    HiddenTriple,
    /// 4.2: either digit of a cell forces the same digit into one of two peers.
    XyWing,
    /// 4.4: an XY-wing whose middle cell may also hold the forced digit.
    XyzWing,
    /// 4.5: a loop of cells must not be left with two digits that could be swapped.
    UniqueLoop,
    /// 5.0: four cells of a unit have only four digits between them.
    NakedQuad,
    /// 5.2: a digit's places on four lines lie on four crossing lines.
    Jellyfish,
    /// 5.4: four digits have only four places in a unit between them.
    HiddenQuad,
    /// 5.6: the grid must not be left with two choices for every cell and digit.
    BivalueUniversalGrave,
    /// 6.2: a digit is in no workable way to fill two cells.
    AlignedPairExclusion,
    /// 6.5: a closed chain on one digit.
    XCycle,
    /// 6.5: a closed chain through cells with two candidates.
    YCycle,
    /// 6.6: a chain on one digit, from a candidate to its own removal.
    XChain,
    /// 7.0: a closed chain with links of both kinds.
    MixedCycle,
    /// 7.0: a chain with links of both kinds, from a candidate to its own removal.
    MixedChain,
    /// 7.5: a digit is in no workable way to fill three cells.
    AlignedTripleExclusion,
    /// 7.5: an assumption leads to a contradiction on its own digit.
    Nishio,
    /// 8.0: every digit of a cell leads to the same fact.
    CellForcingChains,
    /// 8.0: every place of a digit in a unit leads to the same fact.
    UnitForcingChains,
    /// 8.5: chains that build on all that they have removed.
    DynamicChains,
    /// 9.0: dynamic chains that use intersections, pairs and X-wings.
    DynamicChainsPlusPatterns,
    /// 9.5: dynamic chains that use plain chains.
    NestedChains,
    /// 10.0: dynamic chains that use cell and unit forcing chains.
    NestedForcingChains,
    /// 10.5: dynamic chains that use dynamic chains.
    NestedDynamicChains,
}

impl Technique {
    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        self.name_and_tenths().0
    }

    /// Whether this is a last cell, a hidden single or a naked single.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::LastCell | Self::HiddenSingle | Self::NakedSingle)
    }

    pub(super) const fn least_tenths(self) -> u8 {
        self.name_and_tenths().1
    }

    const fn name_and_tenths(self) -> (&'static str, u8) {
        match self {
            Self::LastCell => ("last cell", 10),
            Self::HiddenSingle => ("hidden single", 12),
            Self::DirectPointing => ("direct pointing", 17),
            Self::DirectClaiming => ("direct claiming", 19),
            Self::DirectHiddenPair => ("direct hidden pair", 20),
            Self::NakedSingle => ("naked single", 23),
            Self::DirectHiddenTriple => ("direct hidden triple", 25),
            Self::Pointing => ("pointing", 26),
            Self::Claiming => ("claiming", 28),
            Self::Intersection => ("intersection", 29),
            Self::NakedPair => ("naked pair", 30),
            Self::XWing => ("x-wing", 32),
            Self::HiddenPair => ("hidden pair", 34),
            Self::NakedTriple => ("naked triple", 36),
            Self::Swordfish => ("swordfish", 38),
            Self::HiddenTriple => ("hidden triple", 40),
            Self::XyWing => ("xy-wing", 42),
            Self::XyzWing => ("xyz-wing", 44),
            Self::UniqueLoop => ("unique loop", 45),
            Self::NakedQuad => ("naked quad", 50),
            Self::Jellyfish => ("jellyfish", 52),
            Self::HiddenQuad => ("hidden quad", 54),
            Self::BivalueUniversalGrave => ("bivalue universal grave", 56),
            Self::AlignedPairExclusion => ("aligned pair exclusion", 62),
            Self::XCycle => ("x cycle", 65),
            Self::YCycle => ("y cycle", 65),
            Self::XChain => ("x chain", 66),
            Self::MixedCycle => ("mixed cycle", 70),
            Self::MixedChain => ("mixed chain", 70),
            Self::AlignedTripleExclusion => ("aligned triple exclusion", 75),
            Self::Nishio => ("nishio", 75),
            Self::CellForcingChains => ("cell forcing chains", 80),
            Self::UnitForcingChains => ("unit forcing chains", 80),
            Self::DynamicChains => ("dynamic chains", 85),
            Self::DynamicChainsPlusPatterns => ("dynamic chains plus patterns", 90),
            Self::NestedChains => ("nested chains", 95),
            Self::NestedForcingChains => ("nested forcing chains", 100),
            Self::NestedDynamicChains => ("nested dynamic chains", 105),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
