//! A fast batch solver for diagonal and classic Sudoku.

pub mod engine;
pub mod puzzle;
