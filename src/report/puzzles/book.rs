//! The `html` format: pages of puzzles to print, with the answers at the back.

use std::sync::Mutex;

use numplace::{Cell, Grid, Rules, Unit};

use crate::report::table::{TableRow, level};
use crate::sources::SourceName;
use crate::sync::lock;

/// How a book starts and ends, by which a walk knows it.
const START: &str = "<!DOCTYPE html>\n<html lang=\"en\" class=\"numplace\">\n";
const END: &str = "</html>\n";

const END_OF_PAGE: &str = "</div></section>\n";

const ANSWERS_A_PAGE: u64 = 12;

pub struct Book {
    /// Escaped for HTML.
    title: String,
    per_page: u64,
    /// In any order, since puzzles are written on many threads.
    answers: Mutex<Vec<Answer>>,
}

struct Answer {
    number: u64,
    puzzle: Grid,
    solution: Option<Grid>,
    rules: Rules,
}

impl Book {
    pub fn new(title: &str, per_page: u8) -> Self {
        let escape = |character: char| match character {
            '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(character)),
            _ if SourceName::is_unprintable(character) => " ".to_owned(),
            _ => character.to_string(),
        };
        let title = title.chars().map(escape).collect();
        Self { title, per_page: per_page.max(1).into(), answers: Mutex::default() }
    }

    /// What comes before the first puzzle.
    pub fn opening(&self) -> Vec<u8> {
        let (title, style) = (&self.title, include_str!("book.css"));
        let head =
            format!("<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>");
        format!("{START}<head>\n{head}\n</head>\n<body>\n").into_bytes()
    }

    /// `number` counts the puzzles before this one.
    pub(super) fn write_puzzle(&self, number: u64, row: &TableRow<'_>, out: &mut Vec<u8>) {
        let (Some(&puzzle), Ok(verdict)) = (row.puzzle, row.verdict) else { return };
        let note = match verdict.rules {
            Rules::Diagonal => "Each row, column, box and shaded diagonal holds 1 to 9",
            _ => "Each row, column and box holds 1 to 9",
        };
        self.turn_page(number, self.per_page, note, out);
        let level = verdict.difficulty().and_then(level).map(|level| level.name());
        let label = level.or(row.status.map(|status| status.name())).unwrap_or_default();
        let answer =
            Answer { number, puzzle, solution: row.solution.copied(), rules: verdict.rules };
        write_figure(&answer, label, None, out);
        lock(&self.answers).push(answer);
    }

    /// Gives the answers and the end of the book to `write`, a page at a time.
    pub fn close(&self, write: impl Fn(&[u8])) {
        let mut answers = lock(&self.answers);
        answers.sort_by_key(|answer| answer.number);
        for page in answers.chunks(ANSWERS_A_PAGE as usize) {
            let mut out: Vec<u8> = END_OF_PAGE.into();
            self.turn_page(0, ANSWERS_A_PAGE, "Answers", &mut out);
            for answer in page {
                let label = if answer.solution.is_some() { "" } else { "no solution" };
                write_figure(answer, label, answer.solution.as_ref(), &mut out);
            }
            write(&out);
        }
        let end_of_page = if answers.is_empty() { "" } else { END_OF_PAGE };
        write(format!("{end_of_page}</body>\n{END}").as_bytes());
    }

    /// Starts a page, if figure `number` is the first on one.
    fn turn_page(&self, number: u64, per_page: u64, note: &str, out: &mut Vec<u8>) {
        if !number.is_multiple_of(per_page) {
            return;
        }
        let columns: u64 = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            7.. => 3,
        };
        let (rows, title) = (per_page.div_ceil(columns), &self.title);
        append!(out, "{}", if number > 0 { END_OF_PAGE } else { "" });
        append!(out, "<section style=\"--columns: {columns}; --rows: {rows}\">");
        append!(out, "<header><h2>{title}</h2><p>{note}</p></header><div>\n");
    }
}

/// Draws a grid as SVG with cells ten units wide. Unlike backgrounds, its shading always prints.
fn write_figure(of: &Answer, label: &str, solution: Option<&Grid>, out: &mut Vec<u8>) {
    let corner = |cell: Cell| (u32::from(cell.column()) * 10 - 10, u32::from(cell.row()) * 10 - 10);
    append!(out, "<figure><figcaption><b>No. {}</b><span>{label}</span>", of.number + 1);
    append!(out, "</figcaption><svg viewBox=\"-1 -1 92 92\">");

    let is_diagonal = |unit: &Unit| matches!(unit, Unit::MainDiagonal | Unit::AntiDiagonal);
    let shaded = of.rules.units().filter(is_diagonal).flat_map(Unit::cells).map(corner);
    let squares: String = shaded.map(|(x, y)| format!("M{x} {y}h10v10h-10z")).collect();
    if !squares.is_empty() {
        append!(out, "<path class=\"diagonals\" d=\"{squares}\"/>");
    }
    for (class, step) in [("cells", 10), ("boxes", 30)] {
        let lines = (0..=90).step_by(step).map(|at| format!("M{at} 0v90M0 {at}h90"));
        append!(out, "<path class=\"{class}\" d=\"{}\"/>", lines.collect::<String>());
    }
    for cell in Cell::all() {
        let (class, digit) = match (of.puzzle.get(cell), solution) {
            (0, None) => continue,
            (0, Some(solution)) => ("found", solution.get(cell)),
            (given, _) => ("given", given),
        };
        let (x, y) = corner(cell);
        append!(out, "<text class=\"{class}\" x=\"{}\" y=\"{}.3\">{digit}</text>", x + 5, y + 7);
    }
    append!(out, "</svg></figure>\n");
}

/// Whether a file that starts with `head` is a book, and how it must then end.
pub(crate) fn is_book(head: &[u8]) -> Option<&'static str> {
    head.starts_with(START.as_bytes()).then_some(END)
}
