//! What `explain` writes.

use numplace::{Candidate, Cell, Explanation, Link, Outcome, Rater, Rating, Step, Technique};
use serde_json::{Value, json};

use super::Listing;
use crate::jobs::Row;
use crate::report::format::Format;
use crate::report::problem::Detail;
use crate::report::rows::write_place;
use crate::report::table::{Blank, Dialect, FieldWriter, Key};
use crate::report::units::Amount;

/// What follows the place and the status above a puzzle's steps.
pub(super) const HEADING: &str = "solving path";

pub(crate) const STEP_KEYS: [&str; 15] = [
    "source",
    "line",
    "index",
    "puzzle",
    "rules",
    "status",
    "step",
    "rating",
    "technique",
    "cells",
    "placements",
    "removals",
    "links",
    "text",
    "detail",
];

/// A part ends with the step that takes it past this size.
const PART_BYTES: usize = 64 << 10;

/// What stands before every line of a step but its first.
const INDENT: &str = "        ";

/// With the indent, this many placements fit in 80 columns.
const SINGLES_A_LINE: usize = 8;

const CLOSING: &str = "  Rating ";

pub struct StepList<'a> {
    format: Format,
    row: Row<'a>,
    /// `None` unless the puzzle has exactly one solution.
    steps: Option<Explanation>,
    /// The number of steps that `--steps` asks for. Each then gets its reason, even a single.
    limit: Option<u64>,
    taken: u64,
    /// The run of singles that is yet to be written.
    singles: Vec<Step>,
    hardest: Option<(Rating, Technique)>,
}

impl<'a> StepList<'a> {
    pub fn new(format: Format, row: Row<'a>, rater: &Rater, limit: Option<u64>) -> Self {
        let steps = row.content.ok().and_then(|(record, verdict)| match &verdict.outcome {
            Some(Outcome::Unique(solution)) => {
                rater.explain_solved_puzzle(&verdict.apply_rules(record.as_puzzle()), solution)
            }
            _ => None,
        });
        Self { format, row, steps, limit, taken: 0, singles: Vec::new(), hardest: None }
    }

    fn advance(&mut self) -> Option<Step> {
        let step = self.steps.as_mut().filter(|_| Some(self.taken) != self.limit)?.next()?;
        self.taken += 1;
        if self.hardest.is_none_or(|(rating, _)| step.rating() > rating) {
            self.hardest = Some((step.rating(), step.technique()));
        }
        Some(step)
    }

    /// Why there are no steps, or no more.
    fn detail(&self) -> Option<String> {
        let detail = Detail::of(self.row.content.map(|(_, verdict)| verdict));
        let timeout = || self.has_timed_out().then(|| "not finished within the timeout".to_owned());
        detail.map(|detail| detail.to_string()).or_else(timeout)
    }

    fn write_heading(&self, out: &mut Vec<u8>) {
        write_place(&self.row, out);
        match (&self.steps, self.row.content) {
            (Some(steps), _) => append!(out, "  {HEADING} under {} rules\n", steps.rules()),
            (None, Err(error)) => append!(out, "  {error}\n"),
            (None, Ok(_)) => {
                let cause = self.detail().unwrap_or_else(|| "several solutions".to_owned());
                append!(out, "  {HEADING} unknown: {cause}\n");
            }
        }
    }

    fn write_singles(&mut self, out: &mut Vec<u8>) {
        let singles = std::mem::take(&mut self.singles);
        let Some(hardest) = singles.iter().max_by_key(|step| step.rating()) else { return };
        if singles.len() == 1 {
            return write_step(hardest, out);
        }
        let (rating, count) = (hardest.rating(), Amount(singles.len() as u64, "single"));
        append!(out, "  {rating:>4}  {count} in a row (hardest: {}):", hardest.technique());
        let placed: Vec<String> =
            singles.iter().flat_map(Step::placements).map(Candidate::to_string).collect();
        let lines: Vec<String> = placed.chunks(SINGLES_A_LINE).map(|it| it.join(", ")).collect();
        append!(out, "\n{INDENT}{}.\n", lines.join(&format!(",\n{INDENT}")));
    }

    fn write_closing(&mut self, out: &mut Vec<u8>) {
        self.write_singles(out);
        let Some(steps) = &self.steps else { return };
        let rating = self.hardest.map_or(Rating::MIN, |(rating, _)| rating);
        if self.has_timed_out() {
            let bound = self.hardest.map_or("unknown".to_owned(), |_| format!("{rating}+"));
            append!(out, "{CLOSING}{bound}: not finished within the timeout.\n");
        } else if steps.is_finished() {
            let cause = self.hardest.map_or("the grid is full".to_owned(), |(_, technique)| {
                format!("the hardest step is by {technique}")
            });
            append!(out, "{CLOSING}{rating} ({}): {cause}.\n", rating.level());
        }
    }

    /// Without a step, the object says why there is none.
    fn write_object(&self, step: Option<&Step>, out: &mut Vec<u8>) {
        let (row, keys) = (self.row, STEP_KEYS.map(Key::new));
        let status = if step.is_none() && self.has_timed_out() {
            Some(crate::jobs::Status::Timeout)
        } else {
            row.status()
        };
        let mut fields = FieldWriter::new(Dialect::JsonLines, Blank::Dot, out);
        fields.next(&keys[0]).source(Some(row.source));
        fields.next(&keys[1]).number(row.line());
        fields.next(&keys[2]).number(Some(row.index));
        fields.next(&keys[3]).puzzle(row.content.ok().map(|(record, _)| record.as_puzzle()));
        fields.next(&keys[4]).word(row.verdict().map(|verdict| verdict.rules.name()));
        fields.next(&keys[5]).word(status.map(|status| status.name()));
        fields.next(&keys[6]).number(step.and(Some(self.taken)));
        fields.next(&keys[7]).decimal(step.map(Step::rating));
        let described: Value = step.map_or(Value::Null, describe);
        for key in &keys[8..14] {
            fields.next(key).json(&described[key.name()].to_string());
        }
        fields.next(&keys[14]).text(step.map_or_else(|| self.detail(), |_| None).as_deref());
        fields.end_row();
    }
}

impl Listing for StepList<'_> {
    fn write_part(&mut self, out: &mut Vec<u8>) -> bool {
        let (is_text, start) = (self.format != Format::Jsonl, out.len());
        if is_text && self.taken == 0 {
            self.write_heading(out);
        }
        while let Some(step) = self.advance() {
            if !is_text {
                self.write_object(Some(&step), out);
            } else if step.technique().is_single() && self.limit.is_none() {
                self.singles.push(step);
            } else {
                self.write_singles(out);
                write_step(&step, out);
            }
            if out.len() - start > PART_BYTES {
                return true;
            }
        }
        if is_text {
            self.write_closing(out);
        } else if self.taken == 0 || self.has_timed_out() {
            self.write_object(None, out);
        }
        false
    }

    fn has_timed_out(&self) -> bool {
        Some(self.taken) != self.limit && self.steps.as_ref().is_some_and(|it| !it.is_finished())
    }
}

fn write_step(step: &Step, out: &mut Vec<u8>) {
    let text = step.to_string().replace('\n', &format!("\n{INDENT}"));
    append!(out, "  {:>4}  {}: {text}\n", step.rating(), step.technique());
}

/// The part of a step's object that a step nested in a chain has too.
fn describe(step: &Step) -> Value {
    let candidate = |it: &Candidate| json!({ "cell": it.cell.to_string(), "digit": it.digit });
    let candidates = |list: &[Candidate]| list.iter().map(candidate).collect::<Value>();
    let link = |link: &Link| {
        let mut object = candidate(&link.candidate);
        object["is_on"] = link.is_on.into();
        object["premises"] = link.premises.as_slice().into();
        object["nested"] = link.nested.as_deref().map(describe).into();
        object
    };
    let branch = |links: &Vec<Link>| links.iter().map(link).collect::<Value>();
    json!({
        "technique": step.technique().name(),
        "cells": step.cells().iter().map(Cell::to_string).collect::<Value>(),
        "placements": candidates(step.placements()),
        "removals": candidates(step.removals()),
        "links": step.links().iter().map(branch).collect::<Value>(),
        "text": step.to_string().lines().next(),
    })
}
