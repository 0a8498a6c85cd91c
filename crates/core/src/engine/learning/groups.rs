//! Sudoku as exact cover: groups of nine placements, of which exactly one is made.

use std::sync::LazyLock;

use super::trail::{Literal, PLACEMENTS};
use crate::geometry::{CELLS, Rules};

pub(super) struct Groups {
    /// The digits of each cell, then the cells for each digit in each unit.
    pub(super) members: Vec<[Literal; 9]>,
    /// The groups to which each placement belongs.
    pub(super) of_placement: Vec<Vec<u16>>,
}

impl Groups {
    pub(super) fn of(rules: Rules) -> &'static Self {
        static DIAGONAL: LazyLock<Groups> = LazyLock::new(|| Groups::list(Rules::Diagonal));
        static CLASSIC: LazyLock<Groups> = LazyLock::new(|| Groups::list(Rules::Classic));
        match rules {
            Rules::Diagonal => &DIAGONAL,
            Rules::Classic => &CLASSIC,
        }
    }

    fn list(rules: Rules) -> Self {
        let by_cell = (0..CELLS)
            .map(|cell| std::array::from_fn(|index| Literal::placing(cell, index as u8 + 1)));
        let by_unit = rules.units().flat_map(|unit| {
            (1..=9).map(move |digit| unit.indices().map(|cell| Literal::placing(cell, digit)))
        });
        let members: Vec<[Literal; 9]> = by_cell.chain(by_unit).collect();
        let mut of_placement: Vec<Vec<u16>> = vec![Vec::new(); PLACEMENTS];
        for (group, literals) in (0..).zip(&members) {
            for literal in literals {
                of_placement[literal.placement()].push(group);
            }
        }
        Self { members, of_placement }
    }
}
