//! Boards and puzzles on one line.

use numplace::{Board, Puzzle};
use numplace_core::notation::{self, symbol};

/// Appends a character for each cell, with `blank` for an empty one.
#[inline(always)]
pub(super) fn write_board(board: &Board, blank: u8, out: &mut Vec<u8>) {
    match board.as_grid() {
        Some(grid) => notation::write_line(grid, blank, out),
        None => {
            out.extend(board.digits().iter().map(|&it| if it == 0 { blank } else { symbol(it) }))
        }
    }
}

/// Appends the givens, or for pencil marks a character for each digit of each cell.
#[inline(always)]
pub(super) fn write_puzzle(puzzle: &Puzzle, blank: u8, out: &mut Vec<u8>) {
    match puzzle.marks() {
        None => write_board(puzzle.givens(), blank, out),
        Some(_) => {
            out.extend(puzzle.to_string().bytes().map(|it| if it == b'.' { blank } else { it }))
        }
    }
}
