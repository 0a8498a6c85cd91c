//! Givens that break the rules outright.

use std::fmt;

use super::grid::Grid;
use crate::geometry::{Cell, Rules, Unit};

/// Two givens with the same digit in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Conflict {
    /// The repeated digit.
    pub digit: u8,
    /// Where it stands, in reading order.
    pub cells: [Cell; 2],
    /// The unit that the two cells share.
    pub unit: Unit,
}

impl Conflict {
    /// The first clash in `grid`, looking at rows, columns, boxes and then diagonals.
    pub(crate) fn find(grid: &Grid, rules: Rules) -> Option<Self> {
        rules.units().find_map(|unit| {
            let mut seen_at: [Option<Cell>; 10] = [None; 10];
            unit.indices().into_iter().find_map(|index| {
                let (digit, cell) = (grid.0[index], Cell::at(index));
                let earlier: Cell = seen_at[usize::from(digit)].replace(cell)?;
                (digit != 0).then_some(Self { digit, cells: [earlier, cell], unit })
            })
        })
    }
}

impl Grid {
    /// The first two digits that clash under `rules`, if any do.
    pub fn conflict(&self, rules: Rules) -> Option<Conflict> {
        Conflict::find(self, rules)
    }

    /// Whether no two digits clash under `rules`. A grid that is valid and full is a solution.
    pub fn is_valid(&self, rules: Rules) -> bool {
        self.conflict(rules).is_none()
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, cells: [first, second], unit } = self;
        write!(f, "digit {digit} is at both {first} and {second} in {unit}")
    }
}
