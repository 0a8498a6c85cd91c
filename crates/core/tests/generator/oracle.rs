//! What a generated puzzle must be, worked out plainly.

use numplace_core::{Generated, Rules, Symmetry};

type Digits = [u8; 81];

/// The digits in each row, column, box and diagonal.
type Used = [u16; 29];

/// The units of a cell. Its row stands in for a diagonal that it is not on.
fn units(cell: usize, rules: Rules) -> [usize; 5] {
    let (row, column) = (cell / 9, cell % 9);
    let diagonal = |is_on: bool, unit| if is_on && rules == Rules::Diagonal { unit } else { row };
    let square = row / 3 * 3 + column / 3;
    [row, 9 + column, 18 + square, diagonal(row == column, 27), diagonal(row + column == 8, 28)]
}

fn candidates(used: &Used, units: &[usize; 5]) -> u16 {
    let [a, b, c, d, e] = *units;
    0x3fe & !(used[a] | used[b] | used[c] | used[d] | used[e])
}

fn place(mut used: Used, units: &[usize; 5], digit: u8) -> Used {
    units.iter().for_each(|&unit| used[unit] |= 1 << digit);
    used
}

/// The number of solutions, up to 2.
fn solutions(digits: &Digits, rules: Rules) -> usize {
    let (mut used, mut blanks) = ([0; 29], Vec::new());
    for (cell, &digit) in digits.iter().enumerate() {
        let units = units(cell, rules);
        match digit {
            0 => blanks.push(units),
            _ if candidates(&used, &units) >> digit & 1 == 0 => return 0,
            _ => used = place(used, &units, digit),
        }
    }
    search(&used, &mut blanks, 2)
}

fn search(used: &Used, blanks: &mut [[usize; 5]], limit: usize) -> usize {
    let choices = |&at: &usize| candidates(used, &blanks[at]).count_ones();
    let Some(tightest) = (0..blanks.len()).min_by_key(choices) else { return 1 };
    blanks.swap(0, tightest);
    let (units, mut found) = (blanks[0], 0);
    for digit in (1..=9).filter(|digit| candidates(used, &units) >> digit & 1 == 1) {
        if found < limit {
            found += search(&place(*used, &units, digit), &mut blanks[1..], limit - found);
        }
    }
    found
}

/// The cells that `symmetry` takes `cell` to, some more than once.
fn group(cell: usize, symmetry: Symmetry) -> [usize; 4] {
    let mut at = (cell / 9, cell % 9);
    [(); 4].map(|()| {
        let (r, c) = at;
        at = match symmetry {
            Symmetry::Rotational => (8 - r, 8 - c),
            Symmetry::Quarter => (8 - c, r),
            Symmetry::Mirror => (r, 8 - c),
            Symmetry::Flip => (8 - r, c),
            Symmetry::Diagonal => (c, r),
            _ => at,
        };
        r * 9 + c
    })
}

/// Checks that the puzzle follows `symmetry`, and has its solution and no other.
pub fn assert_proper(made: &Generated, rules: Rules, symmetry: Symmetry) {
    let [puzzle, solution] =
        [made.puzzle.givens(), &made.solution].map(|it| it.as_grid().unwrap().digits());
    assert!(!solution.contains(&0) && solutions(solution, rules) == 1, "{made:?}");
    for cell in (0..81).filter(|&cell| puzzle[cell] != 0) {
        assert_eq!(puzzle[cell], solution[cell], "{made:?}");
        assert!(group(cell, symmetry).iter().all(|&other| puzzle[other] != 0), "{made:?}");
    }
    assert_eq!(solutions(puzzle, rules), 1, "{made:?}");
}

/// Checks that no group of clues can go and leave one solution and `min_clues` clues.
pub fn assert_minimal(made: &Generated, rules: Rules, symmetry: Symmetry, min_clues: usize) {
    for cell in (0..81).filter(|&cell| made.puzzle.givens().digits()[cell] != 0) {
        let mut thinner = *made.puzzle.givens().as_grid().unwrap().digits();
        group(cell, symmetry).iter().for_each(|&other| thinner[other] = 0);
        let clues = thinner.iter().filter(|&&digit| digit != 0).count();
        assert!(clues < min_clues || solutions(&thinner, rules) == 2, "cell {cell} of {made:?}");
    }
}
