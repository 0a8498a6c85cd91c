//! The reports in which one puzzle can take many lines, and so is written a part at a time.

use numplace::{
    Board, Candidate, Cell, Explanation, Link, Outcome, Rater, Rating, Solutions, Solver, Status,
    Step, Technique,
};
use serde_json::{Value, json};

use super::fields::{FieldWriter, Key, Parts};
use super::format::{Format, Style};
use super::problem::detail;
use super::rows::{Report, next_field, write_place};
use super::units::Amount;
use crate::jobs::{ListPlace, Row};

/// The solutions in one part. A list of the default length fits in one, and so is made in parallel.
const PART: u64 = 1024;

const STEP_KEYS: [&str; 15] = [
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

/// A part of an explanation ends with the step that takes it past this size.
const PART_BYTES: usize = 64 << 10;

/// What stands before every line of a step but its first.
const INDENT: &str = "        ";

/// With the indent, this many placements fit in 80 columns.
const SINGLES_A_LINE: usize = 8;

/// The lines of one record.
pub trait Listing: Send {
    /// Appends the next part, of a bounded size. Returns whether another follows.
    fn write_part(&mut self, out: &mut Vec<u8>) -> bool;

    /// After the last part, whether the timeout ended the list early.
    fn has_timed_out(&self) -> bool;

    /// After the last part, whether a limit ended the list early, and its lines do not say so.
    fn is_cut_silently(&self) -> bool {
        false
    }
}

/// Appends a line of text about `row`: its place, its status, `words` and any `board`.
fn write_words(
    report: &Report,
    row: &Row<'_>,
    words: &str,
    board: Option<&Board>,
    out: &mut Vec<u8>,
) {
    if let Some(terminal) = report.terminal {
        return report.line_up(terminal, row, None, words, board, out);
    }
    write_place(row, out);
    next_field(out).extend_from_slice(words.as_bytes());
    board.inspect(|board| report.style.write_board(board, next_field(out)));
    out.push(b'\n');
}

/// What `enumerate` writes for one record.
pub struct SolutionList<'a> {
    report: &'a Report,
    row: Row<'a>,
    limit: u64,
    /// The search for further solutions, if the puzzle has several.
    solutions: Option<Solutions<Board>>,
    /// The solution after those written. Looking ahead tells which solution is the last.
    next: Option<Board>,
    written: u64,
}

impl<'a> SolutionList<'a> {
    pub fn new(report: &'a Report, row: Row<'a>, solver: &Solver, limit: u64) -> Self {
        let has_several: bool = row.verdict.is_ok_and(|verdict| verdict.count.found() > 1);
        let mut solutions = row.puzzle.filter(|_| has_several).map(|it| solver.solutions(it));
        let next: Option<Board> = solutions.as_mut().map_or(row.solution.cloned(), Iterator::next);
        Self { report, row, limit, solutions, next, written: 0 }
    }

    /// The next solution to write, and its place.
    fn advance(&mut self) -> Option<(Board, ListPlace)> {
        let solution = self.next.take_if(|_| self.written < self.limit)?;
        self.next = self.solutions.as_mut().and_then(Iterator::next);
        self.written += 1;
        Some((
            solution,
            ListPlace { number: self.written, is_cut: self.is_over() && self.is_cut() },
        ))
    }

    fn is_over(&self) -> bool {
        self.next.is_none() || self.written == self.limit
    }

    fn is_cut(&self) -> bool {
        self.next.is_some() || self.has_timed_out()
    }

    fn write_table(&mut self, out: &mut Vec<u8>) {
        let (columns, row) = (&self.report.columns, self.row);
        let part: Vec<(Board, ListPlace)> = (0..PART).map_while(|_| self.advance()).collect();
        let mut fields: FieldWriter<'_> = self.report.fields(out);
        for (solution, listed) in &part {
            let row = Row { solution: Some(solution), listed: Some(*listed), ..row };
            columns.write(&row, &mut fields);
        }
        if self.written == 0 {
            let listed = row.record.map(|_| ListPlace { number: 0, is_cut: self.is_cut() });
            columns.write(&Row { solution: None, listed, ..row }, &mut fields);
        }
    }

    fn write_text(&mut self, out: &mut Vec<u8>) {
        let (report, row) = (self.report, self.row);
        for (solution, ListPlace { number, .. }) in (0..PART).map_while(|_| self.advance()) {
            write_words(report, &row, itoa::Buffer::new().format(number), Some(&solution), out);
        }
        let closing: String = match (row.verdict, detail(&row, &report.style)) {
            _ if !self.is_over() => return,
            _ if self.is_cut() => {
                format!("the list is cut after {}", Amount(self.written, "solution"))
            }
            _ if self.written > 0 => return,
            (Err(error), _) => error.to_string(),
            (Ok(_), Some(detail)) => format!("no solutions  {detail}"),
            (Ok(_), None) => "no solutions".to_owned(),
        };
        write_words(report, &row, &closing, None, out);
    }
}

impl Listing for SolutionList<'_> {
    fn write_part(&mut self, out: &mut Vec<u8>) -> bool {
        let style: Style = self.report.style;
        match self.report.format {
            Format::Csv | Format::Tsv | Format::Jsonl => self.write_table(out),
            Format::Line => (0..PART).map_while(|_| self.advance()).for_each(|(solution, _)| {
                style.write_board(&solution, out);
                out.push(b'\n');
            }),
            _ => self.write_text(out),
        }
        !self.is_over()
    }

    fn has_timed_out(&self) -> bool {
        let search = self.row.verdict.ok().and_then(|verdict| verdict.outcome.as_ref());
        search == Some(&Outcome::Timeout)
            || (self.next.is_none() && self.solutions.as_ref().is_some_and(|it| !it.is_finished()))
    }

    fn is_cut_silently(&self) -> bool {
        self.report.format == Format::Line && self.next.is_some()
    }
}

/// What `explain` writes for one record.
pub struct StepList<'a> {
    report: &'a Report,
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
    pub fn new(report: &'a Report, row: Row<'a>, rater: &Rater, limit: Option<u64>) -> Self {
        let proper = row.puzzle.zip(row.solution).filter(|_| row.status() == Some(Status::Unique));
        let steps = proper
            .and_then(|(puzzle, solution)| Some(rater.solved(puzzle, solution).ok()?.explain()));
        Self { report, row, steps, limit, taken: 0, singles: Vec::new(), hardest: None }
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
        let timeout = || self.has_timed_out().then(|| "not finished within the timeout".to_owned());
        detail(&self.row, &self.report.style).or_else(timeout)
    }

    fn write_heading(&self, out: &mut Vec<u8>) {
        let words: String = match (&self.steps, self.row.verdict) {
            (Some(steps), _) => {
                let symbols = self.report.style.symbols.map(|it| format!(", with 1 to 9 for {it}"));
                format!("solving path under {} rules{}", steps.rules(), symbols.unwrap_or_default())
            }
            (None, Err(error)) => error.to_string(),
            (None, Ok(_)) => {
                let cause = self.detail().unwrap_or_else(|| "several solutions".to_owned());
                format!("solving path unknown: {cause}")
            }
        };
        write_words(self.report, &self.row, &words, None, out);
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
            append!(out, "  Rating {bound}: not finished within the timeout.\n");
        } else if steps.is_finished() {
            let cause = self.hardest.map_or("the grid is full".to_owned(), |(_, technique)| {
                format!("the hardest step is by {technique}")
            });
            append!(out, "  Rating {rating} ({}): {cause}.\n", rating.level());
        }
    }

    /// Without a step, the object says why there is none.
    fn write_object(&self, step: Option<&Step>, out: &mut Vec<u8>) {
        let (row, keys) = (self.row, STEP_KEYS.map(Key::new));
        let status = if step.is_none() && self.has_timed_out() {
            Some(Status::Timeout)
        } else {
            row.status()
        };
        let mut fields = self.report.fields(out);
        fields.next(&keys[0]).source(Some(row.source));
        fields.next(&keys[1]).number(row.line());
        fields.next(&keys[2]).number(Some(row.index));
        fields.next(&keys[3]).whole_puzzle(row.puzzle, Parts::default());
        fields.next(&keys[4]).word(row.puzzle.map(|puzzle| puzzle.rules().name()));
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
        let (is_text, start) = (self.report.format != Format::Jsonl, out.len());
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
