//! Making puzzles: take a full grid, and remove each clue that the others can do without.
//!
//! One pass is enough for a minimal puzzle, because a clue that is needed stays needed when
//! others go.

use std::time::Duration;

use super::Symmetry;
use super::fill::Dice;
use crate::batch::Job;
use crate::engine::{Engine, Finding, Probe};
use crate::puzzle::Grid;
use crate::reader::Record;

pub struct Generate {
    /// It must have no timeout, or the puzzles would depend on the clock.
    pub engine: Engine,
    pub seed: u64,
    pub symmetry: Symmetry,
    pub min_clues: usize,
}

/// A puzzle in the making.
struct Draft<'a> {
    puzzle: Grid,
    /// The groups of clues to try removing, in order.
    orbits: Vec<&'a [usize]>,
}

impl Generate {
    /// The puzzles that are made side by side, so that their probes keep the lanes full.
    pub(crate) const AT_ONCE: usize = 256;

    fn draft<'a>(&self, number: u64, orbits: &'a [Vec<usize>]) -> Draft<'a> {
        let mut dice = Dice::new(self.seed, number);
        let puzzle: Grid = dice.full_grid(self.engine.rules);
        let mut orbits: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        dice.shuffle(&mut orbits);
        Draft { puzzle, orbits }
    }

    /// Removes orbit number `step` from each draft that keeps a single solution without it.
    fn thin(&self, drafts: &mut [Draft<'_>], step: usize) {
        let mut trials: Vec<(&mut Draft<'_>, Grid)> = Vec::with_capacity(drafts.len());
        for draft in drafts {
            let mut thinner: Grid = draft.puzzle;
            draft.orbits[step].iter().for_each(|&cell| thinner.0[cell] = 0);
            if thinner.clues() >= self.min_clues {
                trials.push((draft, thinner));
            }
        }
        let probes = trials.iter().flat_map(|(draft, thinner)| {
            draft.orbits[step].iter().map(|&cell| Probe {
                puzzle: *thinner,
                cell,
                digit: draft.puzzle.0[cell],
            })
        });
        let findings: Vec<Finding> = self.engine.search_alternatives(probes);
        let mut rest: &[Finding] = &findings;
        for (draft, thinner) in trials {
            let own: &[Finding];
            (own, rest) = rest.split_at(draft.orbits[step].len());
            if own.iter().all(Finding::is_refuted) {
                draft.puzzle = thinner;
            }
        }
    }
}

impl Job for Generate {
    type Verdict = Grid;

    /// Makes the puzzle whose number is each record's line.
    fn judge(&self, _quantum: Duration, records: &[&Record]) -> Vec<Grid> {
        let orbits: Vec<Vec<usize>> = self.symmetry.orbits();
        let mut drafts: Vec<Draft<'_>> =
            records.iter().map(|record| self.draft(record.line, &orbits)).collect();
        for step in 0..orbits.len() {
            self.thin(&mut drafts, step);
        }
        drafts.iter().map(|draft| draft.puzzle).collect()
    }
}
