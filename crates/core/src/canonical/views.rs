//! A grid as it is and transposed, with what the classic search asks about its rows.

use super::columns::Row;
use super::prefix::Prefix;
use super::threes::{ALL_TIED, sort_tied};
use crate::engine::members;
use crate::puzzle::Grid;

pub(super) struct Views {
    /// As it is, and transposed.
    views: [View; 2],
    /// Whether a digit stands twice in some row or column.
    pub(super) repeat_digits: bool,
}

pub(super) struct View {
    pub(super) rows: [Row; 9],
    /// For each row, the set of rows that must be placed before it. Equal rows of a band, and
    /// equal bands, give the same grids in any order, so they keep the order that they have.
    waits_for: [u16; 9],
}

impl Views {
    pub(super) fn of(grid: &Grid) -> Self {
        /// Each digit as a set. A blank is the empty set.
        const SETS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        let [mut rows, mut columns] = [[Row::default(); 9]; 2];
        // Sets add up to their union only if no digit repeats.
        let (mut sum, mut in_rows, mut in_columns): (u32, u32, [u16; 9]) = (0, 0, [0; 9]);
        for (row, digits) in grid.0.as_chunks::<9>().0.iter().enumerate() {
            rows[row][..9].copy_from_slice(digits);
            let mut in_row: u16 = 0;
            for (column, &digit) in digits.iter().enumerate() {
                let set: u16 = SETS[usize::from(digit & 0xf)];
                columns[column][row] = digit;
                (sum, in_row) = (sum + u32::from(set), in_row | set);
                in_columns[column] |= set;
            }
            in_rows += u32::from(in_row);
        }
        let in_columns: u32 = in_columns.into_iter().map(u32::from).sum();
        let view = |rows: [Row; 9]| View { rows, waits_for: order_twins(&rows) };
        Self { views: [view(rows), view(columns)], repeat_digits: in_rows.min(in_columns) < sum }
    }

    pub(super) fn get(&self, transposes: bool) -> &View {
        &self.views[usize::from(transposes)]
    }
}

impl View {
    /// The rows that may follow `prefix`.
    #[inline(always)]
    pub(super) fn next_rows(&self, prefix: &Prefix) -> impl Iterator<Item = usize> {
        let placed: u16 = prefix.placed_rows;
        members(prefix.open_rows()).filter(move |&row| self.waits_for[row] & !placed == 0)
    }
}

/// Gives [`View::waits_for`].
fn order_twins(rows: &[Row; 9]) -> [u16; 9] {
    let as_number = |row: Row| {
        let bytes = u128::from_le_bytes(row);
        bytes as u64 | ((bytes >> 64) as u64) << 4
    };
    let rows: [u64; 9] = rows.map(as_number);
    let bands: &[[u64; 3]] = rows.as_chunks().0;
    // Comparing the sums first spares nearly every sort.
    let sum = |band: usize| bands[band].iter().sum::<u64>();
    let sorted = |band: usize| sort_tied(bands[band], ALL_TIED);
    let mut waits_for = [0; 9];
    for (first, second) in [(0, 1), (0, 2), (1, 2)] {
        let are_twins = sum(first) == sum(second) && sorted(first) == sorted(second);
        for index in 0..3 {
            let rows_are_twins = bands[index][first] == bands[index][second];
            waits_for[index * 3 + second] |= u16::from(rows_are_twins) << (index * 3 + first);
            waits_for[second * 3 + index] |= u16::from(are_twins) << (first * 3);
        }
    }
    waits_for
}
