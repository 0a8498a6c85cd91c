//! The symmetries of any rules at sizes 4, 6 and 9, found by trying every one of classic rules.

use std::collections::HashSet;

use numplace_core::{Cell, Geometry};

/// For each cell, the cell that it is taken from.
pub type Moves = Vec<usize>;

/// The orders of `side` lines that keep each `block` of them together.
fn orders(side: usize, block: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![vec![]];
    for _ in 0..side {
        let longer = |order: &Vec<usize>| {
            let lines = (0..side).filter(|line| !order.contains(line));
            lines.map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
        orders.retain(|order| {
            order.chunks(block).all(|lines| lines.iter().all(|it| it / block == lines[0] / block))
        });
    }
    orders
}

pub fn symmetries(geometry: &Geometry) -> Vec<Moves> {
    let (size, side) = (geometry.size(), geometry.size().side());
    let (band, stack) = size.box_shape().unwrap();
    let indices = |squares: Vec<Cell>| -> Vec<usize> {
        squares.into_iter().map(|square| size.index_of(square).unwrap()).collect()
    };
    // The rules' own units come last, and are the first to fail.
    let units: Vec<_> = geometry.units().into_iter().rev().map(|unit| indices(unit.1)).collect();
    let masks: Vec<u128> = units.iter().map(|unit| unit.iter().map(|it| 1 << it).sum()).collect();
    let peers: Vec<_> = size.all_cells().map(|square| indices(geometry.peers(square))).collect();
    let share_a_unit = |a: usize, b: usize| masks.iter().any(|mask| mask >> a & mask >> b & 1 == 1);
    let pairs: Vec<(usize, usize)> = (0..size.cells())
        .flat_map(|a| peers[a].iter().map(move |&b| (a, b)))
        .filter(|&(a, b)| !share_a_unit(a, b))
        .collect();

    let (row_orders, column_orders) = (orders(side, band), orders(side, stack));
    let mut found = Vec::new();
    for transposes in [false, true].into_iter().take(if band == stack { 2 } else { 1 }) {
        for rows in &row_orders {
            for columns in &column_orders {
                let from = |cell: usize| {
                    let (row, column) = (rows[cell / side], columns[cell % side]);
                    if transposes { column * side + row } else { row * side + column }
                };
                let image = |unit: &Vec<usize>| unit.iter().map(|&cell| 1 << from(cell)).sum();
                if pairs.iter().all(|&(a, b)| peers[from(a)].contains(&from(b)))
                    && units.iter().all(|unit| masks.contains(&image(unit)))
                {
                    found.push((0..size.cells()).map(from).collect());
                }
            }
        }
    }
    found
}

/// The `digits`, renumbered in the order in which they appear.
pub fn relabelled(digits: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut seen = vec![0];
    let label = |digit: u8| {
        if !seen.contains(&digit) {
            seen.push(digit);
        }
        seen.iter().position(|&it| it == digit).unwrap() as u8
    };
    digits.map(label).collect()
}

/// Every board that is equivalent to `digits`, relabelled.
pub fn images(digits: &[u8], symmetries: &[Moves]) -> HashSet<Vec<u8>> {
    symmetries.iter().map(|moves| relabelled(moves.iter().map(|&from| digits[from]))).collect()
}
