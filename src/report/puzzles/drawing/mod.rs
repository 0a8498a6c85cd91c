//! Puzzles as SVG, for the book and for files of their own.
//!
//! A cell is ten units wide. Everything is styled by attributes and is opaque, so that it looks the
//! same in a browser, in a layout program and on a press.

mod board;
mod digits;
mod file;
mod kind;
mod marking;

use std::fmt;

use board::draw_board;
use digits::draw_digits;
pub use file::write_svg_file;
pub use kind::Kind;
use numplace::{Board, Cell, Geometry, Puzzle};

use crate::sources::SourceName;

const CELL: usize = 10;

const FONT: &str = "font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\"";

/// Text from users, which displays as HTML or XML that is only text.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            _ if SourceName::is_unprintable(character) => f.write_str(" "),
            _ => write!(f, "{character}"),
        })
    }
}

/// Appends an `svg` element of `puzzle`, with its blanks filled in if there is a `solution`.
pub fn draw(puzzle: &Puzzle, solution: Option<&Board>, out: &mut Vec<u8>) {
    start(puzzle.geometry(), out);
    draw_board(puzzle.geometry(), out);
    draw_digits(puzzle, solution, out);
    append!(out, "</svg>");
}

/// Appends an `svg` element of an empty board. Under a rule of pairs, crosses show the cells that
/// must differ from a dot in the middle.
pub fn draw_rules(geometry: &Geometry, out: &mut Vec<u8>) {
    start(geometry, out);
    draw_board(geometry, out);
    let (size, rules) = (geometry.size(), geometry.rules());
    if let Some(middle) = size.all_cells().nth(size.side() / 2 * (size.side() + 1)) {
        let is_paired = |&other: &Cell| rules.iter().any(|rule| rule.separates(middle, other));
        let crosses: String = path(size.all_cells().filter(is_paired), "m2.5 2.5l5 5m0-5l-5 5");
        if !crosses.is_empty() {
            let (x, y) = corner(middle);
            append!(out, "<circle cx=\"{}\" cy=\"{}\" r=\"2.8\"/>", x + CELL / 2, y + CELL / 2);
            append!(out, "<path stroke=\"#000\" d=\"{crosses}\"/>");
        }
    }
    append!(out, "</svg>");
}

/// The width of a board, with room on either side for its outer line.
fn outer_width(geometry: &Geometry) -> usize {
    geometry.size().side() * CELL + 2
}

fn start(geometry: &Geometry, out: &mut Vec<u8>) {
    append!(out, "<svg viewBox=\"-1 -1 {0} {0}\" {FONT}>", outer_width(geometry));
}

/// The top left corner of `square`.
fn corner(square: Cell) -> (usize, usize) {
    (usize::from(square.column() - 1) * CELL, usize::from(square.row() - 1) * CELL)
}

/// A path that draws `shape` from the corner of each square.
fn path(squares: impl Iterator<Item = Cell>, shape: &str) -> String {
    squares.map(corner).map(|(x, y)| format!("M{x} {y}{shape}")).collect()
}
