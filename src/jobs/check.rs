//! Checking that puzzles are fit to publish.

use numplace::{Cell, Grid, Minimality, Outcome, Record, Solver, Symmetry};

use super::remark::Remark;
use super::search::Search;
use super::status::Status;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default)]
pub struct Check {
    pub answers: Answers,
    /// If there is one, no group of clues in this pattern may be spare.
    pub minimal: Option<Symmetry>,
    /// Whether to find the cells in which an ambiguous puzzle's solutions differ.
    pub names_differences: bool,
}

/// Whether a record must have an answer. One that it has is always verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    Optional,
    Required,
}

/// A puzzle that needs more searching.
type Case<'a> = (&'a Grid, &'a mut Verdict);

impl Check {
    /// Amends the `verdicts` that `search` gave for the first of `records`.
    pub(super) fn run(&self, search: &Search, records: &[&Record], verdicts: &mut [Verdict]) {
        let (mut ambiguous, mut proper): (Vec<Case<'_>>, Vec<Case<'_>>) = Default::default();
        for (record, verdict) in records.iter().zip(verdicts) {
            if let Some(remark) = self.examine_answer(record, verdict) {
                verdict.remark(remark);
            }
            match verdict.status() {
                Some(Status::Multiple) if self.names_differences => {
                    ambiguous.push((record.puzzle(), verdict));
                }
                Some(Status::Unique) if self.minimal.is_some() => {
                    proper.push((record.puzzle(), verdict));
                }
                _ => {}
            }
        }
        by_rules(search, &mut ambiguous, name_differences);
        if let Some(symmetry) = self.minimal {
            by_rules(search, &mut proper, |solver, cases| find_spares(solver, symmetry, cases));
        }
    }

    fn examine_answer(&self, record: &Record, verdict: &Verdict) -> Option<Remark> {
        match (verdict.outcome.as_ref()?, record.answer()) {
            (Outcome::Unique(solution), Some(answer)) if answer != solution => {
                let cell = differences(*answer, *solution).next()?;
                Some(Remark::WrongCell { cell, given: answer.get(cell), right: solution.get(cell) })
            }
            (Outcome::Unique(_), None) if record.has_illegible_answer() => {
                Some(Remark::IllegibleAnswer)
            }
            (Outcome::Unique(_), None) => {
                (self.answers == Answers::Required).then_some(Remark::MissingAnswer)
            }
            (Outcome::Multiple(_), Some(answer)) => {
                let verified = Solver::new(verdict.rules).verify(record.puzzle(), answer);
                verified.err().map(Remark::NoneOfTheSolutions)
            }
            _ => None,
        }
    }
}

/// Calls `examine` for the cases of each rule set in turn, since `auto` mixes them.
fn by_rules(search: &Search, cases: &mut [Case<'_>], examine: impl Fn(&Solver, &mut [Case<'_>])) {
    cases.sort_by_key(|(_, verdict)| verdict.rules.name());
    for group in cases.chunk_by_mut(|a, b| a.1.rules == b.1.rules) {
        examine(&search.solver_for(group[0].1.rules), group);
    }
}

fn puzzles(cases: &[Case<'_>]) -> Vec<Grid> {
    cases.iter().map(|(puzzle, _)| **puzzle).collect()
}

/// Compares the smallest solution with the largest, so the cells depend on the puzzle alone.
fn name_differences(solver: &Solver, cases: &mut [Case<'_>]) {
    for (largest, (_, verdict)) in solver.largest_solutions(&puzzles(cases)).into_iter().zip(cases)
    {
        verdict.effort += largest.effort;
        if let (Some(&smallest), Some(largest)) = (verdict.solution(), largest.value) {
            let cells = differences(smallest, largest);
            verdict.remark(Remark::Differences(cells.collect()));
        }
    }
}

fn find_spares(solver: &Solver, symmetry: Symmetry, cases: &mut [Case<'_>]) {
    let found = solver.minimality_of_proper(&puzzles(cases), symmetry);
    for (minimality, (puzzle, verdict)) in found.into_iter().zip(cases) {
        verdict.effort += minimality.effort;
        match minimality.value {
            Minimality::Spare(cell) => {
                verdict.remark(Remark::SpareClue { cell, digit: puzzle.get(cell), symmetry });
            }
            Minimality::Unfinished => verdict.remark(Remark::Unfinished),
            _ => {}
        }
    }
}

/// The cells in which two grids differ, in reading order.
fn differences(one: Grid, other: Grid) -> impl Iterator<Item = Cell> {
    Cell::all().filter(move |&cell| one.get(cell) != other.get(cell))
}
