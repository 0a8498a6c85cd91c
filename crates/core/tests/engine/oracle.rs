//! Two searches that use nothing of the library but its values: exact cover for plain 9×9 grids,
//! and an [`Oracle`] for any puzzle.

use std::sync::LazyLock;

use numplace_core::{Board, Cage, Geometry, Grid, Puzzle, Rules};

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

/// The [`Oracle`] lists no more solutions than this.
pub const MOST: usize = 12;

/// What the rules say, learnt from their names alone.
pub fn must_differ(geometry: &Geometry, a: usize, b: usize) -> bool {
    let (side, name) = (geometry.size().side(), geometry.rules().to_string());
    let (height, width) = match side {
        4 | 6 | 8 | 10 | 14 => (2, side / 2),
        16 => (4, 4),
        _ => (3, side / 3),
    };
    let ((r, c), (s, d)) = ((a / side, a % side), (b / side, b % side));
    let both = |has: &dyn Fn(usize, usize) -> bool| has(r, c) && has(s, d);
    let listed = |cells: [usize; 9]| both(&|r, c| cells.contains(&(r * 10 + c + 11)));
    let window =
        |top, left| both(&|r, c| (top..top + 3).contains(&r) && (left..left + 3).contains(&c));
    let anti_diagonal = both(&|r, c| r + c == side - 1);
    let by_rule = |rule: &str| match rule {
        "diagonal" => both(&|r, c| r == c) || anti_diagonal,
        "windoku" => window(1, 1) || window(1, 5) || window(5, 1) || window(5, 5),
        "percent" => window(1, 1) || window(5, 5) || anti_diagonal,
        "disjoint" => (r % height, c % width) == (s % height, d % width),
        "asterisk" => listed([25, 33, 37, 52, 55, 58, 73, 77, 85]),
        "centre-dot" => both(&|r, c| r % 3 == 1 && c % 3 == 1),
        "girandola" => listed([11, 19, 25, 52, 55, 58, 85, 91, 99]),
        "anti-knight" => r.abs_diff(s) * c.abs_diff(d) == 2,
        "anti-king" => r.abs_diff(s) * c.abs_diff(d) == 1,
        _ => false,
    };
    let together = match geometry.regions() {
        Some(regions) => regions.numbers()[a] == regions.numbers()[b],
        None => (r / height, c / width) == (s / height, d / width),
    };
    a != b && (r == s || c == d || together || name.split('+').any(by_rule))
}

/// Backtracking for any geometry, which knows only which cells must differ, and the cages' sums.
pub struct Oracle {
    cages: Vec<(Option<u16>, Vec<usize>)>,
    pub peers: Vec<Vec<usize>>,
}

impl Oracle {
    pub fn new(geometry: &Geometry) -> Self {
        let cells = 0..geometry.size().cells();
        let places =
            |cage: &Cage| cage.cells().flat_map(|it| geometry.size().index_of(it)).collect();
        let all = geometry.cages().into_iter().flat_map(|cages| cages.iter());
        let cages: Vec<(_, Vec<usize>)> = all.map(|cage| (cage.sum(), places(cage))).collect();
        let are_caged =
            |a, b| a != b && cages.iter().any(|(_, it)| it.contains(&a) && it.contains(&b));
        let peers_of =
            |a| cells.clone().filter(|&b| must_differ(geometry, a, b) || are_caged(a, b)).collect();
        Self { peers: cells.clone().map(peers_of).collect(), cages }
    }

    /// All solutions in ascending order, or `None` if there are more than [`MOST`] or they take too long.
    pub fn solutions(&self, puzzle: &Puzzle) -> Option<Vec<Board>> {
        let allowed =
            puzzle.size().all_cells().map(|square| puzzle.allowed(square).bits()).collect();
        let (mut found, mut digits) = (Vec::new(), vec![0; self.peers.len()]);
        self.visit(allowed, &mut digits, &mut found, &mut 0)?;
        found.sort();
        let boards = found.iter().map(|digits| Board::new(puzzle.size(), digits).unwrap());
        (found.len() <= MOST).then(|| boards.collect())
    }

    fn visit(
        &self,
        allowed: Vec<u16>,
        digits: &mut [u8],
        found: &mut Vec<Vec<u8>>,
        steps: &mut u64,
    ) -> Option<()> {
        *steps += 1;
        if *steps > PATIENCE / 100 {
            return None;
        }
        for (sum, cells) in &self.cages {
            let (mut low, mut high) = (0, 0);
            for &cell in cells {
                (low, high) = (
                    low + allowed[cell].trailing_zeros() + 1,
                    high + 16 - allowed[cell].leading_zeros(),
                );
            }
            if sum.is_some_and(|sum| !(low..=high).contains(&sum.into())) {
                return Some(());
            }
        }
        let open = (0..digits.len()).filter(|&cell| digits[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| allowed[cell].count_ones()) else {
            found.push(digits.to_vec());
            return Some(());
        };
        for bit in (0..16).filter(|bit| allowed[cell] >> bit & 1 == 1) {
            if found.len() <= MOST {
                let mut next = allowed.clone();
                self.peers[cell].iter().for_each(|&peer| next[peer] &= !(1 << bit));
                (digits[cell], next[cell]) = (bit + 1, 1 << bit);
                self.visit(next, digits, found, steps)?;
            }
        }
        digits[cell] = 0;
        Some(())
    }
}
