//! The 96 symmetries of diagonal rules, which are few enough to list.
//!
//! The pair of diagonals survives if opposite rows stay opposite, which leaves 24 orders, and if
//! the columns take the same order or its reverse. Transposing doubles that again.

use super::permutation::{Labels, ORDERS_OF_THREE, Order, Permutation};
use super::random::Random;
use crate::geometry::CELLS;
use crate::puzzle::Grid;

const COUNT: usize = 96;

/// Seeds depend on the order of this list.
const SYMMETRIES: [Permutation; COUNT] = {
    let (mut symmetries, mut number) = ([symmetry(0); COUNT], 0);
    while number < COUNT {
        symmetries[number] = symmetry(number);
        number += 1;
    }
    symmetries
};

/// For each cell, the index that each symmetry moves it to.
static DESTINATIONS: [[u8; COUNT]; CELLS] = {
    let (mut destinations, mut entry) = ([[0; COUNT]; CELLS], 0);
    while entry < COUNT * CELLS {
        let (number, index) = (entry / CELLS, entry % CELLS);
        destinations[SYMMETRIES[number].source(index / 9, index % 9)][number] = index as u8;
        entry += 1;
    }
    destinations
};

/// The low four bits of `number` are four choices of two, and the rest orders the top band.
const fn symmetry(number: usize) -> Permutation {
    let [a, b, c] = ORDERS_OF_THREE[number >> 4];
    let middle = if number & 1 == 0 { 3 } else { 5 };
    let order = [a, b, c, middle, 4, 8 - middle, 8 - c, 8 - b, 8 - a];
    let rows = if number & 2 == 0 { order } else { reversed(order) };
    let columns = if number & 4 == 0 { order } else { reversed(order) };
    Permutation::symmetry(number & 8 != 0, rows, columns)
}

const fn reversed([a, b, c, d, e, f, g, h, i]: Order) -> Order {
    [i, h, g, f, e, d, c, b, a]
}

pub(super) fn random_symmetry(random: &mut Random) -> Permutation {
    *random.choose(&SYMMETRIES)
}

/// Only the symmetries that put the first clue latest can win, and they are seldom many.
pub(super) fn to_smallest(grid: &Grid) -> Permutation {
    let first_clues = first_clues(grid);
    let latest = first_clues.into_iter().fold(0, u8::max);
    let mut best = (Grid([u8::MAX; CELLS]), SYMMETRIES[0]);
    for number in memchr::memchr_iter(latest, &first_clues) {
        best = smaller_image(grid, &SYMMETRIES[number], &best.0).unwrap_or(best);
    }
    best.1
}

/// For each symmetry, the index of the first clue in the image of `grid`.
fn first_clues(grid: &Grid) -> [u8; COUNT] {
    // Listing the clues first avoids a branch that cannot be predicted.
    let (mut clues, mut count) = ([0_u8; CELLS], 0);
    for (cell, &digit) in (0..).zip(&grid.0) {
        clues[count] = cell;
        count += usize::from(digit != 0);
    }
    let mut firsts = [u8::MAX; COUNT];
    for &cell in &clues[..count] {
        for (first, &index) in firsts.iter_mut().zip(&DESTINATIONS[usize::from(cell)]) {
            *first = index.min(*first);
        }
    }
    firsts
}

/// The smallest image of `grid` under `symmetry`, and its permutation, unless it exceeds `best`.
fn smaller_image(grid: &Grid, symmetry: &Permutation, best: &Grid) -> Option<(Grid, Permutation)> {
    let (mut image, mut labels, mut is_tied) = (Grid::EMPTY, Labels::NONE, true);
    let rows = image.0.as_chunks_mut::<9>().0.iter_mut().zip(best.0.as_chunks::<9>().0);
    for (row, (cells, rival)) in rows.enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = labels.assign(grid.0[symmetry.source(row, column)]);
        }
        if is_tied && *cells > *rival {
            return None;
        }
        is_tied &= cells == rival;
    }
    Some((image, Permutation { digits: labels.complete(), ..*symmetry }))
}
