//! The `text` and `line` formats.

use super::Report;
use crate::jobs::{Row, Status, Verdict};
use crate::report::cells;
use crate::report::format::Format;
use crate::report::problem::{Detail, Problem};
use crate::report::purpose::Purpose;
use crate::report::table::level;
use crate::report::units::Nanos;

#[inline]
pub(super) fn write_line(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    let verdict: Option<&Verdict> = row.verdict();
    if let (Purpose::Solve, Some(solution)) = (report.purpose, verdict.and_then(Verdict::solution))
    {
        cells::write_board(solution, b'.', out);
    } else if let (Purpose::Count, Some(verdict)) = (report.purpose, verdict) {
        append!(out, "{}", verdict.count);
    } else if let Some(difficulty) = verdict.and_then(Verdict::difficulty) {
        append!(out, "{difficulty}");
    } else if let Some(status) = row.status() {
        out.extend_from_slice(status.name().as_bytes());
    }
    out.push(b'\n');
}

/// Appends `source:line  status`, with which every row of text starts.
#[inline]
pub(crate) fn write_place(row: &Row<'_>, out: &mut Vec<u8>) {
    let name = row.source.unescaped();
    match name.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
        true => out.extend_from_slice(name.as_bytes()),
        false => append!(out, "{}", row.source),
    }
    if let Some(line) = row.line() {
        out.push(b':');
        out.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
    }
    next_field(out).extend_from_slice(row.status().map_or("", Status::name).as_bytes());
}

/// Appends a row of the `text` format. The `grid` format has it as a heading, without the solution.
pub(super) fn write_text(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    if report.lists_only_problems() {
        return append!(out, "{}\n", Problem(*row));
    }
    write_place(row, out);
    if let Ok((record, verdict)) = row.content {
        write_result(report, verdict, out);
        Nanos(verdict.effort.nanos()).write(next_field(out));
        if report.names_rules_of(record.as_puzzle()) {
            next_field(out).extend_from_slice(verdict.rules.name().as_bytes());
        }
    }
    if let Some(detail) = Detail::of(row.content.map(|(_, verdict)| verdict)) {
        append!(next_field(out), "{detail}");
    }
    out.push(b'\n');
}

fn write_result(report: &Report, verdict: &Verdict, out: &mut Vec<u8>) {
    if report.purpose == Purpose::Count {
        let plural = if verdict.status() == Some(Status::Unique) { "" } else { "s" };
        append!(next_field(out), "{} solution{plural}", verdict.count);
    } else if let Some(difficulty) = verdict.difficulty() {
        append!(next_field(out), "{difficulty}");
        level(difficulty).inspect(|level| append!(next_field(out), "{level}"));
        difficulty.technique.inspect(|technique| append!(next_field(out), "{technique}"));
    } else if let (Purpose::Solve, Format::Text, Some(solution)) =
        (report.purpose, report.format, verdict.solution())
    {
        cells::write_board(solution, b'.', next_field(out));
    }
}

fn next_field(out: &mut Vec<u8>) -> &mut Vec<u8> {
    out.extend_from_slice(b"  ");
    out
}
