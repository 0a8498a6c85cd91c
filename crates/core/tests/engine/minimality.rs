//! A clue is spare exactly if the oracle finds one solution without it.

use numplace_core::{Cell, Grid, Minimality, Rules, Solver, Symmetry};

use crate::oracle;
use crate::samples::{BOTH_RULES, mixed, proper};

/// The cell that a symmetry pairs with another.
type Partner = fn(usize) -> usize;

fn expected(puzzle: &Grid, rules: Rules, partner: Partner) -> Minimality {
    let is_proper =
        |digits: [u8; 81]| oracle::solutions(&Grid::try_from(digits).unwrap(), rules, 2).len() == 1;
    if !is_proper(*puzzle.digits()) {
        return Minimality::Improper;
    }
    let is_spare = |&(index, _): &(usize, Cell)| {
        let mut digits = *puzzle.digits();
        (digits[index], digits[partner(index)]) = (0, 0);
        puzzle.digits()[index] != 0 && is_proper(digits)
    };
    let spare = numplace_core::Size::NINE.all_cells().enumerate().find(is_spare);
    spare.map_or(Minimality::Minimal, |(_, cell)| Minimality::Spare(cell))
}

#[test]
fn the_first_spare_clue_is_found() {
    let partners: [(Symmetry, Partner); 2] =
        [(Symmetry::None, |cell| cell), (Symmetry::Rotational, |cell| 80 - cell)];
    for rules in BOTH_RULES {
        let puzzles = [proper(rules, 4), mixed(8, 80, 26..44)].concat();
        for (symmetry, partner) in partners {
            let expected: Vec<Minimality> =
                puzzles.iter().map(|puzzle| expected(puzzle, rules, partner)).collect();
            assert!(expected.contains(&Minimality::Minimal));
            assert!(expected.contains(&Minimality::Improper));
            assert!(expected.iter().any(|it| matches!(it, Minimality::Spare(_))));
            assert_eq!(Solver::new(rules).minimality_batch(&puzzles, symmetry), expected);
        }
    }
}
