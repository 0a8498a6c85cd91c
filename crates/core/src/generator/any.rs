//! Drafts under any rules and at any size: a full grid, thinned by one of three tests.

use super::generated::{GenerateError, Generated, Made};
use super::graded::{Cells, Thinned};
use super::links::Links;
use super::search::{BoundedSearch, FILL_STEPS, Found, fill};
use super::{jigsaw, killer};
use crate::cancel::Cancel;
use crate::canonical::Random;
use crate::engine::Settings;
use crate::geometry::{Cages, Geometry, Regions, Rule, Rules, Size, Symmetry};
use crate::puzzle::{Board, Puzzle};
use crate::solver::{Group, Solver, Thinning};

/// Above 9×9, making a puzzle minimal takes the engine many seconds under some rules. So there a
/// clue stays unless this many steps prove that the others force it.
const PROOF_STEPS: u64 = 300;

/// The same for the drafts of a graded puzzle. Their work must be counted, and the last clues to
/// go would mostly have to come back.
const GRADED_PROOF_STEPS: u64 = 32;

/// A step of the search at 9×9, in the units of [`Thinned::work`].
const STEP_WORK: u64 = 2;

/// A full grid, and the board that it fills.
pub(super) struct Filled {
    pub(super) links: Links,
    pub(super) puzzle: Puzzle,
}

/// Fills grids and thins them.
pub(super) struct Drafter {
    solver: Solver,
    cancel: Cancel,
    rules: Rules,
    /// Without a jigsaw's regions, which each grid draws anew.
    links: Links,
    groups: Vec<Vec<usize>>,
    /// How many clues may go.
    spare: usize,
}

impl Drafter {
    pub(super) fn new(
        settings: &Settings,
        size: Size,
        rules: Rules,
        symmetry: Symmetry,
        min_clues: usize,
    ) -> Self {
        Self {
            solver: Solver::with_settings(settings.clone()),
            cancel: settings.cancel.clone().unwrap_or_default(),
            rules,
            links: Links::new(size, rules.without(Rule::Killer)),
            groups: symmetry.orbits(size),
            spare: size.cells().saturating_sub(min_clues),
        }
    }

    /// A minimal puzzle from each stream of choices. The results end at the first error.
    pub(super) fn minimal(&self, streams: impl Iterator<Item = Random>) -> Vec<Made> {
        let (mut drafts, mut solutions, mut failure) = (Vec::new(), Vec::new(), None);
        for mut random in streams {
            match self.fill(&mut BoundedSearch::new(&mut random, &self.cancel)) {
                Ok(filled) => {
                    solutions.push(filled.puzzle.givens().clone());
                    drafts.push(self.thinning(&filled, &mut random));
                }
                Err(error) => {
                    failure = Some(Err(error));
                    break;
                }
            }
        }
        let finish = |(puzzle, solution)| Ok(Generated { puzzle, solution, difficulty: None });
        match self.solver.thin(drafts).into_iter().collect::<Result<Vec<Puzzle>, _>>() {
            Ok(puzzles) => puzzles.into_iter().zip(solutions).map(finish).chain(failure).collect(),
            Err(_) => vec![Err(GenerateError::Cancelled)],
        }
    }

    /// A puzzle without the clues that a short search shows to be spare.
    pub(super) fn sparse(&self, mut random: Random) -> Made {
        let mut search = BoundedSearch::new(&mut random, &self.cancel);
        let filled: Filled = self.fill(&mut search)?;
        let (puzzle, _) = self.thin_by_search(&filled, &mut search, PROOF_STEPS)?;
        Ok(Generated { puzzle, solution: filled.puzzle.givens().clone(), difficulty: None })
    }

    /// A puzzle with just the clues that hidden singles need.
    pub(super) fn easy(&self, mut random: Random) -> Made {
        let filled: Filled = self.fill(&mut BoundedSearch::new(&mut random, &self.cancel))?;
        let can_go = |rest: &Board, _: &[usize]| {
            if self.cancel.is_cancelled() {
                return Err(GenerateError::Cancelled);
            }
            Ok(filled.links.blanks_after_hidden_singles(rest) == 0)
        };
        let (puzzle, _) = self.thinning(&filled, &mut random).by(can_go)?;
        Ok(Generated { puzzle, solution: filled.puzzle.givens().clone(), difficulty: None })
    }

    /// A killer with no givens.
    pub(super) fn killer(&self, mut random: Random, is_easy: bool) -> Made {
        let mut search = BoundedSearch::new(&mut random, &self.cancel);
        let Filled { links, puzzle } = self.fill(&mut search)?;
        let solution: Board = puzzle.givens().clone();
        let cages: Cages = killer::draw_cages(&mut search, &links, &solution, is_easy)?;
        let puzzle = Puzzle::new(puzzle.geometry().with_cages(cages)?, Board::empty(links.size))?;
        Ok(Generated { puzzle, solution, difficulty: None })
    }

    /// The next `count` drafts of a graded puzzle. They share a grid, which can take far longer to
    /// fill than to thin.
    pub(super) fn for_grading(
        &self,
        count: usize,
        random: &mut Random,
    ) -> Result<Vec<Thinned>, GenerateError> {
        let mut search = BoundedSearch::new(random, &self.cancel);
        let filled: Filled = self.fill(&mut search)?;
        let as_set = |group: &[usize]| group.iter().fold(0, |set: Cells, cell| set | 1 << cell);
        let next = |_| {
            let (puzzle, removed) =
                self.thin_by_search(&filled, &mut search, GRADED_PROOF_STEPS)?;
            Ok(Thinned {
                puzzle,
                solution: filled.puzzle.givens().clone(),
                removed: removed.into_iter().map(as_set).collect(),
                work: STEP_WORK * std::mem::take(&mut search.steps),
            })
        };
        (0..count).map(next).collect()
    }

    /// A random full grid, with random regions for a jigsaw. It has no cages yet.
    pub(super) fn fill(&self, search: &mut BoundedSearch<'_>) -> Result<Filled, GenerateError> {
        let (mut links, size) = (self.links.clone(), self.links.size);
        let rules: Rules = self.rules.without(Rule::Killer);
        let not_found = GenerateError::GridNotFound(size, self.rules);
        let (grid, geometry) = if self.rules.contains(Rule::Jigsaw) {
            let grid: Board = jigsaw::draw_regions(search, &mut links)?.ok_or(not_found)?;
            (grid, Geometry::jigsaw(Regions::new(size, &jigsaw::labels(&links))?, rules)?)
        } else {
            match fill(search, &links, FILL_STEPS)? {
                Found::Solution(grid) => (grid, Geometry::new(size, rules)?),
                Found::NoSolution => return Err(GenerateError::NoGrid(size, self.rules)),
                Found::GaveUp => return Err(not_found),
            }
        };
        Ok(Filled { links, puzzle: Puzzle::new(geometry, grid)? })
    }

    /// A full grid, with its groups of clues in a random order.
    fn thinning(&self, filled: &Filled, random: &mut Random) -> Thinning<'_> {
        let mut order: Vec<Group<'_>> = self.groups.iter().map(|it| Group::of_givens(it)).collect();
        random.shuffle(&mut order);
        Thinning::new(filled.puzzle.clone(), order, self.spare)
    }

    /// Removes each group in which `patience` steps a cell show that no other digit is possible.
    fn thin_by_search(
        &self,
        filled: &Filled,
        search: &mut BoundedSearch<'_>,
        patience: u64,
    ) -> Result<(Puzzle, Vec<&[usize]>), GenerateError> {
        let (links, solution): (&Links, &Board) = (&filled.links, filled.puzzle.givens());
        self.thinning(filled, search.random).by(|rest, group| {
            search.forces(links, links.candidates(rest), group, solution, patience)
        })
    }
}
