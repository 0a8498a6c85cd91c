//! Mending a draft that has no solution.

use super::MendError;
use super::adviser::Adviser;
use super::clue::{Clue, Group};
use super::suggestion::{Edit, Suggestion};
use crate::geometry::Symmetry;
use crate::puzzle::{DigitSet, Puzzle};

/// Every two clues are tried in a draft with up to this many, which takes 2,016 searches.
const MOST_CLUES_FOR_PAIRS: usize = 64;

impl Adviser<'_> {
    /// There is no suggestion if the rules have no grid.
    pub(super) fn removals(&mut self) -> Result<Vec<Suggestion>, MendError> {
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
    let Edit::Remove(Clue::Given(square, from)) = removal else { return Vec::new() };
    let change = |to: u8| Suggestion {
        edits: vec![Edit::Change { cell: square, from, to }],
        is_unique: false,
    };
    DigitSet::all(draft.size()).without(from).iter().map(change).collect()
}

/// How many givens clash with the one in the cell of `clue`.
fn clashes(draft: &Puzzle, clue: Clue) -> usize {
    let digit: u8 = draft.givens().get(clue.cell());
    let peers = draft.geometry().peers(clue.cell());
    peers.into_iter().filter(|&peer| digit != 0 && draft.givens().get(peer) == digit).count()
}
