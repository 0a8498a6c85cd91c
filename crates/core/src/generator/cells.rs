//! Sets of the cells of a 9×9 board.

use crate::geometry::CELLS;
use crate::puzzle::Grid;

/// A set of cells, with bit 0 for the first cell of the grid.
pub(super) type Cells = u128;

pub(super) const ALL_CELLS: Cells = (1 << CELLS) - 1;

/// The indices of some cells, ascending.
#[inline]
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// `grid`, with `cells` blank.
pub(super) fn without(grid: &Grid, cells: Cells) -> Grid {
    let mut rest = *grid;
    members(cells).for_each(|cell| rest.0[cell] = 0);
    rest
}
