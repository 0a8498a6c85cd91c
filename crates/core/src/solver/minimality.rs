//! Whether a puzzle needs all of its clues.

use std::time::Duration;

use super::{Effort, Measured, Outcome, Solver};
use crate::engine::{Finding, Goal, Probe, Searched};
use crate::geometry::{Cell, Rules, Size, Symmetry};
use crate::puzzle::Grid;

/// With a search for every clue, this many puzzles take about a quantum.
const AT_ONCE: usize = 64;

/// Whether a puzzle keeps its one solution without some clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimality {
    /// Every clue is needed, or every symmetric group of clues.
    Minimal,
    /// This is the first clue in reading order that can go, with the rest of its symmetric group.
    Spare(Cell),
    /// The puzzle has no solution, or several.
    Improper,
    /// Time ran out, or the search was cancelled.
    Unfinished,
}

impl Solver {
    /// Finds whether `puzzle` needs every clue. The clues that `symmetry` maps to each other stay
    /// or go together; with [`Symmetry::None`], each stands alone.
    pub fn minimality(&self, puzzle: &Grid, symmetry: Symmetry) -> Minimality {
        self.minimality_of_some(Duration::MAX, std::slice::from_ref(puzzle), symmetry)[0]
    }

    /// [`minimality`](Self::minimality) for each puzzle.
    pub fn minimality_batch(&self, puzzles: &[Grid], symmetry: Symmetry) -> Vec<Minimality> {
        self.spread(puzzles, Minimality::Unfinished, |quantum, puzzles| {
            self.minimality_of_some(quantum, puzzles, symmetry)
        })
    }

    /// The minimality of puzzles that have one solution each under this solver's fixed rules.
    ///
    /// The effort has no `work`: that of a probe depends on which solution it meets first.
    #[doc(hidden)]
    pub fn minimality_of_proper(
        &self,
        puzzles: &[Grid],
        symmetry: Symmetry,
    ) -> Vec<Measured<Minimality>> {
        let (rules, orbits) = (self.first_rules(), symmetry.orbits(Size::NINE));
        puzzles.chunks(AT_ONCE).flat_map(|some| self.probe_clues(rules, some, &orbits)).collect()
    }

    /// The minimality of the first puzzle, and of some more.
    fn minimality_of_some(
        &self,
        quantum: Duration,
        puzzles: &[Grid],
        symmetry: Symmetry,
    ) -> Vec<Minimality> {
        let verdicts =
            self.search_some(quantum, &puzzles[..puzzles.len().min(AT_ONCE)], Goal::Verdict);
        let unless_proper = |verdict: &Searched| match verdict.outcome {
            Outcome::Timeout | Outcome::Cancelled => Minimality::Unfinished,
            _ => Minimality::Improper,
        };
        let mut results: Vec<Minimality> = verdicts.iter().map(unless_proper).collect();
        let orbits = symmetry.orbits(Size::NINE);
        for rules in std::iter::once(self.first_rules()).chain(self.fallback_rules()) {
            let is_proper = |&at: &usize| {
                verdicts[at].rules == rules && matches!(verdicts[at].outcome, Outcome::Unique(_))
            };
            let (places, proper): (Vec<usize>, Vec<Grid>) =
                (0..verdicts.len()).filter(is_proper).map(|at| (at, puzzles[at])).unzip();
            for (at, probed) in places.into_iter().zip(self.probe_clues(rules, &proper, &orbits)) {
                results[at] = probed.value;
            }
        }
        results
    }

    /// A group of clues can go if, without them all, none of their cells can hold another digit.
    fn probe_clues(
        &self,
        rules: Rules,
        puzzles: &[Grid],
        orbits: &[Vec<usize>],
    ) -> Vec<Measured<Minimality>> {
        let probes = puzzles.iter().flat_map(|whole| {
            orbits.iter().flat_map(move |orbit| {
                let mut puzzle = *whole;
                orbit.iter().for_each(|&cell| puzzle.0[cell] = 0);
                clues_in(whole, orbit).map(move |cell| Probe { puzzle, cell, digit: whole.0[cell] })
            })
        });
        let findings = self.searcher(rules).probe(probes);
        let mut rest = &findings[..];
        let judge = |puzzle: &Grid| {
            let (mut spare, mut is_unfinished) = (Vec::new(), false);
            let mut effort = Effort::default();
            for orbit in orbits {
                let own: &[Finding];
                (own, rest) = rest.split_at(clues_in(puzzle, orbit).count());
                own.iter().for_each(|finding| effort += Effort { work: 0, ..finding.effort });
                if own.iter().all(Finding::is_refuted) {
                    spare.extend(clues_in(puzzle, orbit));
                } else {
                    is_unfinished |= own.iter().all(|finding| finding.solutions == 0);
                }
            }
            let value = match spare.into_iter().min() {
                Some(cell) => Minimality::Spare(Cell::at(cell)),
                None if is_unfinished => Minimality::Unfinished,
                None => Minimality::Minimal,
            };
            Measured { value, rules, effort }
        };
        puzzles.iter().map(judge).collect()
    }
}

fn clues_in(puzzle: &Grid, cells: &[usize]) -> impl Iterator<Item = usize> {
    cells.iter().copied().filter(|&cell| puzzle.0[cell] != 0)
}
