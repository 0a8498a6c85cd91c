//! The `grid` format, whose frames are those of the original C program.

use anstyle::{AnsiColor, Color, Style};
use numplace::{Cell, Grid, Rules, Unit};
use numplace_core::notation;
use numplace_core::notation::FRAME_RULE;

use super::{Report, text};
use crate::jobs::Row;
use crate::report::purpose::Purpose;

/// The title between a puzzle and its solution.
const ANSWER_TITLE: &str = "ans";

pub(super) fn write(report: &Report, row: &Row<'_>, out: &mut Vec<u8>) {
    text::write_text(report, row, out);
    if let Ok((record, verdict)) = row.content {
        let write_cell = |cell: Cell, text: &[u8; 3], out: &mut Vec<u8>| match report.colour {
            true => {
                let style = cell_style(cell, record.puzzle(), verdict.rules);
                append!(out, "{style} {} {style:#}", char::from(text[1]));
            }
            false => out.extend_from_slice(text),
        };
        notation::write_framed(record.puzzle(), out, write_cell);
        if let (Purpose::Solve | Purpose::Check, Some(solution)) =
            (report.purpose, verdict.solution())
        {
            append!(out, "\n\n{ANSWER_TITLE}\n");
            notation::write_framed(solution, out, write_cell);
        }
    }
    out.push(b'\n');
}

/// Whether `line` is one that stands below a row's heading.
pub(crate) fn is_frame_line(line: &str) -> bool {
    let fits = |(byte, pattern): (u8, u8)| match pattern {
        b'5' => byte == b' ' || byte.is_ascii_digit(),
        _ => byte == pattern,
    };
    let pattern = "| 5  5  5 | 5  5  5 | 5  5  5 |";
    ["", ANSWER_TITLE, FRAME_RULE.trim_end()].contains(&line)
        || (line.len() == pattern.len() && line.bytes().zip(pattern.bytes()).all(fits))
}

/// Givens are bold, and the diagonals are tinted where they count.
fn cell_style(cell: Cell, puzzle: &Grid, rules: Rules) -> Style {
    let is_diagonal = |unit: &Unit| matches!(unit, Unit::MainDiagonal | Unit::AntiDiagonal);
    let is_given = puzzle.get(cell) != 0;
    let style = if is_given { Style::new().bold() } else { AnsiColor::Cyan.on_default() };
    if rules.units().filter(is_diagonal).flat_map(Unit::cells).any(|other| other == cell) {
        let colour = |colour: AnsiColor| Some(Color::Ansi(colour));
        style.fg_color(colour(AnsiColor::BrightWhite)).bg_color(colour(AnsiColor::Blue))
    } else {
        style
    }
}
