//! Signs that the user would want another flag.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numplace::Record;

use super::say_wrapped;
use crate::jobs::{RecordPiece, Verdict, as_classic};

/// The records that are looked at in each piece. A sign shows all through a file, so a few will do.
const SAMPLE: usize = 8;

const CLASSIC: &str = "hint: the default rules are diagonal, and puzzles that fail under them \
    suit ordinary Sudoku: try --rules classic";

const ANSWERS_FOLLOW: &str = "hint: full grids follow puzzles here, and were read as records of \
    their own; --answers-follow pairs each with its puzzle";

#[derive(Default)]
pub(super) struct Hints {
    /// Whether `--rules` was not given, and the rules matter though the puzzles are not solved.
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
                    second.as_puzzle().givens().is_full()
                        && !first.as_puzzle().givens().is_full()
                        && first.answer_board().is_none()
                }
                _ => false,
            };
            if entries.windows(2).any(is_answered) {
                self.met_following_answer.store(true, Relaxed);
            }
            let is_unsearched = |verdict: &Verdict| verdict.outcome.is_none();
            if self.assumes_rules
                && piece.results.first().is_some_and(is_unsearched)
                && entries.iter().flatten().any(is_only_classic)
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

fn is_only_classic(record: &Record) -> bool {
    record.as_puzzle().conflict().is_some()
        && as_classic(record).is_some_and(|it| it.conflict().is_none())
}
