//! Checking that puzzles are fit to publish.

use numplace::{
    Board, Cell, MendError, Minimality, Outcome, Puzzle, Record, Solver, Suggestion, Symmetry,
};
use numplace_reader::stages::Answer;

use super::remark::Remark;
use super::status::Status;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default)]
pub struct Check {
    pub answers: AnswerPolicy,
    /// Whether a puzzle fails if a clue can be removed.
    pub requires_minimal: bool,
    /// The pattern in whose groups clues are removed, or added by a suggestion.
    pub symmetry: Symmetry,
    /// Whether to find the cells in which an ambiguous puzzle's solutions differ.
    pub names_differences: bool,
    /// Whether to find how a failing puzzle can be mended.
    pub suggests: bool,
}

/// Whether a record must have an answer. An answer that is there is verified either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerPolicy {
    #[default]
    Optional,
    Required,
}

/// A puzzle that needs more searching, under the rules of its verdict.
type FollowUp<'a> = (Puzzle, &'a mut Verdict);

impl Check {
    /// Whether a puzzle may take many searches.
    pub(super) const fn is_costly(&self) -> bool {
        self.requires_minimal || self.suggests
    }

    /// Amends the `verdicts` that `search` gave for the first of `records`.
    pub(super) fn run(&self, solver: &Solver, records: &[&Record], verdicts: &mut [Verdict]) {
        let (mut ambiguous, mut proper): (Vec<FollowUp<'_>>, Vec<FollowUp<'_>>) =
            Default::default();
        for (record, verdict) in records.iter().zip(&mut *verdicts) {
            if let Some(remark) = self.examine_answer(solver, record, verdict) {
                verdict.remark(remark);
            }
            let list: &mut Vec<FollowUp<'_>> = match verdict.status() {
                Some(Status::Multiple) if self.names_differences => &mut ambiguous,
                Some(Status::Unique) if self.requires_minimal => &mut proper,
                _ => continue,
            };
            list.push((verdict.puzzle(record).clone(), verdict));
        }
        name_differences(solver, ambiguous);
        self.find_spare_clues(solver, proper);
        if self.suggests {
            for (record, verdict) in records.iter().zip(verdicts) {
                self.suggest(solver, record, verdict);
            }
        }
    }

    fn examine_answer(
        &self,
        solver: &Solver,
        record: &Record,
        verdict: &Verdict,
    ) -> Option<Remark> {
        match (verdict.outcome.as_ref()?, Answer::of(record)) {
            (Outcome::Unique(solution), Answer::Given(answer)) if **answer != *solution => {
                let square: Cell = differences(solution, answer).next()?;
                let (given, right) = (answer.get(square), solution.get(square));
                Some(Remark::WrongCell { square, given, right })
            }
            (Outcome::Unique(solution), Answer::Illegible) => {
                Some(Remark::IllegibleAnswer(solution.size()))
            }
            (Outcome::Unique(_), Answer::Absent) => {
                (self.answers == AnswerPolicy::Required).then_some(Remark::MissingAnswer)
            }
            (Outcome::Multiple(_), Answer::Given(answer)) => {
                solver.verify(verdict.puzzle(record), answer).err().map(Remark::NoneOfTheSolutions)
            }
            _ => None,
        }
    }

    fn find_spare_clues(&self, solver: &Solver, proper: Vec<FollowUp<'_>>) {
        if proper.is_empty() {
            return;
        }
        let found = solver.minimality_of_proper_puzzles(&puzzles(&proper), self.symmetry);
        for (minimality, (_, verdict)) in found.into_iter().zip(proper) {
            verdict.effort += minimality.effort;
            match minimality.value {
                Minimality::Spare(groups) => {
                    let Some(&first) = groups.iter().flatten().next() else { continue };
                    verdict.remark(Remark::SpareClue(first, self.symmetry));
                    if self.suggests {
                        let removals = groups.iter().map(|group| Suggestion::removing(group));
                        verdict.remark(Remark::Removals(removals.collect()));
                    }
                }
                Minimality::Minimal | Minimality::Improper => {}
                _ => verdict.remark(Remark::Unfinished),
            }
        }
    }

    fn suggest(&self, solver: &Solver, record: &Record, verdict: &mut Verdict) {
        use Outcome::{Conflict, Multiple, Unsolvable};
        if !matches!(verdict.outcome, Some(Multiple(_) | Unsolvable | Conflict(_))) {
            return;
        }
        let found: Result<_, MendError> = solver.suggest(verdict.puzzle(record), self.symmetry);
        verdict.remark(found.map_or(Remark::UnfinishedSuggestions, Remark::Suggestions));
    }
}

fn puzzles<'a>(follow_ups: &'a [FollowUp<'_>]) -> Vec<&'a Puzzle> {
    follow_ups.iter().map(|(puzzle, _)| puzzle).collect()
}

/// The cells of `board` in which `other` has another digit.
fn differences(board: &Board, other: &Board) -> impl Iterator<Item = Cell> {
    board.size().all_cells().filter(|&square| board.get(square) != other.get(square))
}

/// Compares the smallest solution with the largest, so the cells depend on the puzzle alone.
fn name_differences(solver: &Solver, ambiguous: Vec<FollowUp<'_>>) {
    let found = solver.largest_puzzle_solutions(&puzzles(&ambiguous));
    for (largest, (_, verdict)) in found.into_iter().zip(ambiguous) {
        verdict.effort += largest.effort;
        if let (Some(smallest), Some(largest)) = (verdict.solution(), &largest.value) {
            verdict.remark(Remark::Differences(differences(smallest, largest).collect()));
        }
    }
}
