//! Writing the puzzles that `filter` keeps, and telling the user what the output lacks.

use std::collections::HashSet;
use std::sync::{Mutex, Once};

use numplace::{NoticeKind, Outcome};
use numplace_reader::stages::Field;

use super::input_columns::InputColumns;
use crate::args::FilterArgs;
use crate::commands::puzzle_output::{OutputPlan, PuzzleText};
use crate::console::{PieceMessages, RunLog};
use crate::jobs::{RecordPiece, Row, Verdict};
use crate::output::Output;
use crate::pipeline::Sink;
use crate::report::Problem;
use crate::report::puzzles::{Loss, Placement};
use crate::sources::RecordBatch;
use crate::sync::lock;

pub struct FilterSink<'a> {
    args: &'a FilterArgs,
    plan: &'a OutputPlan,
    columns: &'a InputColumns<'a>,
    output: &'a Output,
    log: &'a RunLog,
    begun: Once,
    shortfall: Mutex<Shortfall>,
}

/// What the output lacks.
#[derive(Default)]
pub struct Shortfall {
    /// Whether a puzzle lacks something that was asked for, its rules or its regions.
    pub is_serious: bool,
    pub lacks_answers: bool,
    /// The losses that the user has been told of. Each is told once.
    told: HashSet<Loss>,
}

/// The text of a piece, and what must be said of it.
pub struct Rendered {
    text: PuzzleText,
    messages: PieceMessages,
    problems: Vec<String>,
    /// Each loss, with the place of its first record.
    losses: Vec<(Loss, String)>,
    has_answer: bool,
}

impl<'a> FilterSink<'a> {
    pub fn new(
        args: &'a FilterArgs,
        plan: &'a OutputPlan,
        columns: &'a InputColumns<'a>,
        output: &'a Output,
        log: &'a RunLog,
    ) -> Self {
        Self { args, plan, columns, output, log, begun: Once::new(), shortfall: Mutex::default() }
    }

    /// Completes the output.
    pub fn end(self) -> Shortfall {
        self.begin();
        self.plan.end(self.output);
        std::mem::take(&mut lock(&self.shortfall))
    }

    fn begin(&self) {
        self.begun.call_once(|| self.plan.begin(self.output, self.columns.table()));
    }

    /// What the output lacks for this puzzle, of all that was asked for.
    fn lack(&self, verdict: &Verdict) -> Option<&'static str> {
        let is_proper: bool = matches!(verdict.outcome.as_ref()?, Outcome::Unique(_));
        let is_rating_cut: bool = verdict.difficulty().is_some_and(|it| !it.is_exact);
        if self.plan.is_book() && !is_proper {
            Some("a book needs exactly one solution")
        } else if self.args.minimise && verdict.minimised().is_none() {
            Some("it is written as it was, not minimised")
        } else if self.plan.writer.adds_solutions && verdict.solution().is_none() {
            Some("it is written without a solution")
        } else if is_rating_cut && self.plan.asked_columns.need_rating() {
            Some("its rating is a lower bound")
        } else {
            None
        }
    }

    /// Tells of the first record, at `place`, that lost its rules or its regions. Returns whether
    /// the run must fail.
    fn tell_of(&self, loss: Loss, place: &str) -> bool {
        // With `--rules`, the user knows the flag that will read the output rightly.
        let has_flag: bool = !self.args.search.assumes_rules();
        let must_fail: bool = loss == Loss::Regions || !(has_flag || loss.is_customary());
        if must_fail {
            self.log.add_problem(format_args!("{place}: {loss}"));
        } else if !(has_flag && loss.is_customary()) {
            self.log.add_notice(place, NoticeKind::DroppedField, loss);
        }
        must_fail
    }
}

impl Sink<RecordBatch, Verdict> for FilterSink<'_> {
    type Rendered = Rendered;

    fn render(&self, piece: RecordPiece) -> Rendered {
        let (plan, mut finder) = (self.plan, self.columns.finder());
        let mut done = Rendered {
            text: PuzzleText::with_room_for(piece.results.len()),
            messages: self.log.observe(&piece),
            problems: Vec::new(),
            losses: Vec::new(),
            has_answer: false,
        };
        let mut number: u64 = piece.kept_before;
        // A second drawing would spoil the first. The run ends with a refusal.
        let most: u64 = if plan.is_one_drawing() { 1 } else { u64::MAX };
        piece.for_each_row(|row: Row<'_>| {
            let (Some(record), Ok(verdict)) = (row.record, row.verdict) else { return };
            if verdict.is_dropped || number >= most {
                return;
            }
            let placement: Placement<'_> = finder.find(record);
            let loss: Option<Loss> = plan.add(&mut done.text, placement.table, |out| {
                plan.writer.write_row(number, row, placement, out)
            });
            number += 1;
            done.has_answer |= record.answer_board().is_some();
            if let Some(lack) = self.lack(verdict) {
                done.problems.push(format!("{}; {lack}", Problem(row, Default::default())));
            }
            if let Some(loss) = loss.filter(|&loss| done.losses.iter().all(|it| it.0 != loss)) {
                done.losses.push((loss, format!("{}:{}", row.source, record.line())));
            }
            if Field::has_guessed_encoding(record) && plan.copies_guessed_text(record) {
                done.messages.add_guessed_text(row.source, record);
            }
        });
        done
    }

    fn deliver(&self, Rendered { text, messages, problems, losses, has_answer }: Rendered) {
        if !text.text.is_empty() {
            self.begin();
            text.deliver(self.output);
        }
        self.log.record(messages);
        let mut shortfall = lock(&self.shortfall);
        shortfall.lacks_answers |= has_answer && !self.plan.can_hold_answers();
        shortfall.is_serious |= !problems.is_empty();
        problems.into_iter().for_each(|problem| self.log.add_problem(problem));
        for (loss, place) in losses {
            if shortfall.told.insert(loss) {
                shortfall.is_serious |= self.tell_of(loss, &place);
            }
        }
    }
}
