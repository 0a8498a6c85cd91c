//! Mending a setter's draft: which clues to take out, to change or to add.
//!
//! Each answer takes many small searches, which share the lanes. Only facts about the puzzle decide
//! an answer, so it is the same on every machine.

use std::time::Duration;

use super::clue::{Clue, Edit, Group, MendError, Suggestion};
use super::outcome::{Count, Outcome};
use super::search::{Solver, count_goal};
use super::solutions::Solutions;
use super::solvable::Solvable;
use crate::engine::Goal;
use crate::geometry::Symmetry;
use crate::puzzle::{Board, DigitSet, Puzzle};

impl Solver {
    /// The ways to mend `puzzle`, best first. Any one of them is enough, and a puzzle with one
    /// solution gets none.
    ///
    /// - With no solution, these are each clue whose removal restores one, and each change of a clue
    ///   that gives exactly one. Those that make the puzzle unique come first. If no one clue is to
    ///   blame, each suggestion removes several.
    /// - With several solutions, one suggestion adds a few clues, in the groups of `symmetry`. None
    ///   of its groups can be left out.
    ///
    /// A killer's cages stay as they are, so a wrong sum gets no suggestion.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Outcome, Rules, Solver, Symmetry};
    ///
    /// let givens: Board = "12..3...........".parse()?;
    /// let draft = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
    /// let solver = Solver::default();
    /// let suggestion = &solver.suggest(&draft, Symmetry::None)?[0];
    /// println!("{suggestion}");
    /// assert!(matches!(solver.solve(&suggestion.apply(&draft)), Outcome::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`MendError::Unfinished`], if a search is stopped.
    pub fn suggest<P: Solvable>(
        &self,
        puzzle: &P,
        symmetry: Symmetry,
    ) -> Result<Vec<Suggestion>, MendError> {
        let puzzle: &Puzzle = &self.puzzle_of(puzzle);
        let verdict = self.search_one(puzzle, Goal::Verdict);
        self.suggest_for(&puzzle.under(verdict.rules), &verdict.outcome, symmetry)
    }

    /// The suggestions for a draft whose rules are settled, and which has been solved.
    pub(super) fn suggest_for(
        &self,
        draft: &Puzzle,
        outcome: &Outcome<Board>,
        symmetry: Symmetry,
    ) -> Result<Vec<Suggestion>, MendError> {
        let mut adviser = Adviser { solver: self, draft, spent: Duration::ZERO };
        match outcome {
            Outcome::Unique(_) | Outcome::Solved(_) => Ok(Vec::new()),
            Outcome::Multiple(smallest) => Ok(vec![adviser.additions(smallest, symmetry)?]),
            Outcome::Unsolvable | Outcome::Conflict(_) => adviser.removals(),
            Outcome::Timeout | Outcome::Cancelled => Err(MendError::Unfinished),
        }
    }
}

/// How long a batch of searches runs between two looks at the timeout.
const QUANTUM: Duration = Duration::from_millis(20);

/// Finds the suggestions for one draft.
struct Adviser<'a> {
    solver: &'a Solver,
    /// Its rules are settled.
    draft: &'a Puzzle,
    spent: Duration,
}

impl Adviser<'_> {
    /// The number of solutions that the draft has after each of `ideas`, up to `limit`.
    fn counts(&mut self, ideas: &[Suggestion], limit: u64) -> Result<Vec<u64>, MendError> {
        let edited: Vec<Puzzle> = ideas.iter().map(|idea| idea.apply(self.draft)).collect();
        let goal = count_goal(Some(limit)).ok_or(MendError::Unfinished)?;
        let mut counts: Vec<u64> = Vec::with_capacity(edited.len());
        while counts.len() < edited.len() {
            if self.spent > self.solver.settings.timeout || self.solver.settings.is_cancelled() {
                return Err(MendError::Unfinished);
            }
            for searched in self.solver.search(QUANTUM, goal).results(&edited[counts.len()..]) {
                self.spent += searched.effort.time();
                counts.push(match searched.count {
                    Count::AtLeast(found) if found < limit => return Err(MendError::Unfinished),
                    count => count.found().min(limit),
                });
            }
        }
        Ok(counts)
    }

    fn count(&mut self, idea: Suggestion, limit: u64) -> Result<u64, MendError> {
        Ok(self.counts(&[idea], limit)?[0])
    }
}

/// Every two clues are tried in a draft with up to this many, which takes 2,016 searches.
const MOST_CLUES_FOR_PAIRS: usize = 64;

impl Adviser<'_> {
    /// There is no suggestion if the rules have no grid.
    fn removals(&mut self) -> Result<Vec<Suggestion>, MendError> {
        let draft: &Puzzle = self.draft;
        let cells: Vec<Vec<usize>> = Symmetry::None.orbits(draft.size());
        let clues: Vec<Clue> = Group::all(draft, &cells).flat_map(|it| it.clues(draft)).collect();

        let mut found = self.that_solve(clues.iter().map(|&it| Suggestion::removing(&[it])))?;
        let changes = found.iter().flat_map(|removal| changes(draft, removal.edits[0]));
        let changes: Vec<Suggestion> = self.that_solve(changes)?;
        found.extend(changes.into_iter().filter(|change| change.is_unique));

        if found.is_empty() && clues.len() <= MOST_CLUES_FOR_PAIRS {
            let pairs = clues.iter().enumerate().flat_map(|(at, &first)| {
                clues[at + 1..].iter().map(move |&second| Suggestion::removing(&[first, second]))
            });
            found = self.that_solve(pairs)?;
        }
        if found.is_empty() {
            let enough: Option<Suggestion> = self.enough_removals(clues)?;
            found = self.that_solve(enough.into_iter())?;
        }
        found.sort_by_key(|suggestion| !suggestion.is_unique);
        Ok(found)
    }

    /// Those of `ideas` that give the draft a solution.
    fn that_solve(
        &mut self,
        ideas: impl Iterator<Item = Suggestion>,
    ) -> Result<Vec<Suggestion>, MendError> {
        let ideas: Vec<Suggestion> = ideas.collect();
        let counts: Vec<u64> = self.counts(&ideas, 2)?;
        let solving = ideas.into_iter().zip(counts).filter(|&(_, count)| count > 0);
        Ok(solving.map(|(idea, count)| Suggestion { is_unique: count == 1, ..idea }).collect())
    }

    /// Removes clues until there is a solution, and then puts back each that can return.
    fn enough_removals(&mut self, mut clues: Vec<Clue>) -> Result<Option<Suggestion>, MendError> {
        let draft: &Puzzle = self.draft;
        let mut is_solvable_without =
            |clues: &[Clue]| self.count(Suggestion::removing(clues), 1).map(|count| count > 0);
        // A clue that clashes with others is the likeliest to be wrong.
        clues.sort_by_cached_key(|&clue| std::cmp::Reverse(clashes(draft, clue)));
        let mut enough: usize = 0;
        while !is_solvable_without(&clues[..enough])? {
            if enough == clues.len() {
                return Ok(None);
            }
            enough += 1;
        }
        clues.truncate(enough);
        for at in (0..enough).rev() {
            let returned: Clue = clues.remove(at);
            if !is_solvable_without(&clues)? {
                clues.push(returned);
            }
        }
        clues.sort_unstable();
        Ok(Some(Suggestion::removing(&clues)))
    }
}

/// Each other digit in place of a given that `removal` takes out.
fn changes(draft: &Puzzle, removal: Edit) -> Vec<Suggestion> {
    let Edit::Remove(Clue::Given(cell, from)) = removal else { return Vec::new() };
    let change =
        |to: u8| Suggestion { edits: vec![Edit::Change { cell, from, to }], is_unique: false };
    DigitSet::all(draft.size()).without(from).iter().map(change).collect()
}

/// How many givens clash with the one in the cell of `clue`.
fn clashes(draft: &Puzzle, clue: Clue) -> usize {
    let digit: u8 = draft.givens().get(clue.cell());
    let peers = draft.geometry().peers(clue.cell());
    peers.into_iter().filter(|&peer| digit != 0 && draft.givens().get(peer) == digit).count()
}

/// Listing this many solutions, and choosing among them, takes a millisecond or two.
const MOST_LISTED: u64 = 1_000;

/// A symmetric group of new clues: each cell, and its digit.
type Addition = Vec<(usize, u8)>;

impl Adviser<'_> {
    /// While the solutions are too many to list, clues come from the smallest and go where the
    /// draft is most open. Once they are listed, each new group is the one that leaves the fewest.
    fn additions(&mut self, smallest: &Board, symmetry: Symmetry) -> Result<Suggestion, MendError> {
        let draft: &Puzzle = self.draft;
        let mut open: Vec<Vec<usize>> = symmetry.orbits(draft.size());
        open.iter_mut().for_each(|cells| cells.retain(|&cell| draft.allowed_at(cell).len() > 1));
        open.retain(|cells| !cells.is_empty());

        let (mut added, mut puzzle): (Vec<Addition>, Puzzle) = (Vec::new(), draft.clone());
        while self.count(adding(draft, &added), MOST_LISTED + 1)? > MOST_LISTED
            && let Some(cells) = most_open(&puzzle, &open)
        {
            added.push(addition(cells, smallest));
            puzzle = adding(draft, &added).apply(draft);
        }
        let mut listing = Solutions::<Board>::new(self.solver, puzzle);
        let mut solutions: Vec<Board> = listing.by_ref().collect();
        if !listing.is_finished() {
            return Err(MendError::Unfinished);
        }
        while solutions.len() > 1
            && let Some(best) = most_telling(&solutions, &open)
        {
            solutions.retain(|it| best.iter().all(|&(cell, digit)| it.digits()[cell] == digit));
            added.push(best);
        }

        // Later clues may have made earlier ones spare.
        for at in (0..added.len()).rev() {
            let left_out: Addition = added.remove(at);
            if self.count(adding(draft, &added), 2)? > 1 {
                added.push(left_out);
            }
        }
        Ok(adding(draft, &added))
    }
}

fn addition(cells: &[usize], solution: &Board) -> Addition {
    cells.iter().map(|&cell| (cell, solution.digits()[cell])).collect()
}

fn adding(draft: &Puzzle, added: &[Addition]) -> Suggestion {
    let mut clues: Addition = added.concat();
    clues.sort_unstable();
    let edits = clues.into_iter().map(|(cell, digit)| Edit::Add(draft.size().cell_at(cell), digit));
    Suggestion { edits: edits.collect(), is_unique: true }
}

/// The group whose cells have the most candidates to lose.
fn most_open<'a>(puzzle: &Puzzle, groups: &'a [Vec<usize>]) -> Option<&'a Vec<usize>> {
    let candidates: Vec<DigitSet> = puzzle.candidates();
    let choices = |cells: &&Vec<usize>| {
        cells.iter().map(|&it| candidates[it].len().max(1)).product::<usize>()
    };
    groups.iter().max_by_key(choices)
}

/// The addition with which the fewest of `solutions` agree, and of those one with the fewest clues.
fn most_telling(solutions: &[Board], groups: &[Vec<usize>]) -> Option<Addition> {
    let rarest = |cells: &Vec<usize>| {
        // A group has at most four cells, so its digits fit in one number.
        let pattern =
            |it: &Board| cells.iter().fold(0, |all, &cell| all << 8 | u32::from(it.digits()[cell]));
        let mut patterns: Vec<(u32, usize)> = solutions.iter().map(pattern).zip(0..).collect();
        patterns.sort_unstable();
        let alike = patterns.chunk_by(|a, b| a.0 == b.0).min_by_key(|alike| alike.len())?;
        Some((alike.len(), addition(cells, &solutions[alike[0].1])))
    };
    let best = groups.iter().filter_map(rarest).min_by_key(|(left, clues)| (*left, clues.len()));
    best.map(|(_, clues)| clues)
}
