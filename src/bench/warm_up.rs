//! What the warm-ups show: whether the engines agree, and on which puzzles to compare them.

use numplace::{Board, Outcome, Puzzle, Rules, Solver};
use numplace_core::engine::Searched;

/// What one of our engines found for a puzzle.
pub(super) type Found = Searched<Board>;

/// An engine's result is wrong, or is not that of the first engine that finished the puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub contender: usize,
    /// The puzzle's place in its input.
    pub puzzle: usize,
}

pub(super) struct WarmUps<'a> {
    puzzles: &'a [Puzzle],
    /// For each puzzle, the first result that any engine had.
    pub(super) expected: Vec<Option<Found>>,
    /// For each engine, the places of the puzzles that it finished.
    finished: Vec<Vec<usize>>,
    pub(super) disagreements: Vec<Disagreement>,
}

impl<'a> WarmUps<'a> {
    pub(super) fn new(puzzles: &'a [Puzzle]) -> Self {
        let expected = vec![None; puzzles.len()];
        Self { puzzles, expected, finished: Vec::new(), disagreements: Vec::new() }
    }

    /// Takes the next engine's result for each puzzle that it started, and returns how many of
    /// them are timeouts.
    pub(super) fn add(&mut self, results: &[Option<Found>]) -> usize {
        let (contender, mut finished) = (self.finished.len(), Vec::new());
        for (puzzle, result) in results.iter().enumerate() {
            let is_finished = |it: &&Found| it.outcome != Outcome::Timeout;
            let Some(result) = result.as_ref().filter(is_finished) else { continue };
            let first: &Found = self.expected[puzzle].get_or_insert_with(|| result.clone());
            if !agree(&self.puzzles[puzzle], first, result) {
                self.disagreements.push(Disagreement { contender, puzzle });
            }
            finished.push(puzzle);
        }
        let timeouts = results.iter().flatten().count() - finished.len();
        self.finished.push(finished);
        timeouts
    }

    /// The puzzles that `engine` finished, if they are under half as many as the best engine's. Such
    /// an engine is timed apart, or the others would be compared on too few puzzles.
    pub(super) fn own_set(&self, engine: usize) -> Option<&[usize]> {
        let most: usize = self.finished.iter().map(Vec::len).max()?;
        self.finished.get(engine).map(Vec::as_slice).filter(|own| 2 * own.len() < most)
    }

    /// The puzzles that every engine finished, apart from those that are timed apart.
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
fn agree(puzzle: &Puzzle, first: &Found, other: &Found) -> bool {
    let are_first = [first, other].iter().all(|it| matches!(it.outcome, Outcome::Solved(_)));
    first.rules == other.rules
        && (first.outcome == other.outcome || are_first)
        && other.outcome.solution().is_none_or(|solution| solves(solution, puzzle, other.rules))
}

/// Whether `answer` solves `puzzle` under `rules`, which `auto` may have chosen.
pub(super) fn solves(answer: &Board, puzzle: &Puzzle, rules: Rules) -> bool {
    puzzle.with_rules(rules).is_ok_and(|it| Solver::default().verify(&it, answer).is_ok())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use numplace::{Grid, Rules};
    use numplace_core::engine::Goal;

    use super::*;

    #[test]
    fn engines_that_differ_are_caught() {
        let puzzles = [Puzzle::from_grid(Grid::EMPTY, Rules::Classic)];
        let mut warm_ups = WarmUps::new(&puzzles);
        for rules in [Rules::Classic, Rules::Classic, Rules::Diagonal] {
            let puzzle = Puzzle::from_grid(Grid::EMPTY, rules);
            let mut found = Solver::default().search_some(Duration::MAX, &[&puzzle], Goal::Verdict);
            warm_ups.add(&[found.pop()]);
        }
        assert_eq!(warm_ups.disagreements, [Disagreement { contender: 2, puzzle: 0 }]);
    }
}
