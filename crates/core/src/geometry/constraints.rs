//! The units and pairs that follow from a size and a set of rules.
//!
//! Every table of units or peers derives from [`Constraints`], except those that the unrolled 9×9
//! kernels need at compile time. [`PlainRules`] has these, and a test holds the two together.

use std::sync::LazyLock;

use super::rule::{Rule, Unit};
use super::rules::{Cache, Rules};
use super::size::{CELLS, Size};

/// All of a geometry but regions and cages, which differ from puzzle to puzzle. A cell is its place
/// in reading order.
#[derive(Debug)]
pub(crate) struct Constraints {
    pub(crate) size: Size,
    /// Rows, columns, any boxes, and then the units of the rules. A unit that two rules share is
    /// listed once.
    pub(crate) units: Vec<(Unit, Vec<usize>)>,
    /// Units that no rule states, but that follow from the others. They only speed up a search.
    pub(crate) implied_units: Vec<Vec<usize>>,
    /// The cells that a rule makes differ, unless they share one of the units anyway.
    pub(crate) pairs: Vec<(Rule, [usize; 2])>,
    /// For each two cells, whether they share a unit or are a pair.
    peers: Vec<bool>,
}

impl Constraints {
    pub(crate) fn of(size: Size, rules: Rules) -> &'static Self {
        static ALL: Cache<Constraints> = Cache::new();
        ALL.get(size, rules, || Self::derive(size, rules))
    }

    /// Whether two cells must differ. No cell is its own peer.
    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        self.peers[a * self.size.cells() + b]
    }

    fn derive(size: Size, rules: Rules) -> Self {
        let peers: Vec<bool> = vec![false; size.cells() * size.cells()];
        let implied_units: Vec<Vec<usize>> =
            if rules.contains(Rule::Windoku) { implied_windows().collect() } else { Vec::new() };
        let mut all = Self { size, units: Vec::new(), implied_units, pairs: Vec::new(), peers };
        let kinds: &[fn(u8) -> Unit] = if rules.contains(Rule::Jigsaw) {
            &[Unit::Row, Unit::Column]
        } else {
            &[Unit::Row, Unit::Column, Unit::Box]
        };
        let basic = kinds.iter().flat_map(|kind| (1..=size.side() as u8).map(kind));
        let added = rules.iter().flat_map(|rule| rule.units(size)).map(|(unit, _)| unit);
        basic.chain(added).for_each(|unit| all.add_unit(unit));
        rules.iter().filter(|rule| rule.relation().is_some()).for_each(|rule| all.add_pairs(rule));
        all
    }

    fn add_unit(&mut self, unit: Unit) {
        let size: Size = self.size;
        let cells: Vec<usize> = unit.cells_on(size).filter_map(|it| size.index_of(it)).collect();
        if self.units.iter().any(|(_, known)| *known == cells) {
            return;
        }
        for (position, &a) in cells.iter().enumerate() {
            cells[..position].iter().for_each(|&b| self.join(a, b));
        }
        self.units.push((unit, cells));
    }

    fn add_pairs(&mut self, rule: Rule) {
        let size: Size = self.size;
        for a in 0..size.cells() {
            for b in a + 1..size.cells() {
                if !self.are_peers(a, b) && rule.separates(size.cell_at(a), size.cell_at(b)) {
                    self.join(a, b);
                    self.pairs.push((rule, [a, b]));
                }
            }
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let cells: usize = self.size.cells();
        (self.peers[a * cells + b], self.peers[b * cells + a]) = (true, true);
    }
}

/// The five units that follow from windoku's four: rows 1, 5 and 9 act as a third band of windows,
/// and those columns as a third stack.
fn implied_windows() -> impl Iterator<Item = Vec<usize>> {
    const LINES: [[usize; 3]; 3] = [[0, 4, 8], [1, 2, 3], [5, 6, 7]];
    [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].into_iter().map(|(band, stack)| {
        LINES[band].iter().flat_map(|row| LINES[stack].map(|column| row * 9 + column)).collect()
    })
}

impl Rules {
    /// The units of a 9×9 grid: rows, then columns, then boxes, then any others.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        Constraints::of(Size::NINE, self.without(Rule::Jigsaw)).units.iter().map(|&(unit, _)| unit)
    }

    #[inline]
    pub(crate) const fn as_plain(self) -> Option<PlainRules> {
        match self {
            Self::Diagonal => Some(PlainRules::Diagonal),
            Self::Classic => Some(PlainRules::Classic),
            _ => None,
        }
    }
}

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
    pub(crate) const fn rules(self) -> Rules {
        match self {
            Self::Diagonal => Rules::Diagonal,
            Self::Classic => Rules::Classic,
        }
    }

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
    fn from(plain: PlainRules) -> Self {
        plain.rules()
    }
}

impl Unit {
    /// The places of the cells of a unit of [`PlainRules`], in reading order.
    pub(crate) const fn indices(self) -> [usize; 9] {
        let (mut indices, mut position) = ([0; 9], 0);
        while position < 9 {
            indices[position] = self.index(position);
            position += 1;
        }
        indices
    }

    /// The unit's cells as a set, with bit 0 for the first cell of the grid.
    pub(crate) const fn mask(self) -> u128 {
        let (mut mask, mut position) = (0, 0);
        while position < 9 {
            mask |= 1 << self.index(position);
            position += 1;
        }
        mask
    }

    const fn index(self, position: usize) -> usize {
        match self {
            Self::Row(row) => (row as usize - 1) * 9 + position,
            Self::Column(column) => position * 9 + column as usize - 1,
            Self::Box(number) => {
                let index = number as usize - 1;
                (index / 3 * 3 + position / 3) * 9 + index % 3 * 3 + position % 3
            }
            Self::MainDiagonal => position * 10,
            Self::AntiDiagonal => (position + 1) * 8,
            Self::Region(_) | Self::Added(..) => panic!("not a unit of `PlainRules`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_made_at_compile_time_agree_with_the_constraints() {
        for plain in [PlainRules::Diagonal, PlainRules::Classic] {
            let constraints = Constraints::of(Size::NINE, plain.rules());
            let units = plain.unit_list().iter().map(|&unit| (unit, unit.indices().to_vec()));
            assert_eq!(units.collect::<Vec<_>>(), constraints.units);
            for (a, b) in (0..CELLS * CELLS).map(|pair| (pair / CELLS, pair % CELLS)) {
                assert_eq!(plain.are_peers(a, b), constraints.are_peers(a, b));
            }
        }
    }
}
