//! The job of `filter`, which may change a puzzle as well as examine it.

use std::ops::Range;
use std::time::Duration;

use numplace::{NoSymmetries, Outcome, Puzzle, Record, Symmetry, Transform};

use super::examine::Examine;
use super::verdict::{Remark, Verdict};
use crate::pipeline::Job;
use crate::sources::RecordBatch;

/// How many puzzles are minimised side by side: enough to fill the vector lanes, and few enough to
/// share a file among the threads.
const MINIMISED_AT_ONCE: usize = 64;

pub struct FilterJob {
    pub examine: Examine,
    pub minimise: Option<Minimise>,
    /// Whether the puzzles are to be scrambled, so that one that cannot be needs a remark.
    pub scrambles: bool,
}

/// Removing the spare clues of each puzzle that has one solution.
pub struct Minimise {
    pub symmetry: Symmetry,
    /// Finds the rating and the canonical form of the puzzle that is left.
    pub then: Examine,
}

impl Job<RecordBatch> for FilterJob {
    type Result = Verdict;

    fn run(
        &self,
        batch: &RecordBatch,
        span: Range<usize>,
        quantum: Duration,
    ) -> (usize, Vec<Verdict>) {
        let most: usize = if self.minimise.is_some() { MINIMISED_AT_ONCE } else { span.len() };
        let span: Range<usize> = span.start..span.end.min(span.start + most);
        let (done, mut verdicts) = self.examine.run(batch, span.clone(), quantum);
        let records = || batch.entries[span.clone()].iter().flatten();
        if let Some(minimise) = &self.minimise {
            self.minimise(minimise, &records().collect::<Vec<&Record>>(), &mut verdicts);
        }
        if self.scrambles {
            for (record, verdict) in records().zip(&mut verdicts) {
                if let Err(cause) = check_scrambling(record.as_puzzle())
                    && !verdict.is_unsupported()
                {
                    verdict.remark(Remark::NoCanonicalForm(cause));
                }
            }
        }
        (done, verdicts)
    }
}

impl FilterJob {
    fn minimise(&self, how: &Minimise, records: &[&Record], verdicts: &mut [Verdict]) {
        let Some(search) = &self.examine.search else { return };
        let (puzzles, proper): (Vec<Puzzle>, Vec<&mut Verdict>) = (records.iter())
            .zip(&mut *verdicts)
            .filter(|(_, verdict)| matches!(verdict.outcome, Some(Outcome::Unique(_))))
            .map(|(record, verdict)| (verdict.puzzle(record).clone(), verdict))
            .unzip();
        let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
        let results = search.solver.minimise_proper(&puzzles, how.symmetry);
        for (result, verdict) in results.into_iter().zip(proper) {
            match result {
                Ok(minimised) => verdict.add_minimised(minimised),
                Err(_) => verdict.remark(Remark::Unfinished),
            }
        }
        for (record, verdict) in records.iter().zip(verdicts) {
            let puzzle: Puzzle = verdict.minimised().unwrap_or(verdict.puzzle(record)).clone();
            how.then.add_to(&puzzle, verdict);
        }
    }
}

fn check_scrambling(puzzle: &Puzzle) -> Result<(), NoSymmetries> {
    match puzzle.marks() {
        Some(_) => Err(NoSymmetries::PencilMarks),
        None => Transform::check(puzzle.size(), puzzle.rules()),
    }
}
