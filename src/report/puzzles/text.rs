//! Puzzles as plain text: the formats `line`, `numplace` and `grid`.

use numplace::{Board, Puzzle};
use numplace_core::notation::symbol;
use numplace_reader::stages::flags_of_rules;

use crate::report::cells;
use crate::report::format::Format;
use crate::report::frames::Frames;

/// Whether `|regions|flags` on a line can state the rules of `puzzle`.
///
/// Diagonal and classic puzzles are always bare lines, which is what other programs read.
pub(super) fn line_states_rules(puzzle: &Puzzle) -> bool {
    puzzle.rules().as_rules().is_none() && flags_of_rules(puzzle.rules()).is_some()
}

/// Appends `givens`, or `givens|regions|flags`, and then any solution after a comma.
#[inline]
pub(super) fn write_line(
    puzzle: &Puzzle,
    solution: Option<&Board>,
    states_rules: bool,
    blank: u8,
    out: &mut Vec<u8>,
) {
    cells::write_puzzle(puzzle, blank, out);
    let regions = puzzle.geometry().regions();
    if regions.is_some() || (states_rules && line_states_rules(puzzle)) {
        let map: String = regions.map(ToString::to_string).unwrap_or_default();
        append!(out, "|{map}|{}", flags_of_rules(puzzle.rules()).unwrap_or_default());
    }
    if let Some(solution) = solution {
        out.push(b',');
        cells::write_board(solution, b'.', out);
    }
    out.push(b'\n');
}

/// Appends the puzzle in rows, then a jigsaw's map as a second grid, and then any solution.
///
/// Only frames can hold pencil marks, so those are framed in the `numplace` format too. The `grid`
/// format is for people, so a comment names any rules other than diagonal and classic.
pub(super) fn write_rows(
    puzzle: &Puzzle,
    solution: Option<&Board>,
    format: Format,
    blank: u8,
    out: &mut Vec<u8>,
) {
    let is_framed: bool = format == Format::Grid || puzzle.marks().is_some();
    if format == Format::Grid && puzzle.rules().as_rules().is_none() {
        append!(out, "# {}\n", puzzle.rules());
    }
    let frames = Frames::plain(puzzle, blank);
    let write_board = |board: &Board, out: &mut Vec<u8>| match is_framed {
        true => frames.write_board(board, out),
        false => write_numplace(board, blank, out),
    };
    if is_framed {
        frames.write_puzzle(out);
    } else {
        write_numplace(puzzle.givens(), blank, out);
    }
    let regions = puzzle.geometry().regions();
    if let Some(Ok(map)) = regions.map(|regions| Board::new(regions.size(), regions.numbers())) {
        out.push(b'\n');
        write_board(&map, out);
    }
    if let Some(solution) = solution {
        out.extend_from_slice(b"\nSolution\n");
        write_board(solution, out);
    }
}

#[inline]
fn write_numplace(board: &Board, blank: u8, out: &mut Vec<u8>) {
    if board.as_grid().is_some() {
        // Rows of a fixed length take a third of the instructions.
        for row in board.digits().as_chunks::<9>().0 {
            out.extend_from_slice(&row.map(|digit| if digit == 0 { blank } else { b'0' + digit }));
            out.extend_from_slice(b";\n");
        }
        return;
    }
    for row in board.digits().chunks(board.size().side()) {
        out.extend(row.iter().map(|&digit| if digit == 0 { blank } else { symbol(digit) }));
        out.extend_from_slice(b";\n");
    }
}
