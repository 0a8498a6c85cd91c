//! What binds the cells of a board, in a form that lets regions and cages change.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::geometry::{Constraints, Rules, Size};
use crate::puzzle::{Board, DigitSet};

/// The most cells in a cage that the generator draws.
pub(super) const LARGEST_CAGE: usize = 5;

/// The candidates of each cell, as the bits of a [`DigitSet`].
pub(super) type Candidates = [u16; Size::MAX.cells()];

/// The units, pairs and sums of a board. A cell is its place in reading order, which fits a byte.
#[derive(Clone)]
pub(super) struct Links {
    pub(super) size: Size,
    /// Any regions come last.
    pub(super) units: Vec<Vec<u8>>,
    /// For each cell, the places of its units in `units`, ascending.
    pub(super) units_of: Vec<Vec<u8>>,
    /// For each cell, the cells that it makes a pair with.
    pub(super) partners: Vec<Vec<u8>>,
    pub(super) sums: Vec<Sum>,
}

impl Links {
    /// The links of a board, apart from any regions and cages.
    pub(super) fn new(size: Size, rules: Rules) -> Self {
        let constraints: &Constraints = Constraints::of(size, rules);
        let none: Vec<Vec<u8>> = vec![Vec::new(); size.cells()];
        let mut links = Self {
            size,
            units: Vec::new(),
            units_of: none.clone(),
            partners: none,
            sums: Vec::new(),
        };
        constraints.units.iter().for_each(|(_, cells)| links.add_unit(cells));
        for &(_, [a, b]) in &constraints.pairs {
            links.partners[a].push(b as u8);
            links.partners[b].push(a as u8);
        }
        links
    }

    pub(super) fn add_unit(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.units_of[cell].push(self.units.len() as u8));
        self.units.push(cells.iter().map(|&cell| cell as u8).collect());
    }

    /// The place in `units` of a jigsaw's region that holds `cell`.
    pub(super) fn region_of(&self, cell: usize) -> u8 {
        self.units_of[cell].last().copied().unwrap_or_default()
    }

    /// Moves each of two cells of a jigsaw to the other's region.
    pub(super) fn trade_regions(&mut self, a: usize, b: usize) {
        let (of_a, of_b) = (self.region_of(a), self.region_of(b));
        for (leaving, from, arriving, to) in [(a, of_a, b, of_b), (b, of_b, a, of_a)] {
            let members: &mut Vec<u8> = &mut self.units[usize::from(from)];
            members.retain(|&cell| usize::from(cell) != leaving);
            members.push(arriving as u8);
            self.units_of[leaving].pop();
            self.units_of[leaving].push(to);
        }
    }

    /// The candidates that `givens` leave, before any deduction. A given is its cell's only one.
    pub(super) fn candidates(&self, givens: &Board) -> Candidates {
        let digits: &[u8] = givens.digits();
        let digits_in = |cells: &Vec<u8>| {
            cells.iter().fold(0, |set, &it| set | DigitSet::only(digits[usize::from(it)]).bits())
        };
        let used: Vec<u16> = self.units.iter().map(digits_in).collect();
        let mut candidates: Candidates = [0; _];
        for (cell, &digit) in digits.iter().enumerate() {
            candidates[cell] = if digit == 0 {
                let in_units = self.units_of[cell].iter().map(|&unit| used[usize::from(unit)]);
                let seen: u16 = in_units.fold(digits_in(&self.partners[cell]), |a, b| a | b);
                DigitSet::all(self.size).bits() & !seen
            } else {
                DigitSet::only(digit).bits()
            };
        }
        candidates
    }

    /// How many cells of `givens`, which must have a solution, hidden singles cannot fill.
    pub(super) fn blanks_after_hidden_singles(&self, givens: &Board) -> usize {
        let mut board: Board = givens.clone();
        while !board.is_full() {
            let (candidates, clues) = (self.candidates(&board), board.clues());
            for unit in &self.units {
                let hidden: u16 = Census::of(unit, &candidates).once_only();
                for cell in unit.iter().map(|&cell| usize::from(cell)) {
                    if let Some(digit) = DigitSet::from_bits(candidates[cell] & hidden).single() {
                        board.digits_mut()[cell] = digit;
                    }
                }
            }
            if board.clues() == clues {
                break;
            }
        }
        self.size.cells() - board.clues()
    }
}

/// The digits that have at least one place in a unit, and at least two.
pub(super) struct Census {
    pub(super) once: u16,
    twice: u16,
}

impl Census {
    #[inline]
    pub(super) fn of(unit: &[u8], candidates: &Candidates) -> Self {
        unit.iter().fold(Self { once: 0, twice: 0 }, |Self { once, twice }, &cell| {
            let digits: u16 = candidates[usize::from(cell)];
            Self { once: once | digits, twice: twice | once & digits }
        })
    }

    #[inline]
    pub(super) fn once_only(&self) -> u16 {
        self.once & !self.twice
    }
}

/// Some cells whose digits differ and have a known sum.
#[derive(Clone)]
pub(super) struct Sum {
    pub(super) cells: Vec<u8>,
    /// Each set of digits that makes the sum.
    pub(super) combinations: &'static [u16],
}

impl Sum {
    /// There must be no more than [`LARGEST_CAGE`] cells, and some digits must make the `total`.
    pub(super) fn new(size: Size, cells: &[usize], total: u16) -> Self {
        /// The sets of digits by their number and their sum, ascending.
        static SETS: LazyLock<HashMap<(usize, u16), Vec<u16>>> = LazyLock::new(|| {
            let mut sets: HashMap<(usize, u16), Vec<u16>> = HashMap::new();
            for set in (1..=u16::MAX).map(DigitSet::from_bits).filter(|it| it.len() <= LARGEST_CAGE)
            {
                sets.entry((set.len(), set.iter().map(u16::from).sum()))
                    .or_default()
                    .push(set.bits());
            }
            sets
        });
        let sets: &[u16] = &SETS[&(cells.len(), total)];
        let within_size: usize = sets.partition_point(|&set| set <= DigitSet::all(size).bits());
        Self {
            cells: cells.iter().map(|&cell| cell as u8).collect(),
            combinations: &sets[..within_size],
        }
    }
}

/// The cells above, below, left and right of `cell`.
pub(super) fn neighbours(size: Size, cell: usize) -> [Option<usize>; 4] {
    let (side, column) = (size.side(), cell % size.side());
    [
        cell.checked_sub(side),
        Some(cell + side).filter(|&below| below < size.cells()),
        (column > 0).then(|| cell - 1),
        (column + 1 < side).then_some(cell + 1),
    ]
}
