//! The 3,359,232 symmetries of classic rules, searched a row at a time.
//!
//! The search keeps every [`Prefix`] that gives the smallest top rows, and extends them all by
//! one row. Nearly always a handful are left, because a prefix does not choose between columns
//! until a row tells them apart.

use super::prefix::{Prefix, Row, SortedRow};
use super::random::Random;
use super::transform::{Order, Transform};
use crate::puzzle::Grid;

/// Enough prefixes for most puzzles, so that the lists seldom grow.
const USUAL_PREFIXES: usize = 16;

pub(super) fn random_symmetry(random: &mut Random) -> Transform {
    Transform::symmetry(random.below(2) == 1, random_order(random), random_order(random))
}

fn random_order(random: &mut Random) -> Order {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| random.shuffle(band));
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

pub(super) fn to_smallest(grid: &Grid) -> Transform {
    let views = [View::new(grid, false), View::new(grid, true)];
    let repeats_digits = views.iter().any(|view| view.repeats_digits);

    let mut prefixes = Vec::with_capacity(USUAL_PREFIXES);
    prefixes.extend([Prefix::new(false), Prefix::new(true)]);
    let mut longer = Smallest::new();
    let mut promising = Smallest::new();
    for _ in 0..9 {
        for (index, prefix) in prefixes.iter().enumerate() {
            let view = &views[usize::from(prefix.transposes)];
            for row in view.next_rows(prefix) {
                let sorted: SortedRow = prefix.sort(row, &view.rows[row]);
                // An outline cannot tell 1 2 1 from 1 2 3, so with repeats every row is tried.
                let outline = if repeats_digits { 0 } else { sorted.outline() };
                promising.offer(outline, (index, sorted));
            }
        }
        for (index, sorted) in &promising.items {
            prefixes[*index].extend(sorted, |labels, prefix| longer.offer(labels, prefix));
        }
        std::mem::swap(&mut prefixes, &mut longer.items);
        promising.clear();
        longer.clear();
    }
    prefixes[0].to_transform()
}

/// A grid, as it is or transposed.
struct View {
    rows: [Row; 9],
    /// For each row, the set of rows that must be placed before it. Equal rows of a band, and
    /// equal bands, give the same grids in any order, so they keep the order that they have.
    waits_for: [u16; 9],
    /// Whether a digit stands twice in some row.
    repeats_digits: bool,
}

impl View {
    fn new(grid: &Grid, transposes: bool) -> Self {
        let (down, across) = if transposes { (1, 9) } else { (9, 1) };
        let mut rows = [Row::default(); 9];
        let mut repeated = 0;
        for (index, row) in rows.iter_mut().enumerate() {
            let mut seen = 0_u32;
            for (column, cell) in row[..9].iter_mut().enumerate() {
                *cell = grid.0[index * down + column * across];
                repeated |= seen & 1 << *cell;
                seen |= 1 << *cell;
            }
        }
        // The lowest bit stands for blanks.
        Self { rows, waits_for: order_twins(&rows), repeats_digits: repeated > 1 }
    }

    fn next_rows(&self, prefix: &Prefix) -> impl Iterator<Item = usize> {
        let (mut open, placed) = (prefix.open_rows(), prefix.placed_rows);
        let rows = std::iter::from_fn(move || {
            let row = open.trailing_zeros() as usize;
            open &= open.checked_sub(1)?;
            Some(row)
        });
        rows.filter(move |&row| self.waits_for[row] & !placed == 0)
    }
}

/// Gives [`View::waits_for`].
fn order_twins(rows: &[Row; 9]) -> [u16; 9] {
    let bands: &[[Row; 3]] = rows.as_chunks().0;
    let copies = |band: usize, row: &Row| bands[band].iter().filter(|&other| other == row).count();
    let mut waits_for = [0; 9];
    for (first, second) in [(0, 1), (0, 2), (1, 2)] {
        let are_twins = bands[first].iter().all(|row| copies(second, row) == copies(first, row));
        for index in 0..3 {
            let rows_are_twins = bands[index][first] == bands[index][second];
            waits_for[index * 3 + second] |= u16::from(rows_are_twins) << (index * 3 + first);
            waits_for[second * 3 + index] |= u16::from(are_twins) << (first * 3);
        }
    }
    waits_for
}

/// The items that share the smallest key so far.
struct Smallest<T> {
    key: u64,
    items: Vec<T>,
}

impl<T> Smallest<T> {
    fn new() -> Self {
        Self { key: u64::MAX, items: Vec::with_capacity(USUAL_PREFIXES) }
    }

    #[inline]
    fn offer(&mut self, key: u64, item: T) {
        if key <= self.key {
            self.items.truncate(if key < self.key { 0 } else { usize::MAX });
            self.key = key;
            self.items.push(item);
        }
    }

    fn clear(&mut self) {
        self.key = u64::MAX;
        self.items.clear();
    }
}
