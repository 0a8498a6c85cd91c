//! Rules, cages and checks, against a list of all 288 grids of size 4.

mod cages;
mod checks;
mod rules;

use numplace_core::{Board, Cages, Geometry, Puzzle, Rules, Size};

#[path = "../../../../tests/support/mod.rs"]
mod support;

/// A sum, or 0 for none, and the places of some cells.
type RawCage = (u16, Vec<usize>);

fn all_differ(digits: &[u8], cells: &[usize]) -> bool {
    cells.iter().all(|&a| cells.iter().all(|&b| a == b || digits[a] != digits[b]))
}

/// Every classic grid of size 4, in ascending order.
fn all_grids() -> Vec<Vec<u8>> {
    let sees = |a: usize, b: usize| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2)
    };
    let mut grids = vec![Vec::new()];
    for cell in 0..16 {
        let longer = grids.iter().flat_map(|grid: &Vec<u8>| {
            let fits = move |&digit: &u8| (0..cell).all(|it| !sees(it, cell) || grid[it] != digit);
            (1..=4).filter(fits).map(move |digit| [&grid[..], &[digit]].concat())
        });
        grids = longer.collect();
    }
    assert_eq!(grids.len(), 288);
    grids
}

/// A puzzle of size 4, as plain data.
#[derive(Clone, Debug)]
struct Draft {
    givens: Vec<u8>,
    cages: Vec<RawCage>,
}

impl Draft {
    /// Clues from one grid, and cages of every odd kind. Now and then a sum or a clue is wrong.
    fn random(random: &mut fastrand::Rng, grids: &[Vec<u8>]) -> Self {
        let grid = &grids[random.usize(..grids.len())];
        let mut cages = Vec::new();
        for _ in 0..random.usize(1..9) {
            let count = random.usize(1..=3);
            let cells = random.choose_multiple(0..16, count);
            let sum: u16 = cells.iter().map(|&cell| u16::from(grid[cell])).sum();
            if all_differ(grid, &cells) {
                let sums = [0, sum + 1];
                cages.push((sums.get(random.usize(..25)).copied().unwrap_or(sum), cells));
            }
        }
        let clue = |&digit: &u8| match random.u8(..100) {
            0 => digit % 4 + 1,
            1..20 => digit,
            _ => 0,
        };
        Self { givens: grid.iter().map(clue).collect(), cages }
    }

    fn allows(&self, grid: &[u8]) -> bool {
        let fills = |(sum, cells): &RawCage| {
            all_differ(grid, cells)
                && [0, cells.iter().map(|&it| u16::from(grid[it])).sum()].contains(sum)
        };
        self.givens.iter().zip(grid).all(|(&clue, &digit)| clue == 0 || clue == digit)
            && self.cages.iter().all(fills)
    }

    fn solutions(&self, grids: &[Vec<u8>]) -> Vec<Board> {
        grids.iter().filter(|grid| self.allows(grid)).map(|grid| board(grid)).collect()
    }

    fn with_givens(&self, puzzle: &Puzzle) -> Self {
        Self { givens: puzzle.givens().digits().to_vec(), ..self.clone() }
    }

    fn puzzle(&self) -> Puzzle {
        let cell = |&index: &usize| Size::MIN.all_cells().nth(index).unwrap();
        let cages = self.cages.iter().map(|(sum, cells)| (*sum, cells.iter().map(cell)));
        plain(&board(&self.givens).to_string(), Rules::Classic)
            .with_cages(Cages::new(Size::MIN, cages).unwrap())
            .unwrap()
    }
}

fn board(digits: &[u8]) -> Board {
    Board::new(Size::MIN, digits).unwrap()
}

fn plain(givens: &str, rules: Rules) -> Puzzle {
    let givens: Board = givens.parse().unwrap();
    Puzzle::new(Geometry::new(givens.size(), rules).unwrap(), givens).unwrap()
}
