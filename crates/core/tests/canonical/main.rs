//! Canonical forms and transforms, against a brute force that shares no code with the library.

mod any_rules;
mod brute_force;
mod forms;
mod puzzles;
mod transforms;

use numplace_core::{Grid, Rules};

const RULES: [Rules; 2] = [Rules::Diagonal, Rules::Classic];

const PUZZLE: &str =
    "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.";
const SOLUTION: &str =
    "978254361541369728236871495692145873485736912713982654127498536364527189859613247";

fn grid_of(mut digit: impl FnMut(usize, usize) -> usize) -> Grid {
    Grid::try_from(std::array::from_fn(|cell| digit(cell / 9, cell % 9) as u8)).unwrap()
}
