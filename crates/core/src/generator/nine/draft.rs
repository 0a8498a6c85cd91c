//! Thinning a full grid: remove, in random order, each group of clues that the rest can do without.
//!
//! One pass is enough for a minimal puzzle, because a clue that is needed stays needed when
//! others go. Only facts about the puzzle decide a removal, so no engine can change the result.

use super::fill::Filler;
use super::shortcuts::{Neighbours, Solution};
use crate::canonical::Random;
use crate::engine::{Probe, Settings};
use crate::generator::cells::{ALL_CELLS, Cells, members, without};
use crate::generator::generated::{GenerateError, Generated};
use crate::generator::graded::Thinned;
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

/// Starts drafts and thins them.
pub(in crate::generator) struct Drafter {
    solver: Solver,
    rules: PlainRules,
    filler: Filler,
    neighbours: Neighbours,
    groups: Vec<Group>,
    min_clues: usize,
}

impl Drafter {
    pub(in crate::generator) fn new(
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
        let solver = Solver::with_settings(Settings {
            choice: crate::Rules::from(rules).into(),
            ..settings.clone()
        });
        Self { solver, rules, filler, neighbours, groups, min_clues }
    }

    /// A puzzle from each stream of choices.
    pub(in crate::generator) fn ungraded(
        &self,
        streams: impl Iterator<Item = Random>,
    ) -> Result<Vec<Generated>, GenerateError> {
        let mut drafts: Vec<Draft> = streams.map(|mut random| self.start(&mut random)).collect();
        self.thin(&mut drafts)?;
        let finish = |draft: &Draft| Generated {
            puzzle: Puzzle::from_grid(draft.puzzle, self.rules.into()),
            solution: draft.solution.grid.into(),
            difficulty: None,
        };
        Ok(drafts.iter().map(finish).collect())
    }

    /// The next `count` drafts from each of the `streams` of graded puzzles.
    pub(in crate::generator) fn for_grading(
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
            clues: ALL_CELLS,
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
