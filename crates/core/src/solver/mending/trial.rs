//! Whether a puzzle keeps its one solution without a group of clues.
//!
//! It does unless the other clues allow one of the group to be false. So each clue gets a *probe*:
//! a search for any solution of the puzzle without the group, and with that clue denied.

use std::time::Duration;

use super::clue::Group;
use crate::engine::{Effort, Goal, Probe};
use crate::geometry::PlainRules;
use crate::puzzle::{Grid, Puzzle};
use crate::solver::{Count, Solver};

/// A puzzle with one solution, and a group of its clues.
pub(super) type Trial<'a> = (&'a Puzzle, Group<'a>);

/// What the probes of a group found.
pub(super) struct Ruling {
    /// Whether the group can go, unless a search was stopped too soon to tell.
    pub(super) is_spare: Option<bool>,
    /// It has no `work`: that of a probe depends on which solution it meets first.
    pub(super) effort: Effort,
}

/// Whether a probe has a solution, unless it was stopped, and what it cost.
type Answer = (Option<bool>, Effort);

impl Solver {
    /// Rules on each trial. The solver must have fixed rules.
    pub(super) fn try_groups(&self, trials: &[Trial<'_>]) -> Vec<Ruling> {
        let rules_of =
            |(puzzle, _): &Trial<'_>| puzzle.as_grid().and_then(|(_, rules)| rules.as_plain());
        let first: Option<PlainRules> = trials.first().and_then(rules_of);
        let answers: Vec<Answer> = match first {
            Some(rules) if trials.iter().all(|it| rules_of(it) == first) => {
                self.probe_grids(rules, trials)
            }
            _ => self.probe_puzzles(trials),
        };
        let mut answers = answers.into_iter().chain(std::iter::repeat((None, Effort::default())));
        let rule = |&(puzzle, group): &Trial<'_>| {
            let mut ruling = Ruling { is_spare: Some(true), effort: Effort::default() };
            for (is_solvable, effort) in answers.by_ref().take(group.clue_cells(puzzle).count()) {
                ruling.effort += Effort { work: 0, ..effort };
                if ruling.is_spare != Some(false) && is_solvable != Some(false) {
                    ruling.is_spare = is_solvable.map(|_| false);
                }
            }
            ruling
        };
        trials.iter().map(rule).collect()
    }

    /// The same as [`probe_puzzles`](Self::probe_puzzles), with no allocation for each probe.
    fn probe_grids(&self, rules: PlainRules, trials: &[Trial<'_>]) -> Vec<Answer> {
        let probes = trials.iter().flat_map(|&(whole, group)| {
            let mut puzzle: Grid = whole.givens().as_grid().copied().unwrap_or(Grid::EMPTY);
            group.cells.iter().for_each(|&cell| puzzle.0[cell] = 0);
            let digits: &[u8] = whole.givens().digits();
            group.clue_cells(whole).map(move |cell| Probe { puzzle, cell, digit: digits[cell] })
        });
        self.searcher(rules).probe(probes).iter().map(|it| (it.is_solvable(), it.effort)).collect()
    }

    fn probe_puzzles(&self, trials: &[Trial<'_>]) -> Vec<Answer> {
        let probes = trials.iter().flat_map(|&(whole, group)| {
            group.clues(whole).map(move |clue| {
                let mut probe: Puzzle = group.removed_from(whole);
                clue.deny_in(&mut probe);
                probe
            })
        });
        let probes: Vec<Puzzle> = probes.collect();
        let found = self.search_some(Duration::MAX, &Vec::from_iter(&probes), Goal::Any);
        let is_solvable = |count: Count| (count != Count::AtLeast(0)).then_some(count.found() > 0);
        found.iter().map(|searched| (is_solvable(searched.count), searched.effort)).collect()
    }
}
