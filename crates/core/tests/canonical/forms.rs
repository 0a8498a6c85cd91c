use fastrand::Rng;
use numplace_core::{Grid, Rules, Transform};

use crate::{RULES, SOLUTION, brute_force, grid_of};

/// Valid puzzles, clashing grids of few digits, and grids whose lines and boxes repeat, in turn.
fn random_grids(count: usize) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(14);
    let solution: Grid = SOLUTION.parse().unwrap();
    (0..count).map(move |number| {
        let (clues, digits) = (rng.usize(5..90), rng.usize(1..=9));
        let mut thinned = |digit: &dyn Fn(usize, usize, &mut Rng) -> usize| {
            grid_of(|r, c| if rng.usize(..81) < clues { digit(r, c, &mut rng) } else { 0 })
        };
        if number % 3 == 0 {
            return thinned(&|r, c, _| solution.digits()[r * 9 + c].into());
        }
        let noise = thinned(&|_, _, rng| rng.usize(1..=digits));
        if number % 3 == 1 {
            return noise;
        }
        let kinds = rng.usize(2..6);
        let lines: [usize; 18] = std::array::from_fn(|_| rng.usize(..kinds));
        grid_of(|r, c| noise.digits()[lines[r] * 9 + lines[9 + c]].into())
    })
}

/// Grids that many symmetries leave alone, or nearly so.
fn regular_grids() -> [Grid; 10] {
    [
        grid_of(|_, _| 0),
        grid_of(|_, _| 7),
        grid_of(|_, c| c + 1),
        grid_of(|r, c| if r == 4 { c + 1 } else { 0 }),
        grid_of(|r, c| if r == 8 { c + 1 } else { r + 1 }),
        grid_of(|r, c| if r == c { r + 1 } else { 0 }),
        grid_of(|r, c| usize::from(r != c)),
        grid_of(|r, c| r / 3 * 3 + c / 3 + 1),
        grid_of(|r, c| r % 3 * 3 + c % 3 + 1),
        grid_of(|r, c| (r * 3 + r / 3 + c) % 9 + 1),
    ]
}

#[test]
fn the_classic_form_is_the_smallest_equivalent() {
    for grid in random_grids(24).chain(regular_grids().into_iter().skip(3)) {
        let smallest = brute_force::smallest(&grid, Rules::Classic);
        assert_eq!(grid.canonical(Rules::Classic), smallest, "{grid}");
    }
}

#[test]
fn the_diagonal_form_is_the_smallest_equivalent() {
    for grid in random_grids(3000).chain(regular_grids()) {
        let smallest = brute_force::smallest(&grid, Rules::Diagonal);
        assert_eq!(grid.canonical(Rules::Diagonal), smallest, "{grid}");
    }
}

#[test]
fn equivalent_grids_share_a_form() {
    for rules in RULES {
        for (number, grid) in (0..).zip(random_grids(1500).chain(regular_grids())) {
            let other = Transform::random(rules, 1, number).apply(&grid);
            let form = grid.canonical(rules);
            assert_eq!(other.canonical(rules), form, "{grid} under {rules} rules");
            assert!(form <= grid && form <= other, "{grid} under {rules} rules");
        }
    }
}

#[test]
fn the_plainest_grids_have_the_plainest_forms() {
    for rules in RULES {
        assert_eq!(Grid::EMPTY.canonical(rules), Grid::EMPTY);
        assert_eq!(grid_of(|_, _| 7).canonical(rules), grid_of(|_, _| 1));
        assert_eq!(grid_of(|_, c| 9 - c).canonical(rules), grid_of(|r, _| r + 1));
    }
}

#[test]
fn the_transform_to_the_form_relabels_every_digit() {
    for rules in RULES {
        for grid in random_grids(90) {
            let transform = Transform::to_canonical(&grid, rules);
            let mut digits: Vec<u8> = (0..=9).map(|digit| transform.digit(digit)).collect();
            digits[1..].sort_unstable();
            assert_eq!(digits, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], "{grid}");
            assert_eq!(transform.inverse().apply(&grid.canonical(rules)), grid);
        }
    }
}

#[test]
fn a_batch_keeps_its_order() {
    let grids: Vec<Grid> = random_grids(60).collect();
    for rules in RULES {
        let forms: Vec<Grid> = grids.iter().map(|grid| grid.canonical(rules)).collect();
        assert_eq!(Grid::canonical_batch(&grids, rules), forms);
    }
}
