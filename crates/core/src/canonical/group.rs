//! The symmetries of any rules that are few enough to list.
//!
//! They are the symmetries of classic rules that turn each unit into a unit, and each two cells
//! that must differ into two that must. A board below 9×9 lies in the top left corner of a grid.

use std::collections::HashSet;

use super::permutation::{Labels, Order, Permutation};
use crate::geometry::{CELLS, Cache, Constraints, Rule, Rules, Size};
use crate::puzzle::Grid;

/// The symmetries of `rules` at a size up to 9. A jigsaw's regions cannot move, so it has only one.
///
/// Seeds depend on the order: those that do not transpose come first, and then they ascend by their
/// rows and by their columns.
pub(super) fn symmetries(size: Size, rules: Rules) -> &'static [Permutation] {
    static ALL: Cache<Vec<Permutation>> = Cache::new();
    if rules.contains(Rule::Jigsaw) {
        return &[Permutation::IDENTITY];
    }
    ALL.get(size, rules, || list(Constraints::of(size, rules))).as_slice()
}

fn list(constraints: &Constraints) -> Vec<Permutation> {
    let side: usize = constraints.size.side();
    let (band, stack) = constraints.size.box_shape().unwrap_or((side, side));
    let units: HashSet<u128> =
        constraints.units.iter().map(|(_, cells)| cells.iter().map(|it| 1 << it).sum()).collect();
    let added: Vec<Vec<(usize, usize)>> = added_peers(constraints);
    let mut symmetries: Vec<Permutation> = Vec::new();
    for transposes in [false, true].into_iter().filter(|&transposes| !transposes || band == stack) {
        for rows in orders(side, band, &|_, _| true) {
            let source = |columns: &Order, row: usize, column: usize| {
                let (row, column) = (usize::from(rows[row]), usize::from(columns[column]));
                if transposes { column * side + row } else { row * side + column }
            };
            let keeps_peers = |columns: &Order, newest: usize| {
                (0..side).all(|row| {
                    let (own, from) = (&added[row * side + newest], source(columns, row, newest));
                    let mut placed = own.iter().filter(|&&(_, column)| column <= newest);
                    own.len() == added[from].len()
                        && placed.all(|&(row, column)| {
                            constraints.are_peers(from, source(columns, row, column))
                        })
                })
            };
            for columns in orders(side, stack, &keeps_peers) {
                let bit = |cell: &usize| 1 << source(&columns, cell / side, cell % side);
                let stays_a_unit = |cells: &[usize]| units.contains(&cells.iter().map(bit).sum());
                if constraints.units.iter().all(|(_, cells)| stays_a_unit(cells)) {
                    symmetries.push(Permutation::symmetry(transposes, rows, columns));
                }
            }
        }
    }
    symmetries
}

/// For each cell, the row and column of each peer that it would not have under classic rules.
fn added_peers(constraints: &Constraints) -> Vec<Vec<(usize, usize)>> {
    let (size, side) = (constraints.size, constraints.size.side());
    let classic: &Constraints = Constraints::of(size, Rules::Classic);
    let of_cell = |cell: usize| {
        let is_added =
            |&it: &usize| constraints.are_peers(cell, it) && !classic.are_peers(cell, it);
        (0..size.cells()).filter(is_added).map(|peer| (peer / side, peer % side)).collect()
    };
    (0..size.cells()).map(of_cell).collect()
}

/// The orders of `side` lines that keep each `block` of them together, in ascending order. One is
/// given up as soon as `fits` rejects it, which is asked with the place of each newly chosen line.
fn orders(side: usize, block: usize, fits: &dyn Fn(&Order, usize) -> bool) -> Vec<Order> {
    let mut orders: Vec<Order> = vec![Permutation::IDENTITY.rows];
    for place in 0..side {
        let longer = |order: &Order, line: usize| {
            let is_new: bool = !order[..place].contains(&(line as u8));
            let stays_in_block: bool =
                place % block == 0 || line / block == usize::from(order[place - 1]) / block;
            let mut order: Order = *order;
            order[place] = line as u8;
            (is_new && stays_in_block && fits(&order, place)).then_some(order)
        };
        let all_longer = |order| (0..side).filter_map(move |line| longer(order, line));
        orders = orders.iter().flat_map(all_longer).collect();
    }
    orders
}

/// The first of the `symmetries` that makes `grid` smallest, with the relabelling that does.
pub(super) fn to_smallest(grid: &Grid, side: usize, symmetries: &[Permutation]) -> Permutation {
    let (mut smallest, mut best) = ([u8::MAX; CELLS], Permutation::IDENTITY);
    for symmetry in symmetries {
        if let Some(labels) = improve(&mut smallest, grid, side, symmetry) {
            best = Permutation { digits: labels.complete(), ..*symmetry };
        }
    }
    best
}

/// Replaces `smallest` with the image of `grid` if that is smaller, and then gives its labels.
#[inline]
fn improve(
    smallest: &mut [u8; CELLS],
    grid: &Grid,
    side: usize,
    symmetry: &Permutation,
) -> Option<Labels> {
    let (mut labels, mut is_smaller) = (Labels::NONE, false);
    for (row, rivals) in smallest.as_chunks_mut::<9>().0[..side].iter_mut().enumerate() {
        for (column, rival) in rivals[..side].iter_mut().enumerate() {
            let label: u8 = labels.assign(grid.0[symmetry.source(row, column)]);
            if !is_smaller && label > *rival {
                return None;
            }
            is_smaller |= label < *rival;
            *rival = label;
        }
    }
    is_smaller.then_some(labels)
}
