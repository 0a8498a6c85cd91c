//! The two rule sets that have kernels of their own, as lists of units that are known at compile time.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::cell::CELLS;
use super::name::{ParseNameError, parse_name};
use super::unit::Unit;

/// The rules of a bare [`Grid`](crate::Grid). It parses from `diagonal`, `x` or `classic`. For any
/// others, see [`RuleSet`](super::RuleSet).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Sudoku-X: rows, columns, boxes and both long diagonals.
    #[default]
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

impl Rules {
    /// The units: rows, then columns, then boxes, then any others.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        self.unit_list().iter().copied()
    }

    pub(crate) const fn unit_list(self) -> &'static [Unit] {
        match self {
            Self::Diagonal => &UNITS,
            Self::Classic => UNITS.split_at(27).0,
        }
    }

    /// The name in flags and reports.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Classic => "classic",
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
        static DIAGONAL: LazyLock<Peers> = LazyLock::new(|| Rules::Diagonal.list_peers());
        static CLASSIC: LazyLock<Peers> = LazyLock::new(|| Rules::Classic.list_peers());
        match self {
            Self::Diagonal => &DIAGONAL,
            Self::Classic => &CLASSIC,
        }
    }

    fn list_peers(self) -> Peers {
        std::array::from_fn(|cell| (0..CELLS).filter(|&peer| self.are_peers(cell, peer)).collect())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

const DIAGONAL_NAMES: &[&str] = &[Rules::Diagonal.name(), "x"];
const CLASSIC_NAMES: &[&str] = &[Rules::Classic.name()];

impl FromStr for Rules {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        parse_name(name, &[(Self::Diagonal, DIAGONAL_NAMES), (Self::Classic, CLASSIC_NAMES)])
    }
}

/// How the rules are chosen for a puzzle. It parses from the name of some [`Rules`], or `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleChoice {
    /// These rules, for every puzzle.
    Fixed(Rules),
    /// Diagonal rules, or classic ones for a puzzle that has no diagonal solution.
    Auto,
}

impl Default for RuleChoice {
    fn default() -> Self {
        Self::Fixed(Rules::default())
    }
}

impl From<Rules> for RuleChoice {
    fn from(rules: Rules) -> Self {
        Self::Fixed(rules)
    }
}

impl fmt::Display for RuleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(rules) => rules.fmt(f),
            Self::Auto => f.pad("auto"),
        }
    }
}

impl FromStr for RuleChoice {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let (diagonal, classic) = (Rules::Diagonal.into(), Rules::Classic.into());
        parse_name(
            name,
            &[(diagonal, DIAGONAL_NAMES), (classic, CLASSIC_NAMES), (Self::Auto, &["auto"])],
        )
    }
}
