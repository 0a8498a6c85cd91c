//! The `grid` format: a heading, the puzzle in frames, and its solution.

use super::{Report, text};
use crate::jobs::Row;
use crate::report::frames::Frames;
use crate::report::purpose::Purpose;

/// The title between a puzzle and its solution.
const ANSWER_TITLE: &str = "ans";

pub(super) fn write(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    text::write_text(report, row, out);
    if let Ok((record, verdict)) = row.content {
        let frames = Frames::shaded(record.as_puzzle(), verdict.rules, report.colour);
        frames.write_puzzle(out);
        if let (Purpose::Solve | Purpose::Check, Some(solution)) =
            (report.purpose, verdict.solution())
        {
            append!(out, "\n\n{ANSWER_TITLE}\n");
            frames.write_board(solution, out);
        }
    }
    out.push(b'\n');
}
