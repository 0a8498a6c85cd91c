//! Writing the puzzles that `filter` keeps, and telling the user what the output lacks.

use std::collections::HashSet;
use std::sync::{Mutex, Once};

use numplace::{NoticeKind, PuzzleOutcome};
use numplace_reader::stages::Field;

use super::input_columns::InputColumns;
use super::puzzle_output::{OutputPlan, PuzzleText};
use crate::cli::args::FilterArgs;
use crate::cli::console::{Observed, RunLog};
use crate::cli::output::Output;
use crate::jobs::{RecordPiece, Row, Verdict};
use crate::pipeline::Sink;
use crate::report::Problem;
use crate::report::puzzles::Loss;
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
    /// The losses that have had their notice, and get no second one.
    told: HashSet<Loss>,
}

pub struct Rendered {
    text: PuzzleText,
    observed: Observed,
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

    /// Whether the output lacks something for this puzzle: a book needs exactly one solution,
    /// `--solutions` at least one, `--minimise` its result, and a column of ratings a rating that
    /// was not cut short.
    fn falls_short(&self, verdict: &Verdict) -> bool {
        (self.plan.is_book() && !matches!(verdict.outcome, Some(PuzzleOutcome::Unique(_))))
            || (self.plan.writer.adds_solutions && verdict.solution().is_none())
            || (self.args.minimise && verdict.minimised().is_none())
            || (verdict.difficulty().is_some_and(|it| !it.is_exact)
                && self.plan.asked_columns.need_rating())
    }
}

impl Sink<RecordBatch, Verdict> for FilterSink<'_> {
    type Rendered = Rendered;

    fn render(&self, piece: RecordPiece) -> Rendered {
        let (mut text, mut problems) = (PuzzleText::default(), Vec::new());
        let (mut number, mut has_answer) = (piece.kept_before, false);
        let (plan, mut finder) = (self.plan, self.columns.finder());
        let mut losses: Vec<(Loss, String)> = Vec::new();
        let mut observed: Observed = self.log.observe(&piece);
        piece.for_each_row(|row: Row<'_>| {
            let Some((record, verdict)) = row.content.ok().filter(|it| !it.1.is_dropped) else {
                return;
            };
            // A second drawing would spoil the first. The run ends with a refusal.
            if plan.is_one_drawing() && number > 0 {
                return;
            }
            let placement = finder.find(record);
            let loss: Option<Loss> = plan.add(&mut text, placement.table, |out| {
                plan.writer.write_row(number, row, placement, out)
            });
            number += 1;
            has_answer |= record.answer_board().is_some();
            problems.extend(self.falls_short(verdict).then(|| Problem(row).to_string()));

            if let Some(loss) = loss.filter(|&loss| losses.iter().all(|it| it.0 != loss)) {
                losses.push((loss, format!("{}:{}", row.source, record.line())));
            }
            let copies_guess =
                || plan.keeps_defaults || plan.asked_columns.copy_guessed_text(record);
            if Field::has_guessed_encoding(record)
                && plan.writer.format.is_table()
                && copies_guess()
            {
                observed.add_guessed_text(row.source, record);
            }
        });
        Rendered { text, observed, problems, losses, has_answer }
    }

    fn deliver(&self, Rendered { text, observed, problems, losses, has_answer }: Rendered) {
        if !text.text.is_empty() {
            self.begin();
            text.deliver(self.output);
        }
        self.log.record(observed);
        let mut shortfall = lock(&self.shortfall);
        shortfall.lacks_answers |= has_answer && !self.plan.can_hold_answers();
        shortfall.is_serious |= !problems.is_empty();
        problems.into_iter().for_each(|problem| self.log.add_problem(problem));
        for (loss, place) in losses {
            // The same `--rules` that read the input will read the output.
            let is_harmless: bool = loss != Loss::Regions && !self.args.search.assumes_rules();
            if !is_harmless && shortfall.told.insert(loss) {
                shortfall.is_serious |= loss.is_serious();
                self.log.add_notice(place, NoticeKind::DroppedField, loss);
            }
        }
    }
}
