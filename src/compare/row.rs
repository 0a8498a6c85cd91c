//! One row of a report, in the 72 bytes that let two reports of millions fit in memory.

use std::fmt;

use numplace::{Grid, Rules};

use crate::jobs::Status;

/// What a puzzle cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    #[default]
    Time,
    Work,
}

impl Measure {
    pub const fn column(self) -> &'static str {
        match self {
            Self::Time => "time_ns",
            Self::Work => "work",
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
pub(super) const NO_COST: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub struct ReportRow {
    /// Two cells a byte.
    pub(super) cells: [u8; 41],
    pub rules: Option<Rules>,
    pub status: Option<Status>,
    /// Which column the result is from. Results from different columns cannot be compared.
    pub(super) result_column: Option<ResultColumn>,
    /// The row's place in its report.
    pub(super) place: u32,
    pub(super) result_hash: u64,
    /// By [`Measure`].
    pub(super) costs: [u64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ResultColumn {
    Solution,
    Count,
    Rating,
}

pub(super) fn pack(puzzle: &Grid) -> [u8; 41] {
    let digit = |index: usize| puzzle.digits().get(index).copied().unwrap_or(0);
    std::array::from_fn(|byte| digit(2 * byte) << 4 | digit(2 * byte + 1))
}

impl ReportRow {
    pub fn puzzle(&self) -> Grid {
        numplace_core::notation::grid_of(std::array::from_fn(|cell| {
            self.cells[cell / 2] >> (4 - cell % 2 * 4) & 0xf
        }))
    }

    pub fn cost(&self, measure: Measure) -> Option<u64> {
        Some(self.costs[measure as usize]).filter(|&cost| cost != NO_COST)
    }
}
