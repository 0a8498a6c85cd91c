//! The `grid` format, whose frames are those of the original C program.

use anstyle::{AnsiColor, Color, Style};

use super::{Purpose, Report, append, text};
use crate::batch::Row;
use crate::puzzle::{Grid, Rules, Unit};

const RULE: &[u8] = b"+---------+---------+---------+\n";

pub(super) fn write(report: &Report, source: &str, row: &Row<'_>, out: &mut Vec<u8>) {
    text::write_text(report, source, row, out);
    if let Ok((record, verdict)) = row.content {
        let style = |cell: usize| match report.colour {
            true => cell_style(cell, &record.puzzle, verdict.rules),
            false => Style::new(),
        };
        write_frame(&record.puzzle, style, out);
        if let Some(solution) = verdict.solution.filter(|_| report.purpose != Purpose::Count) {
            out.extend_from_slice(b"\n\nans\n");
            write_frame(&solution, style, out);
        }
    }
    out.push(b'\n');
}

/// Givens are bold, and the diagonals are tinted where they count.
fn cell_style(cell: usize, puzzle: &Grid, rules: Rules) -> Style {
    let is_on = |unit: Unit| unit.indices().contains(&cell);
    let style: Style = if puzzle.0[cell] == 0 { Style::new() } else { Style::new().bold() };
    if rules == Rules::Diagonal && (is_on(Unit::MainDiagonal) || is_on(Unit::AntiDiagonal)) {
        let colour = |colour: AnsiColor| Some(Color::Ansi(colour));
        style.fg_color(colour(AnsiColor::BrightWhite)).bg_color(colour(AnsiColor::Blue))
    } else if puzzle.0[cell] == 0 {
        AnsiColor::Cyan.on_default()
    } else {
        style
    }
}

fn write_frame(grid: &Grid, style: impl Fn(usize) -> Style, out: &mut Vec<u8>) {
    for (cell, &digit) in grid.0.iter().enumerate() {
        if cell % 27 == 0 {
            out.extend_from_slice(RULE);
        }
        if cell % 3 == 0 {
            out.push(b'|');
        }
        let symbol: u8 = if digit == 0 { b' ' } else { b'0' + digit };
        match style(cell) {
            style if style.is_plain() => out.extend_from_slice(&[b' ', symbol, b' ']),
            style => append!(out, "{style} {} {style:#}", char::from(symbol)),
        }
        if cell % 9 == 8 {
            out.extend_from_slice(b"|\n");
        }
    }
    out.extend_from_slice(RULE);
}
