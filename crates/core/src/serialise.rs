//! The `serde` feature, for the values that are not simply their fields.
//!
//! A value that has a notation is stored as that text, and is checked when it is read back.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Board, Cell, DigitSet, Geometry, GeometryError, Grid, Level, Puzzle, Rating, Regions, Rule,
    RuleChoice, Rules, Size, Symmetry, Technique,
};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                parse(deserializer)
            }
        }
    )*};
}

as_text!(Board, Cell, Grid, Level, Rating, Rule, RuleChoice, Rules, Symmetry, Technique);

fn parse<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(text: D) -> Result<T, D::Error> {
    String::deserialize(text)?.parse().map_err(Error::custom)
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.side() as u8).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let side: u8 = u8::deserialize(deserializer)?;
        Self::new(side.into()).ok_or_else(|| Error::custom(crate::ParseSizeError))
    }
}

/// A puzzle as it is stored, with the names of a report's columns.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct StoredPuzzle {
    rules: Rules,
    regions: Option<String>,
    puzzle: Board,
    /// The candidates of each cell.
    marks: Option<Vec<Vec<u8>>>,
}

impl StoredPuzzle {
    fn check(self) -> Result<Puzzle, GeometryError> {
        let size: Size = self.puzzle.size();
        let geometry: Geometry = match self.regions {
            Some(map) => Geometry::jigsaw(Regions::new(size, map.as_bytes())?, self.rules)?,
            None => Geometry::new(size, self.rules)?,
        };
        let Some(marks) = self.marks else { return Puzzle::new(geometry, self.puzzle) };
        let marks: Vec<DigitSet> = marks.into_iter().map(DigitSet::from_iter).collect();
        Puzzle::from_marks(geometry, &marks)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = |marks: &[DigitSet]| marks.iter().map(|set| set.iter().collect()).collect();
        let stored = StoredPuzzle {
            rules: self.rules(),
            regions: self.geometry().regions().map(Regions::to_string),
            puzzle: self.givens().clone(),
            marks: self.marks().map(digits),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredPuzzle::deserialize(deserializer)?.check().map_err(Error::custom)
    }
}
