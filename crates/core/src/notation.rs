//! Reading and writing cells as bytes, without a copy or a check on the way.

pub use crate::geometry::{CELLS, SYMMETRY_NAMES, name_of, parse_name, symbol};
use crate::puzzle::Grid;
pub use crate::puzzle::cell_value;

/// The grid of 81 cell values, with 0 for a blank. A value above 9 is taken for 9.
#[inline]
pub fn grid_of(values: [u8; CELLS]) -> Grid {
    Grid::clamped(values)
}

/// Reads 81 digits and dots, which is how nearly all puzzles are written.
#[inline]
pub fn read_plain_line(text: &[u8]) -> Option<Grid> {
    Grid::from_plain_ascii(text)
}

/// The one-line notation, with `.` for a blank.
#[inline]
pub fn line(grid: &Grid) -> [u8; CELLS] {
    grid.to_ascii()
}

/// Appends the one-line notation, with `blank` for an empty cell.
#[inline]
pub fn write_line(grid: &Grid, blank: u8, out: &mut Vec<u8>) {
    grid.write_line(blank, out);
}
