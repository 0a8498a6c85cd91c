//! What `enumerate` writes.

use numplace::{Board, Outcome, Solutions};

use super::Listing;
use crate::jobs::{Examine, Row};
use crate::report::cells;
use crate::report::format::Format;
use crate::report::problem::Detail;
use crate::report::rows::{Report, write_place};
use crate::report::table::{ListPlace, TableRow};
use crate::report::units::Amount;

/// The solutions in one part. A list of the default length fits in one, and so is made in parallel.
const PART: u64 = 1024;

const NO_SOLUTION: &str = "no solutions";
const CUT: &str = "the list is cut after ";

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
    /// `job` is the one that gave the row its verdict.
    pub fn new(report: &'a Report, row: Row<'a>, limit: u64, job: &Examine) -> Self {
        let content = row.content.ok();
        let several = content.filter(|(_, verdict)| verdict.count.found() > 1);
        let mut solutions = several.zip(job.search.as_ref()).map(|((record, verdict), search)| {
            search.follow_up_solver().solutions(&verdict.apply_rules(record.as_puzzle()))
        });
        let next = match &mut solutions {
            Some(solutions) => solutions.next(),
            None => content.and_then(|(_, verdict)| verdict.solution().cloned()),
        };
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
        let (table, row) = (&self.report.table, TableRow::from(self.row));
        let part: Vec<(Board, ListPlace)> = (0..PART).map_while(|_| self.advance()).collect();
        let mut fields = table.fields(out);
        for (solution, listed) in &part {
            let row = TableRow { solution: Some(solution), listed: Some(*listed), ..row };
            table.write(&row, &mut fields);
        }
        if self.written == 0 {
            let listed = row.record.map(|_| ListPlace { number: 0, is_cut: self.is_cut() });
            table.write(&TableRow { solution: None, listed, ..row }, &mut fields);
        }
    }

    fn write_text(&mut self, out: &mut Vec<u8>) {
        let mut place: Vec<u8> = Vec::new();
        write_place(&self.row, &mut place);
        for (solution, ListPlace { number, .. }) in (0..PART).map_while(|_| self.advance()) {
            out.extend_from_slice(&place);
            for part in ["  ", itoa::Buffer::new().format(number), "  "] {
                out.extend_from_slice(part.as_bytes());
            }
            cells::write_board(&solution, b'.', out);
            out.push(b'\n');
        }
        let detail = Detail::of(self.row.content.map(|(_, verdict)| verdict));
        let closing = match (self.row.content, detail) {
            _ if !self.is_over() => return,
            _ if self.is_cut() => format!("{CUT}{}", Amount(self.written, "solution")),
            _ if self.written > 0 => return,
            (Err(error), _) => error.to_string(),
            (Ok(_), Some(detail)) => format!("{NO_SOLUTION}  {detail}"),
            (Ok(_), None) => NO_SOLUTION.to_owned(),
        };
        out.extend_from_slice(&place);
        append!(out, "  {closing}\n");
    }
}

impl Listing for SolutionList<'_> {
    fn write_part(&mut self, out: &mut Vec<u8>) -> bool {
        match self.report.format {
            Format::Csv | Format::Tsv | Format::Jsonl => self.write_table(out),
            Format::Line => (0..PART).map_while(|_| self.advance()).for_each(|(solution, _)| {
                cells::write_board(&solution, b'.', out);
                out.push(b'\n');
            }),
            _ => self.write_text(out),
        }
        !self.is_over()
    }

    fn has_timed_out(&self) -> bool {
        let search = self.row.verdict().and_then(|verdict| verdict.outcome.as_ref());
        search == Some(&Outcome::Timeout)
            || (self.next.is_none() && self.solutions.as_ref().is_some_and(|it| !it.is_finished()))
    }

    fn is_cut_silently(&self) -> bool {
        self.report.format == Format::Line && self.next.is_some()
    }
}
