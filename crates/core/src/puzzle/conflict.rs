//! Digits and cages that break the rules outright, before any search.

use std::fmt;

use super::board::{Board, DigitSet};
use super::grid::Grid;
use crate::geometry::{
    Cage, Cell, Geometry, NamesDigits, Rule, Rules, Size, Unit, display_in_digits,
};

/// What breaks the rules at first sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self", rename_all = "kebab-case"))]
pub enum Conflict {
    /// Two cells that must differ hold the same digit.
    Repeat {
        /// The digit.
        digit: u8,
        /// Where it stands, in reading order.
        cells: [Cell; 2],
        /// Why the two cells must differ.
        cause: ConflictCause,
    },
    /// A cage has more cells than there are digits.
    LargeCage(CageName),
    /// No different digits give a cage its sum, beside those that it holds.
    CageSum {
        /// The cage.
        cage: CageName,
        /// How many of its cells hold a digit.
        filled: u8,
        /// What those digits add up to.
        total: u16,
    },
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
    /// They share this cage.
    Cage(CageName),
}

/// What a person finds a [`Cage`] by. It displays as `the cage of 16 at r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CageName {
    /// Its first cell in reading order.
    pub first: Cell,
    /// The number of its cells.
    pub cells: u16,
    /// Its sum, if it has one.
    pub sum: Option<u16>,
}

impl Conflict {
    /// The cells to look at: the two that hold one digit, or the first of the cage.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Repeat { cells, .. } => cells,
            Self::LargeCage(cage) | Self::CageSum { cage, .. } => std::slice::from_ref(&cage.first),
        }
    }

    /// The first conflict on `board`, which must have the geometry's size. Units come first, then
    /// pairs, and then cages.
    pub(crate) fn find(board: &Board, geometry: &Geometry) -> Option<Self> {
        let digits: &[u8] = board.digits();
        let in_unit = |(unit, cells): &(Unit, Vec<usize>)| {
            Some(Self::repeat(board, repeat_in(digits, cells)?, ConflictCause::Unit(*unit)))
        };
        let in_units: Option<Self> = match geometry.regions() {
            Some(_) => geometry.unit_cells().iter().find_map(in_unit),
            None => geometry.constraints().units.iter().find_map(in_unit),
        };
        let in_pairs = || {
            let mut pairs = geometry.constraints().pairs.iter();
            let pair = pairs.find(|&&(_, [a, b])| digits[a] != 0 && digits[a] == digits[b]);
            pair.map(|&(rule, cells)| Self::repeat(board, cells, ConflictCause::Pair(rule)))
        };
        let in_cages = || geometry.cages()?.iter().find_map(|cage| Self::in_cage(board, cage));
        in_units.or_else(in_pairs).or_else(in_cages)
    }

    fn repeat(board: &Board, indices: [usize; 2], cause: ConflictCause) -> Self {
        let cells: [Cell; 2] = indices.map(|index| board.size().cell_at(index));
        Self::Repeat { digit: board.digits()[indices[0]], cells, cause }
    }

    fn in_cage(board: &Board, cage: &Cage) -> Option<Self> {
        let (digits, size): (&[u8], Size) = (board.digits(), board.size());
        let cells: Vec<usize> = cage.indices().iter().map(|&index| index.into()).collect();
        let name =
            CageName { first: size.cell_at(cells[0]), cells: cells.len() as u16, sum: cage.sum() };
        if cells.len() > size.side() {
            return Some(Self::LargeCage(name));
        }
        if let Some(pair) = repeat_in(digits, &cells) {
            return Some(Self::repeat(board, pair, ConflictCause::Cage(name)));
        }
        let held: DigitSet = cells.iter().map(|&cell| digits[cell]).collect();
        let total: u16 = held.iter().map(u16::from).sum();
        let free: DigitSet = held.iter().fold(DigitSet::all(size), DigitSet::without);
        let rest: Option<u16> = cage.sum()?.checked_sub(total);
        let is_possible: bool =
            rest.is_some_and(|rest| can_add_up(free, cells.len() - held.len(), rest));
        (!is_possible).then_some(Self::CageSum { cage: name, filled: held.len() as u8, total })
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

/// Whether some `count` of `digits` add up to `sum`.
fn can_add_up(digits: DigitSet, count: usize, sum: u16) -> bool {
    const HIGHEST_SUM: usize = Size::MAX.side() * (Size::MAX.side() + 1) / 2;
    // Bit `n` of a sum's entry says that `n` of the digits so far add up to it.
    let mut counts: [u32; HIGHEST_SUM + 1] = [0; HIGHEST_SUM + 1];
    counts[0] = 1;
    for digit in digits.iter().map(usize::from) {
        for total in (digit..=HIGHEST_SUM.min(sum.into())).rev() {
            counts[total] |= counts[total - digit] << 1;
        }
    }
    counts.get(usize::from(sum)).is_some_and(|counts| counts >> count & 1 == 1)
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

impl NamesDigits for Conflict {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        match *self {
            Self::Repeat { digit, cells: [first, second], cause } => {
                write!(f, "digit {} is at both {first} and {second}", symbol(digit))?;
                match cause {
                    ConflictCause::Unit(unit) => write!(f, " in {unit}"),
                    ConflictCause::Pair(rule) => {
                        write!(f, ", {}", rule.relation().unwrap_or(rule.name()))
                    }
                    ConflictCause::Cage(cage) => write!(f, " in {cage}"),
                }
            }
            Self::LargeCage(cage) => {
                write!(f, "{cage} has {} cells, more than there are digits", cage.cells)
            }
            Self::CageSum { cage, filled, total } if cage.cells == u16::from(filled) => {
                write!(f, "{cage} adds up to {total}")
            }
            Self::CageSum { cage, filled: 0, .. } if cage.cells == 1 => {
                write!(f, "{cage} has one cell, and no digit is that high")
            }
            Self::CageSum { cage, filled: 0, .. } => write!(
                f,
                "{cage} has {} cells, and no {0} different digits have that sum",
                cage.cells
            ),
            Self::CageSum { cage, total, .. } => {
                write!(f, "{cage} cannot get its sum: its givens add up to {total}")
            }
        }
    }
}

display_in_digits!(Conflict);

impl fmt::Display for CageName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sum {
            Some(sum) => write!(f, "the cage of {sum} at {}", self.first),
            None => write!(f, "the cage at {}", self.first),
        }
    }
}
