//! The two rule sets that have kernels of their own, as lists of units that are known at compile time.

use std::sync::LazyLock;

use super::cell::CELLS;
use super::unit::Unit;
use super::{Geometry, Rules};

/// The rules for which a 9×9 grid has kernels of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PlainRules {
    /// Sudoku-X: rows, columns, boxes and both long diagonals.
    Diagonal,
    /// Rows, columns and boxes.
    Classic,
}

/// The rows, the columns, the boxes and the diagonals.
const UNITS: [Unit; 29] = {
    let (mut units, mut index) = ([Unit::MainDiagonal; 29], 0);
    while index < 9 {
        let number = index as u8 + 1;
        (units[index], units[index + 9]) = (Unit::Row(number), Unit::Column(number));
        units[index + 18] = Unit::Box(number);
        index += 1;
    }
    units[28] = Unit::AntiDiagonal;
    units
};

/// For each cell, the other cells that share a unit with it.
pub(crate) type Peers = [Vec<usize>; CELLS];

impl PlainRules {
    /// The units: rows, then columns, then boxes, then any others.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        self.unit_list().iter().copied()
    }

    pub(crate) const fn unit_list(self) -> &'static [Unit] {
        match self {
            Self::Diagonal => &UNITS,
            Self::Classic => UNITS.split_at(27).0,
        }
    }

    /// For each cell, the set of the other cells that share a unit with it.
    pub(crate) const fn peer_masks(self) -> &'static [u128; CELLS] {
        match self {
            Self::Diagonal => const { &Self::Diagonal.derive_peer_masks() },
            Self::Classic => const { &Self::Classic.derive_peer_masks() },
        }
    }

    const fn derive_peer_masks(self) -> [u128; CELLS] {
        let (mut masks, mut units) = ([0; CELLS], self.unit_list());
        while let [unit, rest @ ..] = units {
            let (indices, mask, mut position) = (unit.indices(), unit.mask(), 0);
            while position < 9 {
                masks[indices[position]] |= mask ^ 1 << indices[position];
                position += 1;
            }
            units = rest;
        }
        masks
    }

    /// Whether two different cells share a unit.
    pub(crate) const fn are_peers(self, a: usize, b: usize) -> bool {
        self.peer_masks()[a] >> b & 1 == 1
    }

    pub(crate) fn peers(self) -> &'static Peers {
        static DIAGONAL: LazyLock<Peers> = LazyLock::new(|| PlainRules::Diagonal.list_peers());
        static CLASSIC: LazyLock<Peers> = LazyLock::new(|| PlainRules::Classic.list_peers());
        match self {
            Self::Diagonal => &DIAGONAL,
            Self::Classic => &CLASSIC,
        }
    }

    fn list_peers(self) -> Peers {
        std::array::from_fn(|cell| (0..CELLS).filter(|&peer| self.are_peers(cell, peer)).collect())
    }
}

impl From<PlainRules> for Rules {
    #[inline]
    fn from(rules: PlainRules) -> Self {
        Geometry::of_rules(rules).rules()
    }
}
