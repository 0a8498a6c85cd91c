//! The 3,359,232 symmetries of classic rules, searched a row at a time.
//!
//! The search keeps every [`Prefix`] that gives the smallest top rows, and extends them all by
//! one row. Nearly always a handful are left, because a prefix does not choose between columns
//! until a row tells them apart.

use super::columns::{ALL_TIED, Row, sort_tied};
use super::permutation::{Order, Permutation};
use super::prefix::{Prefix, Smallest};
use super::random::Random;
use crate::engine::{Backend, ByteShuffle, Instructions, Kernel, members};
use crate::puzzle::Grid;

pub(super) fn random_symmetry(random: &mut Random) -> Permutation {
    Permutation::symmetry(random.below(2) == 1, random_order(random), random_order(random))
}

fn random_order(random: &mut Random) -> Order {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| random.shuffle(band));
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

pub(super) fn to_smallest(grid: &Grid) -> Permutation {
    Backend::default().run(&Views::of(grid))
}

impl Kernel for &Views {
    type Output = Permutation;

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Permutation {
        search(instructions.narrow(), self)
    }
}

#[inline(always)]
fn search(cpu: impl ByteShuffle, views: &Views) -> Permutation {
    let (mut prefixes, mut longer) = (Smallest::new(), Smallest::new());
    prefixes.items.extend([Prefix::new(false), Prefix::new(true)]);
    let mut promising: Smallest<(usize, usize)> = Smallest::new();
    for _ in 0..9 {
        for (index, prefix) in prefixes.items.iter().enumerate() {
            let view: &View = views.get(prefix.transposes);
            for row in view.next_rows(prefix) {
                // An outline cannot tell 1 2 1 from 1 2 3, so with repeats every row is tried.
                let outline =
                    if views.repeat_digits { 0 } else { prefix.outline(cpu, &view.rows[row]) };
                promising.offer(outline, (index, row));
            }
        }
        for &(index, row) in &promising.items {
            let prefix: &Prefix = &prefixes.items[index];
            let digits: &Row = &views.get(prefix.transposes).rows[row];
            prefix.extend(cpu, (row, digits), &mut longer);
        }
        std::mem::swap(&mut prefixes, &mut longer);
        promising.clear();
        longer.clear();
    }
    prefixes.items[0].to_permutation()
}

/// A grid's rows and its columns, with what the search asks about them.
struct Views {
    /// As it is, and transposed.
    views: [View; 2],
    /// Whether a digit stands twice in some row or column.
    repeat_digits: bool,
}

struct View {
    rows: [Row; 9],
    /// For each row, the set of rows that must be placed before it. Equal rows of a band, and
    /// equal bands, give the same grids in any order, so they keep the order that they have.
    waits_for: [u16; 9],
}

impl Views {
    fn of(grid: &Grid) -> Self {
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

    fn get(&self, transposes: bool) -> &View {
        &self.views[usize::from(transposes)]
    }
}

impl View {
    /// The rows that may follow `prefix`.
    #[inline(always)]
    fn next_rows(&self, prefix: &Prefix) -> impl Iterator<Item = usize> {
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
