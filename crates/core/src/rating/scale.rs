//! Ratings, levels and techniques.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::geometry::{ParseNameError, parse_name};

/// A place on the scale of Sudoku Explainer. It parses from and displays as a number like `4.2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// 0.0, the rating of a full grid. The easiest step rates 1.0.
    pub const MIN: Self = Self(0);
    /// 11.9, the top of the scale. Any harder step rates this too.
    pub const MAX: Self = Self(119);

    /// The rating of so many tenths, if it is on the scale.
    pub const fn from_tenths(tenths: u8) -> Option<Self> {
        if tenths <= Self::MAX.0 { Some(Self(tenths)) } else { None }
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that the rating belongs to.
    pub const fn level(self) -> Level {
        let mut index = Level::ALL.len() - 1;
        while self.0 < Level::ALL[index].ratings().start().0 {
            index -= 1;
        }
        Level::ALL[index]
    }

    /// Reads a level, a rating, or a range that includes both of its ends, such as `easy..4.2`.
    /// Either end may be left out.
    ///
    /// # Errors
    ///
    /// If an end is neither a level nor a rating, or the range ends before it starts.
    pub fn parse_range(text: &str) -> Result<RangeInclusive<Self>, ParseRatingError> {
        let parse = |end: &str| match (end.parse::<Level>(), end.parse::<Self>()) {
            (Ok(level), _) => Ok(level.ratings()),
            (_, Ok(rating)) => Ok(rating..=rating),
            _ => Err(ParseRatingError::End(end.to_owned())),
        };
        let Some((start, end)) = text.split_once("..") else { return parse(text) };
        let or_all =
            |end: &str| if end.is_empty() { Ok(Self::MIN..=Self::MAX) } else { parse(end) };
        let range = *or_all(start)?.start()..=*or_all(end.trim_start_matches('='))?.end();
        if range.is_empty() { Err(ParseRatingError::Backwards) } else { Ok(range) }
    }

    /// The lowest rating of a step that uses `technique`.
    pub(super) const fn of(technique: Technique) -> Self {
        Self(DEFINITIONS[technique as usize].2)
    }

    /// The rating that is `tenths` higher, or the top of the scale.
    pub(super) const fn plus(self, tenths: usize) -> Self {
        if tenths < (Self::MAX.0 - self.0) as usize {
            Self(self.0 + tenths as u8)
        } else {
            Self::MAX
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rating({self})")
    }
}

/// Some text that is not a [`Rating`], or not a [range](Rating::parse_range) of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRatingError {
    /// It is no number on the scale.
    #[error("{0:?} is not a rating from {min} to {max} with at most one decimal", min = Rating::MIN, max = Rating::MAX)]
    Rating(String),
    /// This end of a range is neither a level nor a rating.
    #[error(
        "{0:?} is no level or rating; write one of {levels}, or ratings up to {max} such as 4.0..6.2",
        levels = Level::ALL.map(Level::name).join(", "),
        max = Rating::MAX
    )]
    End(String),
    /// The range holds no rating.
    #[error("the range ends before it starts")]
    Backwards,
}

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_plain = whole.starts_with(|first: char| first.is_ascii_digit()) && tenth.len() == 1;
        let tenths = format!("{whole}{tenth}").parse().ok().filter(|_| is_plain);
        tenths.and_then(Self::from_tenths).ok_or_else(|| ParseRatingError::Rating(text.to_owned()))
    }
}

/// A named stretch of the scale. It parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Up to 1.5: hidden singles are enough.
    Easy,
    /// 1.7 to 3.0: naked singles, intersections and naked pairs.
    Medium,
    /// 3.2 to 6.2: larger sets, fish, wings and uniqueness.
    Hard,
    /// 6.5 to 7.5: chains without branches.
    Expert,
    /// 7.6 and more: forcing chains.
    Extreme,
}

impl Level {
    /// The levels, from the easiest.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The level's ratings. They run up to those of the next level, so the last may be one that no
    /// puzzle has.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating::MIN..=Rating(16),
            Self::Medium => Rating(17)..=Rating(31),
            Self::Hard => Rating(32)..=Rating(64),
            Self::Expert => Rating(65)..=Rating(75),
            Self::Extreme => Rating(76)..=Rating::MAX,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let names = Self::ALL.map(|level| [level.name()]);
        let choices: Vec<_> = Self::ALL.into_iter().zip(names.iter().map(|one| &one[..])).collect();
        parse_name(name, &choices)
    }
}

/// How hard a puzzle is. It displays as its rating, with a `+` after a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Difficulty {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of the first step with that rating. A full grid has none.
    pub technique: Option<Technique>,
    /// False if the rater was stopped, so that the rating is only a lower bound.
    pub is_exact: bool,
}

impl Difficulty {
    /// The difficulty before the first step.
    pub(super) const NONE: Self = Self { rating: Rating::MIN, technique: None, is_exact: true };

    /// Takes account of a step.
    pub(super) fn raise(&mut self, rating: Rating, technique: Technique) {
        if rating > self.rating {
            (self.rating, self.technique) = (rating, Some(technique));
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating, if self.is_exact { "" } else { "+" }))
    }
}

/// How hard it is to make a start on a puzzle. Forums quote these two figures of Sudoku Explainer
/// after the rating, as ER/EP/ED. For a full grid, both are 0.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Opening {
    /// EP: the rating of the hardest step up to the first that places a digit.
    pub first_placement: Rating,
    /// ED: the rating of the first step.
    pub first_step: Rating,
    /// False if the rater was stopped, so that the ratings are only lower bounds.
    pub is_exact: bool,
}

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
