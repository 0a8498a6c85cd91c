//! Digits that break the rules of any geometry outright.

use std::fmt;

use super::board::Board;
use super::grid::Grid;
use super::puzzle::Puzzle;
use crate::geometry::{Cell, Geometry, Rule, Rules, Size, Unit, symbol};

/// Two cells that must differ, and hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Conflict {
    /// The repeated digit.
    pub digit: u8,
    /// Where it stands, in reading order.
    pub cells: [Cell; 2],
    /// Why the two cells must differ.
    pub cause: ConflictCause,
}

/// Why two cells must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum ConflictCause {
    /// They share this unit.
    Unit(Unit),
    /// They are a pair of this rule, such as [`Rule::AntiKnight`].
    Pair(Rule),
}

impl Conflict {
    /// The first clash on `board`, which must have the geometry's size. Units come before pairs.
    pub(crate) fn find(board: &Board, geometry: &Geometry) -> Option<Self> {
        let (digits, size): (&[u8], Size) = (board.digits(), geometry.size());
        let clash = |cells: [usize; 2], cause: ConflictCause| {
            let (digit, cells) = (digits[cells[0]], cells.map(|cell| size.cell_at(cell)));
            Self { digit, cells, cause }
        };
        let in_unit = |(unit, cells): &(Unit, Vec<usize>)| {
            repeat_in(digits, cells).map(|cells| clash(cells, ConflictCause::Unit(*unit)))
        };
        let in_units: Option<Self> = match geometry.regions() {
            Some(_) => geometry.unit_cells().iter().find_map(in_unit),
            None => geometry.constraints().units.iter().find_map(in_unit),
        };
        in_units.or_else(|| {
            let mut pairs = geometry.constraints().pairs.iter();
            let pair = pairs.find(|&&(_, [a, b])| digits[a] != 0 && digits[a] == digits[b]);
            pair.map(|&(rule, cells)| clash(cells, ConflictCause::Pair(rule)))
        })
    }
}

/// The first two of `cells` that hold the same digit.
fn repeat_in(digits: &[u8], cells: &[usize]) -> Option<[usize; 2]> {
    let mut seen: u32 = 0;
    let &second = cells.iter().find(|&&cell| {
        let digit: u32 = 1 << digits[cell] >> 1;
        seen ^= digit;
        digit & !seen != 0
    })?;
    cells.iter().find(|&&cell| digits[cell] == digits[second]).map(|&first| [first, second])
}

impl Puzzle {
    /// The first two givens that clash, if any do.
    pub fn conflict(&self) -> Option<Conflict> {
        Conflict::find(self.givens(), self.geometry())
    }
}

impl Grid {
    /// The first two digits that clash under `rules`, if any do.
    pub fn conflict(&self, rules: Rules) -> Option<Conflict> {
        Conflict::find(&(*self).into(), &rules.into())
    }

    /// Whether no two digits clash under `rules`. A grid that is valid and full is a solution.
    pub fn is_valid(&self, rules: Rules) -> bool {
        self.conflict(rules).is_none()
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digit, [first, second]) = (char::from(symbol(self.digit)), self.cells);
        write!(f, "digit {digit} is at both {first} and {second}")?;
        match self.cause {
            ConflictCause::Unit(unit) => write!(f, " in {unit}"),
            ConflictCause::Pair(rule) => write!(f, ", {}", rule.relation().unwrap_or(rule.name())),
        }
    }
}
