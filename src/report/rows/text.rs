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

/// This is also the heading of a row's frames, where it leaves out the solution.
pub(super) fn write_text(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    if report.lists_only_problems() {
        return append!(out, "{}\n", Problem(row));
    }
    append!(out, "{}", row.source);
    row.line().into_iter().for_each(|line| append!(out, ":{line}"));
    append!(out, "  {}", row.status());
    if let Some(verdict) = row.verdict() {
        match (report.purpose, verdict.solution) {
            (Purpose::Count, _) => {
                let plural: &str = if verdict.status == Status::Unique { "" } else { "s" };
                append!(out, "  {} solution{plural}", verdict.count);
            }
            (_, Some(solution)) if report.format == Format::Text => append!(out, "  {solution}"),
            _ => {}
        }
        append!(out, "  {}", Nanos(verdict.effort.nanos));
        if report.names_rules {
            append!(out, "  {}", verdict.rules);
        }
    }
    detail(row).into_iter().for_each(|detail| append!(out, "  {detail}"));
    out.push(b'\n');
}
