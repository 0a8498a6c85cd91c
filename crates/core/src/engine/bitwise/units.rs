//! The units that each cell lies in.

use crate::geometry::{CELLS, PlainRules};

/// The most units under any rules.
pub(super) const UNITS: usize = PlainRules::Diagonal.unit_list().len();

/// The centre lies in a row, a column, a box and both diagonals.
const MOST_A_CELL: usize = 5;

/// The units of one cell, by their places in [`PlainRules::units`].
#[derive(Clone, Copy)]
pub(super) struct CellUnits {
    pub(super) numbers: [u8; MOST_A_CELL],
    pub(super) len: u8,
}

impl CellUnits {
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.len.into()].iter().map(|&number| number.into())
    }

    #[inline(always)]
    pub(super) fn is_on_diagonal(&self) -> bool {
        self.len > 3
    }
}

/// Each cell with its units, in the order in which to guess. Those with the most units come first,
/// as in the lanes.
pub(super) fn cells_in_order(rules: PlainRules) -> Vec<(usize, CellUnits)> {
    let none = CellUnits { numbers: [0; MOST_A_CELL], len: 0 };
    let mut cells: Vec<(usize, CellUnits)> = (0..CELLS).map(|cell| (cell, none)).collect();
    for (number, unit) in (0..).zip(rules.units()) {
        for cell in unit.indices() {
            let units = &mut cells[cell].1;
            units.numbers[usize::from(units.len)] = number;
            units.len += 1;
        }
    }
    cells.sort_by_key(|(_, units)| std::cmp::Reverse(units.len));
    cells
}
