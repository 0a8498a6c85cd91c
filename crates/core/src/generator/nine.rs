//! Drafts of diagonal and classic 9×9 puzzles, which are made on bit sets and probed in the lanes.
//!
//! A full grid loses, in random order, each group of clues that the rest can do without. One pass
//! is enough for a minimal puzzle, because a clue that is needed stays needed when others go. Only
//! facts about the puzzle decide a removal, so no engine can change the result.

use super::generated::{GenerateError, Generated, Made};
use super::graded::{Cells, Thinned, members};
use crate::canonical::Random;
use crate::engine::{Probe, Settings};
use crate::geometry::{CELLS, PlainRules, Size, Symmetry};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Solver;

/// The work of making a draft, in the units of [`Thinned::work`].
const DRAFT_WORK: u64 = 50;

/// Cells that are all clues or all blank.
#[derive(Clone, Copy)]
struct Group {
    cells: Cells,
    size: usize,
}

/// A puzzle in the making. It always has one solution.
///
/// Hundreds are thinned side by side, so it is kept small enough for the cache to hold them all.
struct Draft {
    puzzle: Grid,
    solution: Solution,
    clues: Cells,
    /// How many more clues may go.
    spare: usize,
    /// The indices of the groups in the order of their trials, and how many have had theirs.
    order: [u8; CELLS],
    tried: usize,
    /// The group on trial, and those of its cells that the other clues are not yet known to force.
    group: Cells,
    doubtful: Cells,
}

impl Draft {
    /// Goes on removing clues, up to the next question that needs a search.
    fn next_probe(&mut self, groups: &[Group], neighbours: &Neighbours) -> Option<Probe> {
        loop {
            while self.doubtful == 0 {
                let group = groups[usize::from(*self.order[..groups.len()].get(self.tried)?)];
                self.tried += 1;
                if group.size <= self.spare {
                    (self.group, self.doubtful) = (group.cells, group.cells);
                }
            }
            // A cell that is known to be forced serves as a clue for the rest of its group.
            let known = self.clues & !self.doubtful;
            let plain = |cell| Some((cell, self.solution.forces(known, cell, neighbours)?));
            let Some((cell, is_forced)) = members(self.doubtful).find_map(plain) else {
                let cell = self.doubtful.trailing_zeros() as usize;
                let mut puzzle: Grid = self.puzzle;
                members(self.doubtful).for_each(|blank| puzzle.0[blank] = 0);
                return Some(Probe { puzzle, cell, digit: self.puzzle.0[cell] });
            };
            self.settle(cell, is_forced);
        }
    }

    /// Takes the answer to the last probe.
    fn answer(&mut self, has_alternative: bool) {
        self.settle(self.doubtful.trailing_zeros() as usize, !has_alternative);
    }

    /// The group goes once all of its cells are forced, and stays if any is not.
    fn settle(&mut self, cell: usize, is_forced: bool) {
        self.doubtful &= if is_forced { !(1 << cell) } else { 0 };
        if is_forced && self.doubtful == 0 {
            self.clues &= !self.group;
            for cell in members(self.group) {
                self.puzzle.0[cell] = 0;
                self.spare -= 1;
            }
        }
    }
}

/// Starts drafts and thins them.
pub(super) struct Drafter {
    solver: Solver,
    rules: PlainRules,
    filler: Filler,
    neighbours: Neighbours,
    groups: Vec<Group>,
    min_clues: usize,
}

impl Drafter {
    pub(super) fn new(
        settings: &Settings,
        rules: PlainRules,
        symmetry: Symmetry,
        min_clues: usize,
    ) -> Self {
        let as_group = |orbit: &Vec<usize>| Group {
            cells: orbit.iter().fold(0, |set, cell| set | 1 << cell),
            size: orbit.len(),
        };
        let groups = symmetry.orbits(Size::NINE).iter().map(as_group).collect();
        let (filler, neighbours) = (Filler::new(rules), Neighbours::new(rules));
        let solver = Solver::with_settings(settings.clone());
        Self { solver, rules, filler, neighbours, groups, min_clues }
    }

    /// A puzzle from each stream of choices.
    pub(super) fn ungraded(&self, streams: impl Iterator<Item = Random>) -> Vec<Made> {
        let mut drafts: Vec<Draft> = streams.map(|mut random| self.start(&mut random)).collect();
        if let Err(error) = self.thin(&mut drafts) {
            return vec![Err(error)];
        }
        let finish = |draft: &Draft| Generated {
            puzzle: Puzzle::from_grid(draft.puzzle, self.rules.into()),
            solution: draft.solution.grid.into(),
            difficulty: None,
        };
        drafts.iter().map(finish).map(Ok).collect()
    }

    /// The next `count` drafts from each of the `streams` of graded puzzles.
    pub(super) fn for_grading(
        &self,
        count: usize,
        streams: Vec<&mut Random>,
    ) -> Result<Vec<Thinned>, GenerateError> {
        let mut drafts: Vec<Draft> = Vec::with_capacity(count * streams.len());
        for random in streams {
            drafts.extend((0..count).map(|_| self.start(random)));
        }
        self.thin(&mut drafts)?;
        let finish = |draft: &Draft| Thinned {
            puzzle: Puzzle::from_grid(draft.puzzle, self.rules.into()),
            solution: draft.solution.grid.into(),
            removed: self.removed(draft),
            work: DRAFT_WORK,
        };
        Ok(drafts.iter().map(finish).collect())
    }

    /// A full grid, and an order for its groups. These are all of a draft's random choices.
    fn start(&self, random: &mut Random) -> Draft {
        let puzzle = self.filler.full_grid(random);
        let mut order = std::array::from_fn(|index| index as u8);
        random.shuffle(&mut order[..self.groups.len()]);
        Draft {
            puzzle,
            solution: Solution::new(puzzle),
            clues: (1 << CELLS) - 1,
            spare: CELLS.saturating_sub(self.min_clues),
            order,
            tried: 0,
            group: 0,
            doubtful: 0,
        }
    }

    /// The groups of clues that have gone from `draft`, in order.
    fn removed(&self, draft: &Draft) -> Vec<Cells> {
        let tried = draft.order[..draft.tried].iter().map(|&at| self.groups[usize::from(at)].cells);
        tried.filter(|group| group & draft.clues == 0).collect()
    }

    /// Thins the drafts side by side, so that their probes fill the lanes.
    fn thin(&self, drafts: &mut [Draft]) -> Result<(), GenerateError> {
        let mut unfinished: Vec<&mut Draft> = drafts.iter_mut().collect();
        let mut probes = Vec::with_capacity(unfinished.len());
        while !self.solver.settings().is_cancelled() {
            unfinished.retain_mut(|draft| {
                let probe = draft.next_probe(&self.groups, &self.neighbours);
                probes.extend(probe);
                probe.is_some()
            });
            if unfinished.is_empty() {
                return Ok(());
            }
            let answers = self.solver.has_alternatives(self.rules, probes.drain(..));
            for (draft, answer) in unfinished.iter_mut().zip(answers) {
                draft.answer(answer.ok_or(GenerateError::Cancelled)?);
            }
        }
        Err(GenerateError::Cancelled)
    }
}

/// The units and the peers of each cell.
struct Neighbours {
    units: [Vec<Cells>; CELLS],
    peers: &'static [Cells; CELLS],
}

impl Neighbours {
    fn new(rules: PlainRules) -> Self {
        let mut units = [const { Vec::new() }; CELLS];
        for unit in rules.units().map(|unit| unit.mask()) {
            members(unit).for_each(|cell| units[cell].push(unit));
        }
        Self { units, peers: rules.peer_masks() }
    }

    #[inline]
    fn seen_from(&self, cells: Cells) -> Cells {
        members(cells).fold(0, |seen, cell| seen | self.peers[cell])
    }
}

/// A full grid, and where it has each digit.
struct Solution {
    grid: Grid,
    /// For each digit, its cells as a set, and its cell in each row.
    places: [Cells; 9],
    places_by_row: [[u8; 9]; 9],
}

impl Solution {
    fn new(grid: Grid) -> Self {
        let (mut places, mut places_by_row) = ([0; 9], [[0; 9]; 9]);
        for (cell, digit) in grid.0.iter().map(|&digit| usize::from(digit) - 1).enumerate() {
            places[digit] |= 1 << cell;
            places_by_row[digit][cell / 9] = cell as u8;
        }
        Self { grid, places, places_by_row }
    }

    /// Whether the digits in `clues` force the one in the blank `cell`, if that needs no search.
    /// They do if it is a single, and do not if it can trade places with another digit.
    ///
    /// The tests fold where they could stop early, since their branches cannot be predicted.
    fn forces(&self, clues: Cells, cell: usize, near: &Neighbours) -> Option<bool> {
        let (digit, peers) = (usize::from(self.grid.0[cell]) - 1, near.peers[cell]);
        if self.digits_outside(clues & peers) == 1 << digit {
            return Some(true);
        }
        let closed = self.places_by_row[digit].iter().fold(clues, |closed, &place| {
            let peers = near.peers[usize::from(place)];
            closed | std::hint::select_unpredictable(clues >> place & 1 == 1, peers, 0)
        });
        let open = peers & !closed;
        if near.units[cell].iter().fold(false, |is_hidden, unit| is_hidden | (unit & open == 0)) {
            return Some(true);
        }
        // The peers that hold the other digit must all be open to this one.
        let rivals = self.digits_outside(peers & closed) ^ 1 << digit;
        let swaps = |rival| can_swap(self.places[digit] | self.places[rival], clues, cell, near);
        members(rivals.into()).any(swaps).then_some(false)
    }

    /// The set of digits that none of `cells` holds.
    #[inline]
    fn digits_outside(&self, cells: Cells) -> u16 {
        self.places.iter().rfold(0, |digits, places| digits << 1 | u16::from(places & cells == 0))
    }
}

/// Whether two digits, whose places are `pair`, can be swapped in `cell` and leave `clues` alone.
/// Each swap calls for one in every peer that holds either digit.
fn can_swap(pair: Cells, clues: Cells, cell: usize, near: &Neighbours) -> bool {
    let (mut swapped, mut next) = (0, 1 << cell);
    while next != 0 && next & clues == 0 {
        swapped |= next;
        next = near.seen_from(next) & pair & !swapped;
    }
    next == 0
}

/// The digits that a fill may place before it starts again, which is quicker than backing out.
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

/// Makes random full grids. A seed's puzzles depend on every choice that it makes, and on their order.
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
