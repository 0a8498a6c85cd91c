//! Signs that the user would want another flag.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numplace::{Grid, Record, Rules};

use super::say_wrapped;
use crate::jobs::{RecordPiece, Verdict};

/// These signs run through a whole file, so the start of each piece is enough to look at.
const SAMPLE: usize = 8;

const CLASSIC: &str = "hint: the default rules are diagonal, and puzzles that fail under them \
    suit ordinary Sudoku: try --rules classic";

const ANSWERS_FOLLOW: &str = "hint: full grids follow puzzles here, and were read as records of \
    their own; --answers-follow pairs each with its puzzle";

#[derive(Default)]
pub(super) struct Hints {
    /// Whether the rules matter to puzzles that are not searched, and were not stated.
    pub(super) assumes_rules: bool,
    pub(super) met_classic: AtomicBool,
    pub(super) met_following_answer: AtomicBool,
}

impl Hints {
    pub(super) fn observe(&self, piece: &RecordPiece) {
        let sample =
            piece.span.start.saturating_sub(1)..piece.span.end.min(piece.span.start + SAMPLE);
        for (_, _, entries) in piece.batch.by_source(sample) {
            let is_answered = |pair: &[Result<Record, _>]| match pair {
                [Ok(first), Ok(second)] => {
                    second.puzzle().is_full()
                        && !first.puzzle().is_full()
                        && first.answer().is_none()
                }
                _ => false,
            };
            if entries.windows(2).any(is_answered) {
                self.met_following_answer.store(true, Relaxed);
            }
            let is_unsearched = |verdict: &Verdict| verdict.outcome.is_none();
            if self.assumes_rules
                && piece.results.first().is_some_and(is_unsearched)
                && entries.iter().flatten().any(|record| is_only_classic(record.puzzle()))
            {
                self.met_classic.store(true, Relaxed);
            }
        }
    }

    pub(super) fn say(&self) {
        for (is_met, hint) in
            [(&self.met_classic, CLASSIC), (&self.met_following_answer, ANSWERS_FOLLOW)]
        {
            if is_met.load(Relaxed) {
                say_wrapped(hint);
            }
        }
    }
}

fn is_only_classic(puzzle: &Grid) -> bool {
    !puzzle.is_valid(Rules::Diagonal) && puzzle.is_valid(Rules::Classic)
}
