//! A symmetry of the grid, with a relabelling of its digits.

use crate::geometry::{Cell, PlainRules, Unit};
use crate::puzzle::Grid;

/// For each of nine rows or columns, the one that it is taken from. Both count from 0.
pub(super) type Order = [u8; 9];

/// The six orders of three things. The first changes nothing.
pub(super) const ORDERS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A way to turn a grid into an equivalent one: a symmetry of the rules, and a relabelling of all
/// nine digits. What turns a puzzle into another turns its solutions into the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mapping {
    /// Whether rows and columns trade places, before they are put in order.
    pub(super) transposes: bool,
    pub(super) rows: Order,
    pub(super) columns: Order,
    /// What each digit becomes.
    pub(super) digits: [u8; 10],
}

impl Mapping {
    /// The transform that changes nothing.
    pub(crate) const IDENTITY: Self = {
        let order: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        Self::symmetry(false, order, order)
    };

    /// The transform that moves cells and keeps their digits.
    pub(super) const fn symmetry(transposes: bool, rows: Order, columns: Order) -> Self {
        Self { transposes, rows, columns, digits: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }
    }

    /// The grid that `grid` becomes.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut image = Grid::EMPTY;
        for (row, cells) in image.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = self.digit(grid.0[self.source(row, column)]);
            }
        }
        image
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let (rows, columns) = (invert(self.rows), invert(self.columns));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { transposes: self.transposes, rows, columns, digits: invert(self.digits) }
    }

    /// Where the digit in `cell` goes.
    pub fn cell(&self, cell: Cell) -> Cell {
        Cell::in_grid(self.inverse().source(cell.grid_index() / 9, cell.grid_index() % 9))
    }

    /// What `digit` becomes. A blank, or a number above 9, stays as it is.
    #[inline]
    pub fn digit(&self, digit: u8) -> u8 {
        self.digits.get(usize::from(digit)).copied().unwrap_or(digit)
    }

    /// The unit that the cells of `unit` go to. If they form none, as when a symmetry of classic
    /// rules scatters a diagonal, it is `unit` itself.
    pub fn unit(&self, unit: Unit) -> Unit {
        let image = unit.cells().fold(0, |set, cell| set | 1 << self.cell(cell).grid_index());
        // Diagonal rules have every unit.
        PlainRules::Diagonal.units().find(|other| other.mask() == image).unwrap_or(unit)
    }

    /// The index of the cell that goes to a row and a column, which count from 0.
    #[inline]
    pub(super) const fn source(&self, row: usize, column: usize) -> usize {
        let (row, column) = (self.rows[row] as usize, self.columns[column] as usize);
        if self.transposes { column * 9 + row } else { row * 9 + column }
    }
}

fn invert<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (index, image) in (0..).zip(permutation) {
        inverse[usize::from(image)] = index;
    }
    inverse
}
