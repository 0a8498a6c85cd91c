//! The `serde` feature, for the values that are not simply their fields.
//!
//! A value that has a notation is stored as that text, and is checked when it is read back.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Board, Cages, Cell, Conflict, ConflictCause, Difficulty, DigitSet, Generated, Geometry, Grid,
    Level, Puzzle, Rating, Regions, Rule, RuleChoice, Rules, Size, Status, Symmetry, Technique,
    Unit,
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

as_text!(Board, Cell, Grid, Level, Rating, Rule, RuleChoice, Rules, Status, Symmetry, Technique);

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
    /// The givens, and after a space any cages.
    puzzle: String,
    /// The candidates of each cell.
    marks: Option<Vec<Vec<u8>>>,
}

impl StoredPuzzle {
    fn check(self) -> Result<Puzzle, Box<dyn std::error::Error>> {
        let (givens, cages): (&str, Option<&str>) = match self.puzzle.split_once(' ') {
            Some((givens, cages)) if self.rules.contains(Rule::Killer) => (givens, Some(cages)),
            _ => (&self.puzzle, None),
        };
        let givens: Board = givens.parse()?;
        let size: Size = givens.size();
        let regions = self.regions.map(|map| Regions::new(size, map.as_bytes())).transpose()?;
        let cages: Option<Cages> = cages.map(|text| Cages::parse(size, text)).transpose()?;
        let geometry = Geometry::from_parts(size, self.rules, regions, cages)?;
        let Some(marks) = self.marks else { return Ok(Puzzle::new(geometry, givens)?) };
        let marks: Vec<DigitSet> = marks.into_iter().map(DigitSet::from_iter).collect();
        Ok(Puzzle::from_marks(geometry, &marks)?)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = |marks: &[DigitSet]| marks.iter().map(|set| set.iter().collect()).collect();
        let stored = StoredPuzzle {
            rules: self.rules(),
            regions: self.geometry().regions().map(Regions::to_string),
            puzzle: match self.geometry().cages() {
                Some(cages) => format!("{} {cages}", self.givens()),
                None => self.givens().to_string(),
            },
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

/// A conflict as any release has stored it.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredConflict {
    Current(#[serde(with = "Conflict")] Conflict),
    OfGrid { digit: u8, cells: [Cell; 2], unit: Unit },
    OfPuzzle { digit: u8, squares: [Cell; 2], cause: ConflictCause },
}

impl Serialize for Conflict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Conflict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A binary format cannot tell one form from another.
        if !deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        Ok(match StoredConflict::deserialize(deserializer)? {
            StoredConflict::Current(conflict) => conflict,
            StoredConflict::OfGrid { digit, cells, unit } => {
                Self::Repeat { digit, cells, cause: ConflictCause::Unit(unit) }
            }
            StoredConflict::OfPuzzle { digit, squares: cells, cause } => {
                Self::Repeat { digit, cells, cause }
            }
        })
    }
}

/// A generated puzzle, whose `puzzle` may be a bare grid in what release 0.1 stored.
#[derive(Deserialize)]
#[serde(rename = "Generated")]
struct StoredGenerated<P> {
    puzzle: P,
    solution: Board,
    difficulty: Option<Difficulty>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum GridOrPuzzle {
    Grid(Grid),
    Puzzle(Puzzle),
}

impl<'de> Deserialize<'de> for Generated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let StoredGenerated { puzzle, solution, difficulty } =
                Deserialize::deserialize(deserializer)?;
            return Ok(Self { puzzle, solution, difficulty });
        }
        let StoredGenerated::<GridOrPuzzle> { puzzle, solution, difficulty } =
            Deserialize::deserialize(deserializer)?;
        // A bare grid has its one solution under diagonal rules if that obeys them.
        let is_diagonal: bool = solution.as_grid().is_some_and(|it| it.is_valid(Rules::Diagonal));
        let puzzle: Puzzle = match puzzle {
            GridOrPuzzle::Grid(grid) if is_diagonal => Puzzle::from_grid(grid, Rules::Diagonal),
            GridOrPuzzle::Grid(grid) => Puzzle::from_grid(grid, Rules::Classic),
            GridOrPuzzle::Puzzle(puzzle) => puzzle,
        };
        Ok(Self { puzzle, solution, difficulty })
    }
}
