//! One row of a report, kept small so that two reports of millions fit in memory.

use std::fmt;
use std::num::NonZeroU32;

use numplace::{Rating, Rules, Size};

use super::columns::{ColumnSet, ComparedColumn};
use super::key::PuzzleKey;
use super::results::{Figure, Solution, hash, solves};
use crate::jobs::Status;

/// What a puzzle cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    #[default]
    Time,
    Work,
}

impl Measure {
    pub const fn column(self) -> ComparedColumn {
        match self {
            Self::Time => ComparedColumn::Time,
            Self::Work => ComparedColumn::Work,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time",
            Self::Work => "work",
        })
    }
}

/// What stands for an absent cost. An `Option` would take eight bytes more.
const NO_COST: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct ReportRow {
    pub puzzle: PuzzleKey,
    pub rules: Option<Rules>,
    /// A hash of a jigsaw's regions.
    pub(super) regions: Option<NonZeroU32>,
    pub status: Option<Status>,
    /// The row's place in its report.
    pub(super) place: u32,
    solution: Solution,
    /// The count as big-endian bytes, which keep its order and need no padding.
    count: Figure<[u8; 8]>,
    rating: Figure<Rating>,
    /// By [`Measure`].
    costs: [u64; 2],
}

impl ReportRow {
    /// The row that has this `text` in each column, unless it has no puzzle.
    pub(super) fn parse<'a>(
        text: &impl Fn(ComparedColumn) -> &'a str,
        place: u32,
        size: Option<Size>,
    ) -> Result<Option<Self>, String> {
        let [puzzle, regions, solution] =
            [ComparedColumn::Puzzle, ComparedColumn::Regions, ComparedColumn::Solution].map(text);
        if [puzzle, solution].into_iter().any(is_rounded) {
            return Err("a grid has been rounded as a number; read the grids as text".into());
        }
        let Some((key, found)) = field(puzzle, "puzzle", PuzzleKey::parse)? else {
            return Ok(None);
        };
        if let Some(size) = size.filter(|&size| size != found) {
            return Err(format!("a puzzle of size {found}, where --size is {size}"));
        }
        let text = |column: ComparedColumn| text(column).trim();
        let rules: Option<Rules> =
            field(text(ComparedColumn::Rules), "rule set", |it| it.parse().ok())?;
        let status = field(text(ComparedColumn::Status), "status", Status::named)?;
        let number = |column: ComparedColumn| field(text(column), "whole number", whole_number);
        let is_exact = field(text(ComparedColumn::Exact), "flag", flag)?.unwrap_or(true);
        let rating: &str = text(ComparedColumn::Rating);
        let parse_rating = |it: &str| it.trim_end_matches('+').parse::<Rating>().ok();
        let is_any = status == Some(Status::Solved)
            && rules.and_then(|rules| solves(solution, puzzle, rules, regions)) == Some(true);
        Ok(Some(Self {
            puzzle: key,
            rules,
            regions: (!regions.is_empty()).then(|| NonZeroU32::MIN | hash(regions) as u32),
            status,
            place,
            solution: Solution::new(solution.trim(), is_any),
            count: Figure::new(number(ComparedColumn::Count)?.map(u64::to_be_bytes), is_exact),
            rating: Figure::new(field(rating, "rating", parse_rating)?, !rating.ends_with('+')),
            costs: [number(ComparedColumn::Time)?, number(ComparedColumn::Work)?]
                .map(|it| it.unwrap_or(NO_COST)),
        }))
    }

    /// Whether the two rows cannot both be right, by their solutions, counts and ratings in `columns`.
    pub(super) fn contradicts(&self, other: &Self, columns: ColumnSet) -> bool {
        (columns.contains(ComparedColumn::Solution) && self.solution.contradicts(other.solution))
            || (columns.contains(ComparedColumn::Count) && self.count.contradicts(other.count))
            || (columns.contains(ComparedColumn::Rating) && self.rating.contradicts(other.rating))
    }

    pub fn cost(&self, measure: Measure) -> Option<u64> {
        Some(self.costs[measure as usize]).filter(|&cost| cost != NO_COST)
    }
}

/// The value of a field that may be empty. An error says that it is not of this `kind`.
fn field<T>(
    text: &str,
    kind: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    // A hundred characters show a whole grid.
    let misfit = || format!("{:?} is not a {kind}", text.chars().take(100).collect::<String>());
    (!text.is_empty()).then(|| parse(text).ok_or_else(misfit)).transpose()
}

/// pandas saves a column that has gaps as floats, such as `234.0`.
fn whole_number(text: &str) -> Option<u64> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// pandas saves `True`, a spreadsheet `TRUE`, and SQLite `1`.
fn flag(text: &str) -> Option<bool> {
    let number = whole_number(text).filter(|&number| number <= 1);
    number.map(|number| number == 1).or_else(|| text.to_ascii_lowercase().parse().ok())
}

/// Whether `text` is what a spreadsheet makes of a grid, such as `9.78E+80`.
fn is_rounded(text: &str) -> bool {
    text.contains('+') && text.parse::<f64>().is_ok()
}
