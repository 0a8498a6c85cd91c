//! Drawing givens, answers and pencil marks.

use numplace::{Board, Cell, DigitSet, Puzzle};
use numplace_core::notation::symbol;

use super::{CELL, corner};

/// A digit's font size, as a share of the space that it stands in.
const DIGIT_SIZE: f64 = 0.65;
const PENCIL_MARK_SIZE: f64 = 0.95;

/// How far below its centre a digit's baseline is, as a share of the font size.
const BASELINE: f64 = 0.35;

/// Pencil marks keep this far from the lines of their cell.
const PENCIL_MARK_INSET: f64 = 0.7;

pub(super) fn draw_digits(puzzle: &Puzzle, solution: Option<&Board>, out: &mut Vec<u8>) {
    let squares = || puzzle.size().all_cells();
    let blanks = || squares().filter(|&square| puzzle.givens().get(square) == 0);
    let font_size: f64 = CELL as f64 * DIGIT_SIZE;
    let draw_in_middle = |class: &str, board: &Board, square: Cell, out: &mut Vec<u8>| {
        draw_digit(class, board.get(square), square, [CELL as f64 / 2.0; 2], font_size, out);
    };
    append!(out, "<g font-size=\"{font_size}\" font-weight=\"bold\">");
    squares().for_each(|square| draw_in_middle("given", puzzle.givens(), square, out));
    append!(out, "</g>");
    if let Some(solution) = solution {
        append!(out, "<g font-size=\"{font_size}\" fill=\"#444\">");
        blanks().for_each(|square| draw_in_middle("found", solution, square, out));
        append!(out, "</g>");
    } else if puzzle.marks().is_some() {
        draw_pencil_marks(puzzle, blanks().map(|square| (square, puzzle.allowed(square))), out);
    }
}

/// Each digit has its own place in a cell, as on a telephone's keypad.
fn draw_pencil_marks(
    puzzle: &Puzzle,
    cells: impl Iterator<Item = (Cell, DigitSet)>,
    out: &mut Vec<u8>,
) {
    let per_row: usize = (puzzle.size().side() - 1).isqrt() + 1;
    let step: f64 = (CELL as f64 - 2.0 * PENCIL_MARK_INSET) / per_row as f64;
    let font_size: f64 = step * PENCIL_MARK_SIZE;
    append!(out, "<g font-size=\"{font_size:.1}\">");
    for (square, marks) in cells {
        for digit in marks.iter() {
            let place = usize::from(digit - 1);
            let offset = |steps: usize| PENCIL_MARK_INSET + (steps as f64 + 0.5) * step;
            let centre = [offset(place % per_row), offset(place / per_row)];
            draw_digit("mark", digit, square, centre, font_size, out);
        }
    }
    append!(out, "</g>");
}

/// Draws `digit`, unless it is a blank, around a `centre` that is measured within `square`.
fn draw_digit(
    class: &str,
    digit: u8,
    square: Cell,
    centre: [f64; 2],
    font_size: f64,
    out: &mut Vec<u8>,
) {
    if digit != 0 {
        let ((x, y), digit) = (corner(square), char::from(symbol(digit)));
        let (x, y) = (x as f64 + centre[0], y as f64 + centre[1] + BASELINE * font_size);
        append!(out, "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{digit}</text>");
    }
}
