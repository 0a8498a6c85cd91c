//! What the warm-ups show: whether the engines agree, and on which puzzles to compare them.

use numplace::{Grid, Outcome, Solver};
use numplace_core::engine::Searched;

/// An engine's result is wrong, or is not that of the first engine that finished the puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub contender: usize,
    /// The puzzle's place in its input.
    pub puzzle: usize,
}

pub(super) struct WarmUps<'a> {
    puzzles: &'a [Grid],
    /// For each puzzle, the first result that any engine had.
    pub(super) expected: Vec<Option<Searched>>,
    /// For each engine, the places of the puzzles that it finished.
    finished: Vec<Vec<usize>>,
    pub(super) disagreements: Vec<Disagreement>,
}

impl<'a> WarmUps<'a> {
    pub(super) fn new(puzzles: &'a [Grid]) -> Self {
        let expected = vec![None; puzzles.len()];
        Self { puzzles, expected, finished: Vec::new(), disagreements: Vec::new() }
    }

    /// Takes the next engine's result for each puzzle that it started, and returns how many of
    /// them are timeouts.
    pub(super) fn add(&mut self, results: &[Option<Searched>]) -> usize {
        let (contender, mut finished) = (self.finished.len(), Vec::new());
        for (puzzle, result) in results.iter().enumerate() {
            let Some(result) = result.filter(|it| it.outcome != Outcome::Timeout) else { continue };
            if !agree(&self.puzzles[puzzle], self.expected[puzzle].get_or_insert(result), &result) {
                self.disagreements.push(Disagreement { contender, puzzle });
            }
            finished.push(puzzle);
        }
        let timeouts = results.iter().flatten().count() - finished.len();
        self.finished.push(finished);
        timeouts
    }

    /// The puzzles of an engine that finished under half as many as the best. To compare on only
    /// those would say little of the others.
    pub(super) fn own_set(&self, engine: usize) -> Option<&[usize]> {
        let most: usize = self.finished.iter().map(Vec::len).max()?;
        self.finished.get(engine).map(Vec::as_slice).filter(|own| 2 * own.len() < most)
    }

    /// The puzzles that all of the other engines finished.
    pub(super) fn common_set(&self) -> Vec<usize> {
        let mut common: Vec<usize> = (0..self.puzzles.len()).collect();
        for (engine, finished) in self.finished.iter().enumerate() {
            if self.own_set(engine).is_none() {
                common.retain(|puzzle| finished.binary_search(puzzle).is_ok());
            }
        }
        common
    }
}

/// Engines may find different first solutions, so those need only be right.
fn agree(puzzle: &Grid, first: &Searched, other: &Searched) -> bool {
    let is_right = |solution: &Grid| Solver::new(other.rules).verify(puzzle, solution).is_ok();
    let are_first =
        matches!((first.outcome, other.outcome), (Outcome::Solved(_), Outcome::Solved(_)));
    first.rules == other.rules
        && (first.outcome == other.outcome || are_first)
        && other.outcome.solution().is_none_or(is_right)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use numplace::Rules;
    use numplace_core::engine::Goal;

    #[test]
    fn engines_that_differ_are_caught() {
        let puzzles = [Grid::EMPTY];
        let mut warm_ups = WarmUps::new(&puzzles);
        for rules in [Rules::Classic, Rules::Classic, Rules::Diagonal] {
            let searched = Solver::new(rules).search_some(Duration::MAX, &puzzles, Goal::Verdict);
            warm_ups.add(&[Some(searched[0])]);
        }
        assert_eq!(warm_ups.disagreements, [Disagreement { contender: 2, puzzle: 0 }]);
    }
}
