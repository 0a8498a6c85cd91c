//! Ratings and levels.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::technique::Technique;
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

    /// The lowest rating of a step that uses `technique`.
    pub(super) const fn of(technique: Technique) -> Self {
        Self(technique.least_tenths())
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

/// Some text that is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating from {min} to {max} with at most one decimal", min = Rating::MIN, max = Rating::MAX)]
pub struct ParseRatingError(String);

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_plain = whole.starts_with(|first: char| first.is_ascii_digit()) && tenth.len() == 1;
        let tenths = format!("{whole}{tenth}").parse().ok().filter(|_| is_plain);
        tenths.and_then(Self::from_tenths).ok_or_else(|| ParseRatingError(text.to_owned()))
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
