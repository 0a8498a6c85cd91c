//! Random full grids.
//!
//! A seed's puzzles depend on every choice that is made here, and on the order of the choices.

use crate::canonical::Random;
use crate::geometry::{CELLS, PlainRules};
use crate::puzzle::Grid;

/// A fill that has gone astray takes longer to back out of than to start again.
const PLACEMENTS: u32 = 300;

const ALL_DIGITS: i16 = 0x1ff;

/// A number for each cell, padded to whole vectors. Signed, because SSE2 has only that minimum.
type PerCell = [i16; CELLS.next_multiple_of(8)];

/// What a candidate adds to a cell's priority. The cell's index fits below it.
const CANDIDATE: i16 = 128;

/// Marks the priority of a cell that has its digit, and of the padding. It outweighs all else.
const FILLED: i16 = 1 << 14;

/// The blank cells of a grid that is being filled.
#[derive(Clone, Copy)]
struct Blanks {
    candidates: PerCell,
    /// The lowest is that of the first cell with the fewest candidates.
    priorities: PerCell,
}

impl Blanks {
    fn all() -> Self {
        let priority =
            |cell: usize| if cell < CELLS { 9 * CANDIDATE + cell as i16 } else { FILLED };
        let candidates = std::array::from_fn(|cell| if cell < CELLS { ALL_DIGITS } else { 0 });
        Self { candidates, priorities: std::array::from_fn(priority) }
    }

    fn most_constrained(&self) -> Option<usize> {
        let lowest = self.priorities.iter().fold(FILLED, |lowest, &next| lowest.min(next));
        (lowest < FILLED).then_some((lowest % CANDIDATE) as usize)
    }

    /// What is left once a cell with the given `reach` holds `digit`, which is a set of one.
    #[inline]
    fn after(&self, reach: &PerCell, digit: i16) -> Self {
        let mut next = Self { candidates: [0; _], priorities: [0; _] };
        for (cell, reach) in reach.iter().enumerate() {
            let lost = self.candidates[cell] & reach & digit;
            let priority = self.priorities[cell] - if lost == 0 { 0 } else { CANDIDATE };
            next.candidates[cell] = self.candidates[cell] ^ lost;
            next.priorities[cell] = priority | reach & FILLED;
        }
        next
    }
}

/// Makes full grids that obey some rules.
pub(super) struct Filler {
    /// For each cell, all digits at its peers and [`FILLED`] at itself. Placing a digit is then the
    /// same few vector operations for every cell.
    reaches: Vec<PerCell>,
}

impl Filler {
    pub(super) fn new(rules: PlainRules) -> Self {
        let reach = |cell: usize| {
            let mut reach: PerCell = [0; _];
            rules.peers()[cell].iter().for_each(|&peer| reach[peer] = ALL_DIGITS);
            reach[cell] = FILLED;
            reach
        };
        Self { reaches: (0..CELLS).map(reach).collect() }
    }

    pub(super) fn full_grid(&self, random: &mut Random) -> Grid {
        let mut grid = Grid::EMPTY;
        while !self.fill(&mut grid, &Blanks::all(), random, &mut { PLACEMENTS }) {}
        grid
    }

    /// Tries the digits of the most constrained blank cell in random order.
    fn fill(
        &self,
        grid: &mut Grid,
        blanks: &Blanks,
        random: &mut Random,
        budget: &mut u32,
    ) -> bool {
        let Some(cell) = blanks.most_constrained() else { return true };
        let mut untried = blanks.candidates[cell];
        for left in (1..=blanks.priorities[cell] / CANDIDATE).rev() {
            let Some(rest) = budget.checked_sub(1) else { break };
            *budget = rest;
            let skipped = random.below(left as usize);
            let bit = (0..skipped).fold(untried, |rest, _| rest & (rest - 1)).trailing_zeros();
            untried ^= 1 << bit;

            grid.0[cell] = bit as u8 + 1;
            if self.fill(grid, &blanks.after(&self.reaches[cell], 1 << bit), random, budget) {
                return true;
            }
        }
        false
    }
}
