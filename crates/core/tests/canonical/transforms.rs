use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use numplace_core::{Cell, Grid, Rules, Transform};

use crate::{PUZZLE, RULES, SOLUTION};

fn transforms(rules: Rules, count: u64) -> impl Iterator<Item = Transform> {
    (0..count).map(move |number| Transform::random(rules, 5, number))
}

#[test]
fn cells_digits_and_units_move_as_the_grid_does() {
    let solution: Grid = SOLUTION.parse().unwrap();
    for rules in RULES {
        for transform in transforms(rules, 200) {
            let image = transform.apply(&solution);
            assert_eq!(transform.inverse().apply(&image), solution);
            for cell in numplace_core::Size::NINE.all_cells() {
                assert_eq!(image.get(transform.cell(cell)), transform.digit(solution.get(cell)));
            }
            for unit in rules.units() {
                let moved: BTreeSet<Cell> = unit.cells().map(|cell| transform.cell(cell)).collect();
                assert!(
                    rules.units().any(|it| it.cells().eq(moved.clone())),
                    "{unit} under {transform:?}"
                );
            }
        }
    }
}

#[test]
fn what_is_off_the_board_stays_as_it_is() {
    let transform = Transform::random(Rules::Classic, 5, 0);
    assert_eq!([0, 10, 255].map(|digit| transform.digit(digit)), [0, 10, 255]);
    let outside = Cell::new(10, 3).unwrap();
    assert_eq!(transform.cell(outside), outside);
}

/// Checks that there are `kinds` of outcome, each within five standard deviations of its share.
fn assert_uniform<T: Eq + Hash>(rules: Rules, kinds: u32, outcome: impl Fn(Transform) -> T) {
    let mut counts: HashMap<T, u32> = HashMap::new();
    for transform in transforms(rules, u64::from(kinds) * 100) {
        *counts.entry(outcome(transform)).or_default() += 1;
    }
    assert_eq!(counts.len(), kinds as usize);
    assert!(counts.values().all(|count| (50..=150).contains(count)));
}

#[test]
fn random_transforms_are_uniform() {
    let at = |row, column| Cell::new(row, column).unwrap();
    assert_uniform(Rules::Diagonal, 96, |t| [at(1, 2), at(1, 4)].map(|cell| t.cell(cell)));
    assert_uniform(Rules::Classic, 81 * 4, |t| [at(1, 1), at(1, 2)].map(|cell| t.cell(cell)));
    assert_uniform(Rules::Classic, 81 * 12, |t| [at(5, 5), at(9, 5)].map(|cell| t.cell(cell)));
    for rules in RULES {
        assert_uniform(rules, 72, |t| [t.digit(1), t.digit(9)]);
    }
}

#[test]
fn a_batch_numbers_its_transforms() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    for rules in RULES {
        let expected: Vec<Grid> = transforms(rules, 300).map(|t| t.apply(&puzzle)).collect();
        assert_eq!(Grid::scrambled_batch(&[puzzle; 300], rules, 5), expected);
        assert_eq!(puzzle.scrambled(rules, 5), expected[0]);
    }
}

#[test]
fn a_seed_never_changes() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    assert_eq!(
        RULES.map(|rules| Transform::random(rules, 2026, 3).apply(&puzzle).to_string()),
        [
            "..3...2....2...1...891.253....7.3...3..6.8..4..6...3.....576...861...725....2....",
            "..31.......5.....9..7.9.853.4.6.9..5.3.4.7..857.........69.......4.....6..8.4.592",
        ]
    );
}
