//! The `text` and `line` formats.

use super::{Format, Purpose, Report, append};
use crate::batch::{Row, Status};
use crate::report::problem::{Problem, detail};
use crate::report::units::Nanos;

#[inline]
pub(super) fn write_line(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    match (report.purpose, row.verdict()) {
        (Purpose::Solve, Some(verdict)) if verdict.solution.is_some() => {
            verdict
                .solution
                .iter()
                .for_each(|solution| out.extend_from_slice(&solution.to_ascii()));
        }
        (Purpose::Count, Some(verdict)) => append!(out, "{}", verdict.count),
        _ => out.extend_from_slice(row.status().name().as_bytes()),
    }
    out.push(b'\n');
}

/// This is also the heading of a row's frames, where it leaves out the solution. `source` is the
/// row's source, as it displays.
pub(super) fn write_text(report: &Report, source: &str, row: &Row<'_>, out: &mut Vec<u8>) {
    if report.lists_only_problems() {
        return append!(out, "{}\n", Problem(row));
    }
    out.extend_from_slice(source.as_bytes());
    if let Some(line) = row.line() {
        out.push(b':');
        out.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
    }
    next_field(out).extend_from_slice(row.status().name().as_bytes());
    if let Some(verdict) = row.verdict() {
        if report.purpose == Purpose::Count {
            let plural: &str = if verdict.status == Status::Unique { "" } else { "s" };
            append!(next_field(out), "{} solution{plural}", verdict.count);
        } else if let (Format::Text, Some(solution)) = (report.format, verdict.solution) {
            next_field(out).extend_from_slice(&solution.to_ascii());
        }
        Nanos(verdict.effort.nanos).write(next_field(out));
        if report.names_rules {
            next_field(out).extend_from_slice(verdict.rules.name().as_bytes());
        }
    }
    if let Some(detail) = detail(row) {
        append!(next_field(out), "{detail}");
    }
    out.push(b'\n');
}

fn next_field(out: &mut Vec<u8>) -> &mut Vec<u8> {
    out.extend_from_slice(b"  ");
    out
}
