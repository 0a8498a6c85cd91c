//! Thinning a full grid: remove, in random order, each group of clues that the rest can do without.
//!
//! One pass is enough for a minimal puzzle, because a clue that is needed stays needed when
//! others go. Only facts about the puzzle decide a removal, so no engine can change the result.

use super::fill::Filler;
use super::generated::{GenerateError, Generated};
use super::shortcuts::{ALL_CELLS, Cells, Neighbours, Solution, members};
use crate::canonical::Random;
use crate::engine::Probe;
use crate::geometry::{CELLS, Rules, Size, Symmetry};
use crate::puzzle::Grid;
use crate::solver::Solver;

/// Cells that are all clues or all blank.
#[derive(Clone, Copy)]
struct Group {
    cells: Cells,
    size: usize,
}

/// A puzzle in the making. It always has one solution.
///
/// Hundreds are thinned side by side, so it is kept small enough for the cache to hold them all.
pub(super) struct Draft {
    pub(super) puzzle: Grid,
    pub(super) solution: Solution,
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
    pub(super) fn ungraded(&self) -> Generated {
        Generated { puzzle: self.puzzle, solution: self.solution.grid, difficulty: None }
    }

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
                let puzzle = without(&self.puzzle, self.doubtful);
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

/// `grid`, with `cells` blank.
pub(super) fn without(grid: &Grid, cells: Cells) -> Grid {
    let mut rest = *grid;
    members(cells).for_each(|cell| rest.0[cell] = 0);
    rest
}

/// Starts drafts and thins them.
pub(super) struct Drafter<'a> {
    solver: &'a Solver,
    filler: Filler,
    neighbours: Neighbours,
    groups: Vec<Group>,
    min_clues: usize,
}

impl<'a> Drafter<'a> {
    pub(super) fn new(
        solver: &'a Solver,
        rules: Rules,
        symmetry: Symmetry,
        min_clues: usize,
    ) -> Self {
        let as_group = |orbit: &Vec<usize>| Group {
            cells: orbit.iter().fold(0, |set, cell| set | 1 << cell),
            size: orbit.len(),
        };
        let groups = symmetry.orbits(Size::NINE).iter().map(as_group).collect();
        let (filler, neighbours) = (Filler::new(rules), Neighbours::new(rules));
        Self { solver, filler, neighbours, groups, min_clues }
    }

    /// A full grid, and an order for its groups. These are all of a draft's random choices.
    pub(super) fn start(&self, random: &mut Random) -> Draft {
        let puzzle = self.filler.full_grid(random);
        let mut order = std::array::from_fn(|index| index as u8);
        random.shuffle(&mut order[..self.groups.len()]);
        Draft {
            puzzle,
            solution: Solution::new(puzzle),
            clues: ALL_CELLS,
            spare: CELLS.saturating_sub(self.min_clues),
            order,
            tried: 0,
            group: 0,
            doubtful: 0,
        }
    }

    /// The groups of clues that have gone from `draft`, in order.
    pub(super) fn removed(&self, draft: &Draft) -> Vec<Cells> {
        let tried = draft.order[..draft.tried].iter().map(|&at| self.groups[usize::from(at)].cells);
        tried.filter(|group| group & draft.clues == 0).collect()
    }

    /// Thins the drafts side by side, so that their probes fill the lanes.
    pub(super) fn thin(&self, drafts: &mut [Draft]) -> Result<(), GenerateError> {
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
            let answers = self.solver.has_alternatives(probes.drain(..));
            for (draft, answer) in unfinished.iter_mut().zip(answers) {
                draft.answer(answer.ok_or(GenerateError::Cancelled)?);
            }
        }
        Err(GenerateError::Cancelled)
    }
}
