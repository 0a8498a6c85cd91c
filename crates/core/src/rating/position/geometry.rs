//! Tables of how the cells and units of a rule set meet.

use std::array;
use std::ops::Range;
use std::sync::LazyLock;

use super::bits::{Cells, Nine, bits, cells};
use crate::geometry::{CELLS, Rules, Unit};

// Every rule set lists these units first.
pub const ROWS: Range<usize> = 0..9;
pub const COLUMNS: Range<usize> = 9..18;
pub const LINES: Range<usize> = 0..18;
pub const BOXES: Range<usize> = 18..27;

/// The most units that a rule set has.
pub const MOST_UNITS: usize = Rules::Diagonal.unit_list().len();

/// A unit that a cell is in.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub unit: usize,
    /// The cell's spot along the unit, as a set.
    pub spot: Nine,
}

#[derive(Debug)]
pub struct Geometry {
    pub units: &'static [Unit],
    /// The cells of each unit.
    pub masks: Vec<Cells>,
    pub peers: &'static [Cells; CELLS],
    /// The units of each cell, with its box first.
    pub homes: [Vec<Home>; CELLS],
    /// The units of each cell, as a set.
    pub units_of: [u32; CELLS],
    spots: [[u8; 9]; MOST_UNITS],
    /// For each unit and set of its spots, the cells that see them all.
    onlookers: Vec<[Cells; 512]>,
}

impl Geometry {
    pub fn of(rules: Rules) -> &'static Self {
        static DIAGONAL: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(Rules::Diagonal));
        static CLASSIC: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(Rules::Classic));
        match rules {
            Rules::Diagonal => &DIAGONAL,
            Rules::Classic => &CLASSIC,
        }
    }

    fn new(rules: Rules) -> Self {
        let (units, peers) = (rules.unit_list(), rules.peer_masks());
        let mut homes: [Vec<Home>; CELLS] = array::from_fn(|_| Vec::new());
        let mut spots = [[0; 9]; MOST_UNITS];
        for unit in BOXES.chain(LINES).chain(BOXES.end..units.len()) {
            for (spot, cell) in units[unit].indices().into_iter().enumerate() {
                homes[cell].push(Home { unit, spot: 1 << spot });
                spots[unit][spot] = cell as u8;
            }
        }
        let onlookers = |unit: &Unit| {
            let (cells, mut onlookers) = (unit.indices(), [Cells::MAX; 512]);
            for set in 1..onlookers.len() {
                let first = cells[set.trailing_zeros() as usize];
                onlookers[set] = onlookers[set & (set - 1)] & peers[first];
            }
            onlookers[0] = 0;
            onlookers
        };
        Self {
            units,
            masks: units.iter().map(|unit| unit.mask()).collect(),
            peers,
            units_of: array::from_fn(|cell| homes[cell].iter().map(|home| 1 << home.unit).sum()),
            homes,
            spots,
            onlookers: units.iter().map(onlookers).collect(),
        }
    }

    pub fn all_units(&self) -> Range<usize> {
        0..self.units.len()
    }

    /// The cell at a spot along a unit.
    pub fn cell(&self, unit: usize, spot: usize) -> usize {
        self.spots[unit][spot].into()
    }

    /// The cells at some spots along a unit.
    pub fn cells(&self, unit: usize, spots: Nine) -> Cells {
        bits(spots).fold(0, |set, spot| set | 1 << self.cell(unit, spot))
    }

    /// The cells that see all of some spots along a unit. None sees no spots.
    pub fn seeing_spots(&self, unit: usize, spots: Nine) -> Cells {
        self.onlookers[unit][usize::from(spots)]
    }

    /// The cells that see all of `set`. None sees an empty set.
    pub fn seeing(&self, set: Cells) -> Cells {
        cells(set).map(|cell| self.peers[cell]).reduce(|all, peers| all & peers).unwrap_or(0)
    }

    /// The units that hold all of `set`.
    pub fn units_holding(&self, set: Cells) -> impl Iterator<Item = usize> + use<> {
        let units = cells(set).map(|cell| self.units_of[cell]).reduce(|all, units| all & units);
        cells(units.unwrap_or(0).into())
    }
}
