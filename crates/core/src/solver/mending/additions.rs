//! Mending a draft that has several solutions.
//!
//! While they are too many to list, clues come from the smallest solution and go where the draft is
//! most open. Once they are listed, each new group of clues is the one that leaves the fewest.

use super::MendError;
use super::adviser::Adviser;
use super::suggestion::{Edit, Suggestion};
use crate::geometry::Symmetry;
use crate::puzzle::{Board, DigitSet, Puzzle};

/// Listing this many solutions, and choosing among them, takes a millisecond or two.
const MOST_LISTED: u64 = 1_000;

/// A symmetric group of new clues: each cell, and its digit.
type Addition = Vec<(usize, u8)>;

impl Adviser<'_> {
    pub(super) fn additions(
        &mut self,
        smallest: &Board,
        symmetry: Symmetry,
    ) -> Result<Suggestion, MendError> {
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
        let mut listing = self.solver.solutions(&puzzle);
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
