//! Every symmetry, tried one by one.

use std::sync::LazyLock;

use numplace_core::{Grid, Rules};

type Order = [usize; 9];

/// The 1,296 orders of nine lines that keep each three together.
static ORDERS: LazyLock<Vec<Order>> = LazyLock::new(|| {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let three = |place: usize| threes[number / [1, 6, 36, 216][place] % 6];
        std::array::from_fn(|line| three(3)[line / 3] * 3 + three(line / 3)[line % 3])
    };
    (0..1296).map(order).collect()
});

static KEEPING_DIAGONALS: LazyLock<Vec<(&Order, &Order)>> = LazyLock::new(|| {
    let keeps = |(rows, columns): &(&Order, &Order)| {
        let is_diagonal = |cells: [(usize, usize); 9]| {
            cells.iter().all(|(r, c)| r == c) || cells.iter().all(|(r, c)| r + c == 8)
        };
        is_diagonal(std::array::from_fn(|line| (rows[line], columns[line])))
            && is_diagonal(std::array::from_fn(|line| (rows[line], columns[8 - line])))
    };
    all_pairs().filter(keeps).collect()
});

fn all_pairs() -> impl Iterator<Item = (&'static Order, &'static Order)> {
    ORDERS.iter().flat_map(|rows| ORDERS.iter().map(move |columns| (rows, columns)))
}

pub fn smallest(grid: &Grid, rules: Rules) -> Grid {
    let transposed = std::array::from_fn(|cell| grid.digits()[cell % 9 * 9 + cell / 9]);
    let mut best = [9; 81];
    let try_both = |(rows, columns)| {
        improve(&mut best, grid.digits(), rows, columns);
        improve(&mut best, &transposed, rows, columns);
    };
    if rules == Rules::Classic {
        all_pairs().for_each(try_both);
    } else {
        assert_eq!(KEEPING_DIAGONALS.len() * 2, 96);
        KEEPING_DIAGONALS.iter().copied().for_each(try_both);
    }
    Grid::try_from(best).unwrap()
}

fn improve(best: &mut [u8; 81], digits: &[u8; 81], rows: &Order, columns: &Order) {
    let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
    for cell in 0..81 {
        let digit = usize::from(digits[rows[cell / 9] * 9 + columns[cell % 9]]);
        if digit != 0 && labels[digit] == 0 {
            used += 1;
            labels[digit] = used;
        }
        if !is_smaller && labels[digit] > best[cell] {
            return;
        }
        is_smaller |= labels[digit] < best[cell];
        best[cell] = labels[digit];
    }
}
