//! The techniques, with their names and lowest ratings.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::scale::Rating;
use crate::geometry::{ParseNameError, parse_name};

/// A way to make progress without guessing. It displays as its name, and parses from that with
/// any spaces, hyphens or underscores between the words, or none: `hidden-pair`, `X Wing`.
///
/// Each is listed with its lowest rating. Longer loops and chains rate higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// 1.0: a unit has one empty cell.
    LastCell,
    /// 1.2: a digit has one place in a box or region, or for 1.5 in another unit.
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
    /// 2.9: a cell sees all of a digit's places in a unit, thanks to a further rule.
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

/// A technique, its name, and the lowest and highest ratings of its steps, in tenths.
struct Definition(Technique, &'static str, u8, u8);

const DEFINITIONS: [Definition; 38] = {
    use Technique::*;
    /// A chain rates higher the longer it is, up to the top of the scale.
    const ANY_LENGTH: u8 = Rating::MAX.tenths();
    [
        Definition(LastCell, "last cell", 10, 10),
        Definition(HiddenSingle, "hidden single", 12, 15),
        Definition(DirectPointing, "direct pointing", 17, 17),
        Definition(DirectClaiming, "direct claiming", 19, 19),
        Definition(DirectHiddenPair, "direct hidden pair", 20, 20),
        Definition(NakedSingle, "naked single", 23, 23),
        Definition(DirectHiddenTriple, "direct hidden triple", 25, 25),
        Definition(Pointing, "pointing", 26, 26),
        Definition(Claiming, "claiming", 28, 28),
        Definition(Intersection, "intersection", 29, 29),
        Definition(NakedPair, "naked pair", 30, 30),
        Definition(XWing, "x-wing", 32, 32),
        Definition(HiddenPair, "hidden pair", 34, 34),
        Definition(NakedTriple, "naked triple", 36, 36),
        Definition(Swordfish, "swordfish", 38, 38),
        Definition(HiddenTriple, "hidden triple", 40, 40),
        Definition(XyWing, "xy-wing", 42, 42),
        Definition(XyzWing, "xyz-wing", 44, 44),
        Definition(UniqueLoop, "unique loop", 45, 53),
        Definition(NakedQuad, "naked quad", 50, 50),
        Definition(Jellyfish, "jellyfish", 52, 52),
        Definition(HiddenQuad, "hidden quad", 54, 54),
        Definition(BivalueUniversalGrave, "bivalue universal grave", 56, 61),
        Definition(AlignedPairExclusion, "aligned pair exclusion", 62, 62),
        Definition(XCycle, "x cycle", 65, ANY_LENGTH),
        Definition(YCycle, "y cycle", 65, ANY_LENGTH),
        Definition(XChain, "x chain", 66, ANY_LENGTH),
        Definition(MixedCycle, "mixed cycle", 70, ANY_LENGTH),
        Definition(MixedChain, "mixed chain", 70, ANY_LENGTH),
        Definition(AlignedTripleExclusion, "aligned triple exclusion", 75, 75),
        Definition(Nishio, "nishio", 75, ANY_LENGTH),
        Definition(CellForcingChains, "cell forcing chains", 80, ANY_LENGTH),
        Definition(UnitForcingChains, "unit forcing chains", 80, ANY_LENGTH),
        Definition(DynamicChains, "dynamic chains", 85, ANY_LENGTH),
        Definition(DynamicChainsPlusPatterns, "dynamic chains plus patterns", 90, ANY_LENGTH),
        Definition(NestedChains, "nested chains", 95, ANY_LENGTH),
        Definition(NestedForcingChains, "nested forcing chains", 100, ANY_LENGTH),
        Definition(NestedDynamicChains, "nested dynamic chains", 105, ANY_LENGTH),
    ]
};

const _: () = {
    let mut index = 0;
    while index < DEFINITIONS.len() {
        assert!(DEFINITIONS[index].0 as usize == index, "definitions follow the order of the enum");
        index += 1;
    }
};

impl Technique {
    /// Every technique, from the easiest.
    pub fn all() -> impl Iterator<Item = Self> {
        DEFINITIONS.iter().map(|definition| definition.0)
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        DEFINITIONS[self as usize].1
    }

    /// Whether this is a last cell, a hidden single or a naked single.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::LastCell | Self::HiddenSingle | Self::NakedSingle)
    }

    /// The ratings that a step of this technique can have.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        Rating::of(self)..=Rating::MIN.plus(DEFINITIONS[self as usize].3 as usize)
    }

    pub(super) const fn least_tenths(self) -> u8 {
        DEFINITIONS[self as usize].2
    }
}

impl FromStr for Technique {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let letters = |name: &str| name.replace([' ', '-', '_'], "");
        let known =
            Self::all().map(Self::name).find(|it| letters(it).eq_ignore_ascii_case(&letters(name)));
        let choices =
            const { &DEFINITIONS }.each_ref().map(|it| (it.0, std::slice::from_ref(&it.1)));
        parse_name(known.unwrap_or(name), &choices)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
