//! A plain exact-cover search, which uses nothing of the library but its grids.

use std::sync::LazyLock;

use numplace_core::{Grid, Rules};

/// Some sparse grids would take this search for ever.
const PATIENCE: u64 = 3_000_000;

/// What must be covered once: 81 cells, then nine digits in each of up to 29 units.
const NEEDS: usize = 81 + 29 * 9;

/// The needs that a digit from 0 to 8 in a cell covers.
fn needs_of(cell: usize, digit: usize, rules: Rules) -> Vec<usize> {
    let (row, column) = (cell / 9, cell % 9);
    let mut units = vec![row, 9 + column, 18 + row / 3 * 3 + column / 3];
    if rules == Rules::Diagonal {
        units.extend((row == column).then_some(27));
        units.extend((row + column == 8).then_some(28));
    }
    units.into_iter().map(|unit| 81 + unit * 9 + digit).chain([cell]).collect()
}

struct Cover {
    /// For each move, which is a cell and a digit, the needs that it covers.
    needs: Vec<Vec<usize>>,
    /// For each need, the moves that cover it.
    moves: Vec<Vec<usize>>,
}

impl Cover {
    fn of(rules: Rules) -> &'static Self {
        static DIAGONAL: LazyLock<Cover> = LazyLock::new(|| Cover::new(Rules::Diagonal));
        static CLASSIC: LazyLock<Cover> = LazyLock::new(|| Cover::new(Rules::Classic));
        if rules == Rules::Diagonal { &DIAGONAL } else { &CLASSIC }
    }

    fn new(rules: Rules) -> Self {
        let needs: Vec<Vec<usize>> = (0..729).map(|at| needs_of(at / 9, at % 9, rules)).collect();
        let mut moves = vec![Vec::new(); NEEDS];
        for (at, needs) in needs.iter().enumerate() {
            needs.iter().for_each(|&need| moves[need].push(at));
        }
        Self { needs, moves }
    }
}

struct Search {
    cover: &'static Cover,
    /// For each move, how many of its needs are covered.
    blocks: Vec<u8>,
    /// For each need, its moves that are not blocked, and 100 more if it is covered.
    choices: Vec<u8>,
    digits: [u8; 81],
    steps: u64,
    limit: usize,
    found: Vec<Grid>,
}

impl Search {
    fn new(rules: Rules, limit: usize) -> Self {
        let cover = Cover::of(rules);
        let choices =
            cover.moves.iter().map(|moves| if moves.is_empty() { 100 } else { 9 }).collect();
        let (blocks, found) = (vec![0; 729], Vec::new());
        Self { cover, blocks, choices, digits: [0; 81], steps: 0, limit, found }
    }

    /// Makes a move with a `sign` of 1, and takes it back with -1.
    fn play(&mut self, at: usize, sign: i8) {
        self.digits[at / 9] = (at % 9) as u8 + 1;
        for &need in &self.cover.needs[at] {
            self.choices[need] = self.choices[need].wrapping_add_signed(100 * sign);
            for &rival in &self.cover.moves[need] {
                let was_free = self.blocks[rival] == 0;
                self.blocks[rival] = self.blocks[rival].wrapping_add_signed(sign);
                if was_free || self.blocks[rival] == 0 {
                    for &other in &self.cover.needs[rival] {
                        self.choices[other] = self.choices[other].wrapping_add_signed(-sign);
                    }
                }
            }
        }
    }

    fn visit(&mut self) {
        self.steps += 1;
        assert!(self.steps < PATIENCE, "the oracle gave up");
        let fewest = *self.choices.iter().min().unwrap();
        if fewest >= 100 {
            return self.found.push(Grid::try_from(self.digits).unwrap());
        }
        // The last need is a diagonal's if it can be, which keeps sparse grids quick.
        let need = self.choices.iter().rposition(|&choices| choices == fewest).unwrap();
        for choice in 0..9 {
            let at = self.cover.moves[need][choice];
            if self.blocks[at] == 0 && self.found.len() < self.limit {
                self.play(at, 1);
                self.visit();
                self.play(at, -1);
            }
        }
    }
}

/// Up to `limit` solutions, sorted.
pub fn solutions(puzzle: &Grid, rules: Rules, limit: usize) -> Vec<Grid> {
    let mut search = Search::new(rules, limit);
    for (cell, &clue) in puzzle.digits().iter().enumerate().filter(|&(_, &clue)| clue != 0) {
        let at = cell * 9 + usize::from(clue) - 1;
        if search.blocks[at] > 0 {
            return Vec::new();
        }
        search.play(at, 1);
    }
    search.visit();
    search.found.sort_unstable();
    search.found
}

/// Gives each cell in turn the lowest digit that leaves a solution.
pub fn smallest(puzzle: &Grid, rules: Rules) -> Option<Grid> {
    let (mut prefix, mut best) = (*puzzle.digits(), solutions(puzzle, rules, 1).pop()?);
    for cell in (0..81).filter(|&cell| puzzle.digits()[cell] == 0) {
        let smaller = (1..best.digits()[cell]).find_map(|digit| {
            prefix[cell] = digit;
            solutions(&Grid::try_from(prefix).unwrap(), rules, 1).pop()
        });
        best = smaller.unwrap_or(best);
        prefix[cell] = best.digits()[cell];
    }
    Some(best)
}
